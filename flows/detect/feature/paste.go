package feature

import (
	"iter"
	"strings"
	"unicode/utf8"
)

// OwnWords returns a reply without its code blocks, logs and other pastes.
func OwnWords(reply string) string {
	var own strings.Builder
	for line, pasted := range sortLines(reply) {
		if !pasted {
			own.WriteString(line)
		}
	}
	return strings.TrimSpace(own.String())
}

// sortLines yields the lines of a reply, each with whether it was pasted. A line
// that introduces a paste and holds its start comes in two parts.
func sortLines(reply string) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		var block pasteBlock
		for line := range strings.Lines(reply) {
			own := block.ownPart(line)
			if own > 0 && !yield(line[:own], false) || own < len(line) && !yield(line[own:], true) {
				return
			}
		}
	}
}

// pasteBlock follows a paste from one line to the next.
type pasteBlock struct {
	closer    string // what ends the fence or tag that is open
	following bool   // the line before was pasted
}

// ownPart returns how much of the start of the line the person wrote.
func (b *pasteBlock) ownPart(line string) int {
	text := strings.TrimSpace(line)
	if b.closer != "" {
		if strings.Contains(text, b.closer) {
			b.closer = ""
		}
		return 0
	}
	if text == "" {
		b.following = false
		return len(line)
	}
	if before, after, found := strings.Cut(line, "```"); found {
		if strings.Contains(after, "```") && strings.TrimSpace(before) != "" {
			return len(line) // code in the middle of a sentence
		}
		if !strings.Contains(after, "```") {
			b.closer = "```"
		}
		return len(before)
	}
	if b.closer = closingTag(text); b.closer != "" {
		return 0
	}
	if b.following = looksPasted(text, b.following && (line[0] == ' ' || line[0] == '\t')); !b.following {
		return len(line)
	}
	return leadIn(line)
}

// closingTag is for the elements in which editors attach files.
func closingTag(text string) string {
	for _, tag := range [...][2]string{{"<context", "</context>"}, {"<file", "</file"}, {"<details", "</details>"}, {"<pasted", "</pasted"}} {
		if strings.HasPrefix(text, tag[0]) && !strings.Contains(text, tag[1]) {
			return tag[1]
		}
	}
	return ""
}

// leadIn returns the length of the prose before a colon, as in "it still fails: …".
func leadIn(line string) int {
	before, _, found := strings.Cut(line, ": ")
	if !found || !isLetter(rune(line[0])) || strings.Count(before, " ") < 2 || looksPasted(before, false) {
		return 0
	}
	return len(before) + len(": ")
}

// looksPasted says whether a line reads like code or a program's output.
func looksPasted(text string, indentedAfterPaste bool) bool {
	first, _ := utf8.DecodeRuneInString(text)
	if indentedAfterPaste || strings.ContainsRune("$>|{}❯⏺⎿✓✔✗✘×●➜", first) && !isCommandName(text) || first >= '─' && first <= '▟' {
		return true
	}
	for _, start := range [...]string{"Error:", "error:", "error[", "ERROR", "Traceback (", "panic:", "fatal:", "FAIL", "warning:", "WARN", "npm ERR", "---", "===", "@@", "//", "File \""} {
		if text[0] == start[0] && strings.HasPrefix(text, start) {
			return true
		}
	}
	if last := text[len(text)-1]; last == '{' || last == '}' || strings.HasSuffix(text, ");") {
		return true
	}
	return mostlySymbols(text)
}

// isCommandName is true of "$review", by which Codex calls a skill.
func isCommandName(text string) bool {
	return len(text) > 1 && text[0] == '$' && isLetter(rune(text[1]))
}

// mostlySymbols weighs plain words against runs that hold digits or symbols.
func mostlySymbols(text string) bool {
	const enoughToTell = 200
	var plain, odd int
	runIsOdd, runLength := false, 0
	for i := range min(len(text), enoughToTell) + 1 {
		if i < len(text) && text[i] != ' ' {
			c := text[i]
			runLength++
			if c >= 0xe3 { // a character of a script without spaces
				plain++
			}
			runIsOdd = runIsOdd || c-'a' >= 26 && (isDigit(rune(c)) || strings.IndexByte(`{}[]<>=|\/_`, c) >= 0)
			continue
		}
		if runIsOdd {
			odd++
		} else if runLength > 1 {
			plain++
		}
		runIsOdd, runLength = false, 0
	}
	return odd >= 3 && odd > plain || plain < 12 && strings.Contains(text[:min(len(text), enoughToTell)], "     ")
}
