package interrogation

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"askback/flows/gate"
	"askback/ui/theme"
	"askback/ui/tui"
)

type abandon struct {
	gate *gate.Gate
	box  *tui.TextBox
}

func newAbandon(g *gate.Gate) tui.Screen { return &abandon{gate: g, box: tui.NewTextBox("")} }

func (*abandon) keys() (confirm, back key.Binding) {
	return tui.EnterKey("log it"), tui.Key("back to the question", "esc")
}

func (*abandon) Init() tea.Cmd { return nil }

func (s *abandon) Update(msg tea.Msg) tea.Cmd {
	pressed, isKey := msg.(tea.KeyMsg)
	switch confirm, back := s.keys(); {
	case !isKey || s.gate.State().Stage == gate.GivenUp:
	case key.Matches(pressed, confirm):
		if err := s.gate.Abandon(s.box.Text()); err != nil {
			return tui.ShowError(err)
		}
		return tui.Close()
	case key.Matches(pressed, back):
		return tui.Close()
	default:
		s.box.Update(pressed)
	}
	return nil
}

func (s *abandon) Page(room tui.Size) tui.Page {
	confirm, back := s.keys()
	width := min(room.Width, widestText)
	return tui.Page{
		Title: theme.Line(s.gate.Task.Name()), Typing: true, Keys: []key.Binding{confirm, back},
		Body: tui.Paragraphs(
			theme.Strong("This is not worth running")+"\n"+
				theme.Wrap("Finding that out now is what the gate is for. It is logged, and the task stays where it is. Say why, if you like.", width),
			s.box.View(width, 3),
		),
	}
}
