package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"askback/flows/moment"
	"askback/ui/theme"
	"askback/ui/tui"
	"askback/ui/tui/review"
)

const (
	plainExchangeLines = 20
	plainReviewKeys    = "y agree · 1-6 relabel · s skip · b back · f flag · u undo · v context · q quit"
)

func (a *app) reviewCommand() *cobra.Command {
	var flags momentFlags
	cmd := &cobra.Command{
		Use:   "moments",
		Short: "Review the labels, and see where your attention goes",
		Long: `Review labelled exchanges one at a time, in random order, each kind in turn.
Your verdict is stored beside the label, and every change can be undone.`,
		Example: `  askback moments
  askback moments --kind correction --search deploy
  askback moments report`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return a.reviewMoments(flags) },
	}
	flags.addFilters(cmd, moment.Unreviewed)
	return cmd
}

func (a *app) reviewMoments(flags momentFlags) error {
	if a.flags.json {
		return a.printMoments(flags)
	}
	here, filter, err := a.momentScope(flags)
	if err != nil {
		return err
	}
	sitting, err := moment.StartReview(context.Background(), here.store, filter)
	if err != nil {
		return err
	}
	switch _, length := sitting.Place(); {
	case len(sitting.Projects()) == 0:
		return a.sayNothingToReview(here)
	case a.mode() == cannotAsk:
		a.say("%s to review. Run this in a terminal, or with --plain.", theme.Count(length, "moment"))
	default:
		return a.sit(sitting)
	}
	return nil
}

func (a *app) sayNothingToReview(here *place) error {
	heldOut, err := moment.Has(here.store, "")
	if heldOut {
		a.say("%s", a.wrap("", "There are no moments to review: all are from held-out sessions. `askback moments list --held-out` shows them."))
	} else if err == nil {
		a.say("There are no moments to review. Run `askback extract` to label your exchanges.")
	}
	return err
}

func (a *app) sit(sitting *moment.Review) error {
	if a.mode() == askByLine {
		return a.reviewByLine(sitting)
	}
	screen, err := a.reviewScreen(sitting)
	if err != nil {
		return err
	}
	return a.show(screen)
}

func (a *app) reviewScreen(sitting *moment.Review) (tui.Screen, error) {
	return review.New(sitting, a.probeFromExchange)
}

var errQuit = errors.New("quit")

func (a *app) reviewByLine(sitting *moment.Review) error {
	for {
		shown, err := sitting.Current()
		if err != nil {
			return err
		}
		if shown == nil {
			a.say("No more moments to review. See how the labels did with `askback moments agreement`.")
			return nil
		}
		at, length := sitting.Place()
		a.say("\nMoment %d of %d: %s\n%s\n\n%s\n%s\n%s", at+1, length, theme.Line(shown.ID),
			review.Exchange(*shown, tui.Size{Width: a.width(), Height: plainExchangeLines}),
			review.Label(*shown, a.width()), review.KindMenu(*shown, a.width()), theme.Dim(plainReviewKeys))
		// Every verdict is saved as it is given, so closed input only ends the sitting.
		if err := a.askVerdict(sitting, shown); errors.Is(err, errQuit) || errors.Is(err, errClosedInput) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// askVerdict asks until a line means something. An empty line does not.
func (a *app) askVerdict(sitting *moment.Review, shown *moment.Shown) error {
	for {
		line, err := a.ask("> ")
		if err != nil {
			return err
		}
		switch word := strings.ToLower(strings.TrimSpace(line)); word {
		case "y", "yes", "agree":
			return a.saySaved(sitting.Rule(shown, moment.Ruling{}))
		case "s", "skip":
			sitting.Move(1)
			return nil
		case "b", "back":
			sitting.Move(-1)
			return nil
		case "f", "flag":
			return a.saySaved(sitting.ToggleFlag(shown))
		case "u", "undo":
			return a.undoByLine(sitting)
		case "v", "context":
			draw, err := review.Context(sitting, shown.ID)
			a.say("%s", draw(a.width()))
			return err
		case "q", "quit":
			return errQuit
		default:
			if kind, found := chosen(word, moment.Kinds()); found {
				return a.relabelByLine(sitting, shown, kind)
			}
			a.say("Type one of: %s", plainReviewKeys)
		}
	}
}

// chosen reads a choice by its number or its name.
func chosen[T ~string](word string, choices []T) (T, bool) {
	for i, choice := range choices {
		if word == strconv.Itoa(i+1) || word == string(choice) {
			return choice, true
		}
	}
	return "", false
}

func (a *app) relabelByLine(sitting *moment.Review, shown *moment.Shown, kind moment.Kind) error {
	ruling := moment.Ruling{Kind: kind}
	for kind == moment.MemoReply && ruling.Outcome == "" {
		line, err := a.ask(fmt.Sprintf("%s\n%s\n> ", review.OutcomeQuestion, review.OutcomeMenu(*shown, a.width())))
		if err != nil {
			return err
		}
		ruling.Outcome, _ = chosen(strings.ToLower(strings.TrimSpace(line)), moment.Outcomes())
	}
	return a.saySaved(sitting.Rule(shown, ruling))
}

func (a *app) saySaved(marked moment.Marked, err error) error {
	if err == nil {
		a.say("%s", review.Saved(marked))
	}
	return err
}

func (a *app) undoByLine(sitting *moment.Review) error {
	switch marked, err := sitting.Undo(); {
	case errors.Is(err, moment.ErrNothingToUndo):
		a.say("There is nothing to undo.")
	case err != nil:
		return err
	default:
		a.say("%s", review.Undone(marked))
	}
	return nil
}
