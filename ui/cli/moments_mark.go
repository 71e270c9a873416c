package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"askback/flows/moment"
	"askback/store"
	"askback/ui/tui/review"
)

const mostCompletions = 200

func markWords() []string {
	return slices.Concat([]string{"agree", "flag", "unflag"}, moment.Names(moment.Kinds()), moment.Names(moment.Outcomes()))
}

func (a *app) markCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "mark ID agree|flag|unflag|KIND|OUTCOME",
		Short: "Give your verdict on one moment, or flag it",
		Example: `  askback moments mark 1513270e-269e-4d37-b2a7-4de452e6b438:2 agree
  askback moments mark 1513270e-269e-4d37-b2a7-4de452e6b438:3 correction`,
		Args:              cobra.ExactArgs(2),
		ValidArgsFunction: a.completeMark,
		RunE: func(_ *cobra.Command, args []string) error {
			return a.changeMarks(review.Saved, func(s *store.Store) (moment.Marked, error) { return mark(s, args[0], args[1]) })
		},
	}
}

func mark(s *store.Store, id, word string) (moment.Marked, error) {
	switch word = strings.ToLower(word); word {
	case "agree":
		return moment.Rule(s, id, moment.Ruling{})
	case "flag", "unflag":
		return moment.SetFlag(s, id, word == "flag")
	}
	if kind, err := moment.ParseKind(word); err == nil {
		return moment.Rule(s, id, moment.Ruling{Kind: kind})
	}
	if outcome, err := moment.ParseOutcome(word); err == nil {
		return moment.Rule(s, id, moment.Ruling{Outcome: outcome})
	}
	return moment.Marked{}, usagef("%q is not a verdict; use one of %s", word, strings.Join(markWords(), ", "))
}

func (a *app) undoMarkCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "undo",
		Short:   "Take back your last verdict or flag",
		Example: "  askback moments undo",
		Args:    cobra.NoArgs,
		RunE:    func(*cobra.Command, []string) error { return a.changeMarks(review.Undone, moment.Undo) },
	}
}

func (a *app) changeMarks(describe func(moment.Marked) string, change func(*store.Store) (moment.Marked, error)) error {
	here, err := a.place()
	if err != nil {
		return err
	}
	marked, err := change(here.store)
	if err != nil {
		return err
	}
	if a.flags.json {
		return a.printJSON(marked)
	}
	a.say("%s", describe(marked))
	return nil
}

func (a *app) completeMark(_ *cobra.Command, args []string, prefix string) ([]string, cobra.ShellCompDirective) {
	var words []string
	if here, err := a.place(); err == nil && len(args) == 0 {
		words, _ = moment.IDs(here.store, prefix, mostCompletions) // a shell has no place for an error
	} else if len(args) == 1 {
		words = markWords()
	}
	return words, cobra.ShellCompDirectiveNoFileComp
}
