package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"askback/flows/dispatch"
	"askback/store"
	"askback/ui/settings"
	"askback/ui/theme"
)

func (a *app) steps() (dispatch.Steps, error) {
	config, err := a.settings()
	if err != nil {
		return nil, err
	}
	written := make([]dispatch.Step, len(config.Steps))
	for i, step := range config.Steps {
		written[i] = dispatch.Step{
			Position: dispatch.Position(step.Position), Name: step.Name, Run: step.Run,
			Expect: dispatch.Expectation(step.Expect), Timeout: step.Timeout.Duration,
		}
	}
	steps, err := dispatch.NewSteps(written)
	if err != nil {
		return nil, fmt.Errorf("%s: %w\nCorrect the steps and try again", filepath.Join(a.openedPlace.Checkout, settings.ProjectFile), err)
	}
	return steps, nil
}

// trustSteps returns nil once the steps may run. Only a person at a terminal is
// asked: a piped "y" has not read them.
func (a *app) trustSteps(steps dispatch.Steps, granted bool) error {
	here := a.openedPlace
	var trusted bool
	err := here.store.View(func(tx *store.Tx) error {
		trusted = steps.Trusted(tx, here.Root)
		return nil
	})
	if err != nil || trusted {
		return err
	}
	if !granted {
		a.note("%s has steps that are new or changed. They would run as you:\n\n%s\n", settings.ProjectFile, stepsText(steps))
		if a.mode() == cannotAsk || a.inputIsPiped() {
			return fmt.Errorf("%w, so nothing was run\nRead them, then pass --trust", dispatch.ErrUntrusted)
		}
		if granted, err = a.confirm("Trust these steps?"); !granted {
			return errors.Join(err, fmt.Errorf("%w, so nothing was run", dispatch.ErrUntrusted))
		}
	}
	return here.store.Update(func(tx *store.Tx) error { return steps.Trust(tx, here.Root) })
}

func stepsText(steps dispatch.Steps) string {
	var lines []string
	for _, step := range steps {
		terms := "expects " + string(step.Expect)
		if step.Timeout > 0 {
			terms += ", within " + step.Timeout.String()
		}
		lines = append(lines, fmt.Sprintf("  %s/%s %s", step.Position, theme.Line(step.Name), theme.Dim("("+terms+")")))
		for line := range strings.Lines(step.Run) {
			// Blank lines could push the rest out of sight.
			if line = strings.TrimSuffix(line, "\n"); strings.Trim(line, " \t") != "" {
				lines = append(lines, "    "+theme.Accent("$ ")+withNothingHidden(line))
			}
		}
	}
	return strings.Join(lines, "\n")
}

// withNothingHidden spells out what a terminal would act on. Dropping it would
// show a different line from the one that runs.
func withNothingHidden(line string) string {
	var shown strings.Builder
	for _, r := range line {
		if unicode.IsPrint(r) || r == '\t' {
			shown.WriteRune(r)
		} else {
			shown.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return shown.String()
}
