package cli

import (
	"github.com/spf13/cobra"

	"askback/flows/eval"
	"askback/ui/theme"
)

func (a *app) measuringCommands() []*cobra.Command {
	command := &cobra.Command{
		Use:   "eval",
		Short: "Score the built-in rules, or a model, on labelled rows",
		Long: `Judge each row of a file as askback would, and compare with the row's labels if
it has any. The file is JSON Lines, a JSON list or CSV; - is standard input.
Nothing is stored.`,
		Example: `  askback eval exchanges labelled.jsonl
  askback eval answers answers.csv --model claude --json`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	command.AddCommand(
		a.evalExchangesCommand(),
		a.evalAnswersCommand(),
	)
	return []*cobra.Command{command}
}

// readRows reads the file of an eval command, or standard input for "-".
func (a *app) readRows(path, requiredField string) ([]eval.Row, error) {
	data, err := a.readInput(path, eval.SizeLimit)
	if err != nil {
		return nil, err
	}
	if path == "-" {
		path = "standard input"
	}
	return eval.Parse(path, data, requiredField)
}

// sayRequests is the --dry-run of a command whose calls have no ids.
func (a *app) sayRequests(requests []string) error {
	if a.flags.json {
		return a.printJSON(struct {
			Calls    int      `json:"calls"`
			Requests []string `json:"requests"`
		}{len(requests), requests})
	}
	for i, request := range requests {
		a.say("=== call %d\n%s\n", i+1, theme.Safe(request))
	}
	a.say("%s would be made. Nothing was sent.", theme.Count(len(requests), "call"))
	return nil
}
