package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"askback/flows/instruction"
	"askback/flows/preference"
	"askback/flows/probe"
	"askback/ui/theme"
	"askback/ui/tui/probes"
)

// lineProbes asks a batch line by line.
type lineProbes struct {
	*app
	book  preference.Book
	batch preference.Questionnaire
	at    int
	reach instruction.Reach // empty until the person changes it
}

func (a *app) askProbesByLine(book preference.Book, batch preference.Questionnaire) error {
	l := &lineProbes{app: a, book: book, batch: batch}
	a.say("%s", a.wrap("", batch.Batch.Removed.Sentence()))
	for l.at < len(batch.Items) {
		if l.batch.Items[l.at].Answer != nil {
			l.at++
			continue
		}
		err := l.askOne(l.batch.Items[l.at].Probe)
		if errors.Is(err, errClosedInput) {
			break // what was answered is kept, and the rest stays open
		} else if err != nil {
			return err
		}
	}
	if waiting := l.batch.Waiting(); waiting > 0 {
		a.say("%s still waiting. Run `askback probes` to go on.", theme.Count(waiting, "probe is", "probes are"))
	} else {
		a.say("\nThat was every question. `askback prefs` shows your rules.")
	}
	return nil
}

func (l *lineProbes) askOne(p probe.Probe) error {
	menu := preference.Menu(p)
	l.sayProbe(fmt.Sprintf("%d of %d", l.at+1, len(l.batch.Items)), p, l.book.Project.Root)
	for _, offer := range menu {
		l.say("%s", l.wrap("  "+theme.Accent(offer.Letter)+"  ", theme.Line(offer.Text)))
	}
	reach, err := l.book.DefaultReach(p)
	for again := true; again && err == nil; {
		if l.reach != "" {
			reach = l.reach
		}
		l.say("%s", l.wrap("", theme.Dim(theme.Line(l.book.Destination(p, reach)))))
		var line string
		if line, err = l.ask("Letter (enter skip, v evidence, s reach, edit A, u undo, q quit): "); err == nil {
			again, err = l.act(p, menu, strings.ToLower(strings.TrimSpace(line)), reach)
		}
	}
	return err
}

// act reports whether the same question is still open.
func (l *lineProbes) act(p probe.Probe, menu []preference.Offer, line string, reach instruction.Reach) (again bool, err error) {
	name, editing := strings.CutPrefix(line, "edit ")
	switch picked := preference.Pick(menu, name); {
	case picked >= 0:
		return l.choose(p, menu[picked], editing)
	case line == "" || line == "skip":
		l.at++
	case line == "q" || line == "quit":
		l.at = len(l.batch.Items)
	case line == "u" || line == "undo":
		return false, l.undoLast()
	case line == "s":
		l.reach = reach.Next()
		return true, nil
	case line == "v":
		l.sayQuotes(p.Evidence)
		return true, nil
	default:
		l.say("That is not one of the letters A to %s.", menu[len(menu)-1].Letter)
		return true, nil
	}
	return false, nil
}

func (l *lineProbes) choose(p probe.Probe, offer preference.Offer, editing bool) (again bool, err error) {
	choice := preference.Choice{Option: offer.ID, Reach: l.reach}
	if offer.ID == probe.ChoiceOther || editing && offer.IsRule() {
		if choice.Text, err = l.ask("The rule, in your words: "); err != nil || strings.TrimSpace(choice.Text) == "" {
			return true, err
		}
	}
	if clashes := l.book.Clashes(p, choice); len(clashes) > 0 {
		l.say("%s", probes.Comparison(l.book, cmp.Or(choice.Text, offer.Text), clashes, l.width()))
		if write, err := l.confirm("Write it anyway?"); err != nil || !write {
			return true, err
		}
	}
	outcome, err := l.book.Answer(p, choice)
	if err != nil {
		return false, err
	}
	l.reach = ""
	return false, errors.Join(l.sayRecorded(l.book, outcome, l.book.Saved(outcome)), l.book.Refresh(&l.batch))
}

func (l *lineProbes) undoLast() error {
	undone, err := l.book.Undo()
	if errors.Is(err, preference.ErrNothingToUndo) {
		l.say("There is nothing to undo.")
		return nil
	} else if err != nil {
		return err
	}
	l.say("%s", l.wrap("", theme.Line(l.book.TookBack(undone))))
	if at := l.batch.IndexOf(undone.ID); at >= 0 {
		l.at = at
	}
	return l.book.Refresh(&l.batch)
}

func (a *app) sayQuotes(quotes []probe.Quote) {
	for _, quote := range quotes {
		a.say("\n%s", theme.Dim(theme.Line(probes.Source(quote))))
		if quote.Agent != "" {
			a.say("%s", a.wrap("Agent: ", theme.Line(quote.Agent)))
		}
		a.say("%s", a.wrap(theme.Line(cmp.Or(quote.Speaker, "You"))+": ", theme.Line(quote.Text)))
	}
}
