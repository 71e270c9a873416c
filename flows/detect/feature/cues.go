package feature

import (
	_ "embed"
	"iter"
	"math/bits"
	"strings"
	"sync"
)

//go:embed cues.txt
var cuesText string

// cueSet has a bit for each class of cues.txt, in the file's order.
type cueSet uint64

func (s cueSet) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for s != 0 && yield(bits.TrailingZeros64(uint64(s))) {
			s &= s - 1
		}
	}
}

func (s cueSet) after(class int) cueSet { return s &^ (2<<class - 1) }

// lexicon finds the phrases of cues.txt. Its classes let a word that training
// never met, in any language, count like those that it did meet.
type lexicon struct {
	classes []token
	phrases Table[phrase]
}

// phrase is a sequence of words: a cue, the start of one, or both.
type phrase struct {
	classes   cueSet
	continues bool
}

var cues = sync.OnceValue(func() *lexicon { return parseLexicon(cuesText) })

func parseLexicon(text string) *lexicon {
	var parsed lexicon
	var tokens []token
	for line := range strings.Lines(text) {
		switch line = strings.TrimSpace(line); {
		case line == "" || line[0] == '#':
		case line[0] == '[':
			parsed.classes = append(parsed.classes, standIn(strings.Trim(line, "[]")))
		default:
			for entry := range strings.SplitSeq(line, "|") {
				for _, form := range inflect(strings.TrimSpace(entry)) {
					tokens = appendTokens(tokens[:0], form)
					parsed.add(tokens, form[0] == '^')
				}
			}
		}
	}
	return &parsed
}

// inflect gives the regular English forms of an entry that ends in +.
func inflect(entry string) []string {
	word, inflects := strings.CutSuffix(entry, "+")
	if !inflects {
		return []string{entry}
	}
	stem := strings.TrimSuffix(word, "e")
	return []string{word, word + "s", stem + "es", stem + "ed", stem + "ing"}
}

// add puts a phrase in the latest class.
func (l *lexicon) add(sentence []token, anchored bool) {
	if !anchored {
		sentence = sentence[1:]
	}
	var key Key
	for i, word := range sentence {
		key = key.then(word.key)
		if entry := l.phrases.Put(key); i < len(sentence)-1 {
			entry.continues = true
		} else {
			entry.classes |= 1 << (len(l.classes) - 1)
		}
	}
}

// in returns the classes of every phrase in tokens.
func (l *lexicon) in(tokens []token) (classes cueSet) {
	for start := range tokens {
		var key Key
		for _, word := range tokens[start:] {
			key = key.then(word.key)
			entry := l.phrases.Get(key)
			if entry == nil {
				break
			}
			if classes |= entry.classes; !entry.continues {
				break
			}
		}
	}
	return classes
}
