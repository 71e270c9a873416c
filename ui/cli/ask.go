package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/term"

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
	first := a.lines == nil
	if first {
		a.lines = bufio.NewReaderSize(oneByteReader{a.in}, maxLine)
	}
	a.out.print(prompt)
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
