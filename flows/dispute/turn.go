package dispute

import (
	"slices"
	"strings"

	"askback/flows/phrase"
	"askback/flows/transcript"
)

const (
	briefWords   = 20 // the longest turn that can be a mere acknowledgement
	maxSentences = 40 // of a turn: the rest is a speech, and no retort
)

// turn is what one speaker said on one subject, and what it does in the conversation.
type turn struct {
	index     int // of the exchange
	speaker   string
	sentences []sentence
	topic     []string
	length    int
	friction  float64 // how hard it pushes on the turn before; below zero, it agrees

	concludes bool // it is worded as a conclusion: "Okay, so …" or "…, then."
	shifts    bool // it opens a new subject
	proposes  bool
	opposes   bool
	agrees    bool // if only before a "but"
	concedes  bool
	accepts   bool // it takes on board what was just said, gladly or not
}

// readTurns weighs each turn against those before it. One that changes the
// subject midway is cut in two.
func readTurns(exchanges []transcript.Exchange) (turns []turn) {
	names := namesIn(exchanges)
	for i, exchange := range exchanges {
		t := turn{index: i, speaker: exchange.Speaker, concludes: strings.Contains(exchange.Reply, ", then,") || strings.Contains(exchange.Reply, ", then.")}
		for _, s := range sentences(exchange.Reply) {
			if shifts.in(s.words) {
				turns = appendTurn(turns, t)
				t = turn{index: i, speaker: exchange.Speaker, shifts: true}
			}
			// The first word may end up inside an option, and only a name keeps its capital there.
			if first := &s.words[0]; !names[first.bare] && first.text[1:] == strings.ToLower(first.text[1:]) {
				first.text = strings.ToLower(first.text)
			}
			if len(t.sentences) < maxSentences {
				s.rule = readRule(s)
				t.sentences = append(t.sentences, s)
			}
		}
		turns = appendTurn(turns, t)
	}
	return turns
}

// namesIn returns the words that the meeting capitalises inside a sentence.
func namesIn(exchanges []transcript.Exchange) map[string]bool {
	names := map[string]bool{"i": true}
	for _, exchange := range exchanges {
		for _, part := range nameParts(exchange.Speaker) {
			names[part] = true
		}
		inside := false
		for text := range strings.FieldsSeq(exchange.Reply) {
			if inside && text != strings.ToLower(text) {
				names[phrase.Bare(text)] = true
			}
			inside = !strings.ContainsAny(text[len(text)-1:], ".?!")
		}
	}
	return names
}

func appendTurn(before []turn, t turn) []turn {
	if len(t.sentences) == 0 {
		return before
	}
	var all words
	for _, s := range t.sentences {
		all = append(all, s.words...)
		// "You're right, but …" concedes nothing.
		_, to := concedes.find(s.words)
		t.concedes = (t.concedes || to > 0 && !s.asks) && (s.words.at(to) != "but" || concedes.in(s.words[to:]) || s.words.at(0) == "fine")
	}
	first := t.sentences[0]
	assents := agrees.in(first.words) || first.led && len(first.words) == 1 || acknowledges.in(first.words) || t.states(volunteers)
	t.topic, t.length, t.proposes, t.opposes = all.topic(), len(all), t.says(proposes), t.says(opposes)
	t.concludes = t.concludes || first.led
	t.agrees = agrees.in(first.words) && (!t.opposes || first.words.has(isAssent))
	t.accepts = t.concedes || assents && t.length <= briefWords && !first.asks && !t.has(isBut) && !t.opposes
	t.friction = t.weigh(before)
	return append(before, t)
}

func (t turn) says(c cues) bool {
	return slices.ContainsFunc(t.sentences, func(s sentence) bool { return c.in(s.words) })
}

func (t turn) states(c cues) bool {
	return slices.ContainsFunc(t.sentences, func(s sentence) bool { return !s.asks && c.in(s.words) })
}

func (t turn) has(test func(string) bool) bool {
	return slices.ContainsFunc(t.sentences, func(s sentence) bool { return s.words.has(test) })
}

func (t turn) asks() bool { return t.sentences[len(t.sentences)-1].asks }

// weigh scores how hard a turn pushes back. Its place counts as much as its
// words: a retort comes from somebody who has just been answered, meets a
// statement with another, and picks up its terms.
func (t turn) weigh(before []turn) float64 {
	if len(before) == 0 || t.shifts || t.concedes {
		return 0
	}
	friendly := t.agrees && !t.has(isBut)
	if friendly && t.length <= briefWords/2 {
		return -1
	}
	last, recent := before[len(before)-1], before[max(0, len(before)-3):]
	returns := slices.ContainsFunc(recent, func(earlier turn) bool { return earlier.speaker == t.speaker })
	warm := slices.ContainsFunc(recent, func(earlier turn) bool { return earlier.friction >= warmth || earlier.proposes })
	retorts, contrasted, challenged := returns && warm, t.says(contrasts), warm && t.says(challenges)
	place := weight(returns, 0.3) + weight(retorts, 0.4) + weight(last.proposes, 0.4) + weight(last.proposes && t.proposes, 0.3) +
		weight(phrase.Shared(t.topic, last.topic) > 0, 0.3) + weight(t.length >= briefWords/2, 0.2)
	wording := weight(contrasted, 1) + weight(t.has(isNegation), 0.5) + weight(t.has(isFault), 0.4) +
		weight(t.has(isTurning), 0.3) + weight(t.has(isYou), 0.2) + weight(challenged, 0.5) - weight(t.says(adds), 0.7)
	friction := place + wording
	// A plain question, and even "no" to one, fights nobody.
	enquires := t.asks() && len(t.sentences) == 1 && !contrasted && !challenged
	answers := last.asks() && last.friction < heated && !last.proposes
	switch {
	case enquires, t.accepts, answers && !retorts:
		friction /= 4
	case friendly, answers:
		friction /= 2
	}
	return min(friction+weight(t.opposes, 1.5), 3)
}

func weight(sign bool, worth float64) float64 {
	if sign {
		return worth
	}
	return 0
}
