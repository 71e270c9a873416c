package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"askback/flows/history"
	"askback/flows/records"
	"askback/store"
	"askback/ui/theme"
)

func (a *app) withPlace(run func(*place, []string) error) func(*cobra.Command, []string) error {
	return func(_ *cobra.Command, args []string) error {
		here, err := a.place()
		if err != nil {
			return err
		}
		return run(here, args)
	}
}

func (a *app) excludeCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "exclude ID…",
		Short: "Take a passage, session or project out for good",
		Long: `Deletes text from the store and its backups, and never reads it again. An ID is
that of an exchange, a session or a probe, or a project's folder or name. Your
transcripts are not touched. This cannot be undone.`,
		Example: `  askback exclude 1513270e-269e-4d37-b2a7-4de452e6b438:3
  askback exclude ~/src/client-work`,
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: a.completeSessions,
		RunE: a.withPlace(func(here *place, names []string) error {
			done, err := records.Exclude(here.store, here.Root, names)
			if err != nil {
				return err
			}
			if a.flags.json {
				return a.printJSON(done)
			}
			for _, excluded := range done {
				a.say("%s", a.wrap(theme.Good("✓ "), "Excluded "+string(excluded.Kind)+" "+theme.Line(excluded.ID)+": "+
					theme.Count(excluded.Exchanges, "exchange is", "exchanges are")+" gone from the store and its backups."))
				if len(excluded.KeptRules) > 0 {
					a.say("%s", a.wrap("  ", "The rules that you confirmed from it stay, without its quotes. To drop one, run `askback prefs forget` with: "+
						theme.Line(strings.Join(excluded.KeptRules, ", "))))
				}
			}
			return nil
		}),
	}
}

func (a *app) completeSessions(*cobra.Command, []string, string) (names []string, _ cobra.ShellCompDirective) {
	here, err := a.place()
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	// A completion has nowhere to report a fault.
	_ = here.store.View(func(tx *store.Tx) error {
		sessions, err := history.Sessions(tx, here.Root)
		for _, session := range sessions {
			names = append(names, session.ID+"\t"+theme.Day(session.StartedAt)+", "+theme.Count(session.Exchanges, "exchange"))
		}
		return err
	})
	return names, cobra.ShellCompDirectiveDefault
}

func (a *app) exportCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "export DIR",
		Short:   "Write everything stored, as JSON Lines",
		Example: "  askback export backup",
		Args:    cobra.ExactArgs(1),
		RunE: a.withPlace(func(here *place, args []string) error {
			names, err := records.Export(here.store, args[0])
			if err != nil {
				return err
			}
			if a.flags.json {
				return a.printJSON(struct {
					Files []string `json:"files"`
				}{names})
			}
			a.say("Wrote %s to %s. They hold your redacted exchanges.", theme.Count(len(names), "file"), theme.Line(args[0]))
			return nil
		}),
	}
}

func (a *app) importCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "import DIR",
		Short:   "Add what an export holds and the store lacks",
		Example: "  askback import backup",
		Args:    cobra.ExactArgs(1),
		RunE: a.withPlace(func(here *place, args []string) error {
			added, err := records.Import(here.store, args[0])
			switch {
			case err != nil:
				return err
			case a.flags.json:
				return a.printJSON(struct {
					Added int `json:"added"`
				}{added})
			case added == 0:
				a.say("Nothing was added: the store has it all.")
			default:
				a.say("Added %s. No instruction file was changed; `askback prefs sync` writes missing rules.", theme.Count(added, "record"))
			}
			return nil
		}),
	}
}
