package dispute

import (
	"slices"
	"strings"

	"askback/flows/phrase"
)

var (
	// turnsAway is where a clause passes from what it wants to what it gives up.
	turnsAway = cuesOf(`instead of|rather than|away from|not/no/never/over/without/off/don't/doesn't/nobody`)
	isRemoval = phrase.Set(`drop remove delete ban forbid stop avoid kill ditch disable deprecate skip retire scrap`)
	// isNarrowing marks a rule that holds for some cases and not for all.
	isNarrowing = phrase.Set(`only except unless`)
)

// stance returns the stems of what a rule wants, and of what it rejects.
func (r rule) stance() (wanted, rejected []string) {
	want, reject := r.words, words(nil)
	with := r.words.index(is("with"))
	switch from, to := turnsAway.find(r.words); {
	case isRemoval(r.words.at(0)):
		want, reject = nil, r.words[1:]
	case r.words.at(0) == "replace" && with > 0:
		want, reject = r.words[with:], r.words[1:with]
	case to > 0:
		want, reject = r.words[:from], r.words[to:]
	}
	if r.negated {
		return nil, want.topic()
	}
	return want.topic(), reject.topic()
}

// accord is above zero when two rules pull the same way, and below zero when
// one wants what the other rejects.
func (r rule) accord(other rule) int {
	wanted, rejected := r.stance()
	otherWanted, otherRejected := other.stance()
	return phrase.Shared(wanted, otherWanted) + phrase.Shared(rejected, otherRejected) -
		2*clash(wanted, otherRejected) - 2*clash(rejected, otherWanted)
}

// clash counts shared stems, unless they are a small part of both sides:
// "don't rewrite the API" has nothing against "keep REST for the public API".
func clash(a, b []string) int {
	if shared := phrase.Shared(a, b); 2*shared >= min(len(a), len(b)) {
		return shared
	}
	return 0
}

// excludes reports whether two rules are different answers: one rejects what
// the other wants, or narrows it, or each wants something of its own.
func (r rule) excludes(other rule) bool {
	narrows := r.words.has(isNarrowing) != other.words.has(isNarrowing)
	if r.accord(other) < 0 || narrows && phrase.Shared(r.words.topic(), other.words.topic()) > 0 {
		return true
	}
	wanted, _ := r.stance()
	otherWanted, otherRejected := other.stance()
	if len(otherWanted) == 0 {
		return phrase.Shared(wanted, otherRejected) > 0 // a ban, of something that this one names
	}
	shared := phrase.Shared(wanted, otherWanted)
	return shared < len(wanted) && shared < len(otherWanted)
}

var (
	isVague = phrase.Set(`proposal idea plan approach suggestion option version compromise way said says suggested proposed try shot
		problem problems worries thanks objections first second point call decision circles time minutes enough`)
	isPersonal = phrase.Set(`thing both you your you're my me i i'm i'll i've i'd`)
)

// standsAlone reports whether an agent that was not in the room could follow the rule.
func (r rule) standsAlone() bool {
	if r.firmness < loose || len(r.words) < 2 {
		return false
	}
	named := r.words
	if !r.statement {
		named = named[1:]
	}
	concrete := named.has(func(w string) bool { return phrase.IsContent(w) && !isVague(w) && !strings.HasSuffix(w, "'s") })
	last := len(r.words) - 1
	unfinished := isCondition(r.words.at(last)) || r.words.at(last) == "one" && phrase.IsContent(r.words.at(last-1))
	return concrete && !unfinished && !named.has(isPersonal) && !phrase.Dangles(r.words.String())
}

var isParticle = phrase.Set(`and or out up off down back when if`)

// object returns what a rule acts on: "the SDK" in "move the SDK to its own repository".
func (r rule) object() words {
	if r.statement {
		from, _ := obliges.find(r.words)
		return r.words[:from]
	}
	object := r.words[1:]
	if end := object.index(func(w string) bool { return phrase.IsPreposition(w) && w != "of" || isParticle(w) }); end >= 0 {
		return object[:end]
	}
	return object
}

var (
	isPronoun = phrase.Set(`it them they`)
	isLight   = phrase.Set(`do use let make leave`)
)

// about puts the subject of the argument in place of the pronoun in a rule
// such as "keep it in the monorepo".
func (r rule) about(subject words) rule {
	at := 1
	if r.statement {
		at = 0
	}
	if len(subject) > 0 && isPronoun(r.words.at(at)) && !isLight(r.words.at(0)) {
		named := word{subject.String(), subject.at(len(subject) - 1)}
		r.words = slices.Concat(r.words[:at], words{named}, r.words[at+1:])
	}
	return r
}

// instruction words a rule for an agent.
func (r rule) instruction() string {
	if r.negated {
		return phrase.Sentence("don't " + r.words.String())
	}
	return phrase.Sentence(r.words.String())
}
