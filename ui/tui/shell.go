package tui

import (
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

// SettleTime is how long keys are dropped after a screen appears by itself: they were already on their way.
const SettleTime = 250 * time.Millisecond

// Shell is the Bubble Tea model that holds the stack of screens.
type Shell struct {
	stack     []Screen
	size      Size
	deafUntil time.Time
	err       error
}

// NewShell starts with one screen.
func NewShell(first Screen) *Shell {
	return &Shell{stack: []Screen{first}, size: Size{80, 24}}
}

// Err is the error that the last screen failed with.
func (s *Shell) Err() error { return s.err }

// Init starts the first screen.
func (s *Shell) Init() tea.Cmd { return s.top().Init() }

// Update routes a message.
func (s *Shell) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if len(s.stack) == 0 {
		return s, nil
	}
	return s, s.route(msg)
}

func (s *Shell) route(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		if msg.Width > 0 && msg.Height > 0 {
			s.size = Size{msg.Width, msg.Height}
		}
		return nil
	case tea.KeyMsg:
		if len(msg.Runes) > 1 && !msg.Paste {
			return s.pressBurst(msg)
		}
		return s.press(msg)
	case openMsg:
		return s.push(msg.screen)
	case replaceMsg:
		s.pop()
		return s.push(msg.screen)
	case closeMsg:
		return s.back()
	case failMsg:
		return s.fail(msg.err)
	case workDoneMsg:
		return s.finishWork(msg)
	}
	var cmds []tea.Cmd
	for _, screen := range s.stack {
		cmds = append(cmds, screen.Update(msg))
	}
	return tea.Batch(cmds...)
}

// pressBurst takes letters that were typed so fast that they came as one
// message. As text they must not be read as the name of a key, such as "enter".
// As keys they count one by one, until one leaves the screen.
func (s *Shell) pressBurst(burst tea.KeyMsg) tea.Cmd {
	screen := s.top()
	for i, letter := range burst.Runes {
		if screen.Page(s.room()).Typing {
			return s.press(tea.KeyMsg{Type: tea.KeyRunes, Runes: burst.Runes[i:], Paste: true})
		}
		if cmd := s.press(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{letter}}); cmd != nil || s.top() != screen {
			return cmd
		}
	}
	return nil
}

func (s *Shell) press(msg tea.KeyMsg) tea.Cmd {
	if msg.Type == tea.KeyCtrlC {
		s.Leave()
		return tea.Quit
	}
	if time.Now().Before(s.deafUntil) {
		return nil
	}
	if name := msg.String(); name == "?" || name == "f1" {
		if _, helping := s.top().(*help); helping {
			return s.back()
		}
		if page := s.top().Page(s.room()); name == "f1" || !page.Typing {
			return s.push(newHelp(page))
		}
	}
	return s.top().Update(msg)
}

func (s *Shell) finishWork(done workDoneMsg) tea.Cmd {
	at := slices.Index(s.stack, Screen(done.work))
	if at < 0 {
		return nil
	}
	for len(s.stack) > at+1 {
		s.pop()
	}
	switch {
	case done.err != nil:
		return s.fail(done.err)
	case done.next == nil:
		return s.back()
	}
	if time.Since(done.work.started) > SettleTime {
		s.deafUntil = time.Now().Add(SettleTime)
	}
	s.pop()
	return s.push(done.next)
}

func (s *Shell) fail(err error) tea.Cmd {
	if s.pop(); len(s.stack) == 0 {
		s.err = err
		return tea.Quit
	}
	return s.push(errorPager(err))
}

func (s *Shell) back() tea.Cmd {
	_, wasHelp := s.top().(*help)
	if s.pop(); len(s.stack) == 0 {
		return tea.Quit
	}
	if wasHelp {
		return nil
	}
	return s.top().Update(Resumed{})
}

func (s *Shell) top() Screen { return s.stack[len(s.stack)-1] }

func (s *Shell) push(screen Screen) tea.Cmd {
	s.stack = append(s.stack, screen)
	return screen.Init()
}

func (s *Shell) pop() {
	screen := s.top()
	s.stack = s.stack[:len(s.stack)-1]
	if leaver, ok := screen.(Leaver); ok {
		leaver.Leave()
	}
}

// Leave closes every screen.
func (s *Shell) Leave() {
	for len(s.stack) > 0 {
		s.pop()
	}
}
