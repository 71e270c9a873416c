package cli

import (
	"runtime/debug"
	"slices"

	"github.com/spf13/cobra"
)

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "askback",
		Short: "Ask a few good questions, and keep the answers verbatim",
		Long: `askback asks a person who works with coding agents a few good questions, and
keeps the answers in their own words. Run it alone, in a repository, to see
what is waiting there.`,
		Example: `  askback demo    a two-minute tour on invented data
  askback         what is waiting in this project`,
		RunE:          func(cmd *cobra.Command, _ []string) error { return a.goHome(cmd.Context()) },
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("askback {{.Version}}\n")

	flags := root.PersistentFlags()
	flags.StringVar(&a.flags.store, "store", "", "keep the store in `DIR` (or set ASKBACK_HOME)")
	flags.StringVar(&a.flags.project, "project", "", "work on the project in `DIR`")
	flags.BoolVar(&a.flags.allProjects, "all-projects", false, "count every project, not only this one")
	flags.StringArrayVar(&a.flags.transcriptRoots, "transcript-root", nil, "look for transcripts only in `DIR`")
	flags.StringVar(&a.flags.model, "model", "", "use the model `SPEC` (or set ASKBACK_MODEL)")
	flags.BoolVar(&a.flags.json, "json", false, "print one JSON document")
	flags.BoolVar(&a.flags.plain, "plain", false, "ask line by line, with no screens")

	for _, group := range []struct {
		title    string
		commands []*cobra.Command
	}{
		{"Probes: turn your corrections into rules", slices.Concat(a.probeCommands(), a.preferenceCommands(), a.historyCommands())},
		{"Gate: say why before an experiment runs", slices.Concat(a.gateCommands(), a.dispatchCommands())},
		{"Moments: see where the agent costs you attention", a.momentCommands()},
		{"Set-up and upkeep", slices.Concat(a.upkeepCommands(), a.agentCommands(), a.measuringCommands(), []*cobra.Command{a.oxygenCommand()})},
	} {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, command := range group.commands {
			command.GroupID = group.title
			root.AddCommand(command)
		}
	}
	return root
}

func version() string {
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		return build.Main.Version
	}
	return "(devel)"
}
