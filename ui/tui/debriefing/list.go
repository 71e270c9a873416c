package debriefing

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"askback/flows/debrief"
	"askback/flows/task"
	"askback/ui/theme"
	"askback/ui/tui"
)

// Opener starts the debrief of a task.
type Opener func(task.Task) (*debrief.Session, error)

// NewList offers the tasks that wait for a debrief, until none is left.
func NewList(waiting []task.Task, open Opener) tui.Screen { return &list{waiting: waiting, open: open} }

type list struct {
	waiting []task.Task
	open    Opener
	cursor  tui.Cursor
	opened  *debrief.Session
	notice  string
}

func (l *list) Init() tea.Cmd { return nil }

func (l *list) Update(msg tea.Msg) tea.Cmd {
	if _, back := msg.(tui.Resumed); back {
		return l.resume()
	}
	switch pressed, isKey := msg.(tea.KeyMsg); {
	case !isKey, l.cursor.Follow(pressed, len(l.waiting)):
	case key.Matches(pressed, tui.EnterKey("")) && len(l.waiting) > 0:
		session, err := l.open(l.waiting[l.cursor.Index])
		if err != nil {
			return tui.ShowError(err)
		}
		l.opened, l.notice = session, ""
		return tui.Open(New(session))
	case key.Matches(pressed, tui.BackKey("")):
		return tui.Close()
	}
	return nil
}

func (l *list) resume() tea.Cmd {
	if l.opened == nil || !l.opened.Logged() {
		return nil
	}
	l.notice, l.opened = theme.Good("✓")+" Debriefed "+theme.Line(l.opened.Task.Name()), nil
	l.waiting = append(l.waiting[:l.cursor.Index:l.cursor.Index], l.waiting[l.cursor.Index+1:]...)
	if len(l.waiting) == 0 {
		return tui.Close()
	}
	l.cursor.Index = min(l.cursor.Index, len(l.waiting)-1)
	return nil
}

func (l *list) Page(room tui.Size) tui.Page {
	rows := l.cursor.View(len(l.waiting), max(room.Height-2, 1), func(i int, selected bool) string {
		name := theme.Cut(theme.Line(l.waiting[i].Name()), room.Width-2)
		if selected {
			name = theme.Selected(name)
		}
		return tui.Pointer(selected) + name
	})
	return tui.Page{
		Title: "debrief", Status: theme.Dim(theme.Count(len(l.waiting), "task")), Notice: l.notice,
		Body: tui.Paragraphs(theme.Strong("These have run. What came of them?"), rows),
		Keys: []key.Binding{tui.EnterKey("debrief"), tui.When(len(l.waiting) > 1, tui.UpDownKey("move")), tui.BackKey("leave")},
	}
}
