// Package prefs is the screen that browses confirmed rules and their receipts.
package prefs

import (
	"errors"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"askback/flows/preference"
	"askback/ui/theme"
	"askback/ui/tui"
	"askback/ui/tui/probes"
)

type state int

const (
	browsing state = iota
	searching
	editing
)

type screen struct {
	book       preference.Book
	all, shown []preference.Tracked
	state      state
	cursor     tui.Cursor
	search     string
	box        *tui.TextBox
	notice     string
}

// New opens the rules that apply here, those that are not holding first.
func New(book preference.Book) (tui.Screen, error) {
	s := &screen{book: book}
	return s, s.load()
}

func (s *screen) load() (err error) {
	s.all, err = s.book.Track()
	rank := func(rule preference.Tracked) int {
		if rule.FollowThrough.Standing == preference.NotHolding {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(s.all, func(a, b preference.Tracked) int { return rank(a) - rank(b) })
	s.filter(s.search)
	return err
}

func (s *screen) filter(search string) {
	s.search = search
	s.shown = slices.DeleteFunc(slices.Clone(s.all), func(rule preference.Tracked) bool { return !rule.Matches(search) })
	s.cursor.Index = max(min(s.cursor.Index, len(s.shown)-1), 0)
}

func (s *screen) Init() tea.Cmd { return nil }

type keyMap struct{ enter, evidence, edit, forget, search, undo, back, upDown key.Binding }

func (s *screen) keys() keyMap {
	switch some := len(s.shown) > 0; s.state {
	case searching:
		return keyMap{enter: tui.EnterKey("keep"), back: tui.Key("clear", "esc")}
	case editing:
		return keyMap{enter: tui.When(strings.TrimSpace(s.box.Text()) != "", tui.EnterKey("save")), back: tui.Key("cancel", "esc")}
	default:
		return keyMap{
			evidence: tui.When(some, tui.Key("evidence", "v", "enter")), edit: tui.When(some, tui.EditKey()),
			forget: tui.When(some, tui.Key("forget", "x")), search: tui.When(len(s.all) > 0, tui.SearchKey()),
			undo: tui.UndoKey(), back: tui.BackKey("back"), upDown: tui.When(some, tui.UpDownKey("select a rule")),
		}
	}
}

func (s *screen) Update(msg tea.Msg) tea.Cmd {
	pressed, ok := msg.(tea.KeyMsg)
	if !ok {
		return nil
	}
	keys := s.keys()
	if s.state != browsing {
		return s.typeKey(pressed, keys)
	}
	switch {
	case key.Matches(pressed, keys.back) && s.search != "":
		s.filter("")
	case key.Matches(pressed, keys.back):
		return tui.Close()
	case key.Matches(pressed, keys.evidence):
		return tui.Open(tui.MarkdownPager("evidence", evidence(s.shown[s.cursor.Index])))
	case key.Matches(pressed, keys.edit):
		s.state, s.box = editing, tui.NewTextBox(s.shown[s.cursor.Index].Text)
	case key.Matches(pressed, keys.search):
		s.state, s.box = searching, tui.NewTextBox(s.search)
	case key.Matches(pressed, keys.forget):
		outcome, err := s.book.Forget(s.shown[s.cursor.Index].ID)
		return s.report(theme.Good("✓ "), s.book.Forgot(outcome), outcome, err)
	case key.Matches(pressed, keys.undo):
		undone, err := s.book.Undo()
		return s.report(theme.Warn("↶ "), s.book.TookBack(undone), undone.Outcome, err)
	default:
		s.cursor.Follow(pressed, len(s.shown))
	}
	return nil
}

func (s *screen) typeKey(pressed tea.KeyMsg, keys keyMap) tea.Cmd {
	switch was := s.state; {
	case key.Matches(pressed, keys.back):
		if s.state = browsing; was == searching {
			s.filter("")
		}
	case key.Matches(pressed, keys.enter) && was == editing:
		outcome, err := s.book.Edit(s.shown[s.cursor.Index].ID, s.box.Text())
		return s.report(theme.Good("✓ "), s.book.Saved(outcome), outcome, err)
	case key.Matches(pressed, keys.enter):
		s.state = browsing
	default:
		if s.box.Update(pressed); was == searching {
			s.filter(s.box.Text())
		}
	}
	return nil
}

// report shows what a change did. After an error, what was typed stays in its box.
func (s *screen) report(mark, sentence string, outcome preference.Outcome, err error) tea.Cmd {
	if errors.Is(err, preference.ErrNothingToUndo) {
		s.notice = theme.Dim("There is nothing to undo.")
		return nil
	} else if err != nil {
		return tui.ShowError(err)
	}
	s.state, s.notice = browsing, mark+theme.Line(sentence)
	if err := s.load(); err != nil {
		return tui.Fail(err)
	}
	return tui.Tell(s.book.Caveats(outcome)...)
}

func evidence(rule preference.Tracked) string {
	lead := rule.Text + " You " + rule.FollowThrough.Counts() + "."
	return probes.Evidence(lead, slices.Concat(rule.Evidence, rule.FollowThrough.Since))
}
