package dispute

import (
	"strings"

	"askback/flows/phrase"
	"askback/flows/transcript"
)

// maxSentenceBytes bounds the work on text that never ends a sentence.
const maxSentenceBytes = 1000

// How hard a sentence pushes back on the speaker before.
const (
	pushFault    = 1 // finds fault with the subject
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
		weighPush(moves[start:], before)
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
		agrees:         agrees().MatchString(text),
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

// weighPush sets how hard each sentence of a turn pushes on the turn before.
func weighPush(turn, before []move) {
	if len(before) == 0 {
		return
	}
	last := before[len(before)-1]
	// "No" to a plain question is an answer, and fights nobody.
	answering := last.asks && last.position == nil && last.push == 0
	friendly := false
	for i := range turn {
		m := &turn[i]
		contrast := contrasts().MatchString(m.text)
		friendly = (friendly || m.agrees || m.concedes) && (!contrast || m.agrees && !strings.Contains(m.text, " but "))
		switch {
		case m.concedes || m.defers || m.changesSubject || m.ruling == announced:
			friendly = true
		case friendly:
		case opposes().MatchString(m.text):
			m.push = pushOutright
		case answering:
		case contrast && i < 2 || rivals(m, before):
			m.push = pushContrast
		case faults().MatchString(m.text):
			m.push = pushFault
		}
	}
}

// rivals reports whether a move meets a position with a different one.
func rivals(m *move, before []move) bool {
	if m.position == nil || m.ruling != noRuling {
		return false
	}
	for _, earlier := range before {
		if earlier.position != nil && m.position.excludes(*earlier.position) {
			return true
		}
	}
	return false
}
