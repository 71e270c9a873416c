package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"askback/flows/gate"
	"askback/flows/task"
	"askback/store/disk"
	"askback/ui/theme"
)

func stepNames() []string {
	return []string{"show", "answer", "reframe", "override", "back", "confirm", "abandon"}
}

func (a *app) gateStepCommand() *cobra.Command {
	var agent string
	command := &cobra.Command{
		Use:   "step TASK [STEP [WORDS]]",
		Short: "Take one step of the gate, in JSON, for an agent that relays it",
		Long: `Take one step of a task's gate, and print where it stands as JSON. "say" is what
to show the person. WORDS are the person's own, unchanged; without them they are
read from standard input. The task's log records that an agent relayed them.

  show      where the gate stands (the default)
  answer    an answer; after a challenge, a defense or an override phrase
  reframe   a new answer in place of the challenged one
  override  the person's last word over a challenge or a refusal
  back      go to the question before
  confirm   write the section, after the preview
  abandon   the task is not worth running; WORDS may say why`,
		Example: `  askback gate step 7
  askback gate step 7 answer --agent claude < reply.txt
  askback gate step 7 confirm --agent claude`,
		Args: cobra.RangeArgs(1, 3),
		ValidArgsFunction: func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
			if len(args) == 0 {
				return a.completeTasks(cmd, args, typed)
			}
			return stepNames(), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(_ *cobra.Command, args []string) error {
			args = append(args, "show")[:max(len(args), 2)]
			step := strings.ToLower(args[1])
			if !slices.Contains(stepNames(), step) {
				return usagef("there is no step %q; the steps are %s", args[1], strings.Join(stepNames(), ", "))
			}
			words, err := a.stepWords(step, args[2:])
			if err != nil {
				return err
			}
			return a.gateStep(args[0], step, words, strings.TrimSuffix("agent:"+theme.Line(agent), ":"))
		},
	}
	command.Flags().StringVar(&agent, "agent", "", "the `NAME` of the agent that relays, for filled_by")
	return command
}

func (a *app) stepWords(step string, given []string) (string, error) {
	takesWords := step == "answer" || step == "reframe" || step == "abandon"
	switch {
	case !takesWords && len(given) > 0:
		return "", usagef("the step %s takes no words", step)
	case len(given) > 0 && given[0] != "-":
		return given[0], nil
	case !takesWords, step == "abandon" && !a.inputIsPiped():
		return "", nil
	case !a.inputIsPiped():
		return "", usagef("the step %s needs the person's words, as an argument or on standard input", step)
	}
	data, err := disk.ReadFrom(a.in, "standard input", maxLine)
	return strings.TrimRight(disk.Text(data), "\n"), err
}

type stepResult struct {
	Task        string        `json:"task"`
	State       gate.Stage    `json:"state"`
	Question    task.Question `json:"question,omitempty"`
	Say         string        `json:"say"`
	CanOverride bool          `json:"can_override"`
	Answers     task.Answers  `json:"answers,omitempty"`
}

func (a *app) gateStep(ref, step, words, by string) error {
	t, err := a.findTask(ref)
	if err != nil {
		return err
	}
	if t.Verdict != task.Fail {
		return a.printJSON(passedStep(t))
	}
	panel, err := a.panel()
	if err != nil {
		return err
	}
	g, err := a.openGate(t, panel, by)
	if err != nil {
		return err
	}
	before := g.State().Position
	err = takeStep(g, step, words)
	if a.reportUsage(panel.Usage); err != nil {
		return err
	}
	state := g.State()
	result := stepResult{Task: t.Ref(), State: state.Stage, Question: state.Question, CanOverride: state.CanOverride}
	switch state.Stage {
	case gate.Complete:
		result = passedStep(g.Task)
	case gate.GivenUp:
		result = stepResult{Task: t.Ref(), State: state.Stage, Say: theme.Line(t.Name()) + " is logged as not worth running."}
	case gate.Preview:
		result.Say = theme.Safe(gatePrompt(g, true)) + "\n\nWrite this to the task?"
	default:
		result.Say = theme.Safe(gatePrompt(g, step == "show" || state.Position != before))
	}
	return a.printJSON(result)
}

func passedStep(t task.Task) stepResult {
	return stepResult{Task: t.Ref(), State: gate.Complete, Say: theme.Line(t.Name()) + " has passed the gate.", Answers: t.Answers}
}

func takeStep(g *gate.Gate, step, words string) error {
	ctx, stop := interruptible()
	defer stop()
	switch step {
	case "answer":
		return cmp.Or(g.Line(ctx, words), ctx.Err())
	case "reframe":
		return cmp.Or(g.Say(ctx, "reframe: "+words), ctx.Err())
	case "override":
		return g.Override()
	case "back":
		return g.Back()
	case "confirm":
		return g.Confirm()
	case "abandon":
		return g.Abandon(words)
	}
	return nil
}
