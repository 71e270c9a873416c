package dispute

import "slices"

// The shape of a sustained disagreement, in turns.
const (
	maxLull     = 5  // between two objections of one argument
	maxLeadIn   = 3  // from the opening position to the first objection
	maxWindDown = 12 // from the last objection to the decision
	minClashes  = 2  // turns that clearly push back
	minPushes   = 3  // turns that push back at all, or answer with a position
	minHeat     = 5  // the sum of their pushes
)

// argument is a stretch of a meeting in which people push back on each other.
type argument struct {
	body  []move // from the opening position to the last objection
	after []move // what follows, up to the next subject
	heat  int
}

// arguments returns the sustained arguments of a meeting.
func arguments(moves []move) []argument {
	var found []argument
	floor := 0
	for first := 0; first < len(moves); first++ {
		if moves[first].push < pushContrast {
			continue
		}
		last := lastObjection(moves, first)
		a := argument{body: moves[opening(moves, floor, first) : last+1], after: windDown(moves, last)}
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
		if m.changesSubject || m.ruling == announced || conceded && m.ruling == resolved {
			break
		}
		conceded = conceded || m.concedes
		if m.push >= pushContrast || m.push > 0 && !conceded && m.ruling == noRuling && !ruledBetween(moves[last:i]) {
			last, conceded = i, false
		}
	}
	return last
}

// ruledBetween keeps the reasons given for a ruling from counting as more objections.
func ruledBetween(moves []move) bool {
	return slices.ContainsFunc(moves[1:], func(m move) bool { return m.ruling != noRuling && m.position != nil })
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
		other := m.turn != moves[first].turn
		if m.position != nil || !stated && moves[first].turn-m.turn <= 1 {
			start, stated = i, stated || other && m.position != nil
		}
		if m.changesSubject {
			break
		}
	}
	return start
}

func windDown(moves []move, last int) []move {
	end := last + 1
	for end < len(moves) && !moves[end].changesSubject && moves[end].turn-moves[last].turn <= maxWindDown {
		end++
	}
	return moves[last+1 : end]
}

// measure sets the heat, and reports whether the argument was sustained: it
// went back and forth, where one objection that is accepted does not.
func (a *argument) measure() bool {
	pushes := map[int]int{}
	voices := map[string]bool{}
	for _, m := range a.body {
		if m.push > 0 {
			pushes[m.turn] = max(pushes[m.turn], m.push)
			voices[m.speaker] = true
		}
	}
	clashes := 0
	for _, push := range pushes {
		a.heat += push
		if push >= pushContrast {
			clashes++
		}
	}
	// Somebody who objects again and again is being answered in between.
	twoSided := len(voices) > 1 || len(pushes) >= minPushes || a.heat >= 2*pushOutright
	lasting := len(pushes) >= minPushes || clashes >= minClashes
	return twoSided && lasting && a.heat >= minHeat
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
