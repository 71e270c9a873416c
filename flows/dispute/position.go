package dispute

import (
	"regexp"
	"slices"
	"strings"

	"askback/flows/phrase"
)

// maxPositionWords is the longest clause that still reads as one instruction.
const maxPositionWords = 28

// position is something that a speaker says should, or should not, be done.
type position struct {
	clause    string // "mock the database", or a whole statement
	negated   bool   // the clause is what not to do
	statement bool   // the clause has its own subject: "mocks should be the default"
	forecast  bool   // it may only say what will happen: "we'll outgrow the table"
}

// The frames that introduce a position. What follows one is a verb phrase, a
// gerund or a thing.
var (
	beforeVerb = pattern(
		`(?:we|you) (?:really |all |just |definitely |probably |still )?(?:should(?:n't)?|must(?:n't)?|ought to|need to|have to|gotta|will|won't)|we'll|let's|let us`,
		`(?:we're|we are|i was) (?:not )?(?:going to|gonna|planning to)|(?:decided|agreed|(?:proposal|plan|idea|suggestion|decision|vote|preference|thing|way|option|fix|answer|solution) (?:is|would be)) (?:not )?to`,
		`i(?:'d| would)? (?:really |still |just |much )?(?:(?:don't |do not )?want|like|prefer|love|propose|vote)(?: us)? to|i wanna|i(?:'d| would) (?:much |still |really )?(?:rather|sooner)(?: we)?`,
		`why (?:don't we|not)|(?:can|could|shouldn't|can't) we|(?:it's|it is) time (?:to|we)|better to`)
	beforeKnownVerb = pattern(`(?:think|thinking|say|propose|proposing|suggest|suggesting|vote|recommend|about|if|is|prefer)(?: that)? we|^we(?: could)?|from now on,? we|going forward,? we|i'd|i would`)
	beforeThing     = pattern(
		`i(?:'d| would|'m| am)? (?:really |still |strongly |much )?(?:prefer|propose|proposing|suggest|suggesting|recommend|favou?r|(?:don't |do not )?want|vote(?: for)?|lean(?:ing)? towards?|argue for)`,
		`(?:i'm|i am) (?:still |all |firmly |strongly |dead )?(?:for|in favou?r of|against|opposed to)|my (?:vote|preference|proposal|pick) (?:is|would be|goes to)(?: for)?|(?:how|what) about|settled on|decided on`)
	beforeClause = pattern(`my (?:suggestion|proposal|position|view|vote|take) is that|i (?:propose|suggest) that|i'd say|i say|^(?:my )?(?:proposal|suggestion|idea|motion)`)
	beforeGerund = pattern(`we(?:'re| are)`)
	obliges      = pattern(`should(?:n't)?|must(?:n't)?|ought to|(?:needs?|has|have) to (?:be|go|stay|live)|belongs? (?:in|on|with)`)
	namesWinner  = pattern(`(?:it is|wins)(?: then)?(?:$|,)`)
	hedge        = pattern(`^(?:i (?:still |really |just |do )?(?:think|believe|feel|say)(?: that| like)?|i'd (?:say|argue)(?: that)?|in my (?:view|opinion)|my (?:view|position|take) is(?: that)?)`)
	foretells    = pattern(`will|won't|we'll|going to|gonna`)
	qualifies    = pattern(`^but (?:not|never|only|.* (?:must|should))`)
	denies       = pattern(`not|never|no|against|opposed|\w+n't`)
	doubts       = pattern(`(?:don't|do not) (?:think|believe|see why)`)
	// aside is where a speaker leaves the position for its reasons or its timing.
	aside = pattern(`because|since|so that|so (?:we|it|the|i|you|people|nobody)|which|but|otherwise|given that|cause|and (?-i:[A-Z][a-z]+) (?:can|will)|and (?:i|we|see|then we|revisit|that's|it's)|i (?:think|guess)|it's|its (?:a|the|too|not|just|way|so)|that's|they're|like (?:i|you) said|like everywhere`,
		`for now|from now on|going forward|(?:starting|as of) \w+|(?:this|next) (?:week|sprint|quarter|time)|(?:then|though|anyway|please|okay|right|instead|after all|too|done)$|full stop|end of story`)
)

var (
	isRetort   = phrase.Set(`but nah nope yes yeah sure`)
	isAdverb   = phrase.Set(`just really simply all actually definitely probably still also maybe finally now please do`)
	isNegation = phrase.Set(`not never don't dont`)
	// isTalk is a verb that runs a meeting, and takes no side.
	isTalk = phrase.Set(`talk discuss see hear think decide vote ask say know understand look wait meet revisit begin agree
		be get have take come end finish circle recap figure remember mention point argue admit live push-back need want like hate love`)
	isAlsoNoun = phrase.Set(`pull merge release test build commit log cache lock review version mock format flag document block batch
 change check call name record return tag update upgrade support retry sort stage deploy lint import load host bundle`)
	// isComplaint follows "we keep" in a sentence that proposes nothing.
	isComplaint   = phrase.Set(`finding getting seeing having hitting losing breaking forgetting missing arguing saying`)
	isSubjectless = phrase.Set(`i we you he she someone somebody who what why how there`)
)

// readPosition returns what a sentence says should be done, or nil.
func readPosition(sentence string) *position {
	for _, frame := range []struct {
		before func() *regexp.Regexp
		read   func(string) *position
	}{{beforeVerb, verbPhrase}, {beforeKnownVerb, command}, {beforeClause, clause}, {beforeThing, choice}, {beforeGerund, gerund}} {
		at := frame.before().FindStringIndex(sentence)
		if at == nil {
			continue
		}
		if p := frame.read(sentence[at[1]:]); p != nil {
			p.negated = p.negated != (forbids(sentence[at[0]:at[1]]) || doubts().MatchString(sentence[:at[0]]))
			p.forecast = foretells().MatchString(sentence[at[0]:at[1]]) && !phrase.IsVerb(p.verb())
			return p
		}
	}
	if at := namesWinner().FindStringIndex(sentence); at != nil && strings.Count(sentence[:at[0]], " ") <= 5 {
		return choice(sentence[:at[0]])
	}
	if obliges().MatchString(sentence) {
		return statement(hedge().ReplaceAllString(withoutOpeners(sentence, isRetort), ""))
	}
	if words := phrase.Words(sentence); len(words) > 1 && isAlsoNoun(words[0]) && phrase.IsContent(words[1]) {
		return nil // "Pull requests sit for days."
	}
	return command(sentence)
}

// forbids reports whether a frame is negative. "Why don't we" is not.
func forbids(frame string) bool {
	frame = strings.ToLower(frame)
	return denies().MatchString(strings.ReplaceAll(frame, "want", "")) && !strings.HasPrefix(frame, "why") && !strings.HasSuffix(frame, " we")
}

// verbPhrase reads text that grammar says must begin with a verb.
func verbPhrase(text string) *position {
	words, negated := lead(text)
	if len(words) < 2 {
		return nil
	}
	verb, next := phrase.Bare(words[0]), phrase.Bare(words[1])
	switch {
	case verb == "go" && (next == "with" || next == "for"), verb == "have" && next != "a":
		words = append([]string{"use"}, words[1+strings.Count(verb, "go"):]...)
	case verb == "be":
		if p := gerund(strings.Join(words[1:], " ")); p != nil {
			p.negated = negated
			return p
		}
		return nil
	case verb == "keep" && isComplaint(next):
		return nil
	case verb == "get" && next == "rid":
	case isTalk(verb), verb == "go" && next != "back", isTalk(strings.TrimSuffix(next, "ing")) && verb == "stop", verb == "move" && next == "on", verb == "start" && next == "with", !phrase.IsContent(verb) && !phrase.IsVerb(verb):
		return nil
	}
	words[0] = strings.ToLower(words[0])
	if len(words) < 2 || len(words) > maxPositionWords {
		return nil
	}
	return &position{clause: strings.Join(words, " "), negated: negated}
}

var (
	isFinite  = phrase.Set(`is are was were has have should must will can takes took failed went looks go goes get gets stay stays live lives use uses run runs`)
	isCopula  = phrase.Set(`is are was were has takes took failed went looks`)
	isPlacing = phrase.Set(`for everywhere`)
)

// command reads text that is a position only if it begins with a known verb.
func command(text string) *position {
	words, _ := lead(text)
	if len(words) < 2 || !phrase.IsVerb(phrase.Bare(words[0])) || strings.HasPrefix(strings.ToLower(text), "not ") {
		return nil
	}
	// "Merge commits are noisy" begins with a noun.
	if slices.ContainsFunc(words[1:min(4, len(words))], func(word string) bool { return isCopula(phrase.Bare(word)) }) {
		return nil
	}
	return verbPhrase(text)
}

// gerund reads "moving to Vite" as "move to Vite".
func gerund(text string) *position {
	words, negated := lead(text)
	if len(words) == 0 {
		return nil
	}
	verb, known := phrase.BaseOf(phrase.Bare(words[0]))
	if !known {
		return nil
	}
	p := verbPhrase(verb + " " + strings.Join(words[1:], " "))
	if p != nil {
		p.negated = negated
	}
	return p
}

// choice reads a thing that somebody is for: "tabs" as "use tabs".
func choice(text string) *position {
	if p := gerund(text); p != nil {
		return p
	}
	words, _ := lead(text)
	if len(words) == 0 || isSubjectless(phrase.Bare(words[0])) || phrase.IsPreposition(phrase.Bare(words[0])) {
		return nil
	}
	thing := strings.Join(words, " ")
	if subject, action, wished := strings.Cut(thing, " to "); wished && (strings.HasPrefix(action, "be ") || command(action) != nil) {
		return statement(subject + " should " + action)
	}
	return verbPhrase("use " + thing)
}

// clause reads what could be a command, a statement, or a thing with its place:
// "Postgres for the job queue".
func clause(text string) *position {
	if p := command(text); p != nil {
		return p
	}
	words := phrase.Words(trimAsides(text))
	if len(words) <= 2 || !slices.ContainsFunc(words, isFinite) && slices.ContainsFunc(words[1:3], isPlacing) {
		return choice(text)
	}
	return statement(text)
}

// statement reads a clause that has a subject of its own.
func statement(text string) *position {
	words := strings.Fields(trimAsides(withoutOpeners(text, isAnyOpener)))
	if len(words) < 3 || len(words) > maxPositionWords {
		return nil
	}
	if first, _, _ := strings.Cut(phrase.Bare(words[0]), "'"); isSubjectless(first) {
		return nil
	}
	return &position{clause: strings.Join(words, " "), statement: true}
}

// lead returns the words of a clause from its verb on, and whether a negation came first.
func lead(text string) (words []string, negated bool) {
	words = strings.Fields(trimAsides(text))
	for len(words) > 1 {
		first := phrase.Bare(words[0])
		emphatic := first != "do" || isNegation(phrase.Bare(words[1]))
		if !isNegation(first) && (!isAdverb(first) || !emphatic) {
			break
		}
		negated = negated != isNegation(first)
		words = words[1:]
	}
	return words, negated
}

var continuesClause = phrase.Set(`and but or not with except unless never even only no in for`)

// trimAsides keeps a clause up to where its speaker turns to something else.
func trimAsides(text string) string {
	text = strings.TrimLeft(text, " ,:")
	for _, at := range aside().FindAllStringIndex(text, -1) {
		if at[0] > 0 && !qualifies().MatchString(text[at[0]:]) {
			text = text[:at[0]]
			break
		}
	}
	text, _, _ = strings.Cut(text, "; ")
	parts := strings.Split(text, ", ")
	kept := 1
	for ; kept < len(parts); kept++ {
		words := phrase.Words(parts[kept])
		listed := len(words) <= 2 && kept+1 < len(parts)
		if len(words) == 0 || !listed && !continuesClause(words[0]) {
			break
		}
	}
	return strings.TrimSuffix(strings.TrimRight(strings.Join(parts[:kept], ", "), " ,:"), " and")
}
