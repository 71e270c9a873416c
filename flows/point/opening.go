package point

import (
	"slices"
	"strings"
	"unicode"

	"askback/flows/phrase"
)

// opening is the cue that a clause starts with, and any condition before it.
type opening struct {
	cue
	condition span
}

// readClause returns the rest of the clause as a verb phrase.
func readClause(clause span) (opening, span, bool) {
	for {
		if cue, action, found := readStatement(clause); found {
			return opening{cue: cue}, action, true
		}
		if cue, action, found := readCue(clause); found {
			return opening{cue: cue}, action, true
		}
		length := leadIns.opening(clause)
		if length == 0 {
			break
		}
		// "No force push" must not lose its "no", as "no use pnpm" may.
		if clause[0].lower == "no" && !clause[0].pause && len(clause) > 1 && phrase.IsVerb(clause[1].lower) && !isLightVerb(clause[1].lower) {
			break
		}
		clause = clause[length:]
	}
	// "Before you push make sure to run the linter."
	for at := 2; at < len(clause) && isCondition(clause[0].lower); at++ {
		if cue, action, found := readCue(clause[at:]); found && len(cue.words) > 0 && cue.strength >= General && !cue.forbids {
			return opening{cue, clause[:at]}, action, true
		}
	}
	return opening{}, nil, false
}

// readCue takes the longest cue that the right form follows.
func readCue(clause span) (best cue, action span, found bool) {
	if len(clause) == 0 {
		return cue{}, nil, false
	}
	candidates, known := cuesByFirstWord()[clause[0].lower]
	if !known {
		candidates = cuesByFirstWord()[""]
	}
	for _, candidate := range candidates {
		length := len(candidate.words)
		if found && length <= len(best.words) || !clause.startsWith(candidate.words) || length == 1 && clause[0].pause {
			continue
		}
		if rest, fits := candidate.asVerbPhrase(clause[length:]); fits {
			best, action, found = candidate, rest, true
		}
	}
	return best, action, found
}

func (c cue) asVerbPhrase(rest span) (span, bool) {
	for len(rest) > 1 && len(c.words) > 0 && slices.Contains([]string{"just", "please", "also", "ever", "really", "still", "even"}, rest[0].lower) {
		rest = rest[1:]
	}
	if len(rest) == 0 {
		return nil, false
	}
	first := rest[0].lower
	base, inflected := phrase.BaseOf(first, "ing")
	switch c.follows {
	case verbPhrase:
		// "Test fails" and "log is empty" start with a noun.
		base, inflected = first, (phrase.IsVerb(first) || c.takesAnyVerb() && mayBeVerb(first)) && (len(rest) == 1 || !looksLikeVerb(rest[1].lower) && !rest.opensWithUseOf())
		if len(rest) > 1 && first == "do" && rest[1].lower == "not" || len(c.words) > 0 && isRemarkVerb(first) {
			return nil, false
		}
	case pastTense:
		base, inflected = phrase.BaseOf(first, "ed")
	case gerund, unspoken:
	case thing, anyForm:
		if inflected && c.follows == anyForm {
			break
		}
		return c.asThing(rest)
	}
	if !inflected {
		return nil, false
	}
	return slices.Concat(span{{base, base, rest[0].pause}}, rest[1:]), true
}

// takesAnyVerb is true of the cues that nothing but a verb can follow.
func (c cue) takesAnyVerb() bool {
	return len(c.words) > 0 && slices.Contains([]string{"dont", "not", "never", "always", "ever", "to"}, c.words[len(c.words)-1])
}

func mayBeVerb(word string) bool {
	inflected := slices.ContainsFunc([]string{"ed", "ing", "ly"}, func(ending string) bool { return strings.HasSuffix(word, ending) }) ||
		strings.HasSuffix(word, "s") && !strings.HasSuffix(word, "ss")
	return len(word) > 2 && !inflected && !isFiller(word) && !isSentenceWord(word) && !opensAdjunct(word) &&
		!strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && r != '-' })
}

func looksLikeVerb(word string) bool {
	return slices.Contains([]string{"is", "isnt", "are", "was", "has", "does", "doesnt", "didnt", "fails", "failed", "looks", "seems", "works", "should", "still"}, word)
}

func (c cue) asThing(rest span) (span, bool) {
	if at, _ := reasons.find(rest); at > 0 {
		rest = rest[:at]
	}
	if len(rest) > 2 && rest.opensWithUseOf() {
		rest = rest[2:]
	}
	if verb, plural := phrase.BaseOf(rest[0].lower, "s"); plural && c.forbids && isCompleteVerb(verb) && len(rest) > 2 && opensAdjunct(rest[1].lower) {
		return slices.Concat(span{wordOf(verb)}, rest[1:]), true // "no deploys on Friday"
	}
	first, head := rest[0].lower, rest
	if at, _ := alternatives.find(rest); at > 0 {
		head = rest[:at]
	}
	bareNo := len(c.words) == 1 && c.words[0] == "no"
	if head.has(func(w string) bool { return w != "to" && w != "and" && isSentenceWord(w) }) || isSentenceWord(first) ||
		bareNo && (reportsAbsence(head) || isIdiom(first) || isFiller(first) && first != "default" || phrase.IsVerb(first) && len(rest) > 1 && !strings.HasSuffix(rest[1].lower, "s")) {
		return nil, false
	}
	// What is not wanted must be a kind of thing, and not one mishap: "a merge conflict".
	if c.forbids && (first == "a" || first == "an" || first == "such" || (first == "the" || c.strength == Passing) && !namesPractice(head)) {
		return nil, false
	}
	if first == "the" && len(rest) > 1 && strings.HasSuffix(rest[len(rest)-1].lower, "s") {
		rest = rest[1:] // "drop the em dashes"
	}
	verb := "use"
	if rest.has(func(w string) bool { return slices.Contains([]string{"new", "extra", "comments", "tests", "logs"}, w) }) && c.forbids {
		verb = "add"
	}
	if len(rest) == 1 && !namesPractice(rest) && !c.forbids && len(rest[0].text) > maxToolName {
		return nil, false // "I prefer simplicity"
	}
	return slices.Concat(span{wordOf(verb)}, rest), c.strength > Passing || !rest.has(isCondition)
}

// reportsAbsence is true of what follows "no" in "no tests ran" and "no matching rows".
func reportsAbsence(thing span) bool {
	return slices.Contains([]string{"such", "matching"}, thing[0].lower) || thing[1:].has(func(w string) bool {
		return slices.Contains([]string{"ran", "found", "named", "returned", "shown", "showing", "appeared", "collected", "available", "left"}, w)
	})
}

// namesPractice looks at the verb and its object, and not at where or when.
func namesPractice(action span) bool {
	if at := slices.IndexFunc(action, func(w word) bool { return opensAdjunct(w.lower) }); at > 1 {
		action = action[:at]
	}
	return action.has(func(w string) bool { return isPracticeStem(phrase.Stem(w)) })
}

// opensWithUseOf finds the noun in "no use of globals".
func (p span) opensWithUseOf() bool { return p.startsWith([]string{"use", "of"}) }
