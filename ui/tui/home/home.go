// Package home is the screen that says what is waiting in a project.
package home

import (
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"askback/ui/theme"
	"askback/ui/tui"
)

const nameWidth = 11

// Item is one thing to go to.
type Item struct {
	Name    string
	State   string // such as "3 waiting"
	Detail  string // what Enter does, shown for the selected item
	Waiting bool
	Open    func() (tui.Screen, error) // nil when there is nothing behind it
}

// Overview is all that the screen shows. Its text must be safe to print.
type Overview struct {
	Title, Status, Lead string
	Items               []Item // the most useful first
}

// Screen shows an overview, and loads it again whenever another screen returns.
type Screen struct {
	// Load makes the overview.
	Load func() (Overview, error)
	// Straight opens the first item at once, if it is waiting.
	Straight bool
	// First, if set, is opened at once in its place.
	First tui.Screen
	// Done, if set, is called when the screen ends.
	Done func()

	overview Overview
	cursor   tui.Cursor
}

// Init loads the overview.
func (s *Screen) Init() tea.Cmd {
	if err := s.load(); err != nil {
		return tui.Fail(err)
	}
	if s.First != nil {
		return tui.Open(s.First)
	}
	if s.Straight && s.overview.Items[0].Waiting {
		return s.open()
	}
	return nil
}

func (s *Screen) load() (err error) {
	if s.overview, err = s.Load(); err != nil {
		return err
	}
	s.cursor.Index = max(slices.IndexFunc(s.overview.Items, func(item Item) bool { return item.Waiting }), 0)
	return nil
}

// Leave calls Done.
func (s *Screen) Leave() {
	if s.Done != nil {
		s.Done()
	}
}

func (s *Screen) keys() (enter, upDown, back key.Binding) {
	canOpen := len(s.overview.Items) > 0 && s.overview.Items[s.cursor.Index].Open != nil
	return tui.When(canOpen, tui.EnterKey("open")), tui.UpDownKey("select"), tui.BackKey("quit")
}

// Update acts on a key, or on another screen's return.
func (s *Screen) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tui.Resumed:
		was := s.cursor.Index
		if err := s.load(); err != nil {
			return tui.Fail(err)
		}
		// Someone who is looking around keeps their place.
		if was < len(s.overview.Items) && (was > s.cursor.Index || s.overview.Items[was].Waiting) {
			s.cursor.Index = was
		}
	case tea.KeyMsg:
		switch enter, _, back := s.keys(); {
		case key.Matches(msg, back):
			return tui.Close()
		case key.Matches(msg, enter):
			return s.open()
		default:
			s.cursor.Follow(msg, len(s.overview.Items))
		}
	}
	return nil
}

func (s *Screen) open() tea.Cmd {
	next, err := s.overview.Items[s.cursor.Index].Open()
	if err != nil {
		return tui.ShowError(err)
	}
	return tui.Open(next)
}

// Page draws the overview.
func (s *Screen) Page(room tui.Size) tui.Page {
	enter, upDown, back := s.keys()
	page := tui.Page{Title: s.overview.Title, Status: theme.Dim(s.overview.Status), Keys: []key.Binding{enter, upDown, back}}
	if len(s.overview.Items) == 0 {
		return page
	}
	width := min(room.Width, 100)
	lead := theme.Wrap(s.overview.Lead, width)
	detail := theme.Dim(theme.Head(theme.Wrap(s.overview.Items[s.cursor.Index].Detail, width), 3, width))
	rows := max(room.Height-theme.Height(lead)-5, 3)
	list := s.cursor.View(len(s.overview.Items), rows, func(i int, selected bool) string { return row(s.overview.Items[i], selected, width) })
	page.Body = tui.Paragraphs(lead, list, detail)
	return page
}

func row(item Item, selected bool, width int) string {
	name, state := theme.Pad(item.Name, nameWidth), theme.Faint("○ ")+theme.Dim(item.State)
	if item.Waiting {
		state = theme.Accent("● ") + item.State
	}
	if selected {
		name = theme.Selected(name)
	}
	return theme.Cut(tui.Pointer(selected)+name+state, width)
}
