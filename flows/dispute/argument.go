package dispute

import (
	"slices"

	"askback/flows/phrase"
)

// The shape of a sustained disagreement, in turns.
const (
	maxLull      = 5    // between two objections of one argument
	maxLeadIn    = 3    // from the opening position to the first objection
	maxWindDown  = 12   // from the last objection to the decision
	maxPostponed = 2000 // sentences until a closing summary
	minPushes    = 3    // turns that push back
	minHeat      = 4    // the sum of their pushes
)

// argument is a stretch of a meeting in which people push back on each other.
type argument struct {
	body  []move // from the opening position to the last objection
	after []move // what follows, up to the next subject
	later []move // and beyond that
	heat  int
}

// arguments returns the sustained arguments of a meeting.
func arguments(moves []move) []argument {
	var found []argument
	floor := 0
	for first := 0; first < len(moves); first++ {
		if moves[first].push == 0 {
			continue
		}
		start := opening(moves, floor, first)
		if moves[first].push < pushContrast && moves[start].position == nil {
			continue
		}
		last := lastObjection(moves, first)
		end := windDown(moves, last)
		a := argument{body: moves[start : last+1], after: moves[last+1 : end], later: moves[end:min(len(moves), end+maxPostponed)]}
		if a.measure() {
			found = append(found, a)
			floor = last + 1
		}
		first = last
	}
	return found
}

// lastObjection follows an argument from its first objection until it is
// closed, dropped or left for another subject.
func lastObjection(moves []move, first int) int {
	last, conceded := first, false
	for i := first + 1; i < len(moves) && moves[i].turn-moves[last].turn <= maxLull; i++ {
		m := moves[i]
		closes := m.ruling == resolved && m.position != nil && m.turn > moves[first].turn+1 && !contested(moves[i:])
		if m.changesSubject || m.ruling == announced || closes {
			break
		}
		conceded = conceded || m.concedes
		if m.push >= pushContrast || m.push > 0 && !conceded {
			last, conceded = i, false
		}
	}
	return last
}

// contested reports whether the first move is argued with, which makes "let's …"
// one more proposal and no decision. A mild remark counts only if the duel goes on.
func contested(moves []move) bool {
	var pushes [3]int // in its own turn, and the next two
	for _, m := range moves {
		later := m.turn - moves[0].turn
		if later >= len(pushes) || m.changesSubject {
			break
		}
		if later == 1 && (m.concedes || m.agrees && m.push == 0) {
			return false
		}
		pushes[later] = max(pushes[later], m.push)
	}
	return pushes[1] >= pushContrast || pushes[1] > 0 && pushes[2] > 0 && (moves[0].push > 0 || moves[0].dueling)
}

// opening finds the position that the first objection answers, or failing that
// the turn before it.
func opening(moves []move, floor, first int) int {
	start, stated := first, false
	for i := first - 1; i >= floor && moves[first].turn-moves[i].turn <= maxLeadIn; i-- {
		m := moves[i]
		if stated && m.turn != moves[start].turn || m.ruling == announced {
			break
		}
		if m.position != nil || !stated && moves[first].turn-m.turn <= 1 {
			start, stated = i, stated || m.turn != moves[first].turn && m.position != nil
		}
		if m.changesSubject {
			break
		}
	}
	return start
}

func windDown(moves []move, last int) int {
	end := last + 1
	for end < len(moves) && !moves[end].changesSubject && moves[end].turn-moves[last].turn <= maxWindDown {
		end++
	}
	return end
}

// measure sets the heat, and reports whether the argument was sustained: it
// went back and forth, where one objection that is accepted does not.
func (a *argument) measure() bool {
	pushes := map[int]int{}
	for _, m := range a.body {
		if m.push > 0 {
			pushes[m.turn] = max(pushes[m.turn], m.push)
		}
	}
	for _, push := range pushes {
		a.heat += push
	}
	if len(pushes) == minPushes-1 {
		return a.heat > minHeat
	}
	return len(pushes) >= minPushes && a.heat >= minHeat
}

// focusedOn drops the talk that ran into the argument with no change of
// subject: it starts at the first position that the end still echoes.
func (a argument) focusedOn(end outcome) argument {
	ending := append(slices.Clone(a.body[len(a.body)/2:]), move{topic: phrase.Topic(end.decided.clause)})
	for i, m := range a.body[:len(a.body)/2] {
		echoed := func(other move) bool { return phrase.Shared(m.topic, other.topic) > 0 }
		if m.position != nil && slices.ContainsFunc(ending, echoed) {
			// The turn before may hold the position that this one answers.
			from := slices.IndexFunc(a.body, func(other move) bool { return other.turn >= m.turn-min(m.push, 1) })
			a.body = a.body[min(from, i):]
			break
		}
	}
	return a
}

// parties returns who took a side, in order of appearance.
func (a argument) parties() []string {
	var speakers []string
	for _, m := range a.body {
		if (m.push > 0 || m.position != nil) && !slices.Contains(speakers, m.speaker) {
			speakers = append(speakers, m.speaker)
		}
	}
	return speakers
}
