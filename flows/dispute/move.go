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
	dueling  bool // the speaker also had the turn before last

	asks, agrees, yields, concedes, defers, changesSubject bool
}

// readMoves reads each sentence by itself, and then in the light of the turns around it.
func readMoves(turns []transcript.Exchange) []move {
	byTurn := make([][]move, len(turns)+1)
	for i, turn := range turns {
		for _, sentence := range sentences(turn.Reply) {
			m := readMove(strings.ToValidUTF8(sentence[:min(len(sentence), maxSentenceBytes)], ""))
			m.turn, m.speaker, m.dueling = i, turn.Speaker, i >= 2 && turns[i-2].Speaker == turn.Speaker
			byTurn[i] = append(byTurn[i], m)
		}
	}
	for i := 1; i < len(turns); i++ {
		duel := len(byTurn[i]) > 0 && byTurn[i][0].dueling
		if pushingTurns(byTurn[max(0, i-maxWindDown):i]) >= minPushes-1 {
			markLastWord(byTurn[i], !duel, accepts(byTurn[i+1]) || !duel && isCurt(byTurn[i+1]))
		}
		if !accepts(byTurn[i]) || !rules(byTurn[i-1]) {
			weighPush(byTurn[i], byTurn[i-1], duel && pushingTurns(byTurn[max(0, i-maxLeadIn):i]) > 0)
		}
	}
	return slices.Concat(byTurn...)
}

func rules(turn []move) bool {
	return slices.ContainsFunc(turn, func(m move) bool { return m.ruling != noRuling })
}

// pushingTurns counts those that push back, since the last change of subject.
func pushingTurns(turns [][]move) (count int) {
	for _, turn := range turns {
		if slices.ContainsFunc(turn, func(m move) bool { return m.changesSubject }) {
			count = 0
		}
		if slices.ContainsFunc(turn, func(m move) bool { return m.push > 0 }) {
			count++
		}
	}
	return count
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
		yields:         yields().MatchString(sentence),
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
// a heated duel, the speaker answers somebody who has just answered them.
func weighPush(turn, before []move, duel bool) {
	if len(before) == 0 || before[len(before)-1].changesSubject && before[len(before)-1].position == nil {
		return
	}
	last := before[len(before)-1]
	// "No" to a plain question is an answer, and fights nobody.
	answering := last.asks && last.position == nil && last.push == 0 && (!duel || rules(before))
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
		return duel || earlier.position != nil && earlier.ruling != announced
	})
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
