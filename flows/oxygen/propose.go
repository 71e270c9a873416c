package oxygen

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"askback/flows/history"
	"askback/flows/model"
	"askback/flows/probe"
)

// What a worker is told when its proposal breaks a rule that only this contract has.
const (
	lessonUnknown  probe.Code = "LESSON_ID_NOT_IN_CONTEXT"
	lessonRepeated probe.Code = "TWO_PROBES_FOR_ONE_LESSON"
	removedText    probe.Code = "REDACTED_TEXT_IN_OPTION"
	contractBroken probe.Code = "SIGNAL_OR_TEXT_NOT_ALLOWED"
)

// Propose writes at most limit candidates from a context, with a model as the one worker or, if client
// is nil, by rule. It sees the context alone, as upstream redacted it, less what the person excluded.
func Propose(ctx context.Context, c Context, exclusions []history.Exclusion, client model.Client, limit int) (Candidates, model.Usage, error) {
	var (
		m        = materialOf(c, exclusions)
		probes   []Probe
		setAside int
		usage    model.Usage
		err      error
	)
	if client == nil {
		probes, setAside = m.draft()
	} else if probes, setAside, usage, err = m.commission(ctx, client, c.Removed, limit); err != nil {
		return Candidates{}, usage, err
	}
	slices.SortStableFunc(probes, func(a, b Probe) int { return cmp.Compare(b.Score, a.Score) })
	candidates := Candidates{Probes: append([]Probe{}, probes[:min(len(probes), limit)]...), Bulk: []Bulk{}}
	if len(probes) > 0 {
		candidates.SetAside = min(int64(setAside+len(probes)-len(candidates.Probes)), int64(len(c.Lessons)))
	}
	return candidates, usage, cmp.Or(candidates.check(), c.admit(candidates))
}

// probeOf puts a probe of askback's in upstream's form, and holds it to upstream's rules. The turns are
// what it cites; those outside the first one's document are left out.
func (l Lesson) probeOf(p probe.Probe, turns []Evidence) (Probe, probe.Code) {
	main := turns[0]
	turns = slices.DeleteFunc(slices.Clone(turns), func(e Evidence) bool { return e.DocumentID != main.DocumentID || e.DocumentKind != main.DocumentKind })
	slices.SortFunc(turns, compareEvidence)
	wording := Wording{Text(p.Recap), Text(p.Question), nil}
	for i, option := range p.Options {
		if strings.Contains(withoutMarks(option.Text), gap) {
			return Probe{}, removedText
		}
		wording.Options = append(wording.Options, Option{OptionID(letter(i)), Text(option.Text)})
	}
	key, keyErr := digest(l.InsightKey)
	converted := Probe{
		ID: "probe-" + ID(key[:12]), InsightKey: l.InsightKey, Authority: &l.Authority,
		DocumentID: main.DocumentID, DocumentKind: main.DocumentKind, Timestamp: main.Timestamp,
		EventIDs: each(turns, func(e Evidence) ShortID { return e.EventID }),
		Signal:   Signal(p.Signal), Score: int64(p.Score), Turns: int64(len(turns)),
		Wording: wording, Presentations: map[Language]Wording{l.Language: wording}, AllowOther: true, AllowSkip: true,
	}
	// Reading it back applies every rule that finalize will.
	encoded, encodeErr := canonical(converted)
	if _, err := decodeFile[Probe](encoded); cmp.Or(keyErr, encodeErr, err) != nil {
		return Probe{}, contractBroken
	}
	return converted, ""
}

func letter(i int) string { return string(rune('A' + i)) }
