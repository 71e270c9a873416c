package dispute

import (
	"strings"

	"askback/flows/phrase"
)

// runOnWords is the length past which text with no punctuation is taken for
// raw speech recognition.
const runOnWords = 9

var (
	isHesitation   = phrase.Set(`um umm uh uhh er erm ah hmm hm mm mhm`)
	isAbbreviation = phrase.Set(`e.g. i.e. vs. etc. mr. ms. dr.`)
	isOpener       = phrase.Set(`okay ok so well alright and then now oh look honestly personally frankly anyway basically actually also`)
	isAssentOpener = phrase.Set(`right good yeah fine cool great sure`)
	filler         = pattern(`you know,|i mean,?|kind of|sort of|basically|literally|honestly`)
	// spokenWere is "we're" with its apostrophe lost.
	spokenWere = pattern(`were (?:going|sticking|staying) with`)
	// spokenBreak is where a new sentence starts in speech with no punctuation.
	spokenBreak = pattern(`(?:okay|ok|alright|all right) (?:so|then|fine)|so (?:we|let's|i|the)|and (?:i|that's|it's)|but|i (?:think|don't|disagree|still|can live)|moving on|next (?:item|topic|thing|up)|i'd rather`)
)

// sentences splits a turn, and drops the hesitations and stutters of speech.
func sentences(turn string) []string {
	var all, words []string
	flush := func() {
		if len(words) > 0 {
			all = append(all, splitRunOn(words)...)
		}
		words = words[:0]
	}
	turn = strings.NewReplacer("’", "'", "…", ". ", "—", ", ", " - ", ", ", " -- ", ", ").Replace(turn)
	raw := turn == strings.ToLower(turn) && !strings.ContainsAny(turn, ".,")
	for word := range strings.FieldsSeq(tidySpeech(turn)) {
		word = withApostrophe(word, raw)
		stutter := len(words) > 0 && strings.EqualFold(strings.TrimSuffix(words[len(words)-1], ","), word)
		if stutter {
			words[len(words)-1] = word
		} else if !isHesitation(phrase.Bare(word)) {
			words = append(words, word)
		}
		if strings.ContainsAny(word[len(word)-1:], ".?!") && !isAbbreviation(strings.ToLower(word)) {
			flush()
		}
	}
	flush()
	return all
}

var (
	isNegativeContraction = phrase.Set(`dont cant wont isnt arent wasnt doesnt didnt shouldnt wouldnt couldnt havent`)
	isContraction         = phrase.Set(`im thats heres whats`)
	isLongContraction     = phrase.Set(`youre theyre ive weve youve`)
	// isRawContraction holds those that are also ordinary words.
	isRawContraction = phrase.Set(`lets id`)
)

// withApostrophe puts back what speech recognition or hasty typing dropped.
func withApostrophe(word string, raw bool) string {
	switch lower, n := strings.ToLower(word), len(word); {
	case isNegativeContraction(lower), isContraction(lower), raw && isRawContraction(lower), word == "Lets":
		return word[:n-1] + "'" + word[n-1:]
	case isLongContraction(lower):
		return word[:n-2] + "'" + word[n-2:]
	}
	return word
}

func tidySpeech(text string) string {
	text = strings.NewReplacer(", like, ", " ", ", you know, ", " ", " you know ", " ", ", um, ", " ", ", uh, ", " ").Replace(text)
	text = spokenWere().ReplaceAllStringFunc(text, func(were string) string { return were[:2] + "'" + were[2:] })
	return filler().ReplaceAllString(text, "")
}

func splitRunOn(words []string) []string {
	text := strings.TrimLeft(strings.Join(words, " "), ", ")
	if len(words) < runOnWords || strings.ContainsAny(text, ",;:?!") || strings.HasSuffix(text, ".") {
		return []string{text}
	}
	var parts []string
	start := 0
	for _, at := range spokenBreak().FindAllStringIndex(text, -1) {
		if strings.Count(text[start:at[0]], " ") >= 4 {
			parts = append(parts, strings.TrimSpace(text[start:at[0]]))
			start = at[0]
		}
	}
	return append(parts, text[start:])
}

// withoutOpeners takes words such as "okay, so" off the front of a sentence.
func withoutOpeners(sentence string, opener func(string) bool) string {
	for {
		sentence = strings.TrimLeft(sentence, " ,:;")
		if len(sentence) > 9 && strings.EqualFold(sentence[:9], "all right") {
			sentence = sentence[9:]
			continue
		}
		first, rest, more := strings.Cut(sentence, " ")
		if !more || !opener(phrase.Bare(first)) {
			return sentence
		}
		sentence = rest
	}
}

func isAnyOpener(word string) bool { return isOpener(word) || isAssentOpener(word) }
