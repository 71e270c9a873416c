package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"askback/flows/gate"
	"askback/flows/task"
	"askback/ui/theme"
	"askback/ui/tui"
	"askback/ui/tui/interrogation"
)

func (a *app) gateCommands() []*cobra.Command {
	command := &cobra.Command{
		Use:   "gate [TASK]",
		Short: "Answer the four questions that a task needs before it runs",
		Long: `Ask why a task is worth running, and write your answers in it, word for word.
TASK is a number, a task folder or any Markdown file. Without one, the waiting
tasks are offered.

A task that has its answers exits 0 at once, so this is safe as step 0 of a
script. Otherwise, with no terminal and no --plain, it asks nothing and exits 1.`,
		Example: `  askback gate 7
  askback gate notes/plan.md --plain
  askback gate 7 && ./train.sh`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: a.completeTasks,
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return a.offerWaitingTasks()
			}
			return a.gateTask(args[0])
		},
	}
	command.AddCommand(a.gateLogCommand(), a.gateReportCommand(), a.gateSampleCommand(), a.gateStepCommand())
	return []*cobra.Command{command}
}

// gatedTask is a task's standing with the gate, for --json.
type gatedTask struct {
	Task     string       `json:"task"`
	Title    string       `json:"title"`
	Path     string       `json:"path"`
	Verdict  task.Verdict `json:"verdict"`
	Problems []string     `json:"problems"`
}

func standingOf(t task.Task) gatedTask {
	return gatedTask{t.Ref(), t.Title, t.Path, t.Verdict, t.Problems}
}

func (a *app) gateTask(ref string) error {
	t, err := a.findTask(ref)
	if err != nil {
		return err
	}
	switch {
	case t.Verdict == task.Fail:
		t, err = a.interrogate(t)
	case a.flags.json:
	case t.Verdict == task.Skip:
		a.say("%s %s predates the gate.", theme.Good("✓"), theme.Line(t.Name()))
	default:
		a.say("%s %s has its four answers.", theme.Good("✓"), theme.Line(t.Name()))
	}
	if a.flags.json {
		return cmp.Or(a.printJSON(standingOf(t)), err)
	}
	return err
}

func ungated(t task.Task) error {
	if t.IsDraft() {
		return errors.New("there is no terminal to ask the four questions in\nRun this in a terminal, or add --plain")
	}
	lacks := strings.Join(t.Problems, "; ")
	if state, _ := t.State(); state == task.Missing && t.Fillable() == nil {
		lacks = `it has no "Why this experiment" section`
	}
	return fmt.Errorf("%s has not passed the gate: %s\nThe answers must be the person's own: run `askback gate %s` in a terminal, or with --plain",
		theme.Line(t.Name()), theme.Line(lacks), asArgument(t))
}

// asArgument is how to name a task on a command line.
func asArgument(t task.Task) string {
	name := t.Ref()
	if strings.ContainsAny(name, `/\`) {
		name = t.Path
	}
	if strings.ContainsAny(name, " '\"$&;|<>()*?`") {
		name = "'" + strings.ReplaceAll(name, "'", `'\''`) + "'"
	}
	return theme.Line(name)
}

// interrogate returns the task with its section written, or else an error.
func (a *app) interrogate(t task.Task) (task.Task, error) {
	if a.mode() == cannotAsk {
		return t, ungated(t)
	}
	if result := a.out; a.flags.json { // standard output is for the one document
		a.out = a.errOut
		defer func() { a.out = result }()
	}
	panel, err := a.panel()
	if err != nil {
		return t, err
	}
	defer func() { a.reportUsage(panel.Usage) }()
	by := gate.ByPerson
	if a.inputIsPiped() {
		by = gate.ByPipe
	}
	g, err := a.openGate(t, panel, by)
	if err != nil {
		return t, err
	}
	if a.mode() == askByLine {
		err = a.interrogateByLine(g)
	} else {
		err = a.show(interrogation.New(g))
	}
	if err != nil && !errors.Is(err, errClosedInput) {
		return t, err
	}
	if t.IsDraft() && g.State().Stage == gate.Complete {
		return g.Task, nil // its creation is the news
	}
	return g.Task, a.sayOutcome(g, err)
}

func (a *app) sayOutcome(g *gate.Gate, cause error) error {
	name := theme.Line(g.Task.Name())
	switch g.State().Stage {
	case gate.Complete:
		here, err := a.place()
		if err == nil {
			a.say("%s %s passed the gate. Your answers are in %s.", theme.Good("✓"), name, here.shortPath(g.Task.Path))
		}
		return err
	case gate.GivenUp:
		a.say("%s %s is logged as not worth running. That is the gate at work.", theme.Good("✓"), name)
		return exitStatus(exitFailed) // a script must not go on to run it
	}
	resume := "Run the same command again to pick up there"
	if !g.Task.IsDraft() {
		resume = "Run `askback gate " + asArgument(g.Task) + "` to pick up there"
	}
	if cause != nil {
		return fmt.Errorf("%w, so the gate is not passed; the draft is saved\n%s", cause, resume)
	}
	return fmt.Errorf("the gate is not passed yet; the draft is saved\n%s", resume)
}

func (a *app) panel() (*gate.Panel, error) {
	tree, err := a.tasks()
	if err != nil {
		return nil, err
	}
	client, err := a.model()
	if err != nil {
		return nil, err
	}
	config, _ := a.settings() // both of the above read them
	panel, err := gate.NewPanel(tree.Applications, config.Lenses, client)
	if err != nil {
		return nil, fmt.Errorf("%w\nCorrect [lenses] in .askback.toml, or in your own settings", err)
	}
	return panel, nil
}

func (a *app) openGate(t task.Task, panel *gate.Panel, by string) (*gate.Gate, error) {
	tree, err := a.tasks()
	if err != nil {
		return nil, err
	}
	here, _ := a.place() // the tree was found through it
	return gate.Open(here.store, tree, t, panel, by)
}

func (a *app) waitingTasks() ([]task.Task, error) {
	tree, err := a.tasks()
	if err != nil {
		return nil, err
	}
	return tree.Waiting()
}

// waitingGates counts the tasks that need the gate, for the home screen.
func (a *app) waitingGates() (count int, open func() (tui.Screen, error), err error) {
	waiting, err := a.waitingTasks()
	return len(waiting), func() (tui.Screen, error) {
		panel, err := a.panel()
		if err != nil {
			return nil, err
		}
		return a.waitingScreen(waiting, panel), nil
	}, err
}

func (a *app) waitingScreen(waiting []task.Task, panel *gate.Panel) tui.Screen {
	return interrogation.Waiting(waiting, func(t task.Task) (*gate.Gate, error) { return a.openGate(t, panel, gate.ByPerson) })
}

func (a *app) offerWaitingTasks() error {
	waiting, err := a.waitingTasks()
	switch {
	case err != nil:
		return err
	case a.flags.json:
		rows := make([]gatedTask, len(waiting))
		for i, each := range waiting {
			rows[i] = standingOf(each)
		}
		return a.printJSON(rows)
	case len(waiting) == 0:
		a.say("No proposed task is waiting for the gate. Any Markdown file can take it: askback gate FILE")
		return nil
	case a.mode() == askOnScreen:
		return a.chooseOnScreen(waiting)
	}
	a.say("%s waiting for the gate:", theme.Count(len(waiting), "task is", "tasks are"))
	for _, each := range waiting {
		a.say("  %s", theme.Line(each.Name()))
	}
	if a.mode() == cannotAsk {
		a.note("Run `askback gate %s` in a terminal, or with --plain.", asArgument(waiting[0]))
		return nil
	}
	ref, err := a.ask("Which number? Nothing leaves. ")
	if err != nil || strings.TrimSpace(ref) == "" {
		return err
	}
	return a.gateTask(ref)
}

func (a *app) chooseOnScreen(waiting []task.Task) error {
	panel, err := a.panel()
	if err != nil {
		return err
	}
	err = a.show(a.waitingScreen(waiting, panel))
	a.reportUsage(panel.Usage)
	if left, listErr := a.waitingTasks(); err == nil && listErr == nil {
		a.say("%s waiting for the gate.", theme.Count(len(left), "task is", "tasks are"))
	}
	return err
}
