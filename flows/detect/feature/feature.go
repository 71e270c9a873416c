// Package feature turns an exchange into the features that the detector weighs.
// A feature's name is a few words, such as "pair never use" or "cue fault", and
// its key is the hash of that name, computed without building it.
package feature

import (
	"math"
	"math/bits"
	"strconv"
	"strings"

	"askback/flows/transcript"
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

	excerpt
	features []Feature
	seen     [1 << 9]uint64 // a bit for each key, so that a feature counts once
}

// family is the first word of a feature's name.
type family struct {
	name string
	key  Key
}

func named(name string) family { return family{name, KeyOf(name)} }

// Extract returns features that are valid until the next call.
func (e *Extractor) Extract(exchange transcript.Exchange) []Feature {
	e.ExtractReply(exchange.Reply)
	e.addSetting(exchange)
	return e.features
}

// ExtractReply is Extract for a reply of which only the wording is known.
func (e *Extractor) ExtractReply(reply string) []Feature {
	e.features = e.features[:0]
	clear(e.seen[:])
	e.readReply(reply)

	var classes cueSet
	e.add(named("bias"))
	e.weigh(2, e.addWords)
	e.weigh(2, func() { classes = e.addSentences() })
	e.weigh(1.3, func() { e.addClasses(named("cue"), classes) })
	e.weigh(1, func() { e.addClasses(named("pasted"), cues().in(e.pasted)) })
	e.weigh(1.3, func() { e.add(named("length"), e.length()) })
	if len(e.pasted) > 0 {
		e.add(named("paste"))
	}
	return e.features
}

// weigh shares a weight among the features that add finds, so that a reply does
// not score by length alone.
func (e *Extractor) weigh(weight float64, add func()) {
	const damping = 4 // keeps one feature alone from counting too much
	start := len(e.features)
	add()
	added := e.features[start:]
	value := float32(weight / math.Sqrt(float64(len(added)+damping)))
	for i := range added {
		added[i].Value = value
	}
}

func (e *Extractor) addWords() {
	word, pair := named("word"), named("pair")
	for i := 1; i < len(e.own); i++ {
		if e.own[i].text != sentenceStart {
			e.add(word, e.own[i])
			e.add(pair, e.own[i-1], e.own[i])
		}
	}
}

// addSentences adds the cues that open the reply, and those that share a sentence:
// "always" with "commit" is a rule, and with "crashes" a bug report. It returns
// every class that it met.
func (e *Extractor) addSentences() (all cueSet) {
	lexicon, both := cues(), named("both")
	for rest := e.own; len(rest) > 0; {
		sentence := firstSentence(rest)
		found := lexicon.in(sentence)
		if len(rest) == len(e.own) {
			e.addClasses(named("first"), found)
		}
		for a := range found.all() {
			for b := range found.after(a).all() {
				e.add(both, lexicon.classes[a], lexicon.classes[b])
			}
		}
		all, rest = all|found, rest[len(sentence):]
	}
	return all
}

func firstSentence(tokens []token) []token {
	for i := 1; i < len(tokens); i++ {
		if tokens[i].text == sentenceStart {
			return tokens[:i]
		}
	}
	return tokens
}

func (e *Extractor) addClasses(to family, found cueSet) {
	classes := cues().classes
	for class := range found.all() {
		e.add(to, classes[class])
	}
}

// length goes up by one each time that the person's words double.
func (e *Extractor) length() token {
	const longest = 7
	return standIn(strconv.Itoa(min(longest, bits.Len(uint(len(e.own))))))
}

// addSetting adds what came before the reply.
func (e *Extractor) addSetting(exchange transcript.Exchange) {
	e.readAgent(exchange.Agent)
	question := lastBytes(exchange.Agent, questionReach)
	asked := standIn(strconv.FormatBool(strings.Contains(question, "?") || strings.Contains(question, "？")))
	e.add(named("asked"), asked)
	e.weigh(1.3, func() { e.add(named("asked-length"), asked, e.length()) })
	e.weigh(1, func() { e.addClasses(named("agent"), cues().in(e.agent)) })
	if exchange.Interrupted {
		e.add(named("interrupted"))
	}
}

func (e *Extractor) add(to family, words ...token) {
	key := to.key
	for _, word := range words {
		key = key.then(word.key)
	}
	// Two features rarely share a bit, and then training misses the second too.
	cell, bit := &e.seen[key>>55], uint64(1)<<(key>>49&63)
	if *cell&bit != 0 {
		return
	}
	*cell |= bit
	e.features = append(e.features, Feature{key, 1})
	if e.Names != nil && e.Names[key] == "" {
		name := []string{to.name}
		for _, word := range words {
			name = append(name, word.spelling())
		}
		e.Names[key] = strings.Join(name, " ")
	}
}
