package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/term"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"askback/store/disk"
	"askback/ui/tui"
)

// mode is how the person can be asked.
type mode int

const (
	cannotAsk mode = iota // no terminal and no --plain
	askByLine             // --plain, or a dumb terminal
	askOnScreen
)

const maxLine = 64 << 10

// errClosedInput is never an answer.
var errClosedInput = errors.New("the input closed before an answer was given")

func (a *app) mode() mode {
	switch {
	case a.flags.plain:
		return askByLine
	case a.flags.json, a.inputIsPiped(), !a.out.isTerminal():
		return cannotAsk
	case a.getenv("TERM") == "dumb":
		return askByLine
	}
	return askOnScreen
}

func (a *app) inputIsPiped() bool { return !term.IsTerminal(int(a.in.Fd())) }

func (a *app) show(screen tui.Screen) error { return tui.Run(screen, a.in, a.out.file, a.getenv) }

// ask prints a prompt and reads one line, without its ending.
func (a *app) ask(prompt string) (string, error) {
	a.out.print(prompt)
	first := a.lines == nil
	if first {
		a.lines = lineReader(a.in)
	}
	line, err := a.lines.ReadSlice('\n')
	if a.inputIsPiped() || err != nil {
		a.say("") // nothing echoed the end of the line
	}
	switch {
	case errors.Is(err, bufio.ErrBufferFull):
		return "", fmt.Errorf("a line of input is over the limit of %s; shorten it", disk.Size(maxLine))
	case errors.Is(err, io.EOF) && len(line) == 0:
		return "", errClosedInput
	case err != nil && !errors.Is(err, io.EOF):
		return "", disk.Explain("read", "standard input", err)
	}
	text := strings.TrimRight(string(line), "\r\n")
	if first {
		text = strings.TrimPrefix(text, "\uFEFF")
	}
	return text, nil
}

// lineReader waits for the first byte, which tells a file of answers that was
// saved as UTF-16.
func lineReader(in io.Reader) *bufio.Reader {
	lines := bufio.NewReaderSize(oneByteReader{in}, maxLine)
	switch first, err := lines.Peek(1); {
	case err != nil: // a terminal reports its end only once
		return bufio.NewReader(failedReader{err})
	case first[0] >= 0xfe:
		return bufio.NewReaderSize(transform.NewReader(lines, unicode.BOMOverride(transform.Nop)), maxLine)
	}
	return lines
}

type failedReader struct{ err error }

func (r failedReader) Read([]byte) (int, error) { return 0, r.err }

// confirm asks a question that only y or yes agrees to.
func (a *app) confirm(question string) (bool, error) {
	line, err := a.ask(question + " [y/N] ")
	reply := strings.ToLower(strings.TrimSpace(line))
	return reply == "y" || reply == "yes", err
}

// oneByteReader never reads ahead, so that a dispatched command gets the rest
// of the input.
type oneByteReader struct{ io.Reader }

func (r oneByteReader) Read(into []byte) (int, error) { return r.Reader.Read(into[:min(len(into), 1)]) }

// readInput reads a file, or standard input for "-".
func (a *app) readInput(name string, limit int64) ([]byte, error) {
	if name == "-" {
		return disk.ReadFrom(a.in, "standard input", limit)
	}
	return disk.Read(name, limit)
}
