// Package probes is the screen that asks a batch of probes, one at a time.
package probes

import (
	"errors"
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"askback/flows/instruction"
	"askback/flows/preference"
	"askback/flows/probe"
	"askback/ui/theme"
	"askback/ui/tui"
)

type state int

const (
	choosing state = iota
	typing
	comparing // the rule is shown beside those that it repeats or contradicts
	finished
)

// Screen asks the probes of one batch.
type Screen struct {
	book  preference.Book
	batch preference.Questionnaire
	// Recorded has a line for each answer that was given and not taken back.
	Recorded []string

	state   state
	current int
	cursor  tui.Cursor
	fresh   bool // still on the first question, with the removal report above it
	notice  string
	reach   instruction.Reach
	picked  instruction.Reach // empty until the person changes the reach
	targets string

	box     *tui.TextBox
	pending preference.Choice
	clashes []preference.Clash
	recap   tui.Rendered
}

// New opens a batch, which must not be empty, at its first unanswered probe.
func New(book preference.Book, batch preference.Questionnaire) *Screen {
	return &Screen{book: book, batch: batch}
}

// Init shows the first unanswered probe.
func (s *Screen) Init() tea.Cmd {
	cmd := s.advance(0)
	s.fresh = true
	return cmd
}

func (s *Screen) item() preference.Item { return s.batch.Items[s.current] }

func (s *Screen) menu() []preference.Offer { return preference.Menu(s.item().Probe) }

// Update acts on a key.
func (s *Screen) Update(msg tea.Msg) tea.Cmd {
	pressed, ok := msg.(tea.KeyMsg)
	if !ok {
		return nil
	}
	keys := s.keys()
	switch {
	case s.state == typing:
		return s.updateTyping(pressed, keys)
	case s.state == comparing:
		return s.updateComparing(pressed, keys)
	case key.Matches(pressed, keys.back):
		return tui.Close()
	case key.Matches(pressed, keys.undo):
		return s.undo()
	case s.state == choosing:
		return s.updateChoosing(pressed, keys)
	case key.Matches(pressed, keys.enter):
		return tui.Close()
	case key.Matches(pressed, keys.move) && tui.Sideways(pressed) < 0:
		return s.goTo(len(s.batch.Items) - 1)
	case key.Matches(pressed, keys.move):
		return s.goTo(0)
	}
	return nil
}

func (s *Screen) updateChoosing(pressed tea.KeyMsg, keys keyMap) tea.Cmd {
	switch total := len(s.batch.Items); {
	case key.Matches(pressed, keys.pick):
		s.cursor.Index = slices.Index(keys.pick.Keys(), pressed.String()) % len(s.menu())
		return s.choose()
	case key.Matches(pressed, keys.enter):
		return s.choose()
	case key.Matches(pressed, keys.edit):
		offer := s.menu()[s.cursor.Index]
		s.startTyping(preference.Choice{Option: offer.ID, Text: offer.Text})
	case key.Matches(pressed, keys.evidence):
		return tui.Open(tui.MarkdownPager("evidence", Evidence(s.item().Recap, s.item().Evidence)))
	case key.Matches(pressed, keys.reach):
		s.picked = s.reach.Next()
		s.aim(s.picked)
	case key.Matches(pressed, keys.move):
		return s.goTo((s.current + tui.Sideways(pressed) + total) % total)
	default:
		s.cursor.Follow(pressed, len(s.menu()))
	}
	return nil
}

func (s *Screen) updateTyping(pressed tea.KeyMsg, keys keyMap) tea.Cmd {
	switch {
	case key.Matches(pressed, keys.back):
		s.state = choosing
	case key.Matches(pressed, keys.enter):
		s.pending.Text = s.box.Text()
		return s.submit()
	default:
		s.box.Update(pressed)
	}
	return nil
}

func (s *Screen) updateComparing(pressed tea.KeyMsg, keys keyMap) tea.Cmd {
	switch {
	case key.Matches(pressed, keys.back):
		s.state = choosing
	case key.Matches(pressed, keys.edit):
		s.startTyping(s.pending)
	case key.Matches(pressed, keys.enter):
		return s.record()
	}
	return nil
}

func (s *Screen) choose() tea.Cmd {
	offer := s.menu()[s.cursor.Index]
	switch {
	case offer.ID == probe.ChoiceOther && s.pending.Option == offer.ID:
		s.state = typing // what they typed before stepping back is still in the box
	case offer.ID == probe.ChoiceOther:
		s.startTyping(preference.Choice{Option: offer.ID})
	default:
		if s.pending = (preference.Choice{Option: offer.ID}); offer.IsRule() {
			s.pending.Text = offer.Text
		}
		return s.submit()
	}
	return nil
}

func (s *Screen) startTyping(choice preference.Choice) {
	s.state, s.pending, s.box, s.fresh = typing, choice, tui.NewTextBox(choice.Text), false
}

func (s *Screen) submit() tea.Cmd {
	if s.clashes = s.book.Clashes(s.item().Probe, s.pending); len(s.clashes) > 0 {
		s.state, s.fresh = comparing, false
		return nil
	}
	return s.record()
}

func (s *Screen) record() tea.Cmd {
	s.pending.Reach = s.picked
	outcome, err := s.book.Answer(s.item().Probe, s.pending)
	if err != nil {
		return tui.ShowError(err)
	}
	saved := theme.Line(s.book.Saved(outcome))
	s.Recorded = append(s.Recorded, saved)
	if err := s.book.Refresh(&s.batch); err != nil {
		return tui.Fail(err)
	}
	cmd := s.advance(s.current)
	s.notice = theme.Good("✓ ") + saved
	return tea.Batch(cmd, tui.Tell(s.book.Caveats(outcome)...))
}

func (s *Screen) undo() tea.Cmd {
	undone, err := s.book.Undo()
	if errors.Is(err, preference.ErrNothingToUndo) {
		s.notice = theme.Dim("There is nothing to undo.")
		return nil
	} else if err != nil {
		return tui.ShowError(err)
	}
	s.Recorded = s.Recorded[:max(len(s.Recorded)-1, 0)]
	if err := s.book.Refresh(&s.batch); err != nil {
		return tui.Fail(err)
	}
	var cmd tea.Cmd
	if at := s.batch.IndexOf(undone.ID); at >= 0 {
		cmd = s.goTo(at)
	}
	s.notice = theme.Warn("↶ ") + theme.Line(s.book.TookBack(undone))
	return tea.Batch(cmd, tui.Tell(s.book.Caveats(undone.Outcome)...))
}

// advance goes to the next unanswered probe, or to the summary.
func (s *Screen) advance(from int) tea.Cmd {
	if next := s.batch.NextWaiting(from); next >= 0 {
		return s.goTo(next)
	}
	s.state = finished
	return nil
}

func (s *Screen) goTo(index int) tea.Cmd {
	s.state, s.current, s.cursor, s.fresh, s.notice = choosing, index, tui.Cursor{}, false, ""
	s.pending, s.picked = preference.Choice{}, ""
	if answer := s.item().Answer; answer != nil {
		s.cursor.Index = max(preference.Pick(s.menu(), answer.Choice), 0)
	}
	reach, err := s.book.DefaultReach(s.item().Probe)
	if err != nil {
		return tui.Fail(err)
	}
	s.aim(reach)
	return nil
}

func (s *Screen) aim(reach instruction.Reach) {
	s.reach, s.targets = reach, theme.Line(s.book.Destination(s.item().Probe, reach))
}
