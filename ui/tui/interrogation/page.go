package interrogation

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/bubbles/key"

	"askback/flows/gate"
	"askback/flows/task"
	"askback/ui/theme"
	"askback/ui/tui"
)

const (
	widestText = 100
	leadWidth  = 5
)

func (s *screen) Page(room tui.Size) tui.Page {
	keys, total := s.keys(), len(task.Questions())
	page := tui.Page{
		Title: theme.Line(s.gate.Task.Name()), Notice: s.notice, Typing: s.state.Stage != gate.Preview,
		Keys: []key.Binding{keys.send, keys.reframe, keys.override, keys.leave, keys.back, keys.task, keys.queue, keys.abandon, keys.newline, keys.scroll},
	}
	if s.judging || s.isOver() { // for the moment before the work opens, or this closes
		return page
	}
	room.Width = min(room.Width, widestText)
	dots := theme.Dots(total, s.state.Position, s.gate.Settled)
	if s.state.Stage == gate.Preview {
		page.Body = s.previewBody(room)
		page.Status = strings.TrimSpace(s.scroll.Status() + "  " + theme.Dim("preview") + "  " + dots)
		return page
	}
	page.Status = theme.Dim(fmt.Sprintf("%d of %d", s.state.Position+1, total)) + "  " + dots
	page.Body = s.questionBody(room)
	return page
}

func (s *screen) previewBody(room tui.Size) string {
	top := tui.Paragraphs(s.aside(room.Width), theme.Strong("Write this to the task?"))
	lines := strings.Split(s.preview.Markdown(s.gate.Section(), room.Width), "\n")
	return top + "\n\n" + s.scroll.View(lines, room.Height-theme.Height(top)-1)
}

func (s *screen) aside(width int) string {
	if s.gate.Aside == "" {
		return ""
	}
	return theme.Head(theme.Wrap(theme.Warn(theme.Line(s.gate.Aside)), width), 2, width)
}

// questionBody gives the box and the gate's words their room first, and the
// queue whatever is left.
func (s *screen) questionBody(room tui.Size) string {
	wording := s.gate.Panel.Wording(s.state.Question)
	asked := theme.Strong(s.state.Question.Label()) + "\n" + theme.Head(theme.Wrap(theme.Line(wording.Asks), room.Width), 4, room.Width)
	if wording.Hint != "" {
		asked += "\n" + theme.Wrap(theme.Dim(wording.Hint), room.Width)
	}
	said := tui.Paragraphs(s.exchange(room), s.aside(room.Width))
	footer := theme.Dim("Not worth running after all? ") + theme.Accent("ctrl+x") + theme.Dim(" says so, and counts as a success.")
	if s.state.Challenge != "" { // the bottom line has no room left for esc
		footer = theme.Accent("esc") + theme.Dim(" saves and leaves. ") + theme.Accent("ctrl+x") + theme.Dim(" says that this is not worth running.")
	}
	const frame, gaps = 2, 2
	spare := room.Height - theme.Height(tui.Paragraphs(asked, said)) - frame - gaps
	lines := min(max(spare, 1), max(room.Height/6, 3))
	above := tui.Paragraphs(asked, s.queue(room.Width, spare-lines-1), said)
	return above + "\n\n" + s.box.View(room.Width, lines) + "\n" + theme.Cut(footer, room.Width)
}

func (s *screen) exchange(room tui.Size) string {
	beside := func(lead, text string) string {
		return theme.Head(theme.Hang(theme.Pad(lead, leadWidth), theme.Line(text), room.Width), max(room.Height/6, 3), room.Width)
	}
	switch s.state.Stage {
	case gate.Refused:
		return beside(theme.Bad("✗"), s.state.Refusal)
	case gate.Challenged:
		return beside(theme.Dim("You"), s.state.Offered) + "\n\n" + beside(theme.Warn("?"), s.state.Challenge)
	case gate.Reframing:
		return beside(theme.Warn("?"), s.state.Challenge) + "\n" + beside("", "Your new answer replaces the old one, and is not challenged.")
	default:
		return ""
	}
}

func (s *screen) queue(width, lines int) string {
	if s.state.Question != task.Cut || lines < 2 {
		return ""
	}
	return Queue(s.gate.Queue(), width, lines, s.keys().queue.Help().Key)
}

// Turns writes out what was said, for the log and the sample.
func Turns(turns []gate.Turn, hang func(lead, text string) string) string {
	leads := map[gate.Act]string{
		gate.Refusal: theme.Bad("refused"), gate.Challenge: theme.Warn("challenge"), gate.Overrode: theme.Accent("override"),
	}
	rows := make([]string, len(turns))
	for i, turn := range turns {
		lead, special := leads[turn.Act]
		if !special {
			lead = theme.Dim(theme.Line(string(turn.Act)))
		}
		text := theme.Safe(turn.Text)
		if turn.Mark != "" {
			text += theme.Dim(" (" + theme.Line(string(turn.Mark)) + ")")
		}
		rows[i] = strings.TrimRight(hang(theme.Pad(lead, len("challenge  ")), text), " ")
	}
	return strings.Join(rows, "\n")
}
