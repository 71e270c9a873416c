package main

import (
	"strings"

	"askback/flows/detect/feature"
	"askback/flows/eval"
	"askback/store/disk"
)

// sample is a labelled exchange with its features.
type sample struct {
	eval.Example
	group    string // whose it is; empty when invented
	features []entry
}

// entry is a feature, by its place in dataset.names.
type entry struct {
	index int
	value float64
}

type dataset struct {
	samples []sample
	names   []string
}

func load(path string) (*dataset, error) {
	text, err := disk.Read(path, eval.SizeLimit)
	if err != nil {
		return nil, err
	}
	rows, err := eval.Parse(path, text, eval.ReplyField)
	if err != nil {
		return nil, err
	}
	examples, err := eval.Examples(rows)
	if err != nil {
		return nil, err
	}
	var data dataset
	for i, example := range examples {
		if example.Kind == "" || example.Preference == nil || rows[i].Text("source") == "" {
			return nil, rows[i].Errorf("training needs a kind, a preference and a source on every row")
		}
		data.samples = append(data.samples, sample{Example: example, group: groupOf(rows[i].Text("source"))})
	}
	data.extract()
	return &data, nil
}

// groupOf drops the agent's name from a source, and joins the repositories of one owner.
func groupOf(source string) string {
	switch repository := source[strings.LastIndex(source, "/")+1:]; repository {
	case "entire-cli", "entire-skills", "git-sync":
		return "entireio"
	case "cee", "agent-tail":
		return "cee+agent-tail"
	default:
		return repository
	}
}

func (d *dataset) extract() {
	extractor := feature.Extractor{Names: map[feature.Key]string{}}
	indexes := map[feature.Key]int{}
	for i := range d.samples {
		for _, found := range extractor.Extract(d.samples[i].Exchange) {
			index, known := indexes[found.Key]
			if !known {
				index = len(d.names)
				indexes[found.Key], d.names = index, append(d.names, extractor.Names[found.Key])
			}
			d.samples[i].features = append(d.samples[i].features, entry{index, float64(found.Value)})
		}
	}
}
