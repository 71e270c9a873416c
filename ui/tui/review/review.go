// Package review is the screen on which the person agrees with labels, or corrects them.
package review

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"askback/flows/moment"
	"askback/flows/project"
	"askback/ui/theme"
	"askback/ui/tui"
)

// ProbeFunc opens a probe about an exchange.
type ProbeFunc func(exchangeID string) (tui.Screen, error)

type screen struct {
	review *moment.Review
	probe  ProbeFunc
	shown  *moment.Shown // nil past the end
	notice string
	// askingOutcome means that the digits name outcomes, not kinds.
	askingOutcome bool
}

// New shows a review. Without probe, no moment can be turned into one.
func New(review *moment.Review, probe ProbeFunc) (tui.Screen, error) {
	shown, err := review.Current()
	return &screen{review: review, probe: probe, shown: shown}, err
}

// action is a key and what it does.
type action struct {
	key.Binding
	do func(tea.KeyMsg) tea.Cmd
}

func on(binding key.Binding, do func() tea.Cmd) action {
	return action{binding, func(tea.KeyMsg) tea.Cmd { return do() }}
}

func digits(name string, count int) key.Binding {
	return tui.KeyAs(fmt.Sprintf("1-%d", count), name, strings.Split("123456789"[:count], "")...)
}

func numbered[T any](all []T, pressed tea.KeyMsg) T { return all[pressed.Runes[0]-'1'] }

func (s *screen) actions() []action {
	if s.askingOutcome {
		return []action{
			{digits("outcome", len(moment.Outcomes())), func(pressed tea.KeyMsg) tea.Cmd {
				return s.rule(moment.Ruling{Kind: moment.MemoReply, Outcome: numbered(moment.Outcomes(), pressed)})
			}},
			on(tui.BackKey("back"), s.refresh),
		}
	}
	open := s.shown != nil
	return []action{
		on(tui.When(open, tui.Key("agree", "enter", "y")), func() tea.Cmd { return s.rule(moment.Ruling{}) }),
		on(tui.When(!open && s.review.Later() > 0, tui.Key("another round", "n")), s.nextRound),
		{tui.When(open, digits("relabel", len(moment.Kinds()))), s.relabel},
		on(tui.When(open, tui.Key("skip", "s", " ")), func() tea.Cmd { return s.move(1) }),
		on(tui.When(open, tui.Key("flag", "f")), func() tea.Cmd { return s.saved(s.review.ToggleFlag(s.shown)) }),
		on(tui.UndoKey(), s.undo),
		on(tui.BackKey("done"), tui.Close),
		on(tui.When(open && s.shown.Found, tui.EvidenceKey()), s.showContext),
		on(tui.When(open && s.shown.Found && s.probe != nil, tui.Key("turn into a probe", "p")), s.openProbe),
		{tui.SidewaysKey("move"), func(pressed tea.KeyMsg) tea.Cmd { return s.move(tui.Sideways(pressed)) }},
		on(tui.SearchKey(), func() tea.Cmd { return tui.Open(newSearch(s.review)) }),
		on(tui.Key("next kind", "K"), s.refilter(func(f *moment.Filter) { f.Kind = after(f.Kind, moment.Kinds()) })),
		on(tui.Key("next project", "P"), s.refilter(func(f *moment.Filter) { f.Project = after(f.Project, s.review.Projects()) })),
		on(tui.Key("unreviewed, reviewed, flagged or all", "R"), s.refilter(func(f *moment.Filter) { f.State = after(f.State, moment.States()) })),
	}
}

// after goes round the choices, with the empty one for "all" between the last and the first.
func after[T ~string](current T, choices []T) T {
	if next := slices.Index(choices, current) + 1; next < len(choices) {
		return choices[next]
	}
	return ""
}

func (s *screen) Init() tea.Cmd { return nil }

func (s *screen) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tui.Resumed:
		return s.refresh()
	case tea.KeyMsg:
		for _, action := range s.actions() {
			if key.Matches(msg, action.Binding) {
				s.notice = ""
				return action.do(msg)
			}
		}
	}
	return nil
}

func (s *screen) refresh() tea.Cmd {
	var err error
	s.askingOutcome = false
	if s.shown, err = s.review.Current(); err != nil {
		return tui.Fail(err)
	}
	return nil
}

func (s *screen) move(step int) tea.Cmd {
	s.review.Move(step)
	return s.refresh()
}

func (s *screen) nextRound() tea.Cmd {
	s.review.NextRound()
	return s.refresh()
}

func (s *screen) refilter(change func(*moment.Filter)) func() tea.Cmd {
	return func() tea.Cmd {
		filter := s.review.Filter()
		change(&filter)
		s.review.Refilter(filter)
		return s.refresh()
	}
}

func (s *screen) relabel(pressed tea.KeyMsg) tea.Cmd {
	kind := numbered(moment.Kinds(), pressed)
	if s.askingOutcome = kind == moment.MemoReply; s.askingOutcome {
		return nil
	}
	return s.rule(moment.Ruling{Kind: kind})
}

func (s *screen) rule(ruling moment.Ruling) tea.Cmd { return s.saved(s.review.Rule(s.shown, ruling)) }

func (s *screen) saved(marked moment.Marked, err error) tea.Cmd {
	if err != nil {
		return tui.ShowError(err)
	}
	s.notice = Saved(marked)
	return s.refresh()
}

func (s *screen) undo() tea.Cmd {
	marked, err := s.review.Undo()
	switch {
	case errors.Is(err, moment.ErrNothingToUndo):
		s.notice = theme.Dim("There is nothing to undo.")
	case err != nil:
		return tui.ShowError(err)
	default:
		s.notice = Undone(marked)
	}
	return s.refresh()
}

func (s *screen) showContext() tea.Cmd {
	draw, err := Context(s.review, s.shown.ID)
	if err != nil {
		return tui.ShowError(err)
	}
	return tui.Open(tui.NewPager("in context", draw))
}

func (s *screen) openProbe() tea.Cmd {
	probe, err := s.probe(s.shown.ID)
	if err != nil {
		return tui.ShowError(err)
	}
	return tui.Open(probe)
}

func (s *screen) Page(room tui.Size) tui.Page {
	page := tui.Page{Title: title(s.review.Filter()), Notice: s.notice}
	for _, action := range s.actions() {
		page.Keys = append(page.Keys, action.Binding)
	}
	at, length := s.review.Place()
	if s.shown == nil {
		page.Body = theme.Wrap(ending(s.review), room.Width)
		return page
	}
	page.Status = theme.Dim(theme.Number(at+1) + " of " + theme.Number(length))
	if length <= moment.RoundSize {
		page.Status += "  " + theme.Dots(length, at, s.review.IsReviewed)
	}
	choices := Label(*s.shown, room.Width) + "\n" + KindMenu(*s.shown, room.Width)
	if s.askingOutcome {
		choices = theme.Wrap(theme.Strong(OutcomeQuestion), room.Width) + "\n" + OutcomeMenu(*s.shown, room.Width)
	}
	// The choices keep their place from moment to moment, so the eye need not hunt.
	height := min(room.Height-theme.Height(choices)-1, tallestExchange)
	exchange := Exchange(*s.shown, tui.Size{Width: room.Width, Height: height})
	page.Body = exchange + strings.Repeat("\n", max(height-theme.Height(exchange), 0)+2) + choices
	return page
}

func title(filter moment.Filter) string {
	parts := []string{"moments", "all projects"}
	if filter.Project != "" {
		parts[1] = project.Name(filter.Project)
	}
	parts = append(parts, string(filter.Kind), string(filter.State))
	if filter.Text != "" {
		parts = append(parts, `"`+filter.Text+`"`)
	}
	return theme.Line(joined(parts...))
}

func ending(review *moment.Review) string {
	filters := theme.Dim("Change what is shown: ") + joined(theme.Accent("K")+" kind", theme.Accent("P")+" project",
		theme.Accent("R")+" reviewed or not", theme.Accent("/")+" text")
	var score string
	if agreed, given := review.Score(); given > 0 {
		score = fmt.Sprintf(" You agreed with %s of %s.", theme.Number(agreed), theme.Count(given, "label"))
	}
	switch _, length := review.Place(); {
	case review.Later() > 0:
		return tui.Paragraphs(theme.Strong("That was the round.")+score,
			"Every round counts towards "+theme.Accent("askback moments agreement")+". Stop here, or press "+theme.Accent("n")+" for another.")
	case length == 0:
		return tui.Paragraphs(theme.Strong("No moment fits these filters."), filters)
	}
	return tui.Paragraphs(theme.Strong("That was the last one.")+score, "See how the labels did with "+theme.Accent("askback moments agreement")+".", filters)
}
