// Package point finds what a reply asks for: the clauses that read as an
// instruction, and whether two replies or rules make the same point. It reorders
// the person's words and never adds to their meaning.
package point

import (
	"slices"
	"strings"
	"unicode"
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
		case len(s.words) > maxSentence:
		case language != nil:
			found = append(found, language.parse(s)...)
		default:
			found = append(found, parseSentence(s, file)...)
		}
	}
	return found
}

// Reverses reports whether words take back an earlier decision.
func Reverses(text string) bool {
	return slices.ContainsFunc(sentences(text), func(s sentence) bool { return reversals.in(s.words) })
}

func parseSentence(s sentence, file string) (found []Instruction) {
	words, lasting := withoutAll(withoutAsides(s.words), lastingMarks)
	words, placed := withoutAll(words, placeMarks)
	var condition phrase
	for _, clause := range clauses(words) {
		opening, rest, parsed := readClause(clause)
		if !parsed {
			if clause = withoutLeadIns(clause); len(clause) > 1 && conditions.has(clause[0].lower) {
				condition = clause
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
		// "Never force push, open a PR" is one point.
		if last := len(found) - 1; last >= 0 && found[last].Forbids && found[last].Remedy == "" && len(opening.words) == 0 {
			found[last].Remedy = instruction.Action
			continue
		}
		found = append(found, instruction)
	}
	return found
}

func withoutAsides(words phrase) (kept phrase) {
	var aside bool
	for _, w := range words {
		if aside = aside || strings.HasPrefix(w.text, "("); !aside {
			kept = append(kept, w)
		}
		aside = aside && !strings.HasSuffix(w.text, ")")
	}
	return kept
}

func withoutAll(words phrase, phrases phraseList) (kept phrase, found bool) {
	for at, length := phrases.find(words); at >= 0; at, length = phrases.find(words) {
		if at > 0 && words[at+length-1].pause {
			words[at-1].pause = true
		}
		words, found = slices.Delete(words, at, at+length), true
	}
	return words, found
}

func withoutLeadIns(words phrase) phrase {
	for length := leadIns.opening(words); length > 0; length = leadIns.opening(words) {
		words = words[length:]
	}
	return words
}

// clauses splits at pauses, and at an "and" that a new instruction follows. An
// alternative (", not npm") and the rest of a list stay with their clause.
func clauses(words phrase) (all []phrase) {
	start := 0
	for i, w := range words[:max(len(words)-1, 0)] {
		rest := words[i+1:]
		joins := rest[0].lower == "and" || rest[0].lower == "but" || rest[0].lower == "so"
		if w.pause && (len(withoutLeadIns(words[start:i+1])) == 0 || !continues(rest)) || joins && startsInstruction(rest[1:]) {
			all, start = append(all, words[start:i+1]), i+1
		}
	}
	return append(all, words[start:])
}

func startsInstruction(words phrase) bool {
	opening, _, parsed := readClause(words)
	return parsed && len(opening.words) > 0
}

func continues(rest phrase) bool {
	if length := alternatives.opening(rest); length > 0 && len(rest) > length {
		return !verbs.has(rest[length].lower) && !sentenceWords.has(rest[length].lower)
	}
	const listReach = 3
	item := rest[:min(len(rest), listReach)]
	closing := slices.IndexFunc(item, func(w word) bool { return w.lower == "or" || w.lower == "and" })
	return closing > 0 && !item[:closing].has(sentenceWords.has) && !verbs.has(rest[0].lower) && leadIns.opening(rest) == 0
}

// opening is the cue that a clause starts with, and any condition before it.
type opening struct {
	cue
	condition phrase
}

// readClause returns the rest of the clause as a verb phrase.
func readClause(clause phrase) (opening, phrase, bool) {
	for {
		if cue, action, found := readCue(clause); found {
			return opening{cue: cue}, action, true
		}
		length := leadIns.opening(clause)
		if length == 0 {
			break
		}
		clause = clause[length:]
	}
	// "Before you push make sure to run the linter."
	for at := 2; at < len(clause) && conditions.has(clause[0].lower); at++ {
		if cue, action, found := readCue(clause[at:]); found && len(cue.words) > 0 && cue.strength >= General && !cue.forbids {
			return opening{cue, clause[:at]}, action, true
		}
	}
	return opening{}, nil, false
}

// readCue takes the longest cue that the right form follows.
func readCue(clause phrase) (best cue, action phrase, found bool) {
	if len(clause) == 0 {
		return cue{}, nil, false
	}
	for _, candidate := range slices.Concat(cuesByFirstWord()[clause[0].lower], cuesByFirstWord()[""]) {
		length := len(candidate.words)
		if found && length <= len(best.words) || !clause.startsWith(candidate.words) || length > 0 && clause[length-1].pause && length < 2 {
			continue
		}
		if rest, fits := candidate.asVerbPhrase(clause[length:]); fits {
			best, action, found = candidate, rest, true
		}
	}
	return best, action, found
}

func (c cue) asVerbPhrase(rest phrase) (phrase, bool) {
	for len(rest) > 1 && len(c.words) > 0 && slices.Contains([]string{"just", "please", "also", "ever", "really", "still", "even"}, rest[0].lower) {
		rest = rest[1:]
	}
	if len(rest) == 0 {
		return nil, false
	}
	first := rest[0].lower
	base, inflected := baseVerb(first, "ing")
	switch c.follows {
	case verbPhrase:
		// "Test fails" and "log is empty" start with a noun.
		base, inflected = first, (verbs.has(first) || c.takesAnyVerb() && mayBeVerb(first)) && (len(rest) == 1 || !looksLikeVerb(rest[1].lower))
		if len(rest) > 1 && first == "do" && rest[1].lower == "not" || len(c.words) > 0 && remarkVerbs.has(first) {
			return nil, false
		}
	case pastTense:
		base, inflected = baseVerb(first, "ed")
	case gerund:
	case thing, anyForm:
		if inflected && c.follows == anyForm {
			break
		}
		return c.asThing(rest)
	}
	return slices.Concat(phrase{{base, base, rest[0].pause}}, rest[1:]), inflected
}

// takesAnyVerb is true of the cues that nothing but a verb can follow.
func (c cue) takesAnyVerb() bool {
	return len(c.words) > 0 && slices.Contains([]string{"dont", "not", "never", "always", "ever", "to"}, c.words[len(c.words)-1])
}

func mayBeVerb(word string) bool {
	inflected := slices.ContainsFunc([]string{"ed", "ing", "ly"}, func(ending string) bool { return strings.HasSuffix(word, ending) }) ||
		strings.HasSuffix(word, "s") && !strings.HasSuffix(word, "ss")
	return len(word) > 2 && !inflected && !fillers.has(word) && !sentenceWords.has(word) && !prepositions.has(word) &&
		!strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && r != '-' })
}

func looksLikeVerb(word string) bool {
	return slices.Contains([]string{"is", "isnt", "are", "was", "has", "does", "doesnt", "didnt", "fails", "failed", "looks", "seems", "works", "should", "still"}, word)
}

func (c cue) asThing(rest phrase) (phrase, bool) {
	if at, _ := reasons.find(rest); at > 0 {
		rest = rest[:at]
	}
	first, head := rest[0].lower, rest
	if at, _ := alternatives.find(rest); at > 0 {
		head = rest[:at]
	}
	bareNo := len(c.words) == 1 && c.words[0] == "no"
	if head.has(func(w string) bool { return w != "to" && w != "and" && sentenceWords.has(w) }) || sentenceWords.has(first) ||
		bareNo && (idioms.has(first) || fillers.has(first) || verbs.has(first) && len(rest) > 1 && !strings.HasSuffix(rest[1].lower, "s")) {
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
	return slices.Concat(phrase{wordOf(verb)}, rest), c.strength > Passing || !rest.has(conditions.has)
}

// namesPractice looks at the verb and its object, and not at where or when.
func namesPractice(action phrase) bool {
	if at := slices.IndexFunc(action, func(w word) bool { return prepositions.has(w.lower) }); at > 1 {
		action = action[:at]
	}
	return action.has(func(w string) bool { return practiceWords.has(stem(w)) })
}

// instruct turns a verb phrase into an instruction, if it can stand alone.
func (o opening) instruct(action phrase, file string) (Instruction, bool) {
	if passingMarks.in(action) {
		return Instruction{}, false
	}
	if at, _ := reasons.find(action); at > 1 {
		action = action[:at]
	}
	instruction := Instruction{Language: english, Forbids: o.forbids, Strength: o.strength, AskFirst: slices.Contains(o.words, "before")}
	action = o.plain(withoutTrailers(action), file, &instruction)
	var rejected phrase
	if !instruction.Forbids {
		action, rejected = o.splitAlternative(action)
	}
	action = o.withCondition(withoutPlace(action))
	if !standsAlone(action) || len(rejected) > 0 && !isClean(rejected) {
		return Instruction{}, false
	}
	instruction.Practice = isPractice(action, instruction.Forbids) || namesPractice(rejected)
	isSwap := len(rejected) > 0 && len(rejected) <= maxSwap && (len(action) <= maxSwap || instruction.Practice) && !taskVerbs.has(action[0].lower)
	switch {
	case isSwap, instruction.Practice && isHabit(action) && o.follows != pastTense:
		instruction.Strength = max(instruction.Strength, General)
	case instruction.Strength == General && !instruction.Forbids && !instruction.Practice:
		instruction.Strength = Passing // "you need to rename the package"
	}
	if len(o.words) > 0 && o.words[0] == "only" && !instruction.Forbids {
		action = slices.Concat(phrase{wordOf("only")}, action)
	}
	instruction.Action, instruction.Rejected = action.String(), rejected.String()
	if instruction.Forbids {
		instruction.against = topicOf(action)
	} else {
		instruction.wants, instruction.against = topicOf(action), topicOf(rejected)
	}
	return instruction, len(instruction.wants.all)+len(instruction.against.all) > 0
}

// isPractice tells "write tests first" from "fix the failing tests".
func isPractice(action phrase, forbids bool) bool {
	if forbids {
		return action.has(func(w string) bool { return practiceWords.has(stem(w)) })
	}
	return namesPractice(action) && !taskVerbs.has(action[0].lower) && !action.has(func(w string) bool { return w == "two" || w == "three" })
}

// splitAlternative parts "use pnpm, not npm". A "not" with no comma may belong to
// a description, as in "the sessions that are not live".
func (o opening) splitAlternative(action phrase) (wanted, rejected phrase) {
	at, length := alternatives.find(action)
	if at < 2 || at+length >= len(action) {
		return action, nil
	}
	short := len(action) <= 2*maxSwap && !action[:at].has(sentenceWords.has) && !strings.HasSuffix(action[at+1].lower, "ing")
	switch word := action[at].lower; {
	case word == "over" && o.follows != anyForm, length == 1 && word != "over" && !action[at-1].pause && !short:
		return action, nil
	}
	return withoutTrailers(action[:at]), withoutPlace(action[at+length:])
}

// withoutPlace drops where a way of working was missed: "use table tests for these cases".
func withoutPlace(action phrase) phrase {
	for at := 2; at < len(action)-2; at++ {
		if prepositions.has(action[at].lower) && pointers.has(action[at+1].lower) && len(action)-at <= maxSwap && namesPractice(action[1:at]) {
			return action[:at]
		}
	}
	return action
}

func (o opening) withCondition(action phrase) phrase {
	if len(o.condition) == 0 {
		return action
	}
	joined := slices.Concat(action, phrase{wordOf(o.condition[0].lower)}, o.condition[1:])
	joined[len(action)-1].pause = false
	return joined
}

// plain rewrites the few idioms that hide a prohibition or a file's name.
func (o opening) plain(action phrase, file string, instruction *Instruction) phrase {
	last := len(action) - 1
	switch tail := action[max(last-2, 0):]; {
	case action[0].lower == "leave" && last > 1 && (action[last].lower == "alone" || action[last].lower == "untouched"):
		instruction.Forbids, instruction.Strength = true, max(instruction.Strength, General)
		action = slices.Concat(phrase{wordOf("change")}, action[1:last])
	case last > 3 && tail.startsWith([]string{"when", "i", "ask"}) && slices.Contains(o.words, "only"):
		instruction.Forbids, action = true, action[:last-2]
	case last > 2 && instruction.Forbids && tail.startsWith([]string{"unless", "i", "ask"}):
		action = action[:last-2]
	case last > 1 && action[last].lower == "it" && strings.HasSuffix(action[last-1].lower, "ing"):
		action = action[:last] // "before committing it"
	}
	if file != "" && instruction.Forbids && changeVerbs.has(action[0].lower) && len(action) > 1 && pointers.has(action[1].lower) &&
		(len(action) == 2 || len(action) == 3 && action[2].lower == "file") {
		return phrase{action[0], wordOf(file)}
	}
	return action
}

func withoutTrailers(action phrase) phrase {
	for at := max(len(action)-2, 1); at < len(action); at++ {
		if length := trailers.opening(action[at:]); length > 0 && at+length == len(action) {
			return withoutTrailers(action[:at])
		}
	}
	return action
}

func standsAlone(action phrase) bool {
	last := action[len(action)-1].lower
	return len(action) <= maxAction && isClean(action) && !prepositions.has(last) &&
		!slices.Contains([]string{"the", "a", "an", "and", "or", "so", "anything", "something", "are", "is", "that"}, last) &&
		(len(action) > 1 || completeVerbs.has(last))
}

// isClean is false of words that only make sense in their own conversation.
func isClean(words phrase) bool {
	for i, w := range words {
		relative := w.lower == "that" && i > 1 && i < len(words)-1 && !prepositions.has(words[i-1].lower) && !verbs.has(words[i-1].lower)
		counts := w.lower == "one" && i < len(words)-1 && !fillers.has(words[i+1].lower)
		if pointers.has(w.lower) && !relative && !counts || isReference(w.lower) {
			return false
		}
	}
	text := words.String()
	return strings.Count(text, "`")%2 == 0 && strings.Count(text, "<") == strings.Count(text, ">") && !strings.Contains(text, "§") && strings.Count(text, `"`)%2 == 0
}

// isReference is true of a link, a commit, an issue's number or something redacted.
func isReference(word string) bool {
	digits := strings.ContainsFunc(word, unicode.IsDigit)
	return strings.Contains(word, "://") || strings.Contains(word, "redacted") || strings.HasPrefix(word, "[") || strings.HasPrefix(word, "~/") ||
		digits && (word[0] == '#' || len(word) >= 7 && strings.Trim(word, "0123456789abcdef") == "")
}

// isHabit is true of an action that says when or how, as in "write tests first".
func isHabit(action phrase) bool {
	return action.has(func(w string) bool {
		return slices.Contains([]string{"before", "first", "whenever", "every", "each", "everywhere", "possible", "per"}, w)
	})
}
