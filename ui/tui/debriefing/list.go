package debriefing

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"askback/flows/debrief"
	"askback/flows/task"
	"askback/ui/theme"
	"askback/ui/tui"
	"askback/ui/tui/tasklist"
)

// Opener starts the debrief of a task.
type Opener func(task.Task) (*debrief.Session, error)

// NewList offers the tasks that wait for a debrief, until none is left.
func NewList(waiting []task.Task, open Opener) tui.Screen {
	return &list{waiting: tasklist.New(waiting), open: open}
}

type list struct {
	waiting *tasklist.List
	open    Opener
	opened  *debrief.Session
	notice  string
}

func (l *list) Init() tea.Cmd { return nil }

func (l *list) Update(msg tea.Msg) tea.Cmd {
	if _, back := msg.(tui.Resumed); back {
		return l.resume()
	}
	switch pressed, isKey := msg.(tea.KeyMsg); {
	case !isKey, l.opened != nil, l.waiting.Follow(pressed):
	case key.Matches(pressed, tui.EnterKey("")):
		current, found := l.waiting.Current()
		if !found {
			return nil
		}
		session, err := l.open(current)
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
	ended := l.opened
	if l.opened = nil; ended == nil || !ended.Logged() {
		return nil
	}
	l.notice = theme.Good("✓") + " Debriefed " + theme.Line(ended.Task.Name())
	if l.waiting.RemoveCurrent(); l.waiting.Len() == 0 {
		return tui.Close()
	}
	return nil
}

func (l *list) Page(room tui.Size) tui.Page {
	page := l.waiting.Page(room, "These have run. What came of them?", tui.EnterKey("debrief"))
	page.Title, page.Status, page.Notice = "debrief", theme.Dim(theme.Count(l.waiting.Len(), "task")), l.notice
	return page
}
