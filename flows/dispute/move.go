package dispute

import (
	"slices"
	"strings"

	"askback/flows/phrase"
	"askback/flows/transcript"
)

// maxSentenceBytes bounds the work on text that never ends a sentence.
const maxSentenceBytes = 1000

// How hard a sentence pushes back on the speaker before.
const (
	pushFault    = 1 // finds fault, or holds out
	pushContrast = 2 // "but", "no", or a rival position
	pushOutright = 3 // "I disagree"
)

// ruling is how firmly a sentence closes a question.
type ruling int

const (
	noRuling  ruling = iota
	resolved         // "let's …", which decides only at the end of an argument
	announced        // "the decision is …"
)

// move is one sentence, and what it does in the conversation.
type move struct {
	turn     int
	speaker  string
	text     string
	topic    []string
	position *position // what it says should be done
	push     int
	ruling   ruling

	asks, agrees, concedes, defers, changesSubject bool
}

func readMoves(turns []transcript.Exchange) []move {
	var moves, before []move
	for i, turn := range turns {
		start := len(moves)
		for _, sentence := range sentences(turn.Reply) {
			if len(sentence) > maxSentenceBytes {
				sentence = strings.ToValidUTF8(sentence[:maxSentenceBytes], "")
			}
			m := readMove(sentence)
			m.turn, m.speaker = i, turn.Speaker
			moves = append(moves, m)
		}
		duel := i >= 2 && turns[i-2].Speaker == turn.Speaker
		if slices.ContainsFunc(before, func(m move) bool { return m.push > 0 || m.concedes }) {
			markLastWords(moves[start:], !duel, i+1 < len(turns) && isBareAssent(turns[i+1].Reply))
		}
		weighPush(moves[start:], before, duel)
		if len(moves) > start {
			before = moves[start:]
		}
	}
	return moves
}

func readMove(sentence string) move {
	text := withoutOpeners(strings.TrimRight(sentence, ".?! "), isOpener)
	core := withoutOpeners(text, isAnyOpener)
	m := move{
		text:           text,
		topic:          phrase.Topic(text),
		position:       readPosition(core),
		asks:           strings.HasSuffix(sentence, "?"),
		agrees:         agrees().MatchString(text) || isBareAssent(text),
		concedes:       concedes().MatchString(text) && !reneges(text),
		defers:         defers().MatchString(core),
		changesSubject: changesSubject().MatchString(core),
	}
	switch {
	case m.defers:
	case announces().MatchString(core) && !m.asks:
		m.ruling = announced
	case resolves().MatchString(core):
		m.ruling = resolved
	}
	return m
}

// reneges reports a concession that is taken back at once: "you're right, but".
func reneges(text string) bool {
	after := text[concedes().FindStringIndex(text)[1]:]
	return strings.Contains(after, " but ") && !concedes().MatchString(after)
}

// weighPush sets how hard each sentence of a turn pushes on the turn before. In
// a duel, the speaker is answering somebody who has just answered them.
func weighPush(turn, before []move, duel bool) {
	if len(before) == 0 || len(turn) == 0 {
		return
	}
	last := before[len(before)-1]
	// "No" to a plain question is an answer, and fights nobody.
	answering := last.asks && last.position == nil && last.push == 0
	friendly := false
	for i := range turn {
		m := &turn[i]
		contrast := contrasts().MatchString(m.text)
		opposed := opposes().MatchString(m.text)
		friendly = m.assents() || friendly && !contrast && !opposed
		switch {
		case m.concedes || m.defers || m.changesSubject || m.ruling == announced:
			return
		case friendly:
		case opposed:
			m.push = pushOutright
		case answering, m.asks && len(turn) == 1 && !contrast && m.position == nil && !challenges().MatchString(m.text):
		case contrast && i < 3 || rivals(m, before):
			m.push = pushContrast
		case faults().MatchString(m.text), holdsOut(m, before, duel):
			m.push = pushFault
		}
	}
}

// assents reports agreement that is not the polite start of an objection.
func (m move) assents() bool {
	return m.agrees && !turnsCoat().MatchString(m.text)
}

// holdsOut reports a sentence that needs no cue: it keeps up a duel, or meets a
// position with anything but assent.
func holdsOut(m *move, before []move, duel bool) bool {
	return len(m.topic) > 0 && (m.ruling == noRuling || m.position == nil || m.position.forecast) && slices.ContainsFunc(before, func(earlier move) bool {
		return duel && earlier.push > 0 || earlier.position != nil && earlier.ruling != announced
	})
}

// markLastWords finds rulings by their place, where they have no cue. In a duel,
// what a third person lays down is one, and so is what draws only a bare assent:
// "UUIDs for the new tables." "Okay."
func markLastWords(turn []move, third, accepted bool) {
	for i := range turn {
		m := &turn[i]
		if m.ruling != noRuling || m.asks || m.defers || m.changesSubject || len(m.topic) < 2 || hedge().MatchString(m.text) && !accepted {
			continue
		}
		if m.position == nil && (third || accepted) {
			m.position = plainRule(withoutOpeners(m.text, isAnyOpener))
		}
		if m.position != nil && (third || accepted) && !opposes().MatchString(m.text) {
			m.ruling = resolved
		}
	}
}

var isAssent = phrase.Set(`ok okay k alright all right fine cool sure good great yes yeah yep agreed deal done noted understood
	thanks thank you sounds perfect works for me got it will do then`)

func isBareAssent(reply string) bool {
	words := phrase.Words(reply)
	return len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool { return !isAssent(word) })
}

// rivals reports whether a move meets a position with a different one.
func rivals(m *move, before []move) bool {
	if m.position == nil || m.ruling != noRuling {
		return false
	}
	for _, earlier := range before {
		if earlier.position != nil && !earlier.position.forecast && m.position.excludes(*earlier.position) {
			return true
		}
	}
	return false
}
