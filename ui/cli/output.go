package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"unicode"

	"golang.org/x/term"

	"askback/ui/theme"
)

// output is a stream that remembers its first error, so that commands can print
// freely and the failure is reported once.
type output struct {
	file *os.File
	err  error
}

func (o *output) Write(data []byte) (n int, err error) {
	if o.err == nil {
		n, o.err = o.file.Write(data)
	}
	return n, o.err
}

func (o *output) isTerminal() bool { return term.IsTerminal(int(o.file.Fd())) }

func (o *output) print(text string) {
	if o.isTerminal() {
		text = theme.OnlyStyles(text)
	} else {
		text = theme.Safe(text)
	}
	_, _ = o.Write([]byte(text)) // kept in o.err
}

// say prints a line of the result. Pass untrusted text through theme.Safe or
// theme.Line first, or its colours would get through.
func (a *app) say(format string, args ...any) { a.out.print(fmt.Sprintf(format, args...) + "\n") }

// note prints a line beside the result, on standard error.
func (a *app) note(format string, args ...any) { a.errOut.print(fmt.Sprintf(format, args...) + "\n") }

func (a *app) warn(format string, args ...any) {
	a.note("%s %s", theme.Warn("warning:"), theme.Safe(fmt.Sprintf(format, args...)))
}

// width is the room for text that is wrapped or drawn.
func (a *app) width() int {
	if columns, _, err := term.GetSize(int(a.out.file.Fd())); err == nil && columns > 0 {
		return min(columns, 120)
	}
	return 80
}

const unlimitedWidth = 1 << 30

// textWidth is the room for prose. In a pipe a line stays whole, for grep.
func (a *app) textWidth() int {
	if !a.out.isTerminal() {
		return unlimitedWidth
	}
	return a.width()
}

// wrap fits prose to textWidth, beside a lead.
func (a *app) wrap(lead, text string) string { return theme.Hang(lead, text, a.textWidth()) }

// shortPath writes a path from the project, or from ~.
func (p *place) shortPath(path string) string { return theme.Line(p.Short(path, p.homes.User)) }

// printJSON prints one document. Give it an empty list, never a nil one.
func (a *app) printJSON(value any) error {
	var document bytes.Buffer
	encoder := json.NewEncoder(&document)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := a.out.Write(escapeControls(document.Bytes()))
	return err
}

// escapeControls escapes what JSON allows raw but a terminal would act on.
func escapeControls(document []byte) []byte {
	acts := func(r rune) bool { return r >= 0x7f && (r <= 0x9f || unicode.Is(unicode.Bidi_Control, r)) }
	if !bytes.ContainsFunc(document, acts) {
		return document
	}
	var escaped bytes.Buffer
	for _, r := range string(document) {
		if acts(r) {
			fmt.Fprintf(&escaped, `\u%04x`, r)
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.Bytes()
}
