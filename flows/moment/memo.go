package moment

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

func pattern(source string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })
}

const (
	percentage = `(\d+(?:[.,]\d+)?) ?(?:%|percent\b|per cent\b)`
	// What may stand between "confidence" and its figure: "in this is about", ": high (~".
	linkWords = `(?:(?: (?:in|that|of|for|on) [^.,;:%\n]{1,60}?(?: is| at|:))|[^\pL\d.,;%]|` +
		`\b(?:level|score|estimate|here|in|this|that|it|is|at|of|about|around|roughly|approx\.?|approximately|maybe|only|say|` +
		`very|fairly|high|medium|moderate|low),?)*?`
)

var (
	// Code and quotations are not the agent's own statement.
	notProse   = pattern("(?ms)^ *```.*?(?:^ *```|\\z)|`[^`\n]*`")
	statistics = pattern(`confidence[ -](?:interval|bound|band|threshold|limit|region)s?`)
	recommends = pattern(`\b(?:recommend|suggest|propos(?:e|al|ing)|advi[sc]e\b|(?:i|we)(?:'d| would) (?:go|pick|choose|use|keep|take)\b|` +
		`i(?:'m| am)? lean|my (?:pick|vote|choice|preference)\b|(?:i think|i believe) (?:we|you) should|the best (?:option|choice))`)
	statesConfidence = pattern(`\b(?:confidence|confident|certainty)` + linkWords + `(?:\d+ ?(?:-|–|to) ?)?` + percentage + `|` +
		percentage + `[ )]*(?:confiden|sure\b|certain|likely\b|chance\b|probab)`)
	asksForDecision = pattern(`(?m)\?(?:[\s)"']|$)|？|\b(?:your (?:call|decision|choice|approval|go-ahead|sign-off)|up to you|let me know|` +
		`say the word|tell me (?:which|whether|if|how)|(?:decision|approval) (?:is )?(?:needed|required|requested|for you)|` +
		`need (?:a decision|you to (?:decide|choose|pick|confirm|approve))|please (?:confirm|decide|choose|pick|approve|advise)|` +
		`(?:approve|accept|confirm)(?:,| or| ?/) ?(?:reject|modify|decline|veto)|(?:decision|decide|ask) ?:)|` +
		`(?:^|\. )\W*(?:choose|pick|approve|decide|reply)\b|^\W*decision\W*$`)
)

// readMemo reports whether the agent's text recommends something, states a
// confidence in percent, and asks for a decision; and if so, that confidence.
func readMemo(agent string) (percent float64, isMemo bool) {
	text := strings.ToLower(agent)
	if !strings.Contains(text, "%") && !strings.Contains(text, "percent") && !strings.Contains(text, "per cent") {
		return 0, false
	}
	text = statistics().ReplaceAllString(plainProse(text), ";")
	recommendation := recommends().FindStringIndex(text)
	if recommendation == nil || !asksForDecision().MatchString(text) {
		return 0, false
	}
	// Where several options have a figure, the recommended one's comes after the
	// start of the line that recommends it.
	line := strings.LastIndexByte(text[:recommendation[0]], '\n') + 1
	if percent, found := firstConfidence(text[line:]); found {
		return percent, true
	}
	return firstConfidence(text)
}

func firstConfidence(text string) (percent float64, found bool) {
	for _, match := range statesConfidence().FindAllStringSubmatch(text, -1) {
		percent, err := strconv.ParseFloat(strings.Replace(match[1]+match[2], ",", ".", 1), 64)
		if err == nil && percent <= 100 {
			return percent, true
		}
	}
	return 0, false
}

func plainProse(text string) string {
	return strings.NewReplacer("*", "", "_", " ", "’", "'", "\u00a0", " ").Replace(notProse().ReplaceAllString(text, " "))
}

var (
	agrees = pattern(`^\W*(?:y|yes|yeah|yep|yup|ok|okay|sure|fine|agreed?|approved?|accept(?:ed)?|lgtm|proceed|go|do it|do that|ship it|` +
		`please do|sounds (?:good|right)|looks good|makes sense|let's (?:do (?:it|that)|go)|your call|no (?:problem|objections?))\b`)
	refuses   = pattern(`^\W*(?:n|no|nope|nah|don't|do not|stop|reject(?:ed)?|i disagree|let's not|i'd rather)\b|\binstead\b`)
	qualifies = pattern(`\b(?:but|except|only|as long as|provided|however|unless)\b`)
	putsOff   = pattern(`^\W*(?:wait|later|maybe later|tomorrow)\b|\b(?:not (?:yet|now|sure)|hold (?:off|on)|let me (?:think|check|ask)|` +
		`(?:decide|revisit)(?: \w+)? (?:later|tomorrow|next)|get back to you|come back to|park (?:it|this|that)|defer)\b`)
)

// guessOutcome reads a reply to a memo without a model. It knows only English.
func guessOutcome(reply string) Outcome {
	text := plainProse(strings.ToLower(reply))
	switch agreed := agrees().MatchString(text); {
	case putsOff().MatchString(text):
		return Defer
	case agreed && (qualifies().MatchString(text) || strings.Contains(text, "instead")):
		return Modify
	case agreed:
		return Accept
	case refuses().MatchString(text):
		return Reject
	case strings.HasSuffix(strings.TrimSpace(text), "?"):
		return Defer
	}
	return Other
}
