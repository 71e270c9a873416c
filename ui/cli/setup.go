package cli

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/spf13/cobra"

	"askback/flows/agent"
	"askback/flows/privacy"
	"askback/ui/theme"
)

func (a *app) agentCommands() []*cobra.Command {
	return []*cobra.Command{a.setupCommand(), a.hookCommand()}
}

type setupFlags struct{ remove, here, dryRun, yes bool }

func (a *app) setupCommand() *cobra.Command {
	var flags setupFlags
	command := &cobra.Command{
		Use:   "setup AGENT",
		Short: "Install askback's skill and hooks in claude or codex",
		Long: `Show what would change, then install the skill, and for Claude Code two hooks.
Your other settings keep every byte. In a terminal you are asked first.`,
		Example: `  askback setup claude
  askback setup codex --here --dry-run
  askback setup claude --remove`,
		Args:      cobra.ExactArgs(1),
		ValidArgs: []string{string(agent.Claude), string(agent.Codex)},
		RunE: func(_ *cobra.Command, args []string) error {
			name := agent.Name(strings.ToLower(args[0]))
			if name != agent.Claude && name != agent.Codex {
				return usagef("askback cannot be set up in %q; the agents are claude and codex", args[0])
			}
			return a.setup(name, flags)
		},
	}
	command.Flags().BoolVar(&flags.remove, "remove", false, "take out what setup put in")
	command.Flags().BoolVar(&flags.here, "here", false, "for this project only")
	command.Flags().BoolVar(&flags.dryRun, "dry-run", false, "show the changes, and make none")
	command.Flags().BoolVarP(&flags.yes, "yes", "y", false, "do not ask first")
	return command
}

func (a *app) setup(name agent.Name, flags setupFlags) error {
	here, err := a.place()
	if err != nil {
		return err
	}
	target := agent.Target{Agent: name, Homes: here.homes, Program: []string{ownCommand()}}
	if a.flags.store != "" {
		target.Program = append(target.Program, "--store", here.store.Dir())
	}
	if flags.here {
		target.Checkout = here.Checkout
	} else if here.homes.User == "" {
		return errors.New("cannot find your home folder; set HOME, or install in this project with --here")
	}
	plan, err := agent.Prepare(here.store, target, flags.remove)
	if err != nil {
		return err
	}
	for _, note := range plan.Notes {
		a.warn("%s", note)
	}
	applies := len(plan.Changes) > 0 && !flags.dryRun
	if !a.flags.json {
		a.sayPlan(here, plan, flags.dryRun)
	}
	if applies && !flags.yes && !a.flags.json && a.mode() != cannotAsk {
		if agreed, err := a.confirm("Make these changes?"); err != nil || !agreed {
			return errors.Join(err, errors.New("nothing was changed"))
		}
	}
	if applies {
		if err := plan.Apply(here.store); err != nil {
			return err
		}
	}
	return a.saySetUp(name, plan, applies, flags.remove)
}

// ownCommand is "askback" if that finds this program, since the name outlives
// an upgrade. Otherwise it is the whole path.
func ownCommand() string {
	const name = "askback"
	self, err := os.Executable()
	if err != nil {
		return name
	}
	found, _ := exec.LookPath(name) // empty, and so no file, when there is none
	selfInfo, selfErr := os.Stat(self)
	if foundInfo, err := os.Stat(found); err == nil && selfErr == nil && os.SameFile(selfInfo, foundInfo) {
		return name
	}
	return self
}

func actionOf(change agent.Change) string {
	switch {
	case change.Deletes:
		return "delete"
	case change.Creates:
		return "create"
	}
	return "change"
}

func diffOf(change agent.Change) string {
	_, hunks, _ := strings.Cut(udiff.Unified("before", "after", change.Before, change.After), "+++ after\n")
	return hunks
}

// sayPlan shows only the lines that change: those around them may hold keys.
// The skill is long, so it is shown in full only in a dry run.
func (a *app) sayPlan(here *place, plan agent.Plan, inFull bool) {
	for _, change := range plan.Changes {
		a.say("%s %s %s", theme.Strong(actionOf(change)), here.shortPath(change.Path), theme.Dim("("+change.Holds+")"))
		if change.Deletes || !inFull && strings.HasSuffix(change.Path, ".md") {
			continue
		}
		for _, line := range changedLines(change) {
			style := theme.Good
			if line[0] == '-' {
				style = theme.Bad
			}
			a.say("  %s", style(theme.Safe(line)))
		}
	}
}

func changedLines(change agent.Change) []string {
	lines := []string{}
	for line := range strings.Lines(diffOf(change)) {
		if line[0] == '+' || line[0] == '-' {
			line, _ = privacy.Redact(strings.TrimRight(line, "\r\n"))
			lines = append(lines, line)
		}
	}
	return lines
}

func (a *app) saySetUp(name agent.Name, plan agent.Plan, applied, removed bool) error {
	type file struct {
		Path   string   `json:"path"`
		Action string   `json:"action"`
		Lines  []string `json:"lines"`
	}
	switch {
	case a.flags.json:
		files := make([]file, len(plan.Changes))
		for i, change := range plan.Changes {
			files[i] = file{change.Path, actionOf(change), changedLines(change)}
		}
		return a.printJSON(struct {
			Applied bool   `json:"applied"`
			Changes []file `json:"changes"`
		}{applied, files})
	case len(plan.Changes) == 0:
		a.say("There is nothing to change.")
	case !applied:
		a.say("Nothing was changed.")
	case removed:
		a.say("%s askback is removed from %s.", theme.Good("✓"), name)
	default:
		a.say("%s", a.wrap(theme.Good("✓ "), fmt.Sprintf("askback is set up for new %s sessions. The same command with --remove takes it out.", name)))
	}
	return nil
}
