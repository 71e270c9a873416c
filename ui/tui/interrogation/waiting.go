package interrogation

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"askback/flows/gate"
	"askback/flows/task"
	"askback/ui/theme"
	"askback/ui/tui"
)

type waiting struct {
	tasks  []task.Task
	open   func(task.Task) (*gate.Gate, error)
	opened *gate.Gate
	cursor tui.Cursor
	notice string
}

// Waiting offers the tasks that need the gate, and closes when none is left.
func Waiting(tasks []task.Task, open func(task.Task) (*gate.Gate, error)) tui.Screen {
	return &waiting{tasks: tasks, open: open}
}

func (*waiting) keys() (choose, show, leave key.Binding) {
	return tui.EnterKey("answer"), tui.Key("task", "v", "ctrl+t"), tui.BackKey("leave")
}

func (*waiting) Init() tea.Cmd { return nil }

func (s *waiting) Update(msg tea.Msg) tea.Cmd {
	if _, resumed := msg.(tui.Resumed); resumed && s.opened != nil {
		return s.takeStock()
	}
	pressed, isKey := msg.(tea.KeyMsg)
	if !isKey || s.opened != nil || len(s.tasks) == 0 {
		return nil
	}
	current := s.tasks[s.cursor.Index]
	switch choose, show, leave := s.keys(); {
	case key.Matches(pressed, choose):
		opened, err := s.open(current)
		if err != nil {
			return tui.ShowError(err)
		}
		s.opened = opened
		return tui.Open(New(opened))
	case key.Matches(pressed, show):
		return tui.Open(tui.MarkdownPager(theme.Line(current.Name()), current.Body))
	case key.Matches(pressed, leave):
		return tui.Close()
	}
	s.cursor.Follow(pressed, len(s.tasks))
	return nil
}

func (s *waiting) takeStock() tea.Cmd {
	name, stage := theme.Line(s.opened.Task.Name()), s.opened.State().Stage
	s.opened, s.notice = nil, ""
	switch stage {
	case gate.Complete:
		s.notice = theme.Good("✓ ") + "Passed the gate: " + name
	case gate.GivenUp:
		s.notice = theme.Good("✓ ") + "Not worth running: " + name
	default:
		return nil
	}
	if s.tasks = append(s.tasks[:s.cursor.Index], s.tasks[s.cursor.Index+1:]...); len(s.tasks) == 0 {
		return tui.Close()
	}
	s.cursor.Index = min(s.cursor.Index, len(s.tasks)-1)
	return nil
}

func (s *waiting) Page(room tui.Size) tui.Page {
	choose, show, leave := s.keys()
	list := s.cursor.View(len(s.tasks), room.Height-2, func(i int, selected bool) string {
		name := theme.Cut(theme.Line(s.tasks[i].Name()), room.Width-2)
		if selected {
			name = theme.Selected(name)
		}
		return tui.Pointer(selected) + name
	})
	return tui.Page{
		Title: "gate", Status: theme.Dim(theme.Count(len(s.tasks), "task") + " waiting"), Notice: s.notice,
		Body: tui.Paragraphs(theme.Strong("Which task do you want to run?"), list),
		Keys: []key.Binding{choose, tui.UpDownKey("move"), show, leave},
	}
}
