// Package dispute finds, in the turns of a meeting, the disagreements that
// lasted and ended in a decision.
//
// No phrase makes a dispute. Each sentence is read as a move (an objection, a
// position, a concession, a ruling), and a dispute is a shape that the moves
// make: people push back on one another several times on one subject, and then
// somebody rules or gives way. It reads English.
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
func Find(turns []transcript.Exchange, speaker string) []Dispute {
	you, _ := Identify(turns, speaker)
	moves := readMoves(turns)
	var found []Dispute
	for _, a := range arguments(moves) {
		end, settled := a.outcome()
		if !settled {
			continue
		}
		a = a.focusedOn(end)
		if options := a.options(end); len(options) >= 2 {
			found = append(found, Dispute{a.turns(end), a.score(end, you), a.recap(end, you), options})
		}
	}
	return found
}

func (a argument) turns(end outcome) []int {
	turns := []int{end.move.turn}
	for _, m := range a.body {
		if m.push > 0 || m.position != nil {
			turns = append(turns, m.turn)
		}
	}
	if end.concession != nil {
		turns = append(turns, end.concession.turn)
	}
	slices.Sort(turns)
	return slices.Compact(turns)
}

// score grows with the friction, with a decision that was spelled out, and
// with the person's own part in it.
func (a argument) score(end outcome, you string) int {
	score := 45 + min(30, 3*a.heat)
	if end.move.ruling == announced {
		score += 10
	}
	switch {
	case you == "":
	case end.move.speaker == you || slices.Contains(a.parties(), you):
		score += 10
	default:
		score -= 20
	}
	return score
}
