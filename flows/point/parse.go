// Package point finds what a reply asks for: the clauses that read as an
// instruction, and whether two replies or rules make the same point. It reorders
// the person's words and never adds to their meaning.
package point

import (
	"slices"
	"strings"

	"askback/flows/phrase"
)

const (
	maxSentence = 60
	maxAction   = 16
	maxToolName = 8
	maxSwap     = 4 // words on either side of "X, not Y"
)

// Strength is how far a clause's own wording says that it carries over.
type Strength int

// The strengths, weakest first.
const (
	Passing Strength = iota + 1 // "can you use a switch?": it counts once it is repeated
	General                     // "don't add comments"
	Lasting                     // "never force push", "from now on, …"
)

// Instruction is a clause that can be said to an agent.
type Instruction struct {
	Point
	Language string // "en", or another code if Action is the clause as typed
	Forbids  bool
	Action   string // a verb phrase with no cue: "touch anything under deploy/"
	Rejected string // what Action replaces: "npm" in "use pnpm, not npm"
	Remedy   string // what to do in place of a forbidden Action
	AskFirst bool   // the person asked to be consulted, and did not forbid it outright
	Strength Strength
	Practice bool   // it is about a way of working, and not about one task
	Sentence string // where it was said
}

// Parse finds the instructions in a person's words. The file, if any, is the one
// that the agent had just changed, and stands in for "that file".
func Parse(text, file string) (found []Instruction) {
	language := languageOf(text)
	for _, s := range sentences(text) {
		switch {
		case len(s.words) > maxSentence, s.checksAFact():
		case language != nil:
			found = append(found, language.parse(s)...)
		default:
			found = joinSentence(found, parseSentence(s, file))
		}
	}
	return found
}

// checksAFact is true of "we don't commit there, right?"
func (s sentence) checksAFact() bool {
	last := len(s.words) - 1
	return s.asks && last > 0 && slices.Contains([]string{"or", "right", "yeah", "correct", "no"}, s.words[last].lower) && s.words[0].lower != "you"
}

// Reverses reports whether words take back an earlier decision.
func Reverses(text string) bool {
	return slices.ContainsFunc(sentences(text), func(s sentence) bool { return reversals.in(s.words) })
}

func parseSentence(s sentence, file string) (found []Instruction) {
	startsSentence := lastingMarks.opening(withoutLeadIns(s.words)) > 0
	words, lasting := withoutAll(withoutAsides(s.words), lastingMarks)
	words, placed := withoutAll(words, placeMarks)
	if last := len(words) - 1; last > 1 && words[last].lower == "always" && words[last-1].pause {
		words, lasting = words[:last], true
	}
	var condition span
	if at := slices.IndexFunc(words, func(w word) bool { return w.pause && (w.lower == "says" || w.lower == "saying") }); at >= 0 {
		words = words[:at+1] // the rest is quoted
	}
	for _, clause := range clauses(words) {
		opening, rest, parsed := readClause(clause)
		bare := withoutLeadIns(clause)
		if !parsed && startsSentence {
			opening.strength = Passing
			rest, parsed = readDecree(bare)
		}
		startsSentence = startsSentence && len(bare) == 0
		if !parsed {
			if len(bare) > 1 && (isCondition(bare[0].lower) || bare.startsWith([]string{"at", "the"})) {
				condition = bare
			}
			continue
		}
		if len(opening.condition) == 0 {
			opening.condition = condition
		}
		condition = nil
		instruction, usable := opening.instruct(rest, file)
		if !usable || s.asks && len(opening.words) < 2 {
			continue
		}
		if instruction.Sentence = s.text; (lasting || placed && instruction.Strength == General) && !s.asks {
			instruction.Strength = Lasting
		}
		found = joinRemedy(found, instruction, opening.words)
	}
	return found
}

// joinSentence makes one point of "Don't use inline styles. Use classes."
func joinSentence(found, next []Instruction) []Instruction {
	isUse := func(i Instruction) bool { return strings.HasPrefix(i.Action, "use ") }
	if len(found) > 0 && len(next) == 1 && isUse(found[len(found)-1]) && isUse(next[0]) &&
		next[0].Strength == Passing && !next[0].Forbids && strings.HasPrefix(strings.ToLower(next[0].Sentence), "use ") {
		return joinRemedy(found, next[0], nil)
	}
	return append(found, next...)
}

// joinRemedy adds an instruction to those of its sentence. "Never force push, open
// a PR" is one point, and so is "return errors, never panic".
func joinRemedy(found []Instruction, next Instruction, cue []string) []Instruction {
	if len(found) == 0 {
		return append(found, next)
	}
	switch last := &found[len(found)-1]; {
	case last.Forbids && last.Remedy == "" && len(cue) == 0:
		if last.Remedy = next.Action; strings.HasPrefix(last.Action, "use ") && strings.HasPrefix(next.Action, "use ") {
			last.wants = next.wants
		}
	case !last.Forbids && last.Rejected == "" && slices.Equal(cue, []string{"never"}) && !strings.Contains(next.Action, " "):
		next.Remedy, next.wants = last.Action, last.wants
		*last = next
	default:
		return append(found, next)
	}
	return found
}

func withoutAsides(words span) (kept span) {
	kept = make(span, 0, len(words))
	var aside bool
	for _, w := range words {
		if aside = aside || strings.HasPrefix(w.text, "("); !aside {
			kept = append(kept, w)
		}
		aside = aside && !strings.HasSuffix(w.text, ")")
	}
	return kept
}

func withoutAll(words span, phrases phraseList) (kept span, found bool) {
	for at, length := phrases.find(words); at >= 0; at, length = phrases.find(words) {
		if at > 0 && words[at+length-1].pause {
			words[at-1].pause = true
		}
		words, found = slices.Delete(words, at, at+length), true
	}
	return words, found
}

func withoutLeadIns(words span) span {
	for length := leadIns.opening(words); length > 0; length = leadIns.opening(words) {
		words = words[length:]
	}
	return words
}

// clauses splits at pauses, and at an "and" that a new instruction follows. An
// alternative (", not npm") and the rest of a list stay with their clause.
func clauses(words span) (all []span) {
	start := 0
	for i, w := range words[:max(len(words)-1, 0)] {
		rest := words[i+1:]
		joins := rest[0].lower == "and" || rest[0].lower == "but" || rest[0].lower == "so"
		if w.pause && rest[0].lower != "ever" && (len(withoutLeadIns(words[start:i+1])) == 0 || !continues(rest)) || joins && startsInstruction(rest[1:]) {
			all, start = append(all, words[start:i+1]), i+1
		}
	}
	return append(all, words[start:])
}

func startsInstruction(words span) bool {
	opening, _, parsed := readClause(words)
	return parsed && len(opening.words) > 0
}

func continues(rest span) bool {
	if length := alternatives.opening(rest); length > 0 && len(rest) > length {
		return !phrase.IsVerb(rest[length].lower) && !isSentenceWord(rest[length].lower)
	}
	const listReach = 3
	item := rest[:min(len(rest), listReach)]
	closing := slices.IndexFunc(item, func(w word) bool { return w.lower == "or" || w.lower == "and" })
	return closing > 0 && !item[:closing].has(isSentenceWord) && !phrase.IsVerb(rest[0].lower) && leadIns.opening(rest) == 0
}
