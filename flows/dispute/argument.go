package dispute

import (
	"cmp"
	"maps"
	"slices"
)

// The shape of a sustained disagreement.
const (
	heated    = 0.85 // the friction of a turn that pushes back
	warmth    = 0.65 // and of one that keeps an exchange going
	cooling   = 0.4  // what each turn takes off the heat of an argument
	minHeat   = 2.5
	maxHeat   = 7
	minPushes = 3
	maxTurns  = 80 // earlier ones are forgotten, which keeps the work linear
	maxLull   = 9  // turns without a push, after which an argument has died
	maxLeadIn = 5  // turns from the opening position to the first push
	openTurns = 6  // those in which the positions are laid out
)

// argument is a stretch of a meeting in which people push back on each other.
type argument struct {
	turns []turn
	heat  float64  // at its height
	sides []string // the two who pushed hardest
	topic []string
}

// settledArguments walks through a meeting once. An argument starts with a
// push, and lasts until it is settled, put off, dropped or left for another
// subject. The last one that was left open may still be settled in a summary.
func settledArguments(turns []turn) (found []settled) {
	var a, open argument
	floor, start, lastPush := 0, -1, 0
	for i := 0; i < len(turns); i++ {
		t := turns[i]
		if start >= 0 {
			a = argumentOf(turns[max(start, i-maxTurns):i])
			if at := a.ending(turns, i); at >= 0 {
				found = append(found, settled{argumentOf(turns[max(start, at-maxTurns):at]), turns[at], following(turns, at, 2)})
				i, floor, start = at, at+1, -1
				continue
			}
		}
		if open.isSummedUp(t) {
			found, open = append(found, settled{argument: open, ending: t}), argument{}
		}
		switch over := t.shifts || t.putsOff() && t.friction < 2*heated; {
		case over || start >= 0 && i-lastPush > maxLull:
			if start >= 0 && a.sustained() {
				open = a
			}
			floor, start = i, -1
		case t.friction >= heated:
			if lastPush = i; start < 0 {
				start = opening(turns, floor, i)
			}
		}
	}
	return found
}

// opening finds the proposal that the first push answers, or else the turn before it.
func opening(turns []turn, floor, push int) int {
	for i := max(floor, push-maxLeadIn); i < push; i++ {
		if turns[i].proposes {
			return i
		}
	}
	return max(floor, push-1)
}

func argumentOf(turns []turn) argument {
	a := argument{turns: turns}
	bySpeaker := map[string]float64{}
	var heat, goodwill, lately float64
	opposed, contested := false, false
	for i, t := range turns {
		heat = max(0, heat+t.friction-cooling)
		a.heat, opposed = max(a.heat, heat), opposed || t.opposes
		contested = contested || t.friction >= cooling && !t.agrees && slices.ContainsFunc(turns[max(0, i-2):i], func(earlier turn) bool {
			return earlier.proposes && (earlier.speaker != t.speaker || t.speaker == "")
		})
		// Agreement counts against an argument only if the pushing then goes on. Otherwise it is the end.
		if t.friction >= heated {
			goodwill = lately
		}
		lately += weight(i > 0 && t.agrees && !t.proposes, 0.8) + weight(i > 0 && t.friction < 0 && turns[i-1].proposes && !contested, 1.5)
		bySpeaker[t.speaker] += max(t.friction, 0) + weight(t.proposes, heated)
		a.topic = append(a.topic, t.topic...)
	}
	// People who only puzzle something out, or grumble together, have nothing at stake.
	if !contested && !opposed {
		a.heat *= 0.85
	}
	a.heat += weight(contested, 1.5) - goodwill
	slices.Sort(a.topic)
	a.sides = slices.SortedFunc(maps.Keys(bySpeaker), func(x, y string) int {
		return cmp.Or(cmp.Compare(bySpeaker[y], bySpeaker[x]), cmp.Compare(x, y))
	})
	a.sides = a.sides[:min(2, len(a.sides))]
	return a
}

func (a argument) opening() []turn { return a.turns[:min(len(a.turns), openTurns)] }

func (a argument) pushes() []turn {
	return slices.DeleteFunc(slices.Clone(a.turns), func(t turn) bool { return t.friction < warmth })
}

// sustained reports whether it went back and forth, where one objection that is accepted does not.
func (a argument) sustained() bool {
	return a.heat >= minHeat && len(a.pushes()) >= minPushes
}

func (a argument) isSide(speaker string) bool { return slices.Contains(a.sides, speaker) }
