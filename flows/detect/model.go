package detect

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"sync"

	"askback/flows/detect/feature"
	"askback/flows/transcript"
)

// Weights is what one feature adds to the log-odds of each of Kinds, and then
// of a preference.
type Weights [6]float32

// Two of the places in a Weights.
const (
	CorrectionColumn = 0
	PreferenceColumn = 5
)

// ThresholdsName names the line of a weights file that holds no feature, but the
// log-odds from which a reply counts as a correction or a preference.
const ThresholdsName = "thresholds"

// Model is a set of weights, ready to judge with.
type Model struct {
	weights    feature.Table[Weights]
	thresholds Weights
	extractors sync.Pool
}

// ParseModel reads a weights file: a line for each feature, with its name and its
// Weights in thousandths, between tabs. A line that starts with # is a comment.
func ParseModel(text string) (*Model, error) {
	model := &Model{extractors: sync.Pool{New: func() any { return new(feature.Extractor) }}}
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		name, rest, _ := strings.Cut(line, "\t")
		weights := &model.thresholds
		if name != ThresholdsName {
			weights = model.weights.Put(feature.KeyOf(name))
		}
		for i := range weights {
			var cell string
			cell, rest, _ = strings.Cut(rest, "\t")
			thousandths, err := strconv.Atoi(cell)
			if err != nil {
				return nil, fmt.Errorf("weight %d of %q: %w", i+1, name, err)
			}
			weights[i] = float32(thousandths) / 1000
		}
	}
	return model, nil
}

// Judge is safe for concurrent use.
func (m *Model) Judge(exchange transcript.Exchange) Verdict {
	extractor := m.extractors.Get().(*feature.Extractor)
	defer m.extractors.Put(extractor)
	var odds Weights
	for _, found := range extractor.Extract(exchange) {
		if weights := m.weights.Get(found.Key); weights != nil {
			for i, weight := range weights {
				odds[i] += weight * found.Value
			}
		}
	}
	return decide(odds, m.thresholds)
}

// decide turns log-odds into a verdict. A reply that falls short of a correction
// takes the likeliest other kind.
func decide(odds, thresholds Weights) Verdict {
	best := CorrectionColumn
	if odds[best] < thresholds[best] {
		best++
		for column := best; column < PreferenceColumn; column++ {
			if odds[column] > odds[best] {
				best = column
			}
		}
	}
	score := int(100 * Probability(float64(odds[PreferenceColumn]-thresholds[PreferenceColumn])))
	return Verdict{Kind: Kinds()[best], Correction: Probability(float64(odds[CorrectionColumn])), Preference: score >= PreferenceScore, Score: score}
}

// Probability is the logistic function.
func Probability(logOdds float64) float64 { return 1 / (1 + math.Exp(-logOdds)) }
