package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"askback/flows/instruction"
	"askback/flows/preference"
	"askback/flows/probe"
	"askback/ui/theme"
	"askback/ui/tui"
	"askback/ui/tui/probes"
)

const noBatch = "There are no probes for this project yet. Run `askback scan` to prepare some."

func (a *app) book() (preference.Book, error) {
	here, err := a.place()
	if err != nil {
		return preference.Book{}, err
	}
	return preference.Book{Store: here.store, Project: here.Project, Homes: here.homes, AllProjects: a.flags.allProjects}, nil
}

// questionnaire says so on standard error when there is nothing in it.
func (a *app) questionnaire() (preference.Book, preference.Questionnaire, error) {
	book, err := a.book()
	if err != nil {
		return book, preference.Questionnaire{}, err
	}
	questionnaire, found, err := book.Questionnaire()
	switch {
	case err != nil:
	case !found:
		a.note(noBatch)
	case len(questionnaire.Items) == 0:
		a.note("The last scan found nothing clear enough to ask about.")
	}
	return book, questionnaire, err
}

func (a *app) probesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "probes",
		Short: "Answer the batch of probes",
		Long: `Asks the questions of the last batch that was scanned from this project. Each
answer becomes a rule in the file that your agent reads.`,
		Example: `  askback probes
  askback probes --plain`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return a.answerProbes() },
	}
	cmd.AddCommand(&cobra.Command{
		Use: "list", Short: "Print the batch, with its answers", Example: "  askback probes list --json", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return a.listProbes() },
	}, a.answerCommand(), a.contextCommand(), a.importProbesCommand())
	return cmd
}

func (a *app) answerProbes() error {
	if a.mode() == cannotAsk {
		if err := a.listProbes(); err != nil || a.flags.json {
			return err
		}
		a.note("With no terminal nothing is asked. Use --plain, or `askback probes answer ID OPTION`.")
		return nil
	}
	book, questionnaire, err := a.questionnaire()
	if err != nil || len(questionnaire.Items) == 0 {
		return err
	}
	if a.mode() == askByLine {
		return a.askProbesByLine(book, questionnaire)
	}
	screen := probes.New(book, questionnaire)
	err = a.show(screen)
	for _, line := range screen.Recorded {
		a.say("%s", a.wrap(theme.Good("✓ "), line))
	}
	if len(screen.Recorded) > 0 {
		a.say("%s", theme.Dim("`askback undo` takes back the last answer."))
	}
	return err
}

// probeFromExchange asks one probe about an exchange that the person picked.
func (a *app) probeFromExchange(id string) (tui.Screen, error) {
	book, err := a.book()
	if err != nil {
		return nil, err
	}
	questionnaire, err := book.About(id)
	return probes.New(book, questionnaire), err
}

func (a *app) listProbes() error {
	book, questionnaire, err := a.questionnaire()
	if err != nil {
		return err
	}
	if a.flags.json {
		return a.printJSON(questionnaire.Items)
	}
	if len(questionnaire.Items) > 0 {
		a.say("%s", a.wrap("", theme.Dim(questionnaire.Batch.Removed.Sentence())))
	}
	for _, item := range questionnaire.Items {
		a.sayProbe(theme.Line(item.ID), item.Probe, book.Project.Root)
		for _, option := range item.Options {
			a.say("%s", a.wrap("  "+theme.Accent(theme.Line(option.ID))+"  ", theme.Line(option.Text)))
		}
		if item.Answer != nil && item.Answer.Text == "" {
			a.say("  %s  Nothing worth recording here", theme.Good("✓"))
		} else if item.Answer != nil {
			a.say("%s", a.wrap("  "+theme.Good("✓")+"  ", theme.Line(item.Answer.Text)))
		}
	}
	return nil
}

func (a *app) sayProbe(label string, p probe.Probe, root string) {
	a.say("\n%s  %s", theme.Accent(label), theme.Dim(probes.Origin(p, root)))
	a.say("%s\n%s", a.wrap("", theme.Line(p.Recap)), a.wrap("", theme.Strong(theme.Line(p.Question))))
}

func (a *app) answerCommand() *cobra.Command {
	var other, reach string
	var nothing bool
	cmd := &cobra.Command{
		Use:   "answer ID (OPTION | --other TEXT | --nothing)",
		Short: "Answer one probe",
		Example: `  askback probes answer 3fa2c1d9 a
  askback probes answer 3fa2 --other "Use pnpm, except in legacy/." --reach local`,
		Args:              cobra.RangeArgs(1, 2),
		ValidArgsFunction: a.completeProbes,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			choice, given := preference.Choice{}, len(args)-1
			if nothing {
				choice.Option, given = probe.ChoiceNothing, given+1
			}
			if cmd.Flags().Changed("other") {
				choice.Option, choice.Text, given = probe.ChoiceOther, other, given+1
			}
			if given != 1 {
				return usagef("give exactly one of OPTION, --other and --nothing")
			}
			if reach != "" {
				if choice.Reach, err = instruction.ParseReach(reach); err != nil {
					return usageError{err}
				}
			}
			return a.answerOne(args, choice)
		},
	}
	cmd.Flags().StringVar(&other, "other", "", "record your own `TEXT` as the rule")
	cmd.Flags().BoolVar(&nothing, "nothing", false, "record that nothing is worth keeping")
	cmd.Flags().StringVar(&reach, "reach", "", "where the rule holds: project, local or everywhere (default: the last chosen)")
	return cmd
}

func (a *app) answerOne(args []string, choice preference.Choice) error {
	book, err := a.book()
	if err != nil {
		return err
	}
	questionnaire, _, err := book.Questionnaire()
	if err != nil {
		return err
	}
	at := questionnaire.Find(args[0])
	if at < 0 {
		return fmt.Errorf("%q is not the id of one probe in this project's batch\nRun `askback probes list` to see them", args[0])
	}
	p := questionnaire.Items[at].Probe
	if len(args) > 1 {
		choice.Option = args[1]
		if picked := preference.Pick(preference.Menu(p)[:len(p.Options)], args[1]); picked >= 0 {
			choice.Option = p.Options[picked].ID
		}
	}
	clashes := book.Clashes(p, choice)
	outcome, err := book.Answer(p, choice)
	if err != nil {
		return err
	}
	for _, clash := range clashes {
		verb := "repeats"
		if clash.Contradicts {
			verb = "contradicts"
		}
		a.warn("this rule likely %s %s: “%s”", verb, book.Where(clash.Rule), theme.Line(clash.Rule.Text))
	}
	return a.sayRecorded(book, outcome, book.Saved(outcome))
}

// sayRecorded says what was recorded, where, and how to undo it.
func (a *app) sayRecorded(book preference.Book, outcome preference.Outcome, sentence string) error {
	for _, caveat := range book.Caveats(outcome) {
		a.warn("%s", caveat)
	}
	if a.flags.json {
		return a.printJSON(outcome)
	}
	a.say("%s\n%s", a.wrap(theme.Good("✓ "), theme.Line(sentence)), theme.Dim("  `askback undo` takes this back."))
	return nil
}

func (a *app) completeProbes(_ *cobra.Command, args []string, _ string) (names []string, _ cobra.ShellCompDirective) {
	book, err := a.book()
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	questionnaire, _, _ := book.Questionnaire() // a completion has nowhere to report a fault
	for _, item := range questionnaire.Items {
		if len(args) == 0 && item.Answer == nil {
			names = append(names, theme.Line(item.ID)+"\t"+theme.Line(item.Options[0].Text))
		}
		for _, option := range item.Options {
			if len(args) == 1 && args[0] == item.ID {
				names = append(names, theme.Line(option.ID)+"\t"+theme.Line(option.Text))
			}
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
