package cli

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"askback/flows/detect"
	"askback/flows/eval"
	"askback/ui/theme"
)

func (a *app) evalExchangesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "exchanges FILE",
		Short: "Score the detector of corrections and preferences",
		Long: `Give each row a kind, and say whether it holds a preference, as scan would.

A row has "reply", and may have "id", "agent" (what the agent said before) and
"interrupted". With the labels "kind" or "preference", the verdicts are scored;
without them, they are listed.`,
		Example: `  askback eval exchanges labelled.jsonl
  askback eval exchanges labelled.jsonl --model ollama:qwen3 --json
  askback exchanges --json | askback eval exchanges -`,
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error { return a.evalExchanges(args[0]) },
	}
}

func (a *app) evalExchanges(path string) error {
	rows, err := a.readRows(path, eval.ReplyField)
	if err != nil {
		return err
	}
	examples, err := eval.Examples(rows)
	if err != nil {
		return err
	}
	verdicts := make([]detect.Verdict, len(examples))
	for i, example := range examples {
		verdicts[i] = detect.Judge(example.Exchange)
	}
	scores := eval.Score(examples, verdicts)
	switch {
	case a.flags.json:
		return a.printJudgedExchanges(examples, verdicts, scores)
	case len(examples) == 0:
		a.say("There are no rows to judge.")
	case scores.Correction == nil && scores.Preference == nil:
		a.listJudgedExchanges(examples, verdicts)
	default:
		a.sayExchangeScores(scores)
	}
	return nil
}

func (a *app) printJudgedExchanges(examples []eval.Example, verdicts []detect.Verdict, scores eval.Scores) error {
	type row struct {
		ID         string      `json:"id"`
		Kind       detect.Kind `json:"kind"`
		Preference bool        `json:"preference"`
		Score      int         `json:"score"`
	}
	rows := make([]row, len(verdicts))
	for i, verdict := range verdicts {
		rows[i] = row{examples[i].ID, verdict.Kind, verdict.Preference, verdict.Score}
	}
	return a.printJSON(struct {
		Rows   []row       `json:"rows"`
		Scores eval.Scores `json:"scores"`
	}{rows, scores})
}

func (a *app) listJudgedExchanges(examples []eval.Example, verdicts []detect.Verdict) {
	const otherColumns = 40
	table := [][]string{{theme.Dim("Row"), theme.Dim("Kind"), theme.Dim("Preference"), theme.Dim("Reply")}}
	for i, verdict := range verdicts {
		preference := fmt.Sprintf("no  %3d", verdict.Score)
		if verdict.Preference {
			preference = theme.Accent(fmt.Sprintf("yes %3d", verdict.Score))
		}
		reply := theme.Cut(theme.Line(examples[i].Reply), max(a.width()-otherColumns, 20))
		table = append(table, []string{strconv.Itoa(i + 1), string(verdict.Kind), preference, reply})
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
