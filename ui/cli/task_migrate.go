package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/spf13/cobra"

	"askback/flows/task"
	"askback/store"
	"askback/ui/theme"
)

type migrationReport struct {
	Seen          int      `json:"seen"`
	AlreadyMarked int      `json:"already_marked"`
	ToChange      []string `json:"to_change"`
	NoFrontmatter []string `json:"no_frontmatter"`
	Unparsable    []string `json:"unparsable"`
	Sample        string   `json:"sample"`
	Applied       bool     `json:"applied"`
	Commit        string   `json:"commit,omitempty"`
}

func (a *app) taskMigrateCommand() *cobra.Command {
	var apply bool
	cmd := &cobra.Command{
		Use:   "migrate",
		Short: "Mark the tasks that predate the gate",
		Long: `Add "legacy_why_unset: true" to every task outside proposed, so that the check
skips it. Without --apply this is a dry run.`,
		Example: `  askback task migrate
  askback task migrate --apply`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return a.migrateTasks(apply) },
	}
	cmd.Flags().BoolVar(&apply, "apply", false, "write the files, and make one git commit of them")
	return cmd
}

func (a *app) migrateTasks(apply bool) error {
	tree, err := a.tasks()
	if err != nil {
		return err
	}
	var plan task.Migration
	if apply {
		err = a.openedStore.Update(func(tx *store.Tx) (err error) {
			plan, err = tree.Migrate(tx)
			return err
		})
	} else {
		plan, err = tree.PlanMigration()
	}
	if err != nil {
		return err
	}
	report := a.migrationReport(plan)
	if report.Applied = apply && len(plan.Unparsable) == 0 && len(plan.Changes) > 0; report.Applied {
		switch report.Commit, err = tree.Commit(plan); {
		case errors.Is(err, task.ErrNoRepository):
			a.warn("no commit was made: %v", err)
			err = nil
		case err != nil:
			err = fmt.Errorf("the tasks are marked, but the commit failed: %w\nCommit the changed files yourself", err)
		}
	}
	return errors.Join(a.printMigration(report), err, a.obstacles(plan))
}

func (a *app) migrationReport(plan task.Migration) migrationReport {
	report := migrationReport{Seen: plan.Seen, AlreadyMarked: plan.Marked, ToChange: []string{}, NoFrontmatter: []string{}, Unparsable: []string{}}
	for _, change := range plan.Changes {
		path := a.taskPath(change.Path)
		if report.ToChange = append(report.ToChange, path); report.Sample == "" {
			report.Sample = udiff.Unified(path, path, change.Before, change.After)
		}
	}
	for _, path := range plan.NoFrontmatter {
		report.NoFrontmatter = append(report.NoFrontmatter, a.taskPath(path))
	}
	for _, obstacle := range plan.Unparsable {
		report.Unparsable = append(report.Unparsable, a.taskPath(obstacle.Path))
	}
	return report
}

func (a *app) obstacles(plan task.Migration) error {
	if len(plan.Unparsable) == 0 {
		return nil
	}
	var list strings.Builder
	for _, obstacle := range plan.Unparsable {
		fmt.Fprintf(&list, "\n  %s: %s", a.taskPath(obstacle.Path), obstacle.Cause)
	}
	return fmt.Errorf("nothing was written, because of %s:%s\nRepair the frontmatter and try again", theme.Count(len(plan.Unparsable), "unparsable file"), &list)
}

func (a *app) printMigration(report migrationReport) error {
	if a.flags.json {
		return a.printJSON(report)
	}
	a.say("Outside proposed: %d seen, %d to change, %d already marked, %d with no frontmatter, %d unparsable.",
		report.Seen, len(report.ToChange), report.AlreadyMarked, len(report.NoFrontmatter), len(report.Unparsable))
	for _, path := range report.NoFrontmatter {
		a.say("Left alone, with no frontmatter: %s", theme.Line(path))
	}
	switch marked := theme.Count(len(report.ToChange), "task"); {
	case report.Commit != "":
		a.say("%s Marked %s, in commit %s.", theme.Good("✓"), marked, report.Commit)
	case report.Applied:
		a.say("%s Marked %s.", theme.Good("✓"), marked)
	case len(report.Unparsable) > 0:
	case len(report.ToChange) > 0:
		a.say("\n%s\nThis was a dry run. `askback task migrate --apply` marks %s and commits.", theme.Safe(report.Sample), marked)
	default:
		a.say("Nothing to change.")
	}
	return nil
}
