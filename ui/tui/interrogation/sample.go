package interrogation

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"askback/flows/gate"
	"askback/store"
	"askback/ui/theme"
	"askback/ui/tui"
)

// SampleQuestion is what the person is asked of each challenge.
const SampleQuestion = "Did this challenge point at a real weakness?"

type sample struct {
	store  *store.Store
	drawn  []gate.Sampled
	marks  []gate.Mark // one for each challenge so far; empty where it was skipped
	scroll tui.Scroll
}

// Sample asks for a mark on each of some challenges.
func Sample(s *store.Store, drawn []gate.Sampled) tui.Screen { return &sample{store: s, drawn: drawn} }

func (s *sample) keys() (substantive, soft, skip, undo, leave key.Binding) {
	return tui.Key("substantive", "y"), tui.Key("soft", "n"), tui.KeyAs("→", "skip", "right", "l"),
		tui.When(len(s.marks) > 0, tui.UndoKey()), tui.BackKey("leave")
}

func (*sample) Init() tea.Cmd { return nil }

func (s *sample) Update(msg tea.Msg) tea.Cmd {
	pressed, isKey := msg.(tea.KeyMsg)
	switch substantive, soft, skip, undo, leave := s.keys(); {
	case !isKey || len(s.marks) == len(s.drawn):
	case key.Matches(pressed, substantive):
		return s.mark(gate.Substantive)
	case key.Matches(pressed, soft):
		return s.mark(gate.Soft)
	case key.Matches(pressed, skip):
		return s.mark("")
	case key.Matches(pressed, undo):
		if err := s.drawn[len(s.marks)-1].Mark(s.store, ""); err != nil {
			return tui.ShowError(err)
		}
		s.marks = s.marks[:len(s.marks)-1]
	case key.Matches(pressed, leave):
		return tui.Close()
	default:
		s.scroll.Follow(pressed)
	}
	return nil
}

func (s *sample) mark(mark gate.Mark) tea.Cmd {
	if err := s.drawn[len(s.marks)].Mark(s.store, mark); err != nil {
		return tui.ShowError(err)
	}
	if s.marks, s.scroll = append(s.marks, mark), (tui.Scroll{}); len(s.marks) == len(s.drawn) {
		return tui.Close()
	}
	return nil
}

func (s *sample) Page(room tui.Size) tui.Page {
	substantive, soft, skip, undo, leave := s.keys()
	at, width := min(len(s.marks), len(s.drawn)-1), min(room.Width, widestText)
	turns := Turns(s.drawn[at].Turns, func(lead, text string) string { return theme.Hang(lead, text, width) })
	marked := func(i int) bool { return i < len(s.marks) && s.marks[i] != "" }
	return tui.Page{
		Title:  theme.Line(s.drawn[at].Name),
		Status: theme.Dim(fmt.Sprintf("%d of %d", at+1, len(s.drawn))) + "  " + theme.Dots(len(s.drawn), at, marked),
		Body: tui.Paragraphs(
			theme.Dim(theme.Line(s.drawn[at].Question.Label())), s.scroll.View(strings.Split(turns, "\n"), room.Height-4), theme.Strong(SampleQuestion),
		),
		Keys: []key.Binding{substantive, soft, skip, undo, leave},
	}
}
