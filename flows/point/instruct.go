package point

import (
	"slices"
	"strings"
	"unicode"

	"askback/flows/phrase"
)

// instruct turns a verb phrase into an instruction, if it can stand alone.
func (o opening) instruct(action span, file string) (Instruction, bool) {
	if passingMarks.in(action) {
		return Instruction{}, false
	}
	if at, _ := reasons.find(action); at > 1 {
		action = action[:at]
	}
	instruction := Instruction{Language: english, Forbids: o.forbids, Strength: o.strength, AskFirst: slices.Contains(o.words, "before")}
	action = o.plain(withoutTrailers(withoutSecrets(action)), file, &instruction)
	var rejected span
	if !instruction.Forbids {
		action, rejected = o.splitAlternative(action)
	}
	action = o.withCondition(withoutPlace(action))
	if !standsAlone(action) || len(rejected) > 0 && !isClean(rejected) {
		return Instruction{}, false
	}
	instruction.Practice = isPractice(action, instruction.Forbids) || namesPractice(rejected)
	isSwap := len(rejected) > 0 && len(rejected) <= maxSwap && (len(action) <= maxSwap || instruction.Practice) && !isTaskVerb(action[0].lower)
	switch {
	case instruction.Strength < Lasting && describesProduct(slices.Concat(action, rejected), isSwap):
		return Instruction{}, false
	case instruction.Strength == General && instruction.Forbids && namesOneThing(action):
		instruction.Strength, instruction.Practice = Passing, false
	case o.follows == unspoken:
	case isSwap, o.follows != pastTense && (instruction.Practice && isHabit(action) || isConvention(action)):
		instruction.Strength = max(instruction.Strength, General)
	case instruction.Strength == General && !instruction.Forbids && !instruction.Practice && !o.setsBounds(action):
		instruction.Strength = Passing // "you need to rename the package"
	}
	if len(o.words) > 0 && o.words[0] == "only" && !instruction.Forbids {
		action = slices.Concat(span{wordOf("only")}, action)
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
func isPractice(action span, forbids bool) bool {
	if forbids {
		return action.has(func(w string) bool { return isPracticeStem(phrase.Stem(w)) })
	}
	if len(action) > 1 && !isHabit(action) && !namesPractice(action[1:]) {
		return false // "push the event to the queue"
	}
	return namesPractice(action) && !isTaskVerb(action[0].lower) && !action.has(func(w string) bool { return w == "two" || w == "three" })
}

// describesProduct is true of what the program under work should do, which tends
// to have a condition, a quotation or a name from its code.
func describesProduct(action span, isSwap bool) bool {
	ofCode := action.has(func(w string) bool { return strings.HasPrefix(w, "statement") || w == "nested" })
	return slices.ContainsFunc(action, func(w word) bool {
		camelCase := strings.ContainsFunc(w.text[1:], unicode.IsUpper) && unicode.IsLower(rune(w.text[0])) && !strings.ContainsAny(w.text, "/.")
		return w.lower == "if" && !ofCode || w.text[0] == '"' || !isSwap && (camelCase || strings.Contains(w.text, "()"))
	})
}

// namesOneThing is true of "chase the bug", and not of "touch the database" or "run the tests".
func namesOneThing(action span) bool {
	return len(action) > 2 && action[1].lower == "the" && !isChangeVerb(action[0].lower) && !namesPractice(action) &&
		!action.has(func(w string) bool { return strings.ContainsAny(w, "/.") })
}

// splitAlternative parts "use pnpm, not npm". A "not" with no comma may belong to
// a description, as in "the sessions that are not live".
func (o opening) splitAlternative(action span) (wanted, rejected span) {
	at, length := alternatives.find(action)
	if at < 2 || at+length >= len(action) {
		return action, nil
	}
	short := len(action) <= 2*maxSwap && !action[:at].has(isSentenceWord) && !strings.HasSuffix(action[at+1].lower, "ing")
	switch word := action[at].lower; {
	case word == "over" && o.follows != anyForm, length == 1 && word != "over" && !action[at-1].pause && !short:
		return action, nil
	}
	return withoutTrailers(action[:at]), withoutPlace(action[at+length:])
}

// withoutPlace drops where a way of working was missed: "use table tests for these cases".
func withoutPlace(action span) span {
	for at := 2; at < len(action)-2; at++ {
		if opensAdjunct(action[at].lower) && isPointer(action[at+1].lower) && len(action)-at <= maxSwap && namesPractice(action[1:at]) {
			return action[:at]
		}
	}
	return action
}

func (o opening) withCondition(action span) span {
	if len(o.condition) == 0 {
		return action
	}
	joined := slices.Concat(action, span{wordOf(o.condition[0].lower)}, o.condition[1:])
	joined[len(action)-1].pause = false
	return joined
}

// plain rewrites the few idioms that hide a prohibition or a file's name.
func (o opening) plain(action span, file string, instruction *Instruction) span {
	last := len(action) - 1
	leave, _ := leaveMarks.find(action)
	switch tail := action[max(last-2, 0):]; {
	case action[0].lower == "leave" && last > 1 && (action[last].lower == "alone" || action[last].lower == "untouched"):
		instruction.Forbids, instruction.Strength = true, max(instruction.Strength, General)
		action = slices.Concat(span{wordOf("change")}, action[1:last])
	case last > 3 && tail.startsWith([]string{"when", "i", "ask"}) && slices.Contains(o.words, "only"):
		instruction.Forbids, action = true, action[:last-2]
	case instruction.Forbids && leave > 0:
		instruction.AskFirst, action = leave == 1 || action[leave].lower == "without", action[:leave]
	case instruction.Forbids && last > 1 && action[last].lower == "everywhere":
		action = action[:last]
	case last > 1 && action[last].lower == "it" && strings.HasSuffix(action[last-1].lower, "ing"):
		action = action[:last] // "before committing it"
	}
	if file != "" && instruction.Forbids && isChangeVerb(action[0].lower) && len(action) > 1 && isPointer(action[1].lower) &&
		(len(action) == 2 || len(action) == 3 && action[2].lower == "file") {
		return span{action[0], wordOf(file)}
	}
	return action
}

func withoutTrailers(action span) span {
	for at := max(len(action)-3, 1); at < len(action); at++ {
		if length := trailers.opening(action[at:]); length > 0 && at+length == len(action) {
			return withoutTrailers(action[:at])
		}
	}
	return action
}

func standsAlone(action span) bool {
	last := action[len(action)-1].lower
	reportsFault := len(action) > 2 && action[len(action)-2].lower == "is" && isFaultWord(last) && !action.has(isCondition)
	return len(action) <= maxAction && !reportsFault && isClean(action) && !opensAdjunct(last) &&
		!slices.Contains([]string{"the", "a", "an", "and", "or", "so", "anything", "something", "are", "is", "that"}, last) &&
		(len(action) > 1 || isCompleteVerb(last))
}

// isClean is false of words that only make sense in their own conversation.
func isClean(words span) bool {
	for i, w := range words {
		relative := w.lower == "that" && i > 1 && i < len(words)-1 && !opensAdjunct(words[i-1].lower) && !phrase.IsVerb(words[i-1].lower)
		counts := w.lower == "one" && (i < len(words)-1 && !isFiller(words[i+1].lower) || i > maxSwap+1 && words[i-1].lower == "new")
		if isPointer(w.lower) && !relative && !counts || isReference(w.lower) {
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
func isHabit(action span) bool {
	return action.has(func(w string) bool {
		return slices.Contains([]string{"before", "first", "whenever", "every", "each", "everywhere", "possible", "per"}, w)
	})
}

// setsBounds is true of "make sure names are short" and "only change the files I name".
func (o opening) setsBounds(action span) bool {
	return action.startsWith([]string{"make", "sure"}) ||
		slices.Contains(o.words, "only") && isChangeVerb(action[0].lower) && action.has(func(w string) bool { return w == "i" })
}

// isConvention is true of a way of writing that names no one thing: "write commit messages in English".
func isConvention(action span) bool {
	plural := func(w string) bool {
		return strings.HasSuffix(w, "s") && (w == "names" || isPracticeStem(phrase.Stem(w)) || w == "messages")
	}
	return len(action) > 3 && slices.Contains([]string{"use", "write", "keep"}, action[0].lower) && action.has(plural) &&
		(action[0].lower == "keep" || action.has(func(w string) bool { return w == "in" || w == "for" })) &&
		!action.has(func(w string) bool { return w == "the" || w == "a" || w == "an" })
}

// withoutSecrets keeps "never print my token" when redaction took the token itself.
func withoutSecrets(action span) (kept span) {
	for i, w := range action {
		if i > 0 && w.lower == "[secret]" && slices.Contains([]string{"token", "key", "password", "secret"}, action[i-1].lower) {
			continue
		}
		kept = append(kept, w)
	}
	return kept
}
