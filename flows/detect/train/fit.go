package main

import (
	"math"
	"math/rand/v2"

	"askback/flows/detect"
)

// What a mistake costs, against the size of the weights. Preferences are few, so
// each one must count for more.
const (
	kindCost       = 0.2
	preferenceCost = 0.7
	inventedFactor = 3 // invented labels are cleaner than the corpus's
)

const passes = 20

// column is the weight of each feature for one label.
type column []float64

func (c column) logOdds(s *sample) (sum float64) {
	for _, f := range s.features {
		sum += c[f.index] * f.value
	}
	return sum
}

// fit is L2-regularised logistic regression, by stochastic dual coordinate ascent.
func (d dataset) fit(label int, common []bool) column {
	freedom := d.freedom(label, common)
	weights := make(column, len(d.names))
	duals := make([]float64, len(d.samples))
	random := rand.New(rand.NewPCG(1, 1))
	for range passes {
		for _, i := range random.Perm(len(d.samples)) {
			s := d.samples[i]
			miss := -detect.Probability(weights.logOdds(s))
			if s.is(label) {
				miss++
			}
			var norm float64
			for _, f := range s.features {
				norm += freedom[f.index] * f.value * f.value
			}
			cost := s.cost(label)
			step := (cost*miss - duals[i]) / (1 + cost*norm/4)
			duals[i] += step
			for _, f := range s.features {
				weights[f.index] += step * freedom[f.index] * f.value
			}
		}
	}
	return weights
}

func (s *sample) cost(label int) float64 {
	cost := kindCost
	if label == detect.PreferenceColumn {
		cost = preferenceCost
	}
	if s.invented() {
		cost *= inventedFactor
	}
	return cost
}

// freedom is the variance of each weight's prior. It is wider for a feature that
// is lopsided between the label's samples and the rest, and zero for a rare one.
func (d dataset) freedom(label int, common []bool) []float64 {
	const lopsidedShare = 0.6
	with := d.shares(common, func(s *sample) bool { return s.is(label) })
	without := d.shares(common, func(s *sample) bool { return !s.is(label) })
	freedom := make([]float64, len(d.names))
	for i := range freedom {
		if common[i] {
			scale := lopsidedShare*math.Abs(math.Log(with[i]/without[i])) + 1 - lopsidedShare
			freedom[i] = scale * scale
		}
	}
	return freedom
}

// shares gives each common feature's smoothed share of those in some samples.
func (d dataset) shares(common []bool, counts func(*sample) bool) []float64 {
	shares := make([]float64, len(d.names))
	for _, s := range d.samples {
		if counts(s) {
			for _, f := range s.features {
				shares[f.index]++
			}
		}
	}
	var total float64
	for i := range shares {
		if common[i] {
			total += shares[i] + 1
		}
	}
	for i := range shares {
		shares[i] = (shares[i] + 1) / total
	}
	return shares
}
