package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"askback/flows/task"
	"askback/ui/theme"
)

// tasks is the project's tree, with nothing left over from an interrupted command.
func (a *app) tasks() (task.Tree, error) {
	here, err := a.place()
	if err != nil {
		return task.Tree{}, err
	}
	config, err := a.settings()
	if err != nil {
		return task.Tree{}, err
	}
	applications, err := task.NewApplications(config.Applications)
	if err != nil {
		return task.Tree{}, fmt.Errorf("%w\nCorrect `applications` in .askback.toml, or in your own settings", err)
	}
	return task.TreeAround(here.dir, here.Project, applications), here.store.Recover()
}

func (a *app) findTask(ref string) (task.Task, error) {
	tree, err := a.tasks()
	if err != nil {
		return task.Task{}, err
	}
	return tree.Find(ref)
}

// completeTasks offers task numbers with their titles, and files when none fits.
func (a *app) completeTasks(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	tree, err := a.tasks()
	if err != nil {
		return nil, cobra.ShellCompDirectiveDefault
	}
	tasks, _ := tree.List() // a completion has nowhere to report
	var offers []string
	for _, each := range tasks {
		if number := strconv.Itoa(each.Number); strings.HasPrefix(number, typed) {
			offers = append(offers, number+"\t"+theme.Line(each.Title))
		}
	}
	if len(offers) == 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	return offers, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
}

// completeOneTask is for a command whose first argument alone is a task.
func (a *app) completeOneTask(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	return a.completeTasks(cmd, args, typed)
}

// taskPath writes the path of a task that has been found, from the checkout.
func (a *app) taskPath(path string) string { return a.openedPlace.Short(path, "") }

func (a *app) taskCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "task",
		Short:   "Create, list and migrate tasks",
		Example: "  askback task list",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(a.taskNewCommand(), a.taskListCommand(), a.taskMigrateCommand())
	return cmd
}
