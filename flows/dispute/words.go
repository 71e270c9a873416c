package dispute

import (
	"slices"
	"strings"
	"sync"

	"askback/flows/phrase"
)

// word is a spoken word. A pair such as "we will" is one, and is bare as "we'll".
type word struct {
	text string // as written, with its punctuation
	bare string
}

// pauses reports whether a comma or the like follows the word.
func (w word) pauses() bool { return strings.ContainsAny(w.text[len(w.text)-1:], ",;:") }

type words []word

func (ws words) String() string {
	texts := make([]string, len(ws))
	for i, w := range ws {
		texts[i] = w.text
	}
	return strings.TrimRight(strings.Join(texts, " "), ",;:")
}

// at returns the bare word at an index, or "" past the end.
func (ws words) at(i int) string {
	if i < 0 || i >= len(ws) {
		return ""
	}
	return ws[i].bare
}

func (ws words) index(test func(string) bool) int {
	return slices.IndexFunc(ws, func(w word) bool { return test(w.bare) })
}

func is(bare string) func(string) bool { return func(w string) bool { return w == bare } }

func (ws words) has(test func(string) bool) bool { return ws.index(test) >= 0 }

func (ws words) first(n int) words { return ws[:min(n, len(ws))] }

// without drops the leading words that pass a test.
func (ws words) without(test func(string) bool) words {
	for len(ws) > 0 && test(ws[0].bare) {
		ws = ws[1:]
	}
	return ws
}

// prefixed returns the words with a plain one put in front.
func (ws words) prefixed(plain string) words { return append(words{{plain, plain}}, ws...) }

func (ws words) topic() []string { return phrase.Topic(ws.String()) }

// cues is a list of phrases, indexed by their first word.
type cues func() map[string][]cue

type cue struct {
	rest          [][]string // the choices for each word after the first
	opens, closes bool
}

// cuesOf reads phrases written between bars. In one, a/b is either word, _
// among the choices is no word, * is any word, ^ holds it to the start of the
// sentence and $ to a pause. An adverb may come anywhere inside.
func cuesOf(list string) cues {
	return sync.OnceValue(func() map[string][]cue {
		index := map[string][]cue{}
		for text := range strings.SplitSeq(list, "|") {
			text = strings.TrimSpace(text)
			c := cue{opens: strings.HasPrefix(text, "^"), closes: strings.HasSuffix(text, "$")}
			slots := strings.Fields(strings.Trim(text, "^$"))
			for _, slot := range slots[1:] {
				c.rest = append(c.rest, strings.Split(slot, "/"))
			}
			for first := range strings.SplitSeq(slots[0], "/") {
				index[first] = append(index[first], c)
			}
		}
		return index
	})
}

// find returns where the first phrase starts and ends, or zeros.
func (c cues) find(ws words) (from, to int) {
	index := c()
	for from, w := range ws {
		for _, candidate := range index[w.bare] {
			to = max(to, candidate.end(ws, from))
		}
		if to > 0 {
			return from, to
		}
	}
	return 0, 0
}

func (c cues) in(ws words) bool {
	_, to := c.find(ws)
	return to > 0
}

var isAdverb = phrase.Set(`just really simply all actually definitely probably still also maybe finally much strongly totally
	quite fully entirely genuinely please both officially`)

// end returns where the cue ends if it starts at a word, or zero.
func (c cue) end(ws words, from int) int {
	if c.opens && from > 0 {
		return 0
	}
	at := from + 1
	for _, choices := range c.rest {
		next := at
		for isAdverb(ws.at(next)) && !slices.Contains(choices, ws.at(next)) {
			next++
		}
		switch {
		case next < len(ws) && (choices[0] == "*" || slices.Contains(choices, ws[next].bare)):
			at = next + 1
		case !slices.Contains(choices, "_"):
			return 0
		}
	}
	if c.closes && at < len(ws) && !ws[at-1].pauses() {
		return 0
	}
	return at
}
