package eval

import (
	"cmp"
	"slices"
	"strconv"

	"askback/flows/detect"
	"askback/flows/transcript"
)

// ReplyField is the one field that a row of exchanges must have.
const ReplyField = "reply"

// topRows is how many of the highest scores are checked: a batch of probes.
const topRows = 12

// Example is an exchange, with whatever labels its row gave.
type Example struct {
	transcript.Exchange
	Kind       detect.Kind // empty when not labelled
	Preference *bool       // nil when not labelled
}

// Examples reads rows as exchanges. A row with no id gets its number, from 1.
func Examples(rows []Row) ([]Example, error) {
	examples := make([]Example, len(rows))
	for i, row := range rows {
		example := &examples[i]
		example.ID = cmp.Or(row.Text("id"), strconv.Itoa(i+1))
		example.Agent, example.Reply = row.Text("agent"), row.Text(ReplyField)
		var err error
		if example.Interrupted, _, err = row.Flag("interrupted"); err != nil {
			return nil, err
		}
		if example.Kind, err = OneOf(row, "kind", detect.Kinds()...); err != nil {
			return nil, err
		}
		preference, given, err := row.Flag("preference")
		if err != nil {
			return nil, err
		}
		if given {
			example.Preference = &preference
		}
	}
	return examples, nil
}

// Scores compares verdicts with labels. A figure is nil when no row has its label.
type Scores struct {
	Rows         int      `json:"rows"`
	KindAccuracy *float64 `json:"kind_accuracy"`
	Correction   *Tally   `json:"correction"`
	Preference   *Tally   `json:"preference"`
	Top          *Top     `json:"top"`
}

// Top says how many of the rows with the highest scores hold a preference.
type Top struct {
	Rows        int `json:"rows"`
	Preferences int `json:"preferences"`
}

// Score takes one verdict for each example.
func Score(examples []Example, verdicts []detect.Verdict) Scores {
	var correction, preference Tally
	var withKind, agreed int
	var ranked []int
	for i, example := range examples {
		if example.Kind != "" {
			withKind++
			correction.Add(example.Kind == detect.Correction, verdicts[i].Kind == detect.Correction)
		}
		if example.Kind == verdicts[i].Kind {
			agreed++
		}
		if example.Preference != nil {
			ranked = append(ranked, i)
			preference.Add(*example.Preference, verdicts[i].Preference)
		}
	}
	scores := Scores{Rows: len(examples)}
	if withKind > 0 {
		scores.KindAccuracy, scores.Correction = new(rounded(share(agreed, withKind))), &correction
	}
	if len(ranked) > 0 {
		slices.SortStableFunc(ranked, func(a, b int) int { return verdicts[b].Score - verdicts[a].Score })
		scores.Preference, scores.Top = &preference, &Top{Rows: min(topRows, len(ranked))}
		for _, i := range ranked[:scores.Top.Rows] {
			if *examples[i].Preference {
				scores.Top.Preferences++
			}
		}
	}
	return scores
}
