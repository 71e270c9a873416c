package dispute

import (
	"slices"
	"strings"

	"askback/flows/phrase"
)

// outcome is how an argument ended.
type outcome struct {
	move       move // the sentence that settled it
	decided    position
	detail     string // a further sentence of the ruling, or empty
	concession *move
}

// outcome looks for the decision: one that was announced, else the last word
// on what will be done, else the position that somebody gave way to.
func (a argument) outcome() (outcome, bool) {
	var end outcome
	if at := slices.IndexFunc(a.after, func(m move) bool { return m.concedes }); at >= 0 {
		end.concession = &a.after[at]
	}
	at := slices.IndexFunc(a.after, func(m move) bool { return m.ruling == announced })
	if at < 0 {
		at = slices.IndexFunc(a.after, a.resolves)
	}
	if at < 0 {
		at = slices.IndexFunc(a.after, a.answersInNewWords)
	}
	if a.putOff(at) {
		return end, false
	}
	switch {
	case at >= 0:
		end.move = a.after[at]
	case end.concession != nil:
		end.move = *end.concession
	default:
		return a.laterOutcome()
	}
	if a.spellOut(&end) {
		return end, true
	}
	winner, known := a.winner(end)
	end.decided = winner
	return end, known
}

// laterOutcome finds a decision that is announced after other business, as in a
// closing summary.
func (a argument) laterOutcome() (outcome, bool) {
	for _, m := range a.later {
		if m.ruling != announced {
			continue
		}
		p := ruled(m)
		if p != nil && p.standsAlone() && slices.ContainsFunc(a.claims(), func(c claim) bool { return c.accord(*p) >= 2 }) {
			return outcome{move: m, decided: *p}, true
		}
	}
	return outcome{}, false
}

// putOff reports whether the question was left open. A decision may still be
// revisited later, so only what comes before the ruling counts against it.
func (a argument) putOff(ruling int) bool {
	deferral := slices.IndexFunc(a.after, func(m move) bool { return m.defers })
	if deferral < 0 || ruling < 0 {
		return deferral >= 0
	}
	m := a.after[ruling]
	if m.ruling != announced {
		return deferral < ruling
	}
	// "Here is the plan. We take it offline."
	return m.position == nil && deferral == ruling+1
}

// resolves reports whether a move says what will be done about this argument.
func (a argument) resolves(m move) bool {
	if m.ruling != resolved || m.position == nil {
		return false
	}
	return a.concerns(m.topic) || !m.position.standsAlone()
}

// answersInNewWords reports a ruling that shares no word with the argument, but
// comes straight after it from somebody outside the duel.
func (a argument) answersInNewWords(m move) bool {
	return m.ruling == resolved && m.position != nil && !m.position.forecast && !m.dueling && m.turn == a.body[len(a.body)-1].turn+1
}

func (a argument) concerns(topic []string) bool {
	return slices.ContainsFunc(a.body, func(m move) bool { return phrase.Shared(topic, m.topic) > 0 })
}

// spellOut takes the decision from the words of whoever settled it: the
// settling sentence, those after it in the turn, or the one just before.
func (a argument) spellOut(end *outcome) bool {
	var said []move
	for _, m := range a.after {
		if m.turn == end.move.turn && !m.asks && !m.defers {
			said = append(said, m)
		}
	}
	from := max(0, slices.IndexFunc(said, func(m move) bool { return m.text == end.move.text }))
	said = slices.Concat(said[from:], said[:from])
	for i, m := range said {
		p := m.position
		if end.move.ruling == announced {
			p = ruled(m)
		}
		if p == nil {
			continue
		}
		if decided := p.about(a.subject()); decided.standsAlone() && (a.concerns(phrase.Topic(decided.clause)) || i == 0 && !p.statement && !a.namesParty(m.text)) {
			end.decided, end.move.text = decided, m.text
			if i+1 < len(said)-from {
				end.detail = a.detail(said[i+1])
			}
			return true
		}
	}
	return false
}

// ruled reads a sentence of an announcement, where a plain statement is a rule too.
func ruled(m move) *position {
	text := m.text
	if _, after, found := strings.Cut(text, ": "); found {
		text = after
	}
	if at := announces().FindStringIndex(withoutOpeners(text, isAnyOpener)); at != nil {
		text = withoutOpeners(withoutOpeners(text, isAnyOpener)[at[1]:], isAnyOpener)
	}
	if p := readPosition(text); p != nil {
		return p
	}
	if m.position != nil && m.position.standsAlone() {
		return m.position
	}
	if p := plainRule(text); p != nil {
		return p
	}
	return clause(text)
}

// plainRule reads the short forms of a ruling: "we pin versions", "no more
// globals", "Postgres for the queue".
func plainRule(text string) *position {
	first, rest, _ := strings.Cut(text, " ")
	switch phrase.Bare(first) {
	case "we":
		return verbPhrase(rest)
	case "no":
		if strings.HasSuffix(first, ",") {
			return nil
		}
		if p := gerund(strings.TrimPrefix(rest, "more ")); p != nil {
			p.negated = true
			return p
		}
		return statement(text)
	}
	if p := clause(text); p != nil && !p.statement && strings.Contains(text, " for ") {
		return p
	}
	return nil
}

var (
	isConditional = phrase.Set(`if when unless thanks sorry`)
	// leansBack marks a promise, or a sentence that needs the one before it.
	leansBack = pattern(`\w+'ll|it|they|them`)
)

// detail returns the sentence after a decision when it is more of the rule.
func (a argument) detail(m move) string {
	words := phrase.Words(m.text)
	if len(words) == 0 || isConditional(words[0]) || m.concedes || leansBack().MatchString(m.text) {
		return ""
	}
	if p := ruled(m); p != nil && p.standsAlone() && a.concerns(m.topic) && !a.namesParty(m.text) {
		return p.instruction()
	}
	return ""
}

func (a argument) namesParty(text string) bool {
	return slices.ContainsFunc(a.parties(), func(speaker string) bool { return mentions(text, speaker) })
}

func mentions(text, speaker string) bool {
	words := nameParts(text)
	return slices.ContainsFunc(nameParts(speaker), func(part string) bool { return len(part) > 1 && slices.Contains(words, part) })
}

// winner returns the position that prevailed when the decision only points at
// it: "we go with Priya's plan", or "fine, you win".
func (a argument) winner(end outcome) (position, bool) {
	claims := a.claims()
	if at := slices.IndexFunc(claims, func(c claim) bool {
		return c.speaker != end.move.speaker && mentions(end.move.text, c.speaker)
	}); at >= 0 {
		return claims[at].position, true
	}
	closing := end.move
	if end.concession != nil {
		closing = *end.concession
		claims = slices.DeleteFunc(claims, func(c claim) bool { return c.speaker != "" && c.speaker == closing.speaker })
	}
	if len(claims) == 0 {
		return position{}, false
	}
	// "Let's do that" takes up what has just been proposed.
	if last := claims[len(claims)-1]; last.turn >= closing.turn-2 {
		return last.position, true
	}
	return claims[0].position, end.concession != nil
}
