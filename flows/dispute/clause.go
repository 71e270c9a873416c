package dispute

import (
	"slices"
	"strings"

	"askback/flows/phrase"
)

var (
	obliges     = cuesOf(`should/shouldn't/must/ought|need/needs/has/have to be/go/stay/live|belong/belongs in/on/with`)
	namesWinner = cuesOf(`it's/wins then/_$`)
	hedges      = cuesOf(`^i do/_ think/believe/feel/say/reckon that/like/_|^i'd say/argue that/_|^in my view/opinion`)
	opines      = cuesOf(`is/are/isn't/aren't a/an/the/too/not/so/more/less/better/worse|than|nobody knows/reads/does/uses`)
	doubts      = cuesOf(`don't think/believe/see`)
	// asides are where a speaker leaves the rule for its reasons or its timing.
	asides = cuesOf(`because/since/which/otherwise/cause/but/it's/that's/they're|so that/we/it/the/i/you/people/nobody|given that|and i/i'll/i'm/we/we'll/we've/see/then/revisit/that's/it's|
		i think/guess|like i/you/we/everywhere|for now|where/what it's/they're|by the way|from now/today/here on|going forward|starting/effective *|as of|this/next week/sprint/quarter/time|
		then/though/anyway/please/okay/right/instead/too/done/period/today/here/either$|after all$|full stop|end of story`)
	qualifies = cuesOf(`^but not/never/only/no`)
)

var (
	isRetort     = phrase.Set(`but nah nope yes yeah sure fine good great cool`)
	isDeterminer = phrase.Set(`the a an every each any all our no what this that some`)
	// isTalk is a verb that runs a meeting, and takes no side.
	isTalk = phrase.Set(`talk discuss see hear think decide vote ask say know understand look wait meet revisit begin agree thank guess give pick
		be get have take come end finish circle recap figure remember mention point argue admit live need want like hate love let settle imagine`)
	// isComplaint follows "we keep" in a sentence that proposes nothing.
	isComplaint = phrase.Set(`finding getting seeing having hitting losing breaking forgetting missing arguing saying going`)
	isPerson    = phrase.Set(`let's we'll you'll you're you'd i i'm i'll i'd i've we we're we've we'd you he she someone somebody who what why how there there's`)
	isFinite    = phrase.Set(`is are isn't aren't was were has have should must will can can't don't doesn't takes looks go goes get gets stay stays live lives use uses run runs need needs`)
	isPast      = phrase.Set(`they'd was were wasn't had did didn't been took went said got would could might yesterday ago last`)
	isLimit     = phrase.Set(`no nothing nobody only`)
	isCopula    = phrase.Set(`is are isn't aren't was were has takes took looks`)
	opensClause = phrase.Set(`that if when unless until where before after`)
	isPlacing   = phrase.Set(`for everywhere in on only`)
)

// clause reads a command, a statement, or a thing with its place: "Postgres for the job queue".
func clause(ws words) rule {
	ws = ws.without(func(w string) bool { return isOpener(w) || isRetort(w) })
	_, hedged := hedges.find(ws)
	ws = ws[hedged:]
	if from, to := namesWinner.find(ws); to > 0 && from > 0 && from <= 6 && !ws[from-1].pauses() {
		return choice(ws[:from])
	}
	said := trimAsides(ws)
	if obliges.in(said.first(6)) {
		return statement(said)
	}
	if r := command(ws); r.firmness > 0 {
		return r
	}
	switch first := said.at(0); {
	case first == "we" && !said.has(isPast) && !strings.HasSuffix(said.at(1), "ed"):
		r := verbPhrase(ws[1:])
		if r.firmness > 0 && !phrase.IsVerb(r.words.at(0)) {
			r.firmness = loose
		}
		return r
	case first == "no" && !said[0].pauses():
		if r := gerund(said[1:].without(is("more"))); r.firmness > 0 {
			r.negated = true
			return r
		}
	case len(said) > 2 && !said.has(isFinite) && said[1:].first(3).has(isPlacing) && phrase.IsContent(first) && !said.has(isPast) && !isParticiple(first):
		if r := choice(said); r.firmness > 0 {
			r.firmness = loose
			return r
		}
	}
	return statement(said)
}

func isParticiple(w string) bool {
	return len(w) > 5 && (strings.HasSuffix(w, "ed") || strings.HasSuffix(w, "ing"))
}

// statement reads a clause that has a subject of its own, or that rules something out: "no retries".
func statement(ws words) rule {
	first := ws.at(0)
	switch {
	case len(ws) < 2 || len(ws) > maxRuleWords || isPerson(first) || isDenial(first) || ws[0].pauses():
		return rule{}
	case obliges.in(ws):
		return rule{words: ws, statement: true, firmness: sure}
	case isCondition(first) || isBut(first) || phrase.IsPreposition(first) || ws.has(isPast):
		return rule{}
	case (isLimit(first) || isLimit(ws.at(1)) || len(ws) > 2 && ws.hasVerb()) && !opines.in(ws):
		return rule{words: ws, statement: true, firmness: loose}
	}
	return rule{words: ws, statement: true, firmness: faint}
}

// hasVerb looks for a verb of the present tense after the subject.
func (ws words) hasVerb() bool {
	for i := 1; i < len(ws); i++ {
		w := ws[i].bare
		isVerb := phrase.IsVerb(w) || phrase.IsVerb(strings.TrimSuffix(w, "s")) || phrase.IsVerb(strings.TrimSuffix(w, "es"))
		// An unknown word is a verb too where it stands between a subject and an object: "the agent asks before …".
		between := i > 1 && strings.HasSuffix(w, "s") != strings.HasSuffix(ws.at(i-1), "s") && phrase.IsContent(w) && phrase.IsContent(ws.at(i-1)) && i+1 < len(ws)
		if isFinite(w) || (isVerb || between && !isParticiple(w)) && !isDeterminer(ws.at(i-1)) && !phrase.IsPreposition(ws.at(i-1)) && i+1 < len(ws) {
			return true
		}
	}
	return false
}

// command reads words that are a rule only if they begin with a verb: a known
// one, or any word that takes an object.
func command(ws words) rule {
	said, negated := lead(ws)
	if len(said) < 2 || ws.at(0) == "not" || said[0].pauses() {
		return rule{}
	}
	verb := said.at(0)
	takesObject := phrase.IsContent(verb) && isDeterminer(said.at(1)) && said.at(1) != "that" && !strings.HasSuffix(verb, "s") &&
		!strings.HasSuffix(verb, "ed") && !strings.HasSuffix(verb, "ing") && !strings.HasSuffix(verb, "ly") && !said.has(isFinite) && !said.has(isPast)
	// "Merge commits are noisy", "show of hands" and "pull requests sit for days" begin with a noun.
	main := said[1:]
	if end := main.index(opensClause); end >= 0 {
		main = main[:end]
	}
	isNoun := main.has(isCopula) || said.at(1) == "of" || said.at(1) == "and" && !phrase.IsVerb(said.at(2)) ||
		strings.HasSuffix(said.at(1), "s") && phrase.IsContent(said.at(1)) && phrase.IsContent(said.at(2)) &&
			len(said) > 3 && !said[1].pauses() && !strings.HasSuffix(said.at(2), "ly")
	if !negated && (isNoun || !phrase.IsVerb(verb) && !takesObject) {
		return rule{}
	}
	return verbPhrase(ws)
}

// verbPhrase reads words that grammar says must begin with a verb.
func verbPhrase(ws words) rule {
	ws, negated := lead(ws)
	if len(ws) < 2 || len(ws) > maxRuleWords {
		return rule{}
	}
	switch verb, next := ws.at(0), ws.at(1); {
	case verb == "go" && (next == "with" || next == "for"):
		ws = ws[2:].prefixed("use")
	case verb == "be", verb == "stop" && gerund(ws[1:]).firmness > 0:
		r := gerund(ws[1:])
		r.negated = negated != (verb == "stop")
		return r
	case verb == "get" && next == "rid", verb == "let" && next != "me":
	case isTalk(verb), verb == "go" && next != "back", verb == "keep" && isComplaint(next), verb == "stop" && isTalk(strings.TrimSuffix(next, "ing")),
		verb == "move" && next == "on", verb == "push" && next == "back", verb == "start" && next == "with", !phrase.IsContent(verb) && !phrase.IsVerb(verb):
		return rule{}
	}
	return rule{words: ws[1:].prefixed(ws.at(0)), negated: negated, firmness: firm}
}

// gerund reads "moving to Vite" as "move to Vite".
func gerund(ws words) rule {
	ws, negated := lead(ws)
	verb, known := phrase.BaseOf(ws.at(0), "ing")
	if !known {
		return rule{}
	}
	r := verbPhrase(ws[1:].prefixed(verb))
	r.negated = negated
	return r
}

// choice reads a thing that somebody is for: "tabs" as "use tabs".
func choice(ws words) rule {
	if r := gerund(ws); r.firmness > 0 {
		return r
	}
	ws = trimAsides(ws)
	if len(ws) == 0 || isPerson(ws.at(0)) || phrase.IsPreposition(ws.at(0)) {
		return rule{}
	}
	// "I want every job to be idempotent."
	if to := ws.index(is("to")); to > 0 && (isTalk(ws.at(to+1)) || phrase.IsVerb(ws.at(to+1))) {
		return statement(slices.Concat(ws[:to], ws[to+1:].prefixed("should")))
	}
	// "I want every service logging JSON."
	for i := 1; i < min(len(ws)-1, 4); i++ {
		if verb, known := phrase.BaseOf(ws.at(i), "ing"); known && isDeterminer(ws.at(0)) && i > 1 {
			return statement(slices.Concat(ws[:i], ws[i+1:].prefixed(verb).prefixed("should")))
		}
	}
	if ws.has(isFinite) || ws[1:].has(isParticiple) {
		return rule{}
	}
	return verbPhrase(ws.prefixed("use"))
}

var isDenial = phrase.Set(`not never don't`)

// lead returns a clause from its verb on, and whether a negation came first.
func lead(ws words) (_ words, negated bool) {
	for len(ws) > 1 && (isDenial(ws[0].bare) || isAdverb(ws[0].bare)) {
		ws, negated = ws[1:], negated != isDenial(ws[0].bare)
	}
	return trimAsides(ws), negated
}

var continuesClause = phrase.Set(`and but or not with except unless never even only no in for just one everywhere`)

// goesOn reports whether what follows a comma is more of the clause or of its
// list, and no remark of its own.
func goesOn(rest words) bool {
	part := rest
	if end := slices.IndexFunc(rest, word.pauses); end >= 0 {
		part = rest[:end+1]
	}
	if continuesClause(part.at(0)) {
		return !part.has(isPersonal)
	}
	isRemark := func(w string) bool {
		return isPerson(w) || isPronoun(w) || isPersonal(w) || isFinite(w) || isPast(w) || isOpener(w)
	}
	return len(rest) > 2 && !part.has(isRemark)
}

// trimAsides keeps a clause up to where its speaker turns to something else.
func trimAsides(ws words) words {
	if len(ws) == 0 {
		return nil
	}
	if from, to := asides.find(ws[1:]); to > 0 && !qualifies.in(ws[1+from:]) && (ws.at(1+from) != "but" || !obliges.in(ws[1+from:])) {
		ws = ws[:1+from]
	}
	for i, w := range ws {
		rest := ws[i+1:]
		if w.pauses() && (!strings.HasSuffix(w.text, ",") || !goesOn(rest)) {
			return ws[:i+1]
		}
	}
	if ws.at(len(ws)-1) == "and" {
		return ws[:len(ws)-1]
	}
	return ws
}
