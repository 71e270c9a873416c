package dispute

import (
	"slices"

	"askback/flows/phrase"
)

const (
	minFinality = 2.6 // of a turn that settles the hottest argument
	minEvidence = 9.2 // heat and finality together: the milder the argument, the plainer its end must be
	wrapUp      = 7   // turns in which a first ending may be bettered
)

// settled is an argument, and the turn that ended it.
type settled struct {
	argument
	ending turn
	after  []turn // the next few on the same subject
}

// ending returns the turn that settles the argument, if it is winding up at
// this one, and otherwise -1. A concession is often followed by the ruling itself.
func (a argument) ending(turns []turn, at int) int {
	if !a.sustained() || turns[at].shifts {
		return -1
	}
	best, most := at, a.finality(turns, at)
	if most < minFinality || most+min(a.heat, maxHeat) < minEvidence {
		return -1
	}
	for i, t := range following(turns, at, wrapUp) {
		if t.putsOff() && most < 2*minFinality {
			return -1
		}
		// A turn that spells the rule out is worth a little more than one that only gives way.
		if score := a.finality(turns, at+1+i); score > most-weight(turns[best].concedes, 1) && a.decision(t).firmness > 0 {
			best, most = at+1+i, score
		}
	}
	return best
}

// finality scores a turn as the end of the argument: by what it says, by who
// says it, and by whether the others then let the matter rest.
func (a argument) finality(turns []turn, at int) float64 {
	t, next := turns[at], following(turns, at, 3)
	if t.putsOff() {
		return 0
	}
	announced, decided := t.states(announces), a.decision(t)
	said := weight(announced, 2.5) + weight(t.states(resolves), 0.7) + weight(t.concludes, 0.6) + 1.5*decided.firmness +
		weight(decided.firmness > 0, 0.4)*float64(min(phrase.Shared(t.topic, a.topic), 3))
	who := weight(!a.isSide(t.speaker), 1) + weight(t.concedes && a.isSide(t.speaker), 3) + weight(turns[at-1].concedes, 1)
	accepted := len(next) > 0 && next[0].accepts
	taken := weight(accepted, 1) + weight(slices.ContainsFunc(next, func(reply turn) bool { return reply.accepts }), 0.8) + weight(len(next) < 3, 0.4)
	if !accepted && !announced {
		taken -= weight(t.asks(), 1) + weight(a.isSide(t.speaker), max(t.friction-heated, 0))
	}
	for _, reply := range next {
		taken -= weight(a.isSide(reply.speaker) && !reply.accepts, max(reply.friction-heated, 0))
	}
	said -= weight(schedules.in(decided.words), 1.5)
	// "Thanks" and "I'll do it" end any talk: something must be laid down or given up.
	return said + who + taken - weight(decided.firmness == 0 && !announced && !t.concedes && !t.states(resolves), 1)
}

// isSummedUp reports a decision that is announced after other business.
func (a argument) isSummedUp(t turn) bool {
	return len(a.turns) > 0 && t.index-a.turns[0].index < 4*maxTurns && t.states(announces) &&
		phrase.Shared(a.decision(t).words.topic(), a.topic) >= 3
}

// following returns up to n turns after one, as far as the subject lasts.
func following(turns []turn, at, n int) []turn {
	next := turns[at+1 : min(len(turns), at+1+n)]
	if end := slices.IndexFunc(next, func(t turn) bool { return t.shifts }); end >= 0 {
		return next[:end]
	}
	return next
}

// putsOff reports a turn that leaves the question open. A decision may still be
// revisited, so a deferral that comes after one does not count.
func (t turn) putsOff() bool {
	at := slices.IndexFunc(t.sentences, func(s sentence) bool { return !s.asks && defers.in(s.words) })
	return at >= 0 && !slices.ContainsFunc(t.sentences[:at], func(s sentence) bool {
		return s.rule.firmness >= firm && s.rule.standsAlone()
	})
}
