package dispute

import (
	"strings"

	"askback/flows/phrase"
)

// maxRuleWords is the longest clause that still reads as one instruction.
const maxRuleWords = 28

// How surely a clause says what should be done.
const (
	faint = 0.1 // words with no verb, or an opinion, which is a rule only when announced as one
	loose = 0.4 // a plain statement, which is a rule only in a ruling
	firm  = 0.8 // a command
	sure  = 1.0 // "we should …"
)

// rule is something that a speaker says should, or should not, be done. The
// zero rule is none.
type rule struct {
	words     words // "mock the database", or a whole statement
	negated   bool  // the words are what not to do
	statement bool  // the words have their own subject: "mocks should be the default"
	firmness  float64
}

// The frames that introduce a rule, by what follows them.
var (
	beforeVerb = cuesOf(`we/you should/shouldn't/must/won't/gotta|we/you ought/need/have to|we'll/let's|we're/i'm not/_ gonna|i was gonna|planning/decided/agreed not/_ to|
		proposal/plan/idea/suggestion/decision/vote/preference/thing/way/option/fix/answer/solution is/would be/_ not/_ to|i/i'd don't/_ want/like/prefer/love/propose/vote us/_ to|
		i wanna|wants us/_ to|^let us|i'd have|i'd rather/sooner we/_|why don't we|why not|can/could/shouldn't/can't we|it's time to/we|better to`)
	beforeCommand = cuesOf(`think/thinking/like/say/saying/propose/proposing/suggest/suggesting/vote/recommend/about/is/prefer that/_ we|what if we|^we could/can|i'd`)
	beforeClause  = cuesOf(`my suggestion/proposal/position/view/vote/take is that/_|i propose/suggest that|i/i'd say|^proposal/suggestion/idea/motion`)
	beforeThing   = cuesOf(`i/i'd/i'm don't/_ prefer/propose/proposing/suggest/suggesting/recommend/favour/favor/want/like/vote for/_|i/i'm lean/leaning toward/towards|
		i'd argue/push for|i'm arguing/pushing/_ for/against|in favour/favor of|opposed to|my vote/preference/proposal/pick is/would/goes be/to/for/_|how about|think we need|settled/decided on`)
	beforeGerund = cuesOf(`we're|i've been|i'm`)
)

// readRule returns the firmest rule that a sentence holds. One may start at any
// pause, or after the words that announce it.
func readRule(s sentence) rule {
	_, announced := announces.find(s.words)
	best := framed(s.words)
	for i := range s.words {
		headed := i > 0 && (i == announced || strings.HasSuffix(s.words[i-1].text, ":"))
		if s.asks && !headed || i > 0 && !headed && (i > maxRuleWords/4 || !s.words[i-1].pauses() || isParticiple(s.words.at(i))) {
			continue
		}
		r := clause(s.words[i:])
		if headed && r.firmness > 0 {
			r.firmness = sure
		}
		if r.standsAlone() && (headed || best.firmness < sure && !best.standsAlone()) || best.firmness == 0 || i == 0 && r.firmness > max(best.firmness, faint) {
			best = r
		}
	}
	return best
}

// framed reads what follows words such as "we should".
func framed(ws words) rule {
	for _, frame := range []struct {
		before cues
		read   func(words) rule
	}{{beforeVerb, verbPhrase}, {beforeCommand, command}, {beforeClause, clause}, {beforeThing, choice}, {beforeGerund, gerund}} {
		from, to := frame.before.find(ws)
		if to == 0 || ws[:from].has(isCondition) {
			continue
		}
		if r := frame.read(ws[to:]); r.firmness > 0 {
			// "Why don't we" and "can't we" forbid nothing.
			forbids := ws[from:to].has(isNegation) && ws.at(from) != "why" && ws.at(to-1) != "we" || ws.at(to-1) == "against" || doubts.in(ws[:from])
			r.negated, r.firmness = r.negated != forbids, sure
			if foretells(ws.at(from)) && !phrase.IsVerb(r.words.at(0)) {
				r.firmness = loose // "we'll outgrow the table"
			}
			return r
		}
	}
	return rule{}
}

var (
	isCondition = phrase.Set(`if when unless because`)
	foretells   = phrase.Set(`we'll we're`)
)
