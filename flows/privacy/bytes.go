package privacy

import "strings"

func isDigit(c byte) bool  { return c-'0' < 10 }
func isLower(c byte) bool  { return c-'a' < 26 }
func isUpper(c byte) bool  { return c-'A' < 26 }
func isLetter(c byte) bool { return isLower(c | 0x20) }
func isAlnum(c byte) bool  { return isLetter(c) || isDigit(c) }
func isBlank(c byte) bool  { return c == ' ' || c == '\t' }
func isQuote(c byte) bool  { return c == '"' || c == '\'' || c == '`' }
func isSlash(c byte) bool  { return c == '/' || c == '\\' }

// isName reports whether c can be part of the name of a variable, header or flag.
func isName(c byte) bool { return isAlnum(c) || c == '_' || c == '-' }

// isToken reports whether c can be part of a key or token.
func isToken(c byte) bool { return isName(c) || c == '.' || c == '+' || c == '/' || c == '~' }

// oneOf has a loop that is inlined, which beats strings.IndexByte on sets this short.
func oneOf(c byte, set string) bool {
	for i := range len(set) {
		if set[i] == c {
			return true
		}
	}
	return false
}

// byteAt is text[i], or a line break outside the text.
func byteAt(text string, i int) byte {
	if i < 0 || i >= len(text) {
		return '\n'
	}
	return text[i]
}

// reach is how far a finder reads from its cue, which keeps the whole pass linear.
const reach = 1024

// skip returns the first position from i on whose byte is not in the class.
func skip(text string, i int, in func(byte) bool) int {
	for limit := min(len(text), i+reach); i < limit && in(text[i]); {
		i++
	}
	return i
}

// skipBack returns where the bytes of the class that end at i begin.
func skipBack(text string, i int, in func(byte) bool) int {
	for limit := max(0, i-reach); i > limit && in(text[i-1]); {
		i--
	}
	return i
}

func all(text string, in func(byte) bool) bool {
	return !some(text, func(c byte) bool { return !in(c) })
}

func some(text string, in func(byte) bool) bool {
	for i := range len(text) {
		if in(text[i]) {
			return true
		}
	}
	return false
}

// lineBefore is what precedes i on its line, within reach.
func lineBefore(text string, i int) string {
	before := text[max(0, i-reach):i]
	return before[strings.LastIndexByte(before, '\n')+1:]
}

// The comparisons below ignore the case of ASCII letters in text. The words are in lower case.

func equalFold(text, word string) bool {
	if len(text) != len(word) {
		return false
	}
	for i := range len(word) {
		if c := text[i]; c != word[i] && (!isUpper(c) || c|0x20 != word[i]) {
			return false
		}
	}
	return true
}

func isAny(text string, words ...string) bool {
	for _, word := range words {
		if equalFold(text, word) {
			return true
		}
	}
	return false
}

// startsWith returns the length of the first of the words that text starts with, or 0.
func startsWith(text string, words ...string) int {
	for _, word := range words {
		if len(text) >= len(word) && equalFold(text[:len(word)], word) {
			return len(word)
		}
	}
	return 0
}

// endsWith returns the length of the first of the words that text ends with, or 0.
func endsWith(text string, words ...string) int {
	for _, word := range words {
		if len(text) >= len(word) && equalFold(text[len(text)-len(word):], word) {
			return len(word)
		}
	}
	return 0
}

func mentions(text string, words ...string) bool {
	for i := range len(text) {
		if startsWith(text[i:], words...) > 0 {
			return true
		}
	}
	return false
}
