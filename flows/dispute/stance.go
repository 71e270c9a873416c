package dispute

import (
	"slices"
	"strings"

	"askback/flows/phrase"
)

// turnsAway is where a clause passes from what it wants to what it gives up.
var turnsAway = pattern(`instead of|rather than|not|no|never|over|without|off|away from|\w+n't`)

var (
	isRemoval = phrase.Set(`drop remove delete ban forbid stop avoid kill ditch disable deprecate skip retire scrap`)
	isMotion  = phrase.Set(`move migrate switch convert port change`)
)

func (p position) verb() string {
	verb, _, _ := strings.Cut(p.clause, " ")
	return verb
}

// stance returns the stems of what a position wants, and of what it rejects.
func (p position) stance() (wanted, rejected []string) {
	want, reject := p.clause, ""
	verb, object, _ := strings.Cut(p.clause, " ")
	switch at := turnsAway().FindStringIndex(p.clause); {
	case isRemoval(verb):
		want, reject = "", object
	case verb == "replace" && strings.Contains(object, " with "):
		reject, want, _ = strings.Cut(object, " with ")
	case strings.Contains(object, "from ") && strings.Contains(object, " to "):
		reject, want, _ = strings.Cut(object, " to ")
	case isMotion(verb) && strings.Contains(object, " to "):
		_, want, _ = strings.Cut(object, " to ")
	case at != nil:
		want, reject = p.clause[:at[0]], p.clause[at[1]:]
	}
	if p.negated {
		return nil, phrase.Topic(want)
	}
	return phrase.Topic(want), phrase.Topic(reject)
}

// accord is above zero when two positions pull the same way, and below zero
// when one wants what the other rejects.
func (p position) accord(other position) int {
	wanted, rejected := p.stance()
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

// narrows marks a position that holds for some cases and not for all.
var narrows = pattern(`only|except|unless`)

// excludes reports whether two positions are different answers: one rejects
// what the other wants, or narrows it, or each wants something of its own.
func (p position) excludes(other position) bool {
	if p.accord(other) < 0 {
		return true
	}
	wanted, _ := p.stance()
	otherWanted, _ := other.stance()
	shared := phrase.Shared(wanted, otherWanted)
	if shared > 0 && narrows().MatchString(p.clause) != narrows().MatchString(other.clause) {
		return true
	}
	return shared < len(wanted) && shared < len(otherWanted)
}

// turnsDown reports a position that only forbids, and names what a proposal is for.
func (p position) turnsDown(proposal position) bool {
	wanted, rejected := p.stance()
	proposed, opposed := proposal.stance()
	return len(wanted) == 0 && phrase.Shared(rejected, proposed) > phrase.Shared(rejected, opposed) &&
		(slices.Contains(proposed, phrase.Stem(p.verb())) || p.statement)
}

var isVague = phrase.Set(`proposal idea plan approach suggestion option version compromise way said says suggested proposed try shot first second`)

// standsAlone reports whether an agent that was not in the room could follow it.
func (p position) standsAlone() bool {
	words := phrase.Words(p.clause)
	if !p.statement {
		words = words[1:]
	}
	concrete := slices.ContainsFunc(words, func(word string) bool {
		return phrase.IsContent(word) && !isVague(word) && !strings.HasSuffix(word, "'s")
	})
	personal := slices.ContainsFunc(words, func(word string) bool {
		return word == "you" || word == "your" || word == "my" || word == "i" || word == "i'm"
	})
	return concrete && !personal && !phrase.Dangles(p.clause)
}

// object returns what a position acts on: "the SDK" in "move the SDK to its own repository".
func (p position) object() string {
	if p.statement {
		if at := obliges().FindStringIndex(p.clause); at != nil {
			return strings.TrimSpace(p.clause[:at[0]])
		}
		return ""
	}
	words := strings.Fields(p.clause)[1:]
	if end := slices.IndexFunc(words, endsObject); end >= 0 {
		words = words[:end]
	}
	return strings.TrimRight(strings.Join(words, " "), ",")
}

var isParticle = phrase.Set(`and or out up off down back when if`)

func endsObject(word string) bool {
	word = phrase.Bare(word)
	return phrase.IsPreposition(word) && word != "of" || isParticle(word)
}

// about puts the subject of the argument in place of the pronoun in a position
// such as "keep it in the monorepo".
func (p position) about(subject string) position {
	words := strings.Fields(p.clause)
	if subject == "" || p.statement || words[0] == "do" || words[0] == "use" && len(words) == 2 {
		return p
	}
	if object := phrase.Bare(words[1]); object == "it" || object == "them" {
		words[1] = subject
		p.clause = strings.Join(words, " ")
	}
	return p
}

// instruction words a position for an agent.
func (p position) instruction() string {
	if p.negated {
		return phrase.Sentence("don't " + p.clause)
	}
	return phrase.Sentence(p.clause)
}
