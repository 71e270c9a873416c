package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"askback/flows/detect"
	"askback/flows/eval"
	"askback/flows/model"
	"askback/flows/moment"
	"askback/ui/theme"
)

func (a *app) evalExchangesCommand() *cobra.Command {
	var dryRun bool
	command := &cobra.Command{
		Use:   "exchanges FILE",
		Short: "Score the detector of corrections and preferences",
		Long: `Give each row a kind, and say whether it holds a preference, as scan would.

A row has "reply", and may have "id", "agent" (what the agent said before) and
"interrupted". With the labels "kind" or "preference", the verdicts are scored;
without them, they are listed. With a model, each row costs one call.`,
		Example: `  askback eval exchanges labelled.jsonl
  askback eval exchanges labelled.jsonl --model claude --dry-run
  askback exchanges --json | askback eval exchanges -`,
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error { return a.evalExchanges(args[0], dryRun) },
	}
	command.Flags().BoolVar(&dryRun, "dry-run", false, "print what would be sent, and send nothing")
	return command
}

func (a *app) evalExchanges(path string, dryRun bool) error {
	client, err := a.model()
	if err != nil {
		return err
	}
	rows, err := a.readRows(path, eval.ReplyField)
	if err != nil {
		return err
	}
	examples, err := eval.Examples(rows)
	switch {
	case err != nil:
		return err
	case dryRun:
		return a.sayRequests(exchangeRequests(client, examples))
	case client == nil:
		return a.reportExchanges(eval.Detect(examples))
	}
	return a.evalExchangesWith(client, examples)
}

func exchangeRequests(client model.Client, examples []eval.Example) []string {
	requests := []string{}
	if client != nil {
		for _, example := range examples {
			requests = append(requests, model.Render(moment.JudgeRequest(client, example.Exchange)))
		}
	}
	return requests
}

// evalExchangesWith reports the rows that were judged even when others were not:
// their calls are paid for.
func (a *app) evalExchangesWith(client model.Client, examples []eval.Example) error {
	ctx, stop := interruptible()
	defer stop()
	judged, usage, stopped := eval.Ask(ctx, client, examples, func(done int, invalid error) {
		if invalid != nil {
			a.warn("row %d is left out: %v", done, invalid)
		} else if done%10 == 0 && a.errOut.isTerminal() {
			a.note("%s", theme.Dim(fmt.Sprintf("%d of %d rows", done, len(examples))))
		}
	})
	defer a.reportUsage(usage)
	if stopped == nil && len(judged) < len(examples) {
		stopped = fmt.Errorf("no valid answer came for %d of %s\nRun it again, or pick another --model", len(examples)-len(judged), theme.Count(len(examples), "row"))
	}
	if stopped != nil && len(judged) == 0 {
		return stopped
	}
	return cmp.Or(a.reportExchanges(judged), stopped)
}

func (a *app) reportExchanges(judged []eval.Judged) error {
	switch scores := eval.Score(judged); {
	case a.flags.json:
		return a.printJudgedExchanges(judged, scores)
	case len(judged) == 0:
		a.say("There are no rows to judge.")
	case scores.Correction == nil && scores.Preference == nil:
		a.listJudgedExchanges(judged)
	default:
		a.sayExchangeScores(scores)
	}
	return nil
}

func (a *app) printJudgedExchanges(judged []eval.Judged, scores eval.Scores) error {
	type row struct {
		ID         string      `json:"id"`
		Kind       detect.Kind `json:"kind"`
		Preference bool        `json:"preference"`
		Score      int         `json:"score"`
	}
	rows := make([]row, len(judged))
	for i, one := range judged {
		rows[i] = row{one.ID, one.Verdict.Kind, one.Verdict.Preference, one.Verdict.Score}
	}
	return a.printJSON(struct {
		Rows   []row       `json:"rows"`
		Scores eval.Scores `json:"scores"`
	}{rows, scores})
}

func (a *app) listJudgedExchanges(judged []eval.Judged) {
	const otherColumns = 32
	table := [][]string{{theme.Dim("Kind"), theme.Dim("Preference"), theme.Dim("Reply")}}
	for _, row := range judged {
		preference := fmt.Sprintf("no  %3d", row.Verdict.Score)
		if row.Verdict.Preference {
			preference = theme.Accent(fmt.Sprintf("yes %3d", row.Verdict.Score))
		}
		table = append(table, []string{string(row.Verdict.Kind), preference, theme.Cut(theme.Line(row.Reply), max(a.width()-otherColumns, 20))})
	}
	a.say("%s", theme.Columns(table))
	a.note("%s", theme.Dim(`Give the rows a "kind" or a "preference" to have them scored.`))
}

func (a *app) sayExchangeScores(scores eval.Scores) {
	table := [][]string{{theme.Strong(theme.Count(scores.Rows, "row")), theme.Dim("F1"), theme.Dim("Precision"), theme.Dim("Recall"), theme.Dim("Found")}}
	add := func(name string, tally *eval.Tally) {
		if tally != nil {
			table = append(table, []string{
				name, fmt.Sprintf("%.2f", tally.F1()), fmt.Sprintf("%.2f", tally.Precision()), fmt.Sprintf("%.2f", tally.Recall()),
				fmt.Sprintf("%d of %d", tally.Right, tally.Right+tally.Missed),
			})
		}
	}
	add("Corrections", scores.Correction)
	add("Preferences", scores.Preference)
	a.say("%s\n", theme.Columns(table))
	if scores.KindAccuracy != nil {
		a.say("Kinds that match their label: %.0f%%", 100**scores.KindAccuracy)
	}
	if scores.Top != nil {
		a.say("Preferences among the highest scores: %d of %d", scores.Top.Preferences, scores.Top.Rows)
	}
}
