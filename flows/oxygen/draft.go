package oxygen

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"askback/flows/detect"
	"askback/flows/history"
	"askback/flows/point"
	"askback/flows/probe"
	"askback/flows/transcript"
)

// phrases are what drafting adds to a lesson's own words.
type phrases struct{ question, said, heard, stop, strict, lenient string }

func phrasesOf(language Language) phrases {
	if language == "zh" {
		return phrases{"希望代理记住哪一条？", "你说：“%s”。", "会上有人说：“%s”。", "。", "%s，没有例外。", "默认%s；如需例外，先问我。"}
	}
	return phrases{
		"Which of these should the agent remember?", "You said “%s”.", "Someone said “%s”.", ".",
		"%s, without exception.", "%s; ask me before making an exception.",
	}
}

// draft writes a probe for each lesson that its evidence bears out, with no model.
func (m material) draft() (probes []Probe, setAside int) {
	var asked point.Index[bool]
	for _, lesson := range m.lessons {
		p, ok := lesson.draft()
		if !ok {
			setAside++
			continue
		}
		points := point.OfRule(string(p.Options[0].Text))
		if len(points) > 0 && len(asked.Same(points[0])) > 0 {
			setAside++
			continue
		}
		for _, pt := range points {
			asked.Add(pt, true)
		}
		probes = append(probes, p)
	}
	return probes, setAside
}

// draft tries the best wording first, and reports false if none passes the validator.
func (l supported) draft() (Probe, bool) {
	if len(l.turns) == 0 {
		return Probe{}, false
	}
	signal, score := l.friction()
	drafted := probe.Probe{ID: "draft", Signal: signal, Score: score, Question: phrasesOf(l.Language).question, EventIDs: []string{l.turns[0].qualified()}}
	for _, rules := range l.ruleSets() {
		drafted.Options = nil
		for i, rule := range rules {
			drafted.Options = append(drafted.Options, probe.Option{ID: letter(i), Text: rule})
		}
		for _, drafted.Recap = range l.recaps() {
			if p, code := l.probeOf(drafted, l.turns); code == "" && probe.Validate(drafted) == "" {
				return p, true
			}
		}
	}
	return Probe{}, false
}

// ruleSets are the ways to offer a lesson: its principle where that is an instruction, then the person's
// own instruction to the same effect, and last the principle as it stands.
func (l supported) ruleSets() (sets [][]string) {
	words := phrasesOf(l.Language)
	principle := firstSentence(l.Principle)
	if whole := point.Parse(principle, ""); len(whole) == 1 && keepsItsSense(whole[0]) {
		sets = append(sets, whole[0].Rules())
	}
	if own, ok := l.instructionIn(l.turns[0]); ok {
		sets = append(sets, own.Rules())
	}
	return append(sets, []string{fmt.Sprintf(words.strict, principle), fmt.Sprintf(words.lenient, principle)})
}

// keepsItsSense is false for "No deploys on Friday". The parser has to guess a verb for that, or takes
// the "no" for an interjection, and the sentence is a good rule as it stands.
func keepsItsSense(said point.Instruction) bool {
	return !strings.HasPrefix(strings.ToLower(said.Sentence), "no ")
}

// instructionIn finds an instruction in a person's turn that is about the lesson, and in its language.
func (l supported) instructionIn(turn Evidence) (point.Instruction, bool) {
	topic := termsOf(l.Principle)
	for _, said := range point.Parse(withoutMarks(string(turn.Text)), "") {
		shared := slices.DeleteFunc(termsOf(Text(said.Action)), func(term string) bool { return !slices.Contains(topic, term) })
		if !turn.isAgents() && keepsItsSense(said) && said.Language == string(l.Language) && len(shared) >= min(2, len(topic)) {
			return said, true
		}
	}
	return point.Instruction{}, false
}

// recaps are the recap with the person's words, and without in case those cannot be shown.
func (l supported) recaps() []string {
	const longestQuote = 160
	words, main := phrasesOf(l.Language), l.turns[0]
	space := " "
	if l.Language == "zh" {
		space = ""
	}
	story := firstSentence(l.Background) + words.stop + space + firstSentence(l.Experience) + words.stop
	if main.isAgents() {
		return []string{story}
	}
	if main.DocumentKind == probe.Meeting {
		words.said = words.heard
	}
	quote := strings.NewReplacer("“", "'", "”", "'").Replace(oneLine(main.Text))
	return []string{story + space + fmt.Sprintf(words.said, strings.TrimRight(history.Head(quote, longestQuote), ".。")), story}
}

// friction names the signal that the turns show, and scores it.
func (l supported) friction() (probe.Signal, int) {
	main := l.turns[0]
	verdict := detect.Judge(transcript.Exchange{Reply: string(main.Text)})
	var repeats int
	for _, turn := range l.turns {
		if _, ok := l.instructionIn(turn); ok {
			repeats++
		}
	}
	signal, score := probe.ExplicitRule, 45
	switch {
	case main.DocumentKind == probe.Meeting && l.before != nil:
		signal, score = probe.SustainedDisagreement, 50
	case repeats > 1:
		signal, score = probe.RepeatedCorrection, 70
	case point.Reverses(string(main.Text)):
		signal, score = probe.DecisionReversal, 50
	case l.before != nil && l.before.isAgents() && verdict.Kind == detect.Correction && !point.SoundsLikeRule(string(main.Text)):
		signal, score = probe.LateRejection, 55
	}
	return signal, score + verdict.Score/5 + min(len(l.turns), 5)
}

func oneLine(text Text) string {
	return strings.Join(strings.FieldsFunc(withoutMarks(string(text)), func(r rune) bool { return isBlank(r) || r == '\u0085' }), " ")
}

// firstSentence has no closing mark.
func firstSentence(text Text) string {
	const longest = 280
	line := oneLine(text)
	for _, end := range []string{". ", "! ", "? ", "。", "！", "？"} {
		if first, _, found := strings.Cut(line, end); found && !strings.HasSuffix(first, ".g") && !strings.HasSuffix(first, ".e") { // e.g., i.e.
			line = cmp.Or(first, line)
		}
	}
	return history.Head(strings.TrimRight(line, ".!?"), longest)
}
