package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"text/tabwriter"

	"askback/flows/detect"
	"askback/flows/eval"
)

// judged holds verdicts beside their examples.
type judged struct {
	examples []eval.Example
	verdicts []detect.Verdict
}

func (j *judged) add(example eval.Example, verdict detect.Verdict) {
	j.examples, j.verdicts = append(j.examples, example), append(j.verdicts, verdict)
}

// leaveOut judges a source with weights and thresholds learned without it, through
// the file format and the code that the product uses.
func (d dataset) leaveOut(source string) (judged, error) {
	var result judged
	rest, heldOut := d.split(source)
	model, err := detect.ParseModel(rest.train().weightsFile(d.names))
	if err != nil {
		return result, err
	}
	for _, s := range heldOut {
		result.add(s.Example, model.Judge(s.Exchange))
	}
	return result, nil
}

func report(out io.Writer, data dataset) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "left out\trows\tkinds right\tcorrections: F1 (right, wrong, missed)\tpreferences")
	var all judged
	for _, source := range data.sources() {
		one, err := data.leaveOut(source)
		if err != nil {
			return err
		}
		fmt.Fprintln(table, one.line(source))
		all = judged{append(all.examples, one.examples...), append(all.verdicts, one.verdicts...)}
	}
	fmt.Fprintln(table, all.line("all"))
	fmt.Fprintf(table, "\nPreferences among the 12 highest of %d rows, mean of %d draws: %.1f\n", drawnRows, draws, all.meanTop())
	return table.Flush()
}

func (j *judged) line(name string) string {
	scores := eval.Score(j.examples, j.verdicts)
	cell := func(t *eval.Tally) string {
		return fmt.Sprintf("%.3f (%d, %d, %d)", t.F1(), t.Right, t.Wrong, t.Missed)
	}
	return fmt.Sprintf("%s\t%d\t%.2f\t%s\t%s", name, scores.Rows, *scores.KindAccuracy, cell(scores.Correction), cell(scores.Preference))
}

// A draw stands for one person's history.
const (
	draws     = 1000
	drawnRows = 350
)

func (j *judged) meanTop() float64 {
	random := rand.New(rand.NewPCG(1, 1))
	var sum int
	for range draws {
		var drawn judged
		for _, i := range random.Perm(len(j.examples))[:min(drawnRows, len(j.examples))] {
			drawn.add(j.examples[i], j.verdicts[i])
		}
		sum += eval.Score(drawn.examples, drawn.verdicts).Top.Preferences
	}
	return float64(sum) / draws
}
