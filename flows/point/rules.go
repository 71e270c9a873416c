package point

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"askback/flows/phrase"
)

// IsEnglish reports whether askback has sentences of its own for the language.
func (i Instruction) IsEnglish() bool { return i.Language == english }

// Question asks, in the person's language, which of the rules they mean.
func (i Instruction) Question() string {
	if l := i.language(); l != nil {
		return l.question
	}
	return "Which of these should the agent remember?"
}

func (i Instruction) language() *language {
	if at := slices.IndexFunc(languages(), func(l language) bool { return l.code == i.Language }); at >= 0 {
		return &languages()[at]
	}
	return nil
}

// Rules are the two or three ways to mean an instruction, which exclude one
// another. The first is the closest to what was said.
func (i Instruction) Rules() []string {
	if l := i.language(); l != nil {
		return []string{capitalised(i.Action) + l.stop, capitalised(fmt.Sprintf(l.exception, i.Action)) + l.stop}
	}
	rules := i.requirements()
	if i.Forbids {
		rules = i.prohibitions()
	}
	for at, rule := range rules {
		rules[at] = capitalised(rule) + "."
	}
	return rules
}

func (i Instruction) requirements() []string {
	const leeway = "; ask me before making an exception"
	// A taste that was shown in one file may hold in every one.
	if anywhere, file, found := strings.Cut(i.Action, " in "); found && i.Practice && isFile(file) && strings.HasPrefix(anywhere, "use ") {
		here := i
		i.Action, here.Practice = anywhere, false
		return []string{i.requirements()[0], here.requirements()[0] + "; other files may differ"}
	}
	switch {
	case strings.HasPrefix(i.Action, "only "):
		return []string{i.Action, "by default, " + i.Action + leeway}
	case i.Rejected == "":
		return []string{"always " + i.Action, "by default, " + i.Action + leeway}
	case strings.HasPrefix(i.Action, "use ") && !strings.HasSuffix(strings.Fields(i.Rejected)[0], "ing"):
		return []string{i.Action + ", never " + i.Rejected, "prefer " + strings.TrimPrefix(i.Action, "use ") + "; ask me before you use " + i.Rejected}
	}
	whole := i.Action + " instead of " + i.Rejected
	if first := strings.Fields(i.Rejected)[0]; opensAdjunct(first) || phrase.IsVerb(first) {
		whole = i.Action + ", not " + i.Rejected
	}
	return []string{"always " + whole, "by default, " + whole + leeway}
}

func (i Instruction) prohibitions() []string {
	never := "never " + i.Action
	if i.Remedy != "" {
		never += "; " + i.Remedy + " instead"
	}
	verb, object, _ := strings.Cut(i.Action, " ")
	switch {
	case verb == "ask" || verb == "confirm" || verb == "wait":
		return []string{never, i.Action + " at most once in a session"}
	case i.isOfStyle(verb) && !i.AskFirst:
		return []string{never, "only " + i.Action + " when I ask"}
	}
	rules := []string{never, "ask me before you " + i.Action}
	if i.AskFirst {
		slices.Reverse(rules)
		return rules
	}
	// One file may stand for its whole folder.
	if folder := path.Dir(strings.Trim(object, "`")); isChangeVerb(verb) && isFile(object) {
		rules = slices.Insert(rules, 1, "never "+verb+" anything under "+folder+"/")
	}
	return rules
}

// isFile is true of the path of one file in some folder.
func isFile(text string) bool {
	return !strings.Contains(text, " ") && path.Ext(text) != "" && path.Dir(strings.Trim(text, "`")) != "."
}

// isOfStyle is true of habits of writing, for which nobody wants to be asked leave.
func (i Instruction) isOfStyle(verb string) bool {
	return slices.Contains([]string{"wrap", "explain", "apologise", "apologize", "summarise", "summarize", "say", "mention", "repeat", "guess", "assume", "invent", "expose", "end", "start"}, verb) ||
		slices.ContainsFunc(i.against.all, func(term string) bool {
			return slices.Contains([]string{"comment", "emoji", "dash", "summary", "docstr", "semicolon", "bullet", "explanation", "abbreviation"}, term)
		})
}

func capitalised(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}
