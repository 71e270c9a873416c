package dispute

import (
	"slices"
	"strings"
	"sync"

	"askback/flows/phrase"
)

const (
	runOnWords       = 7   // past this, words with no punctuation are raw speech recognition
	maxSentenceWords = 100 // bounds the work on text that never ends a sentence
)

// sentence is one sentence of a turn, less the hesitations of speech.
type sentence struct {
	words words // from after any "okay, so"
	led   bool  // it had such a start
	asks  bool
	rule  rule // what it says should be done
}

var (
	isHesitation   = phrase.Set(`um umm uh uhh er erm ah hmm hm mm mhm basically literally honestly`)
	isAbbreviation = phrase.Set(`e.g. i.e. vs. etc. mr. ms. dr.`)
	isOpener       = phrase.Set(`okay ok so well alright right and then now oh ah look listen personally frankly anyway actually also`)

	typography = strings.NewReplacer("’", "'", "…", ". ", "—", ", ", " – ", ", ", " - ", ", ", " -- ", ", ")
	fillers    = cuesOf(`^you know$|^i mean|^kind/sort of`)
	// spokenBreak is where a new sentence starts in speech with no punctuation.
	spokenBreak = cuesOf(`^i/i'm/i'd/i'll/i've/we/we'll/we're/we've/you're/let's/it's/that's/there's/they're/but/okay/ok/alright/yeah/so|
		^and i/i'll/that's/it's|^then if/we/and|^no more|^moving on|^next item/topic/thing/up`)
	// leadsOn is a word that no sentence ends with.
	leadsOn = phrase.Set(`and but so if when because that think say is like can could should shouldn't don't why what how unless do where`)

	// contractions has the one form of what is said, or recognised, in several.
	contractions = sync.OnceValue(func() map[string]string {
		forms := map[string]string{"cannot": "can't", "will not": "won't", "all right": "alright", "going to": "gonna", "i am": "i'm"}
		for verb := range strings.FieldsSeq("do does did is are was should would could have") {
			forms[verb+" not"], forms[verb+"nt"] = verb+"n't", verb+"n't"
		}
		for pair := range strings.SplitSeq("i will ll,we will ll,i would d,we would d,we are re,you are re,they are re,that is s,it is s,here is s", ",") {
			parts := strings.Fields(pair)
			forms[parts[0]+" "+parts[1]] = parts[0] + "'" + parts[2]
		}
		for form := range strings.FieldsSeq("can't won't i'm i've we've you're you've they're that's here's what's") {
			forms[strings.ReplaceAll(form, "'", "")] = form
		}
		return forms
	})
	// lostApostrophe finds the contractions that, without one, are also ordinary words.
	lostApostrophe = cuesOf(`^were going/gonna/sticking/staying/keeping/not/doing|^id rather/like/say/prefer/keep/go/just/still|^ill|
		^lets go/just/do/not/use/keep/move/make/stick/put/try/take/park/table|^its a/the/not/just/too|^well go/use/keep/do/stick/stay`)
)

// sentences splits a turn.
func sentences(turn string) (all []sentence) {
	var said words
	raw := !strings.ContainsAny(turn, ".,")
	for text := range strings.FieldsSeq(typography.Replace(turn)) {
		ends := strings.ContainsAny(text[len(text)-1:], ".?!") && !isAbbreviation(strings.ToLower(text))
		asks := strings.HasSuffix(text, "?")
		if ends {
			text = strings.TrimRight(text, ".?!")
		}
		said = said.hear(word{text, phrase.Bare(text)}, raw)
		if ends || len(said) == maxSentenceWords {
			all, said = appendSentence(all, said, asks), nil
		}
	}
	for _, part := range splitRunOn(said) {
		all = appendSentence(all, part, false)
	}
	return all
}

// hear adds a word, unless it is a hesitation or a stutter.
func (ws words) hear(w word, raw bool) words {
	last := len(ws) - 1
	if w.bare == "" || isHesitation(w.bare) || w.text == "like," || w.text == "then," && last >= 0 && ws[last].pauses() {
		return ws
	}
	if form, found := contractions()[w.bare]; found {
		w = word{strings.Replace(strings.ToLower(w.text), w.bare, form, 1), form}
	}
	if last < 0 {
		return words{w}
	}
	switch pair, contracts := contractions()[ws[last].bare+" "+w.bare]; {
	case w.bare == ws[last].bare:
		return append(ws[:last], w)
	case contracts && !ws[last].pauses():
		return append(ws[:last], word{ws[last].text + " " + w.text, pair})
	case fillers.in(words{ws[last], w}) && (w.bare != "know" || w.pauses()) && !isDeterminer(ws.at(last-1)):
		return ws[:last]
	case (raw || ws[last].text == "Lets") && lostApostrophe.in(words{ws[last], w}):
		form := ws[last].bare
		cut := len(form) - 1
		if form == "were" || strings.HasSuffix(form, "ll") {
			cut--
		}
		form = form[:cut] + "'" + form[cut:]
		ws[last] = word{form, form}
	}
	return append(ws, w)
}

func appendSentence(all []sentence, said words, asks bool) []sentence {
	if len(said) == 0 {
		return all
	}
	core := said.without(isOpener)
	if len(core) == 0 {
		core = said[len(said)-1:]
	}
	return append(all, sentence{words: core, led: isOpener(said[0].bare), asks: asks})
}

func splitRunOn(said words) (parts []words) {
	start := 0
	if len(said) >= runOnWords && !slices.ContainsFunc(said, word.pauses) {
		for i := range said {
			if len(said[start:i].without(isOpener)) >= 2 && !leadsOn(said.at(i-1)) && spokenBreak.in(said[i:].first(3)) {
				parts, start = append(parts, said[start:i]), i
			}
		}
	}
	return append(parts, said[start:])
}
