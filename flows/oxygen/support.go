package oxygen

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"askback/flows/history"
)

// supported is a lesson with the turns, all of one document, that bear it out. The closest is first.
// A context does not say which turns a lesson cited, so they are found by the words that they share.
type supported struct {
	Lesson
	turns  []Evidence
	before *Evidence // the turn that the closest one replies to, if the context has it
}

const maxSupport = 8

// material is a context less what the person excluded.
type material struct {
	lessons  []supported
	evidence []Evidence
}

func materialOf(c Context, exclusions []history.Exclusion) material {
	evidence := slices.SortedFunc(slices.Values(c.Evidence), compareEvidence)
	excluded := func(e Evidence) bool { return e.isExcluded(exclusions) }
	byTerm := map[string][]int{}
	for i, e := range evidence {
		for _, term := range termsOf(e.Text) {
			byTerm[term] = append(byTerm[term], i)
		}
	}
	var m material
	for _, lesson := range c.Lessons {
		turns := closestTurns(lesson, evidence, byTerm)
		if len(turns) == 0 && len(c.Lessons) == 1 {
			turns = evidence[:min(len(evidence), 1)] // nothing else can have cited it
		}
		// A lesson retells its turns, so it goes with them.
		if !slices.ContainsFunc(turns, excluded) {
			m.lessons = append(m.lessons, supported{lesson, turns, turnBefore(turns, evidence)})
		}
	}
	m.evidence = slices.DeleteFunc(slices.Clone(evidence), excluded)
	return m
}

func turnBefore(turns, sorted []Evidence) *Evidence {
	if len(turns) == 0 {
		return nil
	}
	at, _ := slices.BinarySearchFunc(sorted, turns[0], compareEvidence)
	if at == 0 || sorted[at-1].DocumentID != turns[0].DocumentID || sorted[at-1].Sequence != turns[0].Sequence-1 {
		return nil
	}
	return &sorted[at-1]
}

func (e Event) isExcluded(exclusions []history.Exclusion) bool {
	return slices.ContainsFunc(exclusions, func(x history.Exclusion) bool {
		return x.Kind != history.ExcludedProject && (x.Covers("", string(e.DocumentID), string(e.EventID)) || x.ID == e.qualified())
	})
}

// qualified is an id for the turn that no other document has, in the form of an exchange's.
func (e Event) qualified() string { return string(e.DocumentID) + ":" + string(e.EventID) }

func (e Evidence) role() string {
	if e.Role == nil {
		return ""
	}
	return string(*e.Role)
}

func (e Evidence) isAgents() bool {
	return slices.Contains([]string{"assistant", "agent", "ai", "model", "tool", "system"}, strings.ToLower(e.role()))
}

// closestTurns weighs each shared term by its rarity, and a person's turns above an agent's.
func closestTurns(lesson Lesson, evidence []Evidence, byTerm map[string][]int) (turns []Evidence) {
	weights := map[int]float64{}
	for _, text := range []Text{lesson.Principle, lesson.Principle + " " + lesson.Title + " " + lesson.Experience + " " + lesson.Background} {
		for _, term := range termsOf(text) {
			for _, i := range byTerm[term] {
				weight := math.Log(1 + float64(len(evidence))/float64(len(byTerm[term])))
				if evidence[i].isAgents() {
					weight /= 2
				}
				weights[i] += weight
			}
		}
	}
	var ranked []int
	for i := range weights {
		ranked = append(ranked, i)
	}
	slices.SortFunc(ranked, func(a, b int) int { return cmp.Or(cmp.Compare(weights[b], weights[a]), a-b) })
	for _, i := range ranked {
		best := evidence[ranked[0]]
		if len(turns) < maxSupport && weights[i] >= weights[ranked[0]]*0.6 && evidence[i].DocumentID == best.DocumentID && evidence[i].DocumentKind == best.DocumentKind {
			turns = append(turns, evidence[i])
		}
	}
	return turns
}

// termsOf are the distinct starts of a text's telling words, and the pairs of its Chinese characters.
func termsOf(text Text) (terms []string) {
	const stem, everyday = 4, " the and for was were are not you your that this with from have has had into only all any agent user please always never before after ask "
	isHan := func(r rune) bool { return unicode.Is(unicode.Han, r) }
	for word := range strings.FieldsFuncSeq(strings.ToLower(withoutMarks(string(text))), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) }) {
		letters := []rune(word)
		if strings.ContainsFunc(word, isHan) {
			for i := range len(letters) - 1 {
				terms = append(terms, string(letters[i:i+2]))
			}
		} else if len(letters) > 2 && !strings.Contains(everyday, " "+word+" ") {
			terms = append(terms, strings.TrimSuffix(string(letters[:min(len(letters), stem)]), "s"))
		}
	}
	slices.Sort(terms)
	return slices.Compact(terms)
}

// How upstream marks what it removed, and what a recap shows in its place.
const (
	markStart = "<redacted"
	markEnd   = "/>"
	gap       = "[…]"
)

func withoutMarks(text string) string {
	parts := strings.Split(text, markStart)
	for i := 1; i < len(parts); i++ {
		if _, after, closed := strings.Cut(parts[i], markEnd); closed {
			parts[i] = after
		}
	}
	return strings.Join(parts, gap)
}
