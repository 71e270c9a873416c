package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"askback/flows/gate"
	"askback/flows/task"
	"askback/ui/theme"
	"askback/ui/tui/interrogation"
)

func (a *app) gateLogCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "log [TASK]",
		Short: "Show whole interrogations, refusals included",
		Example: `  askback gate log
  askback gate log 7 --json`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: a.completeTasks,
		RunE: func(_ *cobra.Command, args []string) error {
			entries, err := a.gateLog(args...)
			switch {
			case err != nil:
				return err
			case a.flags.json:
				return a.printJSON(entries)
			case len(entries) == 0:
				a.say("Nothing has been asked yet. Start with: askback gate")
			}
			for i, entry := range entries {
				if i > 0 {
					a.say("")
				}
				a.sayInterrogation(entry)
			}
			return nil
		},
	}
}

// gateLog is the interrogations in scope, or those about the one task named.
func (a *app) gateLog(ref ...string) ([]gate.Entry, error) {
	tree, err := a.tasks()
	if err != nil {
		return nil, err
	}
	tasks := make([]task.Task, 1)
	if len(ref) > 0 {
		tasks[0], err = tree.Find(ref[0])
	} else {
		tasks, err = tree.List()
	}
	if err != nil {
		return nil, err
	}
	here, _ := a.place() // the tree was found through it
	entries, unread, err := gate.Log(here.store, a.gateScope(here), tasks)
	for _, problem := range unread {
		a.warn("%v", problem)
	}
	return slices.DeleteFunc(entries, func(entry gate.Entry) bool { return len(ref) > 0 && entry.TaskKey() != tasks[0].Key() }), err
}

// gateScope is the project to report on, or empty for all.
func (a *app) gateScope(here *place) string {
	if a.flags.allProjects {
		return ""
	}
	return here.Root
}

func (a *app) sayInterrogation(entry gate.Entry) {
	about := []string{"unfinished"}
	switch entry.Outcome {
	case gate.Filled:
		about[0] = strings.TrimSuffix("filled by "+theme.Line(entry.FilledBy), " by ")
	case gate.Abandoned:
		about[0] = "not worth running"
	case gate.Unfinished:
	}
	if !entry.Started.IsZero() {
		about = append(about, theme.Day(entry.Started))
	}
	if entry.Elsewhere {
		about = append(about, "from the task's own log")
	}
	a.say("%s  %s", theme.Strong(theme.Line(entry.Name)), theme.Dim(strings.Join(about, " · ")))
	if entry.Rewritten {
		a.say("  %s", theme.Warn("The answers in the file have been rewritten since."))
	}
	for turns := entry.Turns; len(turns) > 0; {
		same := 1
		for same < len(turns) && turns[same].Question == turns[0].Question {
			same++
		}
		a.say("  %s\n%s", theme.Line(turns[0].Question.Label()),
			interrogation.Turns(turns[:same], func(lead, text string) string { return a.wrap("    "+lead, text) }))
		turns = turns[same:]
	}
	if entry.Reason != "" {
		a.say("%s", a.wrap("  Why not: ", theme.Safe(entry.Reason)))
	}
}
