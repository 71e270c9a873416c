package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"askback/flows/moment"
	"askback/flows/project"
	"askback/ui/theme"
	"askback/ui/tui/review"
)

const noMoments = "There are no moments yet. Run `askback extract` to label your exchanges."

func (a *app) momentCommands() []*cobra.Command {
	moments := a.reviewCommand()
	moments.AddCommand(a.momentListCommand(), a.markCommand(), a.undoMarkCommand(),
		a.agreementCommand(), a.calibrationCommand(), a.momentReportCommand())
	return []*cobra.Command{a.extractCommand(), moments}
}

// momentFlags are the filters of a command that shows moments.
type momentFlags struct {
	kind, state, search string
	heldOut             bool
}

func (f *momentFlags) addFilters(cmd *cobra.Command, defaultState moment.State) {
	cmd.Flags().StringVar(&f.kind, "kind", "", "only moments labelled `KIND`")
	cmd.Flags().StringVar(&f.state, "state", string(defaultState), "only those in `STATE`: unreviewed, reviewed or flagged")
	cmd.Flags().StringVar(&f.search, "search", "", "only those that mention `TEXT`")
	// These fail only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc("kind", cobra.FixedCompletions(moment.Names(moment.Kinds()), cobra.ShellCompDirectiveNoFileComp))
	_ = cmd.RegisterFlagCompletionFunc("state", cobra.FixedCompletions(moment.Names(moment.States()), cobra.ShellCompDirectiveNoFileComp))
}

func (f *momentFlags) addSplit(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.heldOut, "held-out", false, "use the held-out sessions, not the others")
}

func (f *momentFlags) split() moment.Split {
	if f.heldOut {
		return moment.HeldOut
	}
	return moment.Train
}

// momentScope opens the store, and makes a filter of the flags.
func (a *app) momentScope(flags momentFlags) (here *place, filter moment.Filter, err error) {
	filter.Text = flags.search
	if flags.kind != "" {
		if filter.Kind, err = moment.ParseKind(flags.kind); err != nil {
			return nil, filter, usagef("--kind: %w", err)
		}
	}
	if flags.state != "" {
		if filter.State, err = moment.ParseState(flags.state); err != nil {
			return nil, filter, usagef("--state: %w", err)
		}
	}
	if here, err = a.place(); err == nil {
		filter.Project, err = a.momentProject(here)
	}
	return here, filter, err
}

// momentProject is empty for all projects. That is also what someone gets who
// extracted from a PATH and stands in a folder that has no moments.
func (a *app) momentProject(here *place) (string, error) {
	if a.flags.allProjects {
		return "", nil
	}
	if found, err := moment.Has(here.store, here.Root); err != nil || found || a.flags.project != "" {
		return here.Root, err
	}
	elsewhere, err := moment.Has(here.store, "")
	if elsewhere {
		a.note("%s", theme.Dim("No moment is from "+theme.Line(here.Name())+", so all projects count."))
	}
	return "", err
}

func (a *app) momentListCommand() *cobra.Command {
	var flags momentFlags
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List moments, with your verdicts",
		Example: `  askback moments list --kind correction
  askback moments list --state flagged --json`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return a.printMoments(flags) },
	}
	flags.addFilters(cmd, "")
	flags.addSplit(cmd)
	return cmd
}

func (a *app) printMoments(flags momentFlags) error {
	here, filter, err := a.momentScope(flags)
	if err != nil {
		return err
	}
	listed, err := moment.List(here.store, flags.split(), filter)
	switch {
	case err != nil:
		return err
	case a.flags.json:
		return a.printJSON(listed)
	case len(listed) == 0:
		a.say("No moment fits. `askback extract` labels new exchanges.")
	}
	onTerminal, width := a.out.isTerminal(), a.width()
	for _, each := range listed {
		day := "-"
		if each.ReplyAt != nil {
			day = theme.Day(*each.ReplyAt)
		}
		facts := fmt.Sprintf("%s  %s  %s", theme.Line(each.ID), day, theme.Line(project.Name(each.Project)))
		label := review.Standing(each)
		if headline := theme.Line(each.Headline); onTerminal {
			a.say("%s\n%s", theme.Dim(facts), theme.Cut("  "+theme.Accent(label)+"  "+headline, width))
		} else {
			a.say("%s  %s  %s", facts, label, headline)
		}
	}
	return nil
}
