package point

import (
	"strings"
	"sync"
)

// form is what must follow a cue.
type form int

const (
	verbPhrase form = iota // "don't" + "touch deploy/"
	gerund                 // "stop" + "touching deploy/"
	pastTense              // "you" + "touched deploy/"
	thing                  // "no" + "emoji in commits"
	anyForm
	unspoken // no verb was said: "tabs, not spaces"
)

// cue is an opening that makes a clause an instruction.
type cue struct {
	words    []string
	forbids  bool
	follows  form
	strength Strength
}

type cueGroup struct {
	forbids  bool
	follows  form
	strength Strength
	phrases  string
}

func cueGroups() []cueGroup {
	return []cueGroup{
		{true, verbPhrase, Lasting, `never|never ever|never again|don't ever|do not ever|we never|we don't|we do not|you should never|
			we should never|you must never|must never|should never|you must not|must not|ask me before you|ask before you|
			check with me before you|i told you not to|i told you to never|i asked you not to|i said not to|told you not to|
			i told you never to|i said never to`},
		{true, gerund, Lasting, `stop|quit|i told you to stop|ask me before|ask before|check with me before|always ask before|
			always ask me before|no more`},
		{true, verbPhrase, General, `don't|do not|you shouldn't|you should not|we shouldn't|we should not|shouldn't|should not|
			i don't want you to|i'd rather you didn't|i'd rather not|try not to|can you not|can we not|could you not|
			no need to|you don't need to|you don't have to|there's no need to|i didn't ask you to|nobody asked you to`},
		{true, gerund, General, `why are you|why do you keep|why are you still|why are we still|you keep|can you stop|could you stop|
			can we stop|i don't want you|i don't like you`},
		{true, anyForm, General, `avoid|we should avoid|let's avoid|try to avoid|i hate`},
		{true, thing, General, `no|no more|i don't want|i don't like|i dislike|we don't want|we don't need|enough with`},
		{true, verbPhrase, Passing, `let's not|why did you|why do you|why would you|we don't need to|we don't want to|i don't want to`},
		{true, thing, Passing, `drop|remove|can we drop|can you drop|can you remove|get rid of|lose|why the|what's with`},
		{true, pastTense, Passing, `you|you've|you just|you have`},
		{false, verbPhrase, Lasting, `always|we always|you should always|we should always|you must always|must always|should always|
			always make sure to|always make sure you|always remember to|i prefer to|i prefer you|i prefer we|i prefer that you|
			i told you to|i already told you to|i always want you to|by default|
			you always forget to|you keep forgetting to`},
		{false, anyForm, Lasting, `i prefer|we prefer|prefer|i always want|we use|we always use|we only use|this repo uses|this project uses`},
		{false, verbPhrase, General, `make sure to|make sure you|be sure to|remember to|don't forget to|you must|you need to|you have to|
			you should|should|must|you forgot to|ensure you|i'd rather you|i'd rather|i'd prefer you|i'd prefer to|i expect you to|
			i asked you to|what i said was|why didn't you|why don't you|only`},
		{false, gerund, General, `why aren't you|why aren't we|why are you not|why are we not`},
		{false, thing, General, `i'd like to see|i would like to see|i'd prefer|i only want|stick to|stick with`},
		{false, verbPhrase, Passing, `can you|could you|can we|could we|would you|can you try to|try to|let's|we should|we need to|
			we must|we ought to|i want you to|i'd like you to|i'd like us to|i need you to|shouldn't we|why not|why don't we|you didn't|you did not|`},
	}
}

// cuesByFirstWord holds the bare imperative under the empty word.
var cuesByFirstWord = sync.OnceValue(func() map[string][]cue {
	cues := map[string][]cue{}
	for _, group := range cueGroups() {
		for span := range strings.SplitSeq(group.phrases, "|") {
			words, first := strings.Fields(strings.ReplaceAll(span, "'", "")), ""
			if len(words) > 0 {
				first = words[0]
			}
			cues[first] = append(cues[first], cue{words, group.forbids, group.follows, group.strength})
		}
	}
	for first := range cues {
		if first != "" {
			cues[first] = append(cues[first], cues[""]...)
		}
	}
	return cues
})

// SoundsLikeRule is a quick test for text that may hold an instruction meant to last.
func SoundsLikeRule(text string) bool {
	hints := hintsByLetter()
	for at := range len(text) {
		if at > 0 && text[at-1]|' ' >= 'a' && text[at-1]|' ' <= 'z' {
			continue // inside a word
		}
		for _, hint := range hints[text[at]|' '] {
			if end := at + len(hint); end <= len(text) && text[at+1]|' ' == hint[1] && strings.EqualFold(text[at:end], hint) {
				return true
			}
		}
	}
	return false
}

var hintsByLetter = sync.OnceValue(func() *[256][]string {
	var hints [256][]string
	for hint := range strings.SplitSeq("never |always |don't |don’t |dont |do not |stop |prefer|avoid |from now|instead of|remember|future|"+
		"going forward|next time|make sure|we use |every time|whenever|you must|you should", "|") {
		hints[hint[0]] = append(hints[hint[0]], hint)
	}
	return &hints
})
