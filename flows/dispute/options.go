package dispute

import (
	"cmp"
	"slices"
	"strings"

	"askback/flows/phrase"
)

// restated is how many stems two positions share when they are taken for one.
const restated = 3

// claim is a position that stands alone, and who took it.
type claim struct {
	position
	turn    int
	speaker string
}

// subject returns what the opening position is about, or "".
func (a argument) subject() string {
	for _, m := range slices.Concat(a.body, a.after) {
		if m.position != nil && m.position.standsAlone() && m.position.object() != "" {
			return m.position.object()
		}
	}
	return ""
}

// claims returns the positions taken before anybody ruled or gave way.
func (a argument) claims() []claim {
	open := slices.IndexFunc(a.after, func(m move) bool { return m.concedes || m.ruling != noRuling })
	subject := a.subject()
	var claims []claim
	for _, m := range slices.Concat(a.body, a.after[:max(0, open)]) {
		if m.position == nil || m.position.forecast {
			continue
		}
		if p := m.position.about(subject); p.standsAlone() {
			claims = append(claims, claim{p, m.turn, m.speaker})
		}
	}
	return claims
}

// options offers the decision and the position that lost to it. Where one of
// them forbids an act, or none lost in so many words, asking first is another way.
func (a argument) options(end outcome) []string {
	options := []string{strings.TrimSpace(end.decided.instruction() + " " + end.detail)}
	lost, found := a.loser(end)
	rivalled := found && (a.clashed() || a.refereed(end) || lost.accord(end.decided) < 0)
	if !rivalled && !a.openlyOpposed(end) {
		return nil
	}
	if found {
		options = append(options, lost.instruction())
	}
	for _, side := range []position{end.decided, lost} {
		if side.negated {
			return append(options, phrase.Sentence("ask me before you "+side.clause))
		}
	}
	if !found {
		options = append(options, "As a default only: "+end.decided.instruction()+" Ask me when an exception seems better.")
	}
	return options
}

// openlyOpposed reports that there were sides, whatever they stood for: somebody
// objected outright, gave way, or had to rule on a long argument.
func (a argument) openlyOpposed(end outcome) bool {
	return end.concession != nil || a.refereed(end) && a.heat > minHeat ||
		slices.ContainsFunc(a.body, func(m move) bool { return m.push == pushOutright })
}

func (a argument) refereed(end outcome) bool {
	return end.move.ruling == announced || !slices.Contains(a.parties(), end.move.speaker)
}

// clashed tells an argument from people who build on each other's ideas.
func (a argument) clashed() bool {
	return slices.ContainsFunc(a.body, func(m move) bool { return m.push >= pushContrast })
}

// loser returns the main position of the side that the decision went against.
func (a argument) loser(end outcome) (position, bool) {
	claims := a.claims()
	// A speaker's lean is how far their first position agrees with the decision.
	lean := map[string]int{}
	for _, c := range slices.Backward(claims) {
		lean[c.speaker] = c.accord(end.decided)
		if lean[c.speaker] > 0 && !c.excludes(end.decided) {
			lean[c.speaker] += maxPositionWords
		}
	}
	if end.concession != nil {
		lean[end.concession.speaker] -= 2
	}
	if len(claims) > 0 && end.decided.turnsDown(claims[0].position) {
		return claims[0].position, true
	}
	claims = slices.DeleteFunc(claims, func(c claim) bool {
		onWinningSide := c.speaker != "" && lean[c.speaker] > maxPositionWords/2
		return onWinningSide || !c.excludes(end.decided)
	})
	if len(claims) == 0 {
		return position{}, false
	}
	lost := slices.MinFunc(claims, func(x, y claim) int { return cmp.Compare(lean[x.speaker], lean[y.speaker]) })
	// An objector's position that the decision mostly repeats has won, in other words.
	wanted, _ := lost.stance()
	granted, _ := end.decided.stance()
	if lost.speaker != a.opener().speaker && phrase.Shared(wanted, granted) >= restated {
		return position{}, false
	}
	return lost.position, true
}
