package cli

import (
	"context"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"askback/flows/demo"
	"askback/flows/model"
	"askback/flows/moment"
	"askback/store/disk"
	"askback/ui/theme"
	"askback/ui/tui"
	"askback/ui/tui/home"
)

const demoLead = "This is an invented web shop, with two months of history. Nothing of yours is read or changed, and it is all thrown away when you quit."

func (a *app) demoCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "demo",
		Short: "Try all three jobs on invented data",
		Long: `Opens askback on an invented project in a throw-away folder. It reads and
changes nothing of yours, and calls no model.`,
		Example: "  askback demo",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if a.mode() == askOnScreen {
				return a.show(a.demoScreen())
			}
			ctx, stop := interruptible()
			defer stop()
			v, remove, err := a.enterDemo(ctx)
			if err != nil {
				return err
			}
			defer remove()
			stop() // a question must not hold off Ctrl+C
			return v.printTour()
		},
	}
}

// enterDemo returns a visit that sees only the demo's folder, and what removes that.
func (a *app) enterDemo(ctx context.Context) (v *visit, remove func(), err error) {
	dir, err := os.MkdirTemp("", "askback-demo-")
	if err != nil {
		return nil, nil, disk.Explain("create a folder in", os.TempDir(), err)
	}
	remove = func() { _ = os.RemoveAll(dir) } // the system clears what is left
	world, err := demo.Build(ctx, dir)
	if err == nil {
		flags := globalFlags{store: world.Store, project: world.Project, model: model.None, json: a.flags.json, plain: a.flags.plain}
		v, err = a.with(flags, a.environmentIn(world.Home)).arriveWithProgress(ctx, func(tui.Progress) {})
	}
	if err != nil {
		remove()
	}
	return v, remove, err
}

// environmentIn keeps only what describes the terminal.
func (a *app) environmentIn(home string) func(string) string {
	return func(name string) string {
		switch {
		case name == "HOME" || name == "USERPROFILE":
			return home
		case slices.Contains([]string{"TERM", "NO_COLOR", "COLORFGBG", "ASKBACK_THEME"}, name):
			return a.getenv(name)
		}
		return ""
	}
}

func (a *app) demoScreen() tui.Screen {
	return tui.Work("demo", func(ctx context.Context, report func(tui.Progress)) (tui.Screen, error) {
		report(tui.Progress{Label: "Inventing a project"})
		v, remove, err := a.enterDemo(ctx)
		if err != nil {
			return nil, err
		}
		return &home.Screen{Done: remove, Load: func() (home.Overview, error) {
			overview, err := v.overview()
			overview.Title, overview.Lead = "demo", demoLead
			return overview, err
		}}, nil
	})
}

// printTour shows the three jobs with no screen. With --plain it asks the probes.
func (v *visit) printTour() error {
	if v.flags.json {
		return v.printWaiting()
	}
	v.say("%s\n", v.wrap("", demoLead))
	if err := v.printWaiting(); err != nil {
		return err
	}
	sections := []struct {
		title string
		print func() error
	}{
		{"Probes", v.listProbes},
		{"Rules, and whether they held", func() error { return v.listPreferences(context.Background(), "") }},
		{"Tasks at the gate", v.printWaitingGates},
		{"Moments", v.printMomentsOfDemo},
	}
	if v.mode() == askByLine {
		sections = sections[1:] // they were just asked
	}
	for _, section := range sections {
		v.say("\n%s", theme.Strong("── "+section.title))
		if err := section.print(); err != nil {
			return err
		}
	}
	v.say("\nRun `askback demo` in a terminal to try each of these, or `askback` in a project of your own.")
	return nil
}

func (v *visit) printWaitingGates() error {
	waiting, err := v.waitingTasks()
	for _, each := range waiting {
		v.say("%s", theme.Line(each.Name()))
	}
	return err
}

func (v *visit) printMomentsOfDemo() error {
	listed, err := moment.Entries(v.openedStore, moment.Train, "")
	if err == nil {
		v.say("%s", attentionText(listed)(v.width()))
	}
	return err
}
