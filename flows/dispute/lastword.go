package dispute

import (
	"slices"
	"strings"

	"askback/flows/phrase"
)

// maxAcceptanceWords is the longest turn that only takes a ruling on board.
const maxAcceptanceWords = 20

var (
	isAssent = phrase.Set(`ok okay k alright all right fine cool sure good great yes yeah yep agreed deal done noted understood
		thanks thank you sounds perfect works for me got it will do then`)
	yields = pattern(`^(?:ok|okay|alright|all right|fine|agreed|deal|understood|noted|got it|will do|sounds good|works for me|thank you|your call|i'll|i will)`,
		`i can agree|happy with that`)
	// narrates marks a sentence that tells what happened, and lays nothing down.
	narrates = pattern(`was|were|had|did|didn't|been|^\w+ \w+ed|^(?:the|our|a) \w+ \w+ed|yesterday|ago|last (?:week|month|time|year)|enough$`)
)

func isBareAssent(reply string) bool {
	words := phrase.Words(reply)
	return len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool { return !isAssent(word) })
}

// accepts reports whether a turn takes on board what was just said, gladly or not.
func accepts(turn []move) bool {
	words := 0
	for _, m := range turn {
		if words += strings.Count(m.text, " ") + 1; m.asks {
			return false
		}
	}
	if len(turn) == 0 || words > maxAcceptanceWords {
		return false
	}
	first := turn[0]
	return slices.ContainsFunc(turn, func(m move) bool { return m.concedes }) ||
		len(turn) == 1 && isBareAssent(first.text) || first.yields && !opposes().MatchString(turn[len(turn)-1].text)
}

// isCurt reports a turn such as "I can." or "None.", which argues no further.
func isCurt(turn []move) bool {
	return len(turn) == 1 && !turn[0].asks && !turn[0].changesSubject && strings.Count(turn[0].text, " ") < 3 && !opposes().MatchString(turn[0].text)
}

// markLastWord finds a ruling by its place, where it has no cue. In a heated
// exchange, it is what a third person lays down, or what the next speaker accepts:
// "UUIDs for the new tables." "Okay."
func markLastWord(turn []move, third, accepted bool) {
	if !third && !accepted || slices.ContainsFunc(turn, func(m move) bool { return m.defers }) {
		return
	}
	for i := range turn {
		m := &turn[i]
		if m.changesSubject {
			return
		}
		if m.ruling == announced || len(m.topic) < 2 || opposes().MatchString(m.text) || !accepted && (m.asks || hedge().MatchString(m.text)) {
			continue
		}
		if m.position == nil && !m.asks {
			m.position = plainRule(withoutOpeners(m.text, isAnyOpener))
		}
		if m.position == nil && third && accepted && (!m.asks || strings.Contains(m.text, ": ")) && !narrates().MatchString(m.text) {
			m.position = ruled(*m)
		}
		if m.position != nil && m.position.standsAlone() {
			m.ruling, m.asks = resolved, false
		}
	}
}
