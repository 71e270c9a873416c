package tui

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"

	"askback/ui/theme"
)

const (
	margin      = 2
	widestPage  = 132
	chromeLines = 5 // title, notice and a gap; a gap and the keys
)

func (s *Shell) room() Size {
	return Size{max(min(s.size.Width-2*margin, widestPage), 8), max(s.size.Height-chromeLines, 1)}
}

// View draws the top screen. Whatever a screen returns, the frame fits the
// terminal and holds no control sequence but styles.
func (s *Shell) View() string {
	if len(s.stack) == 0 {
		return ""
	}
	room := s.room()
	page := s.top().Page(room)
	title := theme.Selected("askback")
	if page.Title != "" {
		title += theme.Dim(" · ") + page.Title
	}
	body := make([]string, room.Height)
	copy(body, strings.Split(page.Body, "\n"))
	lines := slices.Concat(
		[]string{theme.Spread(title, page.Status, room.Width), page.Notice, ""},
		body,
		[]string{"", keyLine(page, room.Width)},
	)
	for i, line := range lines {
		if line != "" {
			line = strings.ReplaceAll(theme.OnlyStyles(line), "\n", " ")
			lines[i] = theme.Cut(strings.Repeat(" ", margin)+line, s.size.Width)
		}
	}
	return strings.Join(lines[:min(len(lines), s.size.Height)], "\n")
}

func keyLine(page Page, width int) string {
	separator := theme.Faint(" · ")
	last := describe(helpKey(page.Typing))
	var line string
	for _, binding := range page.Keys {
		if !binding.Enabled() {
			continue
		}
		longer := line + describe(binding) + separator
		if theme.Width(longer+last) > width {
			break
		}
		line = longer
	}
	return line + last
}

func describe(binding key.Binding) string {
	return theme.Accent(binding.Help().Key) + " " + theme.Dim(binding.Help().Desc)
}

func helpKey(typing bool) key.Binding {
	if typing {
		return Key("help", "f1")
	}
	return Key("help", "?")
}

// help lists every key of the page below it.
type help struct{ *Pager }

func newHelp(page Page) *help {
	var rows [][]string
	for _, binding := range append(slices.Clone(page.Keys), Key("quit askback", "ctrl+c")) {
		if binding.Enabled() {
			rows = append(rows, []string{theme.Accent(binding.Help().Key), binding.Help().Desc})
		}
	}
	return &help{NewPager("keys", func(int) string { return theme.Columns(rows) })}
}
