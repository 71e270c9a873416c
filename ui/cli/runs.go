package cli

import (
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"askback/flows/dispatch"
	"askback/store"
	"askback/ui/theme"
	"askback/ui/tui/debriefing"
)

type reportedRun struct {
	dispatch.Run
	Reason *string `json:"reason"`
}

func reported(run dispatch.Run) reportedRun {
	if reason := run.Reason(); reason != "" {
		return reportedRun{run, &reason}
	}
	return reportedRun{Run: run}
}

func (a *app) runsCommand() *cobra.Command {
	var withOutput bool
	cmd := &cobra.Command{
		Use:   "runs [TASK]",
		Short: "List recorded dispatches and their steps, oldest first",
		Example: `  askback runs
  askback runs 7 --output`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: a.completeOneTask,
		RunE: func(_ *cobra.Command, args []string) error {
			runs, err := a.recordedRuns(args)
			if err != nil {
				return err
			}
			return a.printRuns(runs, withOutput)
		},
	}
	cmd.Flags().BoolVar(&withOutput, "output", false, "show each step's stored output")
	return cmd
}

func (a *app) recordedRuns(args []string) (runs []dispatch.Run, err error) {
	here, err := a.place()
	if err != nil {
		return nil, err
	}
	project, ref := here.Root, ""
	var notFound error
	if len(args) > 0 {
		// The runs of a task outlive its file.
		ref = strings.TrimPrefix(args[0], "#")
		found, err := a.findTask(args[0])
		if notFound = err; found.Path != "" {
			ref = found.Ref()
		}
	} else if a.flags.allProjects {
		project = ""
	}
	err = here.store.View(func(tx *store.Tx) (err error) {
		runs, err = dispatch.Runs(tx, project, ref)
		return err
	})
	if err == nil && len(runs) == 0 {
		err = notFound
	}
	return runs, err
}

func (a *app) printRuns(runs []dispatch.Run, withOutput bool) error {
	if a.flags.json {
		list := make([]reportedRun, len(runs))
		for i, run := range runs {
			list[i] = reported(run)
		}
		return a.printJSON(list)
	}
	if len(runs) == 0 {
		a.say("No runs yet. `askback dispatch TASK -- CMD` records one.")
	}
	for i, run := range runs {
		if i > 0 {
			a.say("")
		}
		name := run.Task
		if _, err := strconv.Atoi(name); err == nil {
			name = "#" + name
		}
		when := theme.Day(run.Started) + run.Started.Local().Format(" 15:04")
		a.say("%s %s", theme.Strong(theme.Line(name+" "+run.Title)), theme.Dim("· "+when))
		a.say("%s", theme.Indent("  ", debriefing.RunText(run, a.textWidth()-2)))
		for _, step := range run.Steps {
			if withOutput && step.Output != "" {
				a.say("  %s\n%s", theme.Dim("Output of "+theme.Line(step.Label())), theme.Indent(theme.Faint("  │ "), strings.TrimRight(theme.Safe(step.Output), "\n")))
			}
		}
	}
	return nil
}
