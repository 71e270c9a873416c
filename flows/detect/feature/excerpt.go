package feature

import (
	"strings"
	"unicode/utf8"
)

// How many bytes are read. A long reply makes its point at its start or its end.
const (
	searched      = 8 << 10 // for the person's own words, among pastes
	ownHead       = 450
	ownTail       = 150
	pastedHead    = 200
	agentTail     = 100
	questionReach = 300 // how far from its end the agent's question may stand
)

// excerpt is the part of an exchange that is read, as tokens.
type excerpt struct {
	own, pasted, agent []token
}

func (e *excerpt) readReply(reply string) {
	e.own, e.pasted = e.own[:0], e.pasted[:0]
	reply = strings.TrimSpace(reply)
	ownRoom, pastedRoom := ownHead, pastedHead
	var unread string // of the last line that the person wrote
	for line, pasted := range sortLines(firstBytes(reply, searched)) {
		line = strings.TrimSpace(line)
		switch {
		case pasted:
			head := firstBytes(line, pastedRoom)
			e.pasted, pastedRoom = appendTokens(e.pasted, head), max(0, pastedRoom-len(line))
		case line != "":
			head := firstBytes(line, ownRoom)
			e.own, ownRoom, unread = appendTokens(e.own, head), max(0, ownRoom-len(line)), line[len(head):]
		}
	}
	if len(reply) > searched {
		ending := lastBytes(reply, ownTail)
		if ending = ending[strings.LastIndexByte(ending, '\n')+1:]; new(pasteBlock).ownPart(ending) == len(ending) {
			unread = ending
		}
	}
	e.own = appendTokens(e.own, lastBytes(unread, ownTail))
}

func (e *excerpt) readAgent(text string) {
	e.agent = appendTokens(e.agent[:0], lastBytes(text, agentTail))
}

func firstBytes(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	for limit > 0 && !utf8.RuneStart(text[limit]) {
		limit--
	}
	return text[:limit]
}

func lastBytes(text string, limit int) string {
	text = text[max(0, len(text)-limit):]
	for text != "" && !utf8.RuneStart(text[0]) {
		text = text[1:]
	}
	return text
}
