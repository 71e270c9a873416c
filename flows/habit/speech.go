package habit

import (
	"slices"
	"strings"

	"askback/flows/phrase"
)

const (
	maxTailBytes  = 300 // of the agent's text that a closing question can be in
	maxOrderBytes = 100 // a longer reply is a task, and no routine
)

// lastQuestion returns the question at or near the end of what the agent said.
func lastQuestion(agent string) string {
	tail := agent[max(0, len(agent)-maxTailBytes):]
	end := strings.LastIndexByte(tail, '?')
	if end < 0 {
		return ""
	}
	start := 0
	for _, stop := range []string{". ", "! ", "? ", ": ", "\n", "— "} {
		if at := strings.LastIndex(tail[:end], stop); at >= 0 {
			start = max(start, at+len(stop))
		}
	}
	return strings.ToValidUTF8(strings.TrimSpace(tail[start:end+1]), "")
}

// isOfferFrame holds the pairs of words after which an agent names what it would do.
var isOfferFrame = phrase.Set(`me+to should+i shall+i can+i may+i should+we shall+we ok+to okay+to ready+to want+to like+to i+should good+to`)

// readOffer reads a question that takes yes or no: "want me to run the tests?"
func readOffer(question string) (chore, bool) {
	words := strings.Fields(question)
	bare := make([]string, len(words))
	for i, word := range words {
		bare[i] = phrase.Bare(word)
	}
	if len(words) == 0 || isOpenQuestion(bare[0]) {
		return chore{}, false
	}
	if or := slices.Index(bare, "or"); or >= 0 && !slices.Equal(bare[or+1:], []string{"not"}) {
		return chore{}, false
	}
	for i := 2; i < len(words); i++ {
		if isOfferFrame(bare[i-2] + "+" + bare[i-1]) {
			return readChore(words[i:])
		}
	}
	return readChore(words)
}

var (
	isOpenQuestion = phrase.Set(`what which how where when who why`)
	isYes          = phrase.Set(`y yes yep yeah yea ya yup yeap sure ok okay k please go do proceed absolutely definitely always lgtm sounds let's lets`)
	isNo           = phrase.Set(`n no nope nah don't dont not never skip later`)
	isReservation  = phrase.Set(`but except only unless first before after instead not don't dont wait no`)
)

// readAnswer tells a plain yes or no from anything else. "Yes, but…" is not a yes.
func readAnswer(reply string, offer chore) response {
	words := phrase.Words(reply[:min(len(reply), maxOrderBytes)])
	switch {
	case len(words) == 0:
		if strings.Contains(reply, "👍") {
			return agreed
		}
		return digressed
	case isNo(words[0]), len(words) > 1 && isYes(words[0]) && (words[1] == "not" || words[1] == "don't"):
		return refused
	case sameChore(reply, offer):
		return agreed
	case strings.HasSuffix(reply, "?"), slices.ContainsFunc(words[1:], isReservation):
		return digressed
	case isYes(words[0]), strings.HasPrefix(offer.wording, words[0]+" ") && len(words) <= 2:
		return agreed
	}
	return digressed
}

func sameChore(reply string, offer chore) bool {
	order, found := readOrder(reply)
	return found && order.key == offer.key
}

var (
	isCourtesy = phrase.Set(`ok okay yes yeah yep great good nice cool perfect thanks lgtm looks now then and so please pls let's lets can could you`)
	isRequest  = phrase.Set(`can could`)
)

// readOrder reads a reply that is one short instruction and nothing else.
func readOrder(reply string) (chore, bool) {
	if len(reply) > maxOrderBytes {
		return chore{}, false
	}
	words := strings.Fields(reply)
	polite := false
	for len(words) > 0 && isCourtesy(phrase.Bare(words[0])) {
		polite = polite || isRequest(phrase.Bare(words[0]))
		words = words[1:]
	}
	if strings.HasSuffix(reply, "?") && !polite {
		return chore{}, false
	}
	return readChore(words)
}
