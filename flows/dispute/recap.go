package dispute

import (
	"fmt"
	"slices"
	"strings"

	"askback/flows/phrase"
)

// maxQuoteWords keeps a recap within a few lines of a narrow screen.
const maxQuoteWords = 22

// recap tells the dispute in three sentences: the opening, the objection and the end.
func (a argument) recap(end outcome, you string) string {
	opener := a.opener()
	objection := a.objection(opener)
	ended := "settled it"
	if end.move.ruling == noRuling || end.concession != nil && end.concession.turn == end.move.turn {
		ended = "gave way"
	}
	return fmt.Sprintf("In a meeting, %s said %s. %s %s",
		name(opener.speaker, you), quote(opener.text),
		phrase.Sentence(fmt.Sprintf("%s pushed back with %s, and the argument ran for %d turns",
			name(objection.speaker, you), quote(objection.text), a.body[len(a.body)-1].turn-opener.turn+1)),
		phrase.Sentence(fmt.Sprintf("%s %s: %s", name(end.move.speaker, you), ended, quote(end.move.text))))
}

func (a argument) opener() move {
	opening := slices.DeleteFunc(slices.Clone(a.body), func(m move) bool { return m.turn != a.body[0].turn })
	if at := slices.IndexFunc(opening, func(m move) bool { return m.position != nil }); at >= 0 {
		return opening[at]
	}
	return slices.MaxFunc(opening, func(x, y move) int { return len(x.topic) - len(y.topic) })
}

// objection returns the most telling sentence of the first turn that pushed
// back: its reason or its rival position, and not "I disagree".
func (a argument) objection(opener move) move {
	at := slices.IndexFunc(a.body, func(m move) bool {
		return m.turn > opener.turn && m.push > 0 && (m.speaker != opener.speaker || m.speaker == "")
	})
	if at < 0 {
		return a.body[len(a.body)-1]
	}
	best, bestWorth := a.body[at], -1
	for _, m := range a.body {
		worth := min(len(m.topic), 4) + 2*phrase.Shared(m.topic, opener.topic)
		if m.turn == a.body[at].turn && worth > bestWorth {
			best, bestWorth = m, worth
		}
	}
	return best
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

func quote(text string) string {
	words := strings.Fields(strings.NewReplacer(`"`, "'", "“", "'", "”", "'").Replace(text))
	if len(words) > maxQuoteWords {
		return "“" + strings.Join(words[:maxQuoteWords], " ") + "…”"
	}
	return "“" + strings.Join(words, " ") + "”"
}
