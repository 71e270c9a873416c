package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"askback/flows/preference"
	"askback/ui/theme"
	"askback/ui/tui/prefs"
)

func (a *app) preferenceCommands() []*cobra.Command {
	cmd := &cobra.Command{
		Use:   "prefs",
		Short: "Browse your confirmed rules, and see whether they held",
		Example: `  askback prefs
  askback prefs list pnpm`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.browsePreferences(cmd.Context()) },
	}
	cmd.AddCommand(&cobra.Command{
		Use: "list [WORD…]", Short: "Print the rules, or those that hold some words", Example: "  askback prefs list --json",
		RunE: func(cmd *cobra.Command, words []string) error {
			return a.listPreferences(cmd.Context(), strings.Join(words, " "))
		},
	}, &cobra.Command{
		Use: "show ID", Short: "Print a rule with its receipt and evidence", Example: "  askback prefs show 3fa2c1d9",
		Args: cobra.ExactArgs(1), ValidArgsFunction: a.completePreferences,
		RunE: func(cmd *cobra.Command, args []string) error { return a.showPreference(cmd.Context(), args[0]) },
	}, &cobra.Command{
		Use: "edit ID TEXT", Short: "Reword a rule, here and in its files", Example: `  askback prefs edit 3fa2c1d9 "Use pnpm, except in legacy/."`,
		Args: cobra.MinimumNArgs(2), ValidArgsFunction: a.completePreferences,
		RunE: a.withBook(func(book preference.Book, args []string) error {
			outcome, err := book.Edit(args[0], strings.Join(args[1:], " "))
			if err != nil {
				return err
			}
			return a.sayRecorded(book, outcome, book.Saved(outcome))
		}),
	}, &cobra.Command{
		Use: "forget ID", Short: "Drop a rule, here and from its files", Example: "  askback prefs forget 3fa2c1d9",
		Args: cobra.ExactArgs(1), ValidArgsFunction: a.completePreferences,
		RunE: a.withBook(func(book preference.Book, args []string) error {
			outcome, err := book.Forget(args[0])
			if err != nil {
				return err
			}
			return a.sayRecorded(book, outcome, book.Forgot(outcome))
		}),
	}, &cobra.Command{
		Use: "sync", Short: "Take up your edits in the block, and write missing rules again", Example: "  askback prefs sync",
		Args: cobra.NoArgs, RunE: a.withBook(a.syncPreferences),
	}, a.lintCommand())
	return []*cobra.Command{cmd, {
		Use: "undo", Short: "Take back the last answer, edit or forget", Example: "  askback undo",
		Args: cobra.NoArgs, RunE: a.withBook(a.undo),
	}}
}

func (a *app) withBook(run func(preference.Book, []string) error) func(*cobra.Command, []string) error {
	return func(_ *cobra.Command, args []string) error {
		book, err := a.book()
		if err != nil {
			return err
		}
		return run(book, args)
	}
}

// currentBook reads what is new first, if there is a rule whose receipt needs it.
func (a *app) currentBook(ctx context.Context) (preference.Book, error) {
	book, err := a.book()
	if err != nil {
		return book, err
	}
	list, err := book.List()
	if len(list) > 0 {
		_, err = a.readHistory(ctx, nil)
	}
	return book, err
}

func (a *app) browsePreferences(ctx context.Context) error {
	if a.mode() != askOnScreen {
		return a.listPreferences(ctx, "")
	}
	book, err := a.currentBook(ctx)
	if err != nil {
		return err
	}
	screen, err := prefs.New(book)
	if err != nil {
		return err
	}
	return a.show(screen)
}

func (a *app) listPreferences(ctx context.Context, search string) error {
	book, err := a.currentBook(ctx)
	if err != nil {
		return err
	}
	all, err := book.Track()
	if err != nil {
		return err
	}
	shown := slices.DeleteFunc(slices.Clone(all), func(rule preference.Tracked) bool { return !rule.Matches(search) })
	switch {
	case a.flags.json:
		return a.printJSON(shown)
	case len(all) == 0:
		a.say("No rules yet. Run `askback` to answer some probes.")
	case len(shown) == 0:
		a.say("No rule matches.")
	}
	// Each session or meeting has its checklist.
	var documents []string
	for _, rule := range shown {
		if !slices.Contains(documents, rule.DocumentID) {
			documents = append(documents, rule.DocumentID)
		}
	}
	for _, document := range documents {
		a.say("%s", theme.Dim("From "+theme.Line(document)))
		for _, rule := range shown {
			if rule.DocumentID == document {
				a.say("%s", a.wrap(theme.Good("✓ ")+theme.Accent(theme.Line(rule.ID))+"  ", theme.Line(rule.Text)))
				a.say("%s", a.wrap("  ", prefs.Receipt(rule.FollowThrough)))
			}
		}
	}
	return nil
}

func (a *app) showPreference(ctx context.Context, id string) error {
	book, err := a.currentBook(ctx)
	if err != nil {
		return err
	}
	found, err := book.Find(id)
	if err != nil {
		return err
	}
	book.AllProjects = true
	all, err := book.Track()
	at := slices.IndexFunc(all, func(rule preference.Tracked) bool { return rule.ID == found.ID })
	if err != nil || at < 0 {
		return err
	}
	rule := all[at]
	if a.flags.json {
		return a.printJSON(rule)
	}
	a.say("%s\n%s\n%s", a.wrap("", theme.Strong(theme.Line(rule.Text))), a.wrap("", prefs.Receipt(rule.FollowThrough)),
		a.wrap("", theme.Dim(prefs.Origin(book, rule.Preference))))
	a.sayQuotes(slices.Concat(rule.Evidence, rule.FollowThrough.Since))
	return nil
}

func (a *app) syncPreferences(book preference.Book, _ []string) error {
	synced, err := book.Sync()
	switch {
	case err != nil:
		return err
	case a.flags.json:
		return a.printJSON(synced)
	case len(synced) == 0:
		a.say("The instruction files and your rules agree.")
	}
	for _, each := range synced {
		a.say("%s", a.wrap(theme.Good("✓ "), theme.Line(book.Aligned(each))))
	}
	return nil
}

func (a *app) undo(book preference.Book, _ []string) error {
	undone, err := book.Undo()
	if err != nil {
		return err
	}
	for _, caveat := range book.Caveats(undone.Outcome) {
		a.warn("%s", caveat)
	}
	if a.flags.json {
		return a.printJSON(undone)
	}
	a.say("%s", a.wrap(theme.Warn("↶ "), theme.Line(book.TookBack(undone))))
	return nil
}

func (a *app) lintCommand() *cobra.Command {
	var check bool
	cmd := &cobra.Command{
		Use:     "lint",
		Short:   "List duplicates, conflicts, missing files and oversized files",
		Example: "  askback prefs lint --check",
		Args:    cobra.NoArgs,
		RunE: a.withBook(func(book preference.Book, _ []string) error {
			findings := book.Lint()
			if err := a.printFindings(book, findings); err != nil || !check || len(findings) == 0 {
				return err
			}
			return exitStatus(exitFailed)
		}),
	}
	cmd.Flags().BoolVar(&check, "check", false, "exit 1 if anything is found")
	return cmd
}

func (a *app) printFindings(book preference.Book, findings []preference.Finding) error {
	if a.flags.json {
		return a.printJSON(findings)
	}
	if len(findings) == 0 {
		a.say("Nothing to report in the instruction files.")
	}
	for _, finding := range findings {
		subject := book.Names([]string{finding.Path})
		switch {
		case finding.Path == "":
			subject = ""
		case finding.Line > 0:
			subject = fmt.Sprintf("%s:%d: “%s”", subject, finding.Line, finding.Text)
		}
		a.say("%s", a.wrap(theme.Warn("! "), theme.Line(subject+" "+finding.Message)))
	}
	return nil
}

func (a *app) completePreferences(_ *cobra.Command, args []string, _ string) (names []string, _ cobra.ShellCompDirective) {
	book, err := a.book()
	if err != nil || len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	list, _ := book.List() // a completion has nowhere to report a fault
	for _, p := range list {
		names = append(names, theme.Line(p.ID)+"\t"+theme.Line(p.Text))
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
