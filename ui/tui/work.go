package tui

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"askback/ui/theme"
)

const workFrame = 80 * time.Millisecond

// Progress is how far slow work has come. A Total of zero draws no bar.
type Progress struct {
	Label       string
	Done, Total int64
}

// A Job is slow work. It may report from any goroutine, must return soon after
// ctx ends, and returns the screen to show next, or nil to go back.
type Job func(ctx context.Context, report func(Progress)) (Screen, error)

// Work returns a screen that runs job, shows its progress and can cancel it.
func Work(title string, job Job) Screen {
	return &work{title: title, job: job, finished: make(chan struct{})}
}

type work struct {
	title    string
	job      Job
	started  time.Time
	progress atomic.Pointer[Progress]
	cancel   context.CancelFunc
	finished chan struct{}
}

type (
	workTickMsg struct{ work *work }
	workDoneMsg struct {
		work *work
		next Screen
		err  error
	}
)

func (w *work) Init() tea.Cmd {
	var ctx context.Context
	ctx, w.cancel = context.WithCancel(context.Background())
	w.started = time.Now()
	done := workDoneMsg{work: w}
	go func() {
		defer close(w.finished)
		defer func() {
			// A panic here would end the program with the terminal still raw.
			if cause := recover(); cause != nil {
				done.err = fmt.Errorf("this is a bug in askback: %v\n%s", cause, debug.Stack())
			}
		}()
		done.next, done.err = w.job(ctx, func(p Progress) { w.progress.Store(&p) })
	}()
	return tea.Batch(w.tick(), func() tea.Msg {
		<-w.finished
		return done
	})
}

func (w *work) tick() tea.Cmd {
	return func() tea.Msg {
		select {
		case <-w.finished:
			return nil
		case <-time.After(workFrame):
			return workTickMsg{w}
		}
	}
}

func (w *work) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case workTickMsg:
		if msg.work == w {
			return w.tick()
		}
	case tea.KeyMsg:
		if key.Matches(msg, BackKey("")) {
			return Close()
		}
	}
	return nil
}

// Leave waits for the job, so that no child process or half step outlives it.
func (w *work) Leave() {
	if w.cancel != nil {
		w.cancel()
		<-w.finished
	}
}

func (w *work) Page(room Size) Page {
	progress := Progress{Label: "Working"}
	if reported := w.progress.Load(); reported != nil {
		progress = *reported
	}
	frames := []rune("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏")
	spinner := string(frames[int(time.Since(w.started)/workFrame)%len(frames)])
	body := theme.Hang(theme.Accent(spinner+" "), theme.Line(progress.Label), room.Width)
	if progress.Total > 0 {
		share := min(float64(progress.Done)/float64(progress.Total), 1)
		body += "\n\n  " + theme.Bar(share, min(room.Width-8, 48)) + theme.Dim(fmt.Sprintf(" %3.0f%%", share*100))
	}
	return Page{Title: w.title, Body: body, Keys: []key.Binding{BackKey("cancel")}}
}
