package main

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"

	"askback/flows/detect"
)

type fitted struct {
	weights    []detect.Weights
	thresholds detect.Weights
}

func (s sample) is(column int) bool {
	if column == detect.PreferenceColumn {
		return *s.Preference
	}
	return s.Kind == detect.Kinds()[column]
}

func (d *dataset) train() fitted {
	groups := make([]map[string]bool, len(d.names))
	for _, s := range d.samples {
		for _, f := range s.features {
			if groups[f.index] == nil {
				groups[f.index] = map[string]bool{}
			}
			groups[f.index][s.group] = true
		}
	}
	model := fitted{weights: make([]detect.Weights, len(d.names)), thresholds: detect.Weights{-0.7, 0, 0, 0, 0, -1.5}}
	for column := range model.thresholds {
		weights, speed := make([]float64, len(d.names)), make([]float64, len(d.names))
		for range 300 {
			for i := range speed {
				speed[i] = 0.9*speed[i] - 1.5*weights[i]
			}
			for _, s := range d.samples {
				var odds float64
				for _, f := range s.features {
					odds += weights[f.index] * f.value
				}
				miss := -detect.Probability(odds)
				if s.is(column) {
					miss++
				}
				for _, f := range s.features {
					speed[f.index] += miss * f.value
				}
			}
			for i := range weights {
				if len(groups[i]) >= 4 {
					weights[i] += speed[i] * 0.001
				}
			}
		}
		for i, weight := range weights {
			model.weights[i][column] = float32(weight)
		}
	}
	return model
}

func (f fitted) weightsFile(names []string) []byte {
	var lines []string
	for i, weights := range f.weights {
		if weights != (detect.Weights{}) {
			lines = append(lines, weightsLine(names[i], weights))
		}
	}
	slices.Sort(lines)
	var file bytes.Buffer
	file.WriteString("# Written by flows/detect/train. docs/detector.md credits the data.\n")
	file.WriteString(weightsLine(detect.ThresholdsName, f.thresholds) + strings.Join(lines, ""))
	return file.Bytes()
}

func weightsLine(name string, weights detect.Weights) string {
	for _, weight := range weights {
		name += fmt.Sprintf("\t%d", int(math.Round(float64(weight)*1000)))
	}
	return name + "\n"
}
