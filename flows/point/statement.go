package point

import (
	"slices"
	"strings"

	"askback/flows/phrase"
)

const maxSubject = 3

// readStatement turns a clause that is no order, but means one, into a verb phrase.
func readStatement(clause span) (cue, span, bool) {
	last := len(clause) - 1
	switch {
	case last < 1 || leadIns.opening(clause) > 0:
		return cue{}, nil, false
	case clause[0].lower == "be" && last < 3 && synonyms()[phrase.Stem(clause[last].lower)] == "short":
		return cue{strength: General}, span{wordOf("keep"), wordOf("your"), wordOf("answers"), wordOf("short")}, true
	case last > 2 && last <= maxSubject+2 && clause[last-1:].startsWith([]string{"off", "limits"}):
		return cue{forbids: true, strength: Lasting}, slices.Concat(span{wordOf("change")}, clause[:last-2]), true
	case last > 1 && last <= maxSubject+1 && clause[last].lower == "read-only" && strings.Contains(clause.String(), "/") &&
		(clause[last-1].lower == "is" || clause[last-1].lower == "are"):
		return cue{forbids: true, strength: Passing}, slices.Concat(span{wordOf("change"), wordOf(uncapitalised(clause[0].text))}, clause[1:last-1]), true
	case last > 2 && clause[2].lower == "in" && (clause[1].lower == "belong" || clause[1].lower == "go") &&
		strings.HasSuffix(clause[0].lower, "s") && namesPractice(clause[:1]):
		return cue{words: []string{"belong"}, strength: General}, slices.Concat(span{wordOf("put"), wordOf(uncapitalised(clause[0].text))}, clause[2:]), true
	case isBareSwap(clause):
		return cue{follows: unspoken, strength: Passing}, slices.Concat(span{wordOf("use")}, clause), true
	}
	return readObligation(clause)
}

// isBareSwap is true of "tabs, not spaces" and "single quotes, not double quotes".
func isBareSwap(clause span) bool {
	middle, last := len(clause)/2, len(clause)-1
	return (last == 2 || last == 4 && clause[1].lower == clause[4].lower) &&
		clause[middle].lower == "not" && isName(clause[0].lower) && isName(clause[middle+1].lower)
}

func isName(word string) bool {
	return !isFiller(word) && !isSentenceWord(word) && !phrase.IsVerb(word) && !strings.HasSuffix(word, "ing") && !strings.HasSuffix(word, "ed")
}

// readObligation reads "commit messages must be in English". The subject must be
// a kind of thing that agents make: "the buttons should be blue" is one task.
func readObligation(clause span) (cue, span, bool) {
	at := slices.IndexFunc(clause[:min(len(clause), maxSubject+1)], func(w word) bool { return w.lower == "must" || w.lower == "should" })
	if at < 1 || at > len(clause)-3 || !strings.HasSuffix(clause[at-1].lower, "s") {
		return cue{}, nil, false
	}
	subject, rest := slices.Clone(clause[:at]), clause[at+1:]
	ofWork := namesPractice(subject) || subject.has(func(w string) bool { return w == "names" || w == "errors" || w == "functions" })
	if !ofWork || phrase.IsVerb(subject[0].lower) && !isPracticeStem(phrase.Stem(subject[0].lower)) ||
		subject.has(func(w string) bool { return w != "all" && (isFiller(w) || isSentenceWord(w)) }) {
		return cue{}, nil, false
	}
	subject[0].text = uncapitalised(subject[0].text)
	said := cue{words: []string{clause[at].lower}, strength: General}
	if mark := rest[0].lower; mark == "always" || mark == "never" || mark == "not" {
		if said.forbids, rest = mark != "always", rest[1:]; mark != "not" {
			said.strength = Lasting
		}
	}
	if said.forbids {
		return said, slices.Concat(span{wordOf("let")}, subject, rest), true
	}
	if rest[0].lower == "be" {
		rest = slices.Concat(span{wordOf("are")}, rest[1:])
	}
	return said, slices.Concat(span{wordOf("make"), wordOf("sure")}, subject, rest), true
}

// readDecree reads what follows "from now on": whatever can be a verb is one, and
// a statement about everything of a kind is to be made true.
func readDecree(clause span) (span, bool) {
	if len(clause) < 2 {
		return nil, false
	}
	first := clause[0].lower
	action := slices.Concat(span{wordOf(first)}, clause[1:])
	if (first == "all" || first == "every") && len(clause) > maxSubject && !clause.has(func(w string) bool { return w == "must" || w == "should" }) {
		return slices.Concat(span{wordOf("make"), wordOf("sure")}, action), true
	}
	return action, mayBeVerb(first) && !isRemarkVerb(first) && !looksLikeVerb(clause[1].lower)
}

// uncapitalised spares "PRs" and paths.
func uncapitalised(word string) string {
	if word[1:] != strings.ToLower(word[1:]) || strings.Contains(word, "/") {
		return word
	}
	return strings.ToLower(word)
}
