package dispute

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"askback/flows/phrase"
)

// maxQuoteWords keeps a recap within a few lines of a narrow screen.
const maxQuoteWords = 22

// recap tells the dispute in three sentences: the opening, the objection and the end.
func (s settled) recap(decided claim, you string) string {
	opener, objector := s.firstClash(decided)
	ended, lastWord := "settled it", s.ending.gist(s.topic)
	if decided.turn.index == s.ending.index {
		lastWord = s.ending.sentences[decided.sentence].words
	}
	if s.ending.concedes && s.isSide(s.ending.speaker) {
		ended = "gave way"
	}
	return fmt.Sprintf("In a meeting, %s said %s. %s %s",
		name(opener.speaker, you), quote(opener.gist(decided.words.topic())),
		phrase.Sentence(fmt.Sprintf("%s pushed back with %s, and the argument ran for %d turns",
			name(objector.speaker, you), quote(objector.gist(opener.topic)), s.ending.index-opener.index)),
		phrase.Sentence(fmt.Sprintf("%s %s: %s", name(s.ending.speaker, you), ended, quote(lastWord))))
}

// firstClash returns the turn that raised the question, and the strongest of the first replies to it.
func (s settled) firstClash(decided claim) (opener, objector turn) {
	proposal := s.proposal()
	at := max(0, slices.IndexFunc(s.turns[:len(s.turns)-1], func(t turn) bool {
		if proposal.firmness > 0 {
			return t.index == proposal.turn.index
		}
		return s.isSide(t.speaker) && (t.proposes || phrase.Shared(t.topic, decided.words.topic()) > 0)
	}))
	opener = s.turns[at]
	force := func(t turn) float64 {
		return min(t.friction, heated) - weight(t.speaker == opener.speaker, 3)
	}
	return opener, slices.MaxFunc(s.turns[at+1:min(at+4, len(s.turns))], func(x, y turn) int { return cmp.Compare(force(x), force(y)) })
}

// gist returns the most telling sentence of a turn: its rule or its reason, and not "I disagree".
func (t turn) gist(about []string) words {
	worth := func(s sentence) float64 {
		topic := s.words.topic()
		return float64(min(len(topic), 4)+2*phrase.Shared(topic, about)) + weight(s.rule.firmness >= firm, 5)
	}
	return slices.MaxFunc(t.sentences, func(x, y sentence) int { return cmp.Compare(worth(x), worth(y)) }).words
}

func name(speaker, you string) string {
	switch last, first, reversed := strings.Cut(speaker, ", "); {
	case speaker == "":
		return "someone"
	case speaker == you:
		return "you"
	case reversed:
		speaker = first + " " + last
	}
	// A full stop in "Dr. Okafor" would read as the end of a sentence.
	return strings.ReplaceAll(speaker, ".", "")
}

func quote(said words) string {
	text := strings.NewReplacer(`"`, "'", "“", "'", "”", "'").Replace(said.first(maxQuoteWords).String())
	if len(said) > maxQuoteWords {
		text += "…"
	}
	return "“" + strings.TrimSuffix(phrase.Sentence(text), ".") + "”"
}
