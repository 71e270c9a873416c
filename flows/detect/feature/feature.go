// Package feature turns an exchange into the features that the detector weighs.
// A feature's name is a few words, such as "pair never use" or "cue fault", and
// its key is the hash of that name, computed without building it.
package feature

import (
	"math"
	"math/bits"
	"strings"
	"unicode/utf8"

	"askback/flows/transcript"
)

// How many bytes are read. A long reply makes its point at its start or its end.
const (
	replyHead = 900
	replyTail = 300
	agentTail = 300
)

// Feature is one thing that is true of an exchange, and how much it counts.
type Feature struct {
	Key   Key
	Value float32
}

// Extractor keeps its buffers between exchanges, and so allocates nothing once
// warm. The zero value is ready; it is not for concurrent use.
type Extractor struct {
	// Names, when not nil, is given the name of each feature that is found.
	Names map[Key]string

	features            []Feature
	own, pasted, spoken []token
	seen                [1 << 9]uint64 // a bit for each key, to count a feature once
}

// Extract returns features that are valid until the next call.
func (e *Extractor) Extract(exchange transcript.Exchange) []Feature {
	e.features = e.features[:0]
	clear(e.seen[:])
	e.read(exchange)

	e.group(1, func() { e.words("word", "pair", e.own) })
	var all cueSet
	e.group(1, func() { all = e.sentences() })
	lex := cues()
	for class := range all.all() {
		e.add("cue", lex.classes[class])
	}
	for class := range lex.in(e.pasted).all() {
		e.add("pasted", lex.classes[class])
	}
	e.context(exchange)
	return e.features
}

func (e *Extractor) read(exchange transcript.Exchange) {
	e.own, e.pasted = e.own[:0], e.pasted[:0]
	head, tail := exchange.Reply, ""
	if len(head) > replyHead+replyTail {
		head, tail = head[:replyHead], lastBytes(head, replyTail)
	}
	for _, part := range [...]string{head, tail} {
		for line, pasted := range sortLines(part) {
			if pasted {
				e.pasted = appendTokens(e.pasted, line)
			} else {
				e.own = appendTokens(e.own, line)
			}
		}
	}
	e.spoken = appendTokens(e.spoken[:0], lastBytes(exchange.Agent, agentTail))
}

func lastBytes(text string, limit int) string {
	text = text[max(0, len(text)-limit):]
	for text != "" && !utf8.RuneStart(text[0]) {
		text = text[1:]
	}
	return text
}

// group scales the features that find adds, so that length alone adds no weight.
func (e *Extractor) group(weight float64, find func()) {
	start := len(e.features)
	find()
	found := e.features[start:]
	value := float32(weight / math.Sqrt(float64(len(found)+4)))
	for i := range found {
		found[i].Value = value
	}
}

func (e *Extractor) words(single, pair string, tokens []token) {
	for i := 1; i < len(tokens); i++ {
		if tokens[i].text != sentenceStart {
			e.add(single, tokens[i])
			e.add(pair, tokens[i-1], tokens[i])
		}
	}
}

func (e *Extractor) sentences() (all cueSet) {
	lex := cues()
	for rest, first := e.own, true; len(rest) > 0; first = false {
		var sentence []token
		sentence, rest = cutSentence(rest)
		found := lex.in(sentence)
		all |= found
		for a := range found.all() {
			if first {
				e.add("first", lex.classes[a])
			}
			for b := range (found >> a >> 1 << a << 1).all() {
				e.add("both", lex.classes[a], lex.classes[b])
			}
		}
	}
	return all
}

func cutSentence(tokens []token) (sentence, rest []token) {
	for i := 1; i < len(tokens); i++ {
		if tokens[i].text == sentenceStart {
			return tokens[:i], tokens[i:]
		}
	}
	return tokens, nil
}

func (e *Extractor) context(exchange transcript.Exchange) {
	lex := cues()
	size := standIn("0123456789"[min(9, bits.Len(uint(len(e.own)))):][:1])
	asked := standIn("no")
	if strings.ContainsAny(lastBytes(exchange.Agent, agentTail), "?？") {
		asked = standIn("yes")
	}
	e.add("bias")
	e.add("length", size)
	e.add("asked", asked)
	e.add("asked-length", asked, size)
	if exchange.Interrupted {
		e.add("interrupted")
	}
	if len(e.pasted) > 0 {
		e.add("paste")
	}
	e.group(1, func() { e.words("agent-word", "agent-pair", e.spoken[max(0, len(e.spoken)-30):]) })
	e.group(1, func() {
		for class := range lex.in(e.spoken).all() {
			e.add("agent", lex.classes[class])
		}
	})
}

func (e *Extractor) add(kind string, words ...token) {
	key := Key(0).then(hash(kind))
	for _, word := range words {
		key = key.then(word.key)
	}
	cell, bit := &e.seen[key>>55], uint64(1)<<(key>>49&63)
	if *cell&bit != 0 {
		return
	}
	*cell |= bit
	e.features = append(e.features, Feature{key, 1})
	if e.Names != nil && e.Names[key] == "" {
		for _, word := range words {
			kind += " " + word.spelling()
		}
		e.Names[key] = kind
	}
}
