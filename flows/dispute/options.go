package dispute

import (
	"slices"
	"strings"

	"askback/flows/phrase"
)

// claim is a rule that stands alone, and where it was said.
type claim struct {
	rule
	turn     turn
	sentence int
}

// claims returns the rules of some turns. What is asked of somebody by name is a chore, and no rule.
func (a argument) claims(turns ...turn) (claims []claim) {
	for _, t := range turns {
		for i, s := range t.sentences {
			r := s.rule
			if at := slices.IndexFunc(r.words, a.isName); at >= 0 {
				r.firmness = weight(r.words.at(at-1) == "and", r.firmness)
				r.words = r.words[:max(at-1, 0)]
			}
			if r.firmness == sure && !r.standsAlone() && t.index <= a.turns[len(a.turns)-1].index+1 {
				r = r.about(a.subject())
			}
			if r.standsAlone() && !defers.in(r.words) {
				claims = append(claims, claim{r, t, i})
			}
		}
	}
	return claims
}

var isHeading = phrase.Set(`for about regarding`)

// subject returns what the opening of the argument is about.
func (a argument) subject() words {
	for _, t := range a.opening() {
		for _, s := range t.sentences {
			if r := s.rule; r.firmness >= firm && r.standsAlone() && len(r.object()) > 0 {
				return r.object()
			}
			// "For the scripts, I would …"
			if end := slices.IndexFunc(s.words.first(5), word.pauses); end > 0 && isHeading(s.words.at(0)) {
				return s.words[1 : end+1]
			}
		}
	}
	return nil
}

func (a argument) isName(w word) bool {
	return slices.ContainsFunc(a.sides, w.names)
}

func (w word) names(speaker string) bool {
	return len(w.bare) > 1 && w.text[0] != w.bare[0] && slices.Contains(nameParts(speaker), strings.TrimSuffix(w.bare, "'s"))
}

// best returns the first claim of the greatest worth, or none if that is not above zero.
func best(claims []claim, worth func(claim) float64) (found claim) {
	most := 0.0
	for _, c := range claims {
		if w := worth(c); w > most {
			found, most = c, w
		}
	}
	return found
}

// decision returns what a turn lays down about the argument, in its own words.
func (a argument) decision(t turn) claim { return best(a.claims(t), a.relevance) }

// relevance scores a claim as a ruling on this argument.
func (a argument) relevance(c claim) float64 {
	shared := phrase.Shared(c.words.topic(), a.topic)
	heralded := c.sentence > 0 && announces.in(c.turn.sentences[c.sentence-1].words)
	if shared == 0 && c.firmness < firm && !heralded {
		return 0
	}
	terse := len(c.words) <= 2
	return c.firmness + weight(heralded, 0.4) + weight(shared > 0, 0.4) + 0.2*float64(min(shared, 3)) - 0.1*float64(c.sentence) - weight(terse, 0.6)
}

// outcome returns the rule that prevailed: the one spelled out around the end,
// or else the one that the end points at: "we go with Priya's plan", or "fine, you win".
func (s settled) outcome() claim {
	loser := s.conceder()
	return best(s.claims(slices.Concat(s.turns, []turn{s.ending}, s.after)...), func(c claim) float64 {
		worth, ago := s.relevance(c), s.ending.index-c.turn.index
		named := slices.ContainsFunc(s.ending.sentences, func(said sentence) bool {
			return slices.ContainsFunc(said.words, func(w word) bool { return w.names(c.turn.speaker) })
		})
		switch {
		case ago == 0:
			return 1.5 * worth
		case ago < 0:
			return weight(phrase.Shared(c.words.topic(), s.topic) > 1, worth)
		case c.turn.speaker == loser && loser != "" && (ago > 2 || c.turn.friction >= 1.5*heated):
			return 0
		case ago <= 2:
			return weight(c.turn.friction < 1.5*heated || c.firmness == sure, 0.7*worth)
		}
		return weight(c.firmness >= firm && (named || loser != ""), 0.8*c.firmness+weight(named, 0.5))
	})
}

// conceder returns the side that gave way, or "".
func (s settled) conceder() string {
	for _, t := range slices.Concat([]turn{s.ending, s.turns[len(s.turns)-1]}, s.after) {
		if t.concedes && s.isSide(t.speaker) {
			return t.speaker
		}
	}
	return ""
}

// proposal returns the rule that started the argument.
func (s settled) proposal() claim {
	return best(s.claims(s.opening()...), func(c claim) float64 { return weight(c.firmness == sure, 1) })
}

// rival returns the main rule of the side that the decision went against.
func (s settled) rival(decided claim) claim {
	claims := slices.DeleteFunc(s.claims(s.turns...), func(c claim) bool { return c.firmness < firm })
	// A speaker's lean is how far their first rule agrees with the decision.
	lean := map[string]float64{}
	for _, c := range slices.Backward(claims) {
		lean[c.turn.speaker] = float64(max(-3, min(c.accord(decided.rule), 3))) + weight(!c.excludes(decided.rule), 20)
	}
	delete(lean, "")
	loser, proposal := s.conceder(), s.proposal()
	return best(claims, func(c claim) float64 {
		opens := c.turn.index == proposal.turn.index
		// A bare command in the thick of it is as often a taunt as a position.
		related := c.firmness == sure || phrase.Shared(c.words.topic(), decided.words.topic()) > 0 || c.turn.index == s.turns[0].index
		// Whoever was given way to has won, if the ruling repeats their words.
		won := s.ending.concedes && c.turn.speaker != loser && c.accord(decided.rule) > 0
		return weight(related && !won && c.excludes(decided.rule),
			8-lean[c.turn.speaker]+weight(c.turn.speaker == loser, 2)+weight(opens, 1)+weight(s.isSide(c.turn.speaker), 2))
	})
}

// options offers the decision and the rule that lost to it. A side that only
// objected stands for the opposite of the proposal. Where an option forbids an
// act, or nothing lost in so many words, asking first is another way.
func (s settled) options(decided claim) []string {
	options := []string{decided.instruction() + s.detail(decided)}
	lost := s.rival(decided)
	if proposal := s.proposal(); lost.firmness == 0 && !proposal.statement && phrase.Shared(proposal.words.topic(), decided.words.topic()) > 0 {
		lost = proposal
		lost.negated = !lost.negated
	}
	if lost.firmness > 0 {
		options = append(options, lost.instruction())
	}
	for _, side := range []claim{decided, lost} {
		if side.negated {
			return append(options, phrase.Sentence("ask me before you "+side.words.String()))
		}
	}
	if lost.firmness == 0 {
		options = append(options, "As a default only: "+decided.instruction()+" Ask me when an exception seems better.")
	}
	return options
}

// detail returns the sentence after a ruling when it is more of the rule.
func (s settled) detail(decided claim) string {
	for _, c := range s.claims(s.ending) {
		if decided.turn.index == c.turn.index && c.sentence == decided.sentence+1 && !c.words.has(isPronoun) && phrase.Shared(c.words.topic(), s.topic) > 0 {
			return " " + c.instruction()
		}
	}
	return ""
}
