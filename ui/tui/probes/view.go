package probes

import (
	"fmt"
	"slices"
	"strings"

	"askback/flows/preference"
	"askback/flows/probe"
	"askback/ui/theme"
	"askback/ui/tui"
)

// Longer lines are hard to read, however wide the terminal is.
const readingWidth = 100

// Page draws the current probe.
func (s *Screen) Page(room tui.Size) tui.Page {
	page := tui.Page{Title: theme.Line(s.book.Project.Name()), Status: s.status(), Keys: s.keys().inOrder(), Typing: s.state == typing}
	if page.Notice = theme.Cut(s.notice, room.Width); len(s.Recorded) > 0 && s.notice != "" && (s.state == choosing || s.state == finished) {
		page.Notice = theme.Spread(s.notice, theme.Accent("u")+theme.Dim(" undo"), room.Width)
	}
	// The report goes on the notice's line if it can, to leave the recap its room.
	var report string
	if s.fresh && s.batch.Batch.Basis != "" {
		if report = theme.Dim(theme.Wrap(s.batch.Batch.Removed.Sentence(), room.Width)); theme.Height(report) == 1 {
			page.Notice, report = report, ""
		}
	}
	room.Width = min(room.Width, readingWidth)
	switch s.state {
	case finished:
		page.Body = s.summary(room)
	case comparing:
		page.Body = Comparison(s.book, s.pending.Text, s.clashes, room.Width)
	default:
		page.Body = s.question(report, room)
	}
	return page
}

func (s *Screen) status() string {
	total, current, place := len(s.batch.Items), s.current, fmt.Sprintf("%d of %d", s.current+1, len(s.batch.Items))
	if s.state == finished {
		current, place = -1, "all answered"
	}
	return theme.Dim(place) + "  " + theme.Dots(total, current, func(i int) bool { return s.batch.Items[i].Answer != nil })
}

// question gives way from the top when room is short: first the recap, which the
// evidence page has in full, then the options that are not selected.
func (s *Screen) question(report string, room tui.Size) string {
	head := tui.Paragraphs(report, theme.Dim(theme.Cut(Origin(s.item().Probe, s.book.Project.Root), room.Width)))
	var tail string
	for _, brief := range []bool{false, true} {
		tail = tui.Paragraphs(theme.Strong(theme.Head(theme.Wrap(theme.Line(s.item().Question), room.Width), 3, room.Width)),
			s.answerArea(room.Width, brief), s.destination(room.Width))
		if theme.Height(head)+theme.Height(tail)+4 <= room.Height {
			break
		}
	}
	recap := s.recap.Markdown(theme.Literal(s.item().Recap), room.Width)
	return tui.Paragraphs(head, theme.Head(recap, room.Height-theme.Height(head)-theme.Height(tail)-2, room.Width), tail)
}

func (s *Screen) answerArea(width int, brief bool) string {
	if s.state == typing {
		return s.box.View(width, 3)
	}
	var lines []string
	for i, offer := range s.menu() {
		text, letter, selected := theme.Line(offer.Text), theme.Dim(offer.Letter), i == s.cursor.Index
		if answer := s.item().Answer; answer != nil && answer.Choice == offer.ID {
			if letter = theme.Good("✓"); answer.Text != "" {
				text = theme.Line(answer.Text)
			}
		}
		switch text = theme.Wrap(text, width-5); {
		case selected:
			text = theme.Selected(theme.Head(text, 6, width-5))
		case brief:
			text = theme.Head(text, 1, width-5)
		}
		lines = append(lines, theme.Hang(tui.Pointer(selected)+letter+"  ", text, width))
	}
	return strings.Join(lines, "\n")
}

func (s *Screen) destination(width int) string {
	offer, where := s.menu()[s.cursor.Index], s.targets
	switch existing := s.item().ExistingRule; {
	case offer.ID == probe.ChoiceNothing, offer.Effect == probe.Leave:
		where = "No file is changed."
	case existing != nil && (offer.Effect == probe.Sharpen || offer.Effect == probe.MoveUp):
		where = theme.Line(fmt.Sprintf("Changes your own line %d of %s.", existing.Line, s.book.Names([]string{existing.Path})))
	}
	return theme.Dim(theme.Head(theme.Wrap(where, width), 2, width))
}

func (s *Screen) summary(room tui.Size) string {
	var lines []string
	for _, item := range s.batch.Items {
		if item.Answer != nil && item.Answer.Text != "" {
			lines = append(lines, theme.Hang(theme.Good("✓ "), theme.Line(item.Answer.Text), room.Width))
		}
	}
	head := theme.Strong("That was every question.")
	foot := "askback will count whether these corrections stop. Run `askback prefs` to see that, and to edit or forget a rule."
	if len(lines) == 0 {
		foot = "Nothing was recorded."
	}
	if aside := s.batch.Batch.SetAside; aside > 0 {
		foot = theme.Count(aside, "other moment was", "other moments were") + " set aside. " + foot
	}
	foot = theme.Dim(theme.Wrap(foot, room.Width))
	return tui.Paragraphs(head, theme.Head(strings.Join(lines, "\n"), room.Height-theme.Height(foot)-3, room.Width), foot)
}

// Comparison sets a new rule beside those that it repeats or contradicts.
func Comparison(book preference.Book, rule string, clashes []preference.Clash, width int) string {
	const shown = 3
	title := "This rule may already be there."
	if slices.ContainsFunc(clashes, func(c preference.Clash) bool { return c.Contradicts }) {
		title = "This rule may contradict one that you have."
	}
	quoted := func(label, text string) string {
		return theme.Dim(theme.Cut(label, width)) + "\n" + theme.Head(theme.Hang("  ", theme.Line(text), width), 2, width)
	}
	parts := []string{theme.Warn(title), quoted("New", rule)}
	for _, clash := range clashes[:min(len(clashes), shown)] {
		parts = append(parts, quoted(theme.Line(book.Where(clash.Rule)), clash.Rule.Text))
	}
	return tui.Paragraphs(parts...)
}
