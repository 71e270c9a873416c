package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"askback/flows/task"
	"askback/store"
	"askback/ui/theme"
)

func (a *app) taskNewCommand() *cobra.Command {
	var proposal task.Proposal
	var bodyFile string
	var ask bool
	cmd := &cobra.Command{
		Use:   "new",
		Short: "Create a proposed task",
		Long: `Create the next task under tasks/proposed. An experiment, a survey or an infra
task needs its "Why this experiment" section: write it in the body, or pass
--ask to answer the four questions first.`,
		Example: `  askback task new --ask --kind experiment --title "Rate-limit keys"
  askback task new --kind analysis --title "Plot the sweep" --body-file plan.md`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) (err error) {
			if proposal.Body, err = a.readBody(bodyFile); err != nil {
				return err
			}
			return a.newTask(proposal, ask)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&proposal.Kind, "kind", "", "the task's `KIND`, such as analysis (default experiment)")
	flags.StringVar(&proposal.Title, "title", "", "the task's `TITLE`")
	flags.StringVar(&bodyFile, "body-file", "", "take the Markdown body from `FILE`, or - for standard input")
	flags.StringVar(&proposal.Application, "application", "", "the application `WORD` (default: the one that the section names)")
	flags.BoolVar(&ask, "ask", false, "ask the four questions, and then create the task")
	_ = cmd.RegisterFlagCompletionFunc("kind", cobra.FixedCompletions([]string{"experiment", "survey", "infra", "analysis"}, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

func (a *app) readBody(path string) ([]byte, error) {
	if path == "" {
		return nil, nil
	}
	return a.readInput(path, task.MaxFile)
}

func (a *app) newTask(proposal task.Proposal, ask bool) error {
	tree, err := a.tasks()
	if err != nil {
		return err
	}
	made, err := tree.Draft(proposal)
	switch {
	case errors.Is(err, task.ErrNoTitle):
		return usagef("%v; pass --title", err)
	case err != nil:
		return fmt.Errorf("cannot use the body file: %w\nRepair its frontmatter, or remove it", err)
	case made.Verdict == task.Fail && ask:
		made, err = a.interrogate(made)
	case made.Verdict == task.Fail && made.IsGated():
		return fmt.Errorf("a task of kind %s needs a complete \"Why this experiment\" section, so nothing was created:\n  - %s\n"+
			"Run `askback task new --ask` with the same flags to answer the four questions", made.Kind, strings.Join(made.Problems, "\n  - "))
	default:
		err = a.openedStore.Update(func(tx *store.Tx) (err error) {
			made, err = task.Create(tx, made)
			return err
		})
	}
	if err != nil {
		return err
	}
	if tree.HasOwner() {
		a.warn("another tool keeps tasks/REGISTRY.json, and #%d was not added to it", made.Number)
	}
	if a.flags.json {
		return a.printJSON(a.listed(made))
	}
	a.say("%s Created %s in %s", theme.Good("✓"), theme.Line(made.Name()), theme.Line(a.taskPath(made.Path)))
	return nil
}
