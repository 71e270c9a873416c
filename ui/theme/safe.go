package theme

import (
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"
)

// Safe makes untrusted text plain: no escape sequences, no control characters
// but line breaks, and nothing that reorders the text around it.
func Safe(text string) string {
	text = strings.ToValidUTF8(text, "\uFFFD")
	if strings.Contains(text, "\x1b") {
		// By line, so that an unfinished sequence cannot swallow the rest.
		text = eachLine(text, func(_ int, line string) string { return ansi.Strip(line) })
	}
	return strings.Map(printable, strings.ReplaceAll(text, "\t", "    "))
}

// Line is Safe for text that must take one line.
func Line(text string) string { return strings.Join(strings.Fields(Safe(text)), " ") }

// OnlyStyles drops every control but line breaks, colour and emphasis. It is
// the last net under whatever is about to be printed.
func OnlyStyles(text string) string {
	var kept strings.Builder
	for {
		plain, sequence, found := strings.Cut(text, "\x1b")
		kept.WriteString(strings.Map(printable, plain))
		if !found {
			return kept.String()
		}
		text = sequence
		if arguments, isControl := strings.CutPrefix(sequence, "["); isControl {
			if rest := strings.TrimLeft(arguments, "0123456789;:"); strings.HasPrefix(rest, "m") {
				kept.WriteByte('\x1b')
			}
		}
	}
}

func printable(r rune) rune {
	switch {
	case r == '\n':
		return r
	case r == '\t', r == '\u2028', r == '\u2029':
		return ' '
	case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
		return -1
	}
	return r
}
