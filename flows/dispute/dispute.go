// Package dispute finds, in the turns of a meeting, the disagreements that
// lasted and ended in a decision.
//
// No phrase makes a dispute. Each turn is scored for friction, from its place
// in the exchange as well as its words. A stretch in which two people keep up
// the friction is an argument, and it is settled by the turn that lays down a
// rule or gives way, and after which the friction stops. It reads English.
package dispute

import (
	"slices"

	"askback/flows/transcript"
)

// Dispute is one disagreement and what could be remembered from it.
type Dispute struct {
	Turns   []int // the turns that opened, fought and settled it, in order
	Score   int   // 0 to 100
	Recap   string
	Options []string // two or three instructions that exclude one another
}

// Find returns a meeting's settled disputes, in order. The speaker is the
// person who will be asked, or empty when that is not known.
func Find(exchanges []transcript.Exchange, speaker string) []Dispute {
	you, _ := Identify(exchanges, speaker)
	var found []Dispute
	for _, s := range settledArguments(readTurns(exchanges)) {
		decided := s.outcome()
		if decided.firmness == 0 && (s.conceder() != "" || s.ending.states(announces)) {
			decided = s.proposal() // the ruling cannot be quoted, but the question can still be put
		}
		if decided.firmness > 0 {
			found = append(found, Dispute{s.evidence(decided), s.score(you), s.recap(decided, you), s.options(decided)})
		}
	}
	return found
}

func (s settled) evidence(decided claim) []int {
	opener, _ := s.firstClash(decided)
	indexes := []int{opener.index}
	for _, t := range s.pushes() {
		indexes = append(indexes, max(t.index, opener.index))
	}
	return slices.Compact(append(indexes, s.ending.index))
}

// score grows with the friction, with a decision that was spelled out, and
// with the person's own part in it.
func (s settled) score(you string) int {
	score := 45 + min(30, 3*s.heat) + weight(s.ending.states(announces), 10)
	switch {
	case you == "":
	case s.ending.speaker == you || s.isSide(you):
		score += 10
	default:
		score -= 20
	}
	return int(score)
}
