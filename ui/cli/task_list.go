package cli

import (
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"askback/flows/task"
	"askback/ui/theme"
)

type listedTask struct {
	Number      int        `json:"number"`
	Status      string     `json:"status"`
	Kind        string     `json:"kind"`
	Title       string     `json:"title"`
	Application string     `json:"application"`
	Gate        task.State `json:"gate"`
	Path        string     `json:"path"`
}

func (a *app) listed(each task.Task) listedTask {
	state, err := each.State()
	if err != nil {
		a.warn("%v", err)
	}
	return listedTask{each.Number, each.Status, each.Kind, each.Title, each.Application, state, a.taskPath(each.Path)}
}

func (a *app) taskListCommand() *cobra.Command {
	var status string
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the tasks, each with its gate state",
		Example: "  askback task list --status proposed",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			tree, err := a.tasks()
			if err != nil {
				return err
			}
			read := tree.List
			if status != "" {
				read = func() ([]task.Task, error) { return tree.InStatus(status) }
			}
			tasks, err := read()
			if err != nil {
				return err
			}
			return a.printTasks(tasks)
		},
	}
	cmd.Flags().StringVar(&status, "status", "", "list only the tasks in `STATUS`")
	return cmd
}

func (a *app) printTasks(tasks []task.Task) error {
	list := make([]listedTask, len(tasks))
	for i, each := range tasks {
		list[i] = a.listed(each)
	}
	if a.flags.json {
		return a.printJSON(list)
	}
	if len(list) == 0 {
		a.say("No tasks. `askback task new --ask --title TITLE` creates one.")
		return nil
	}
	rows := [][]string{{theme.Dim("TASK"), theme.Dim("STATUS"), theme.Dim("KIND"), theme.Dim("GATE"), theme.Dim("TITLE")}}
	for _, each := range list {
		rows = append(rows, []string{
			"#" + strconv.Itoa(each.Number), theme.Line(each.Status), theme.Cut(theme.Line(each.Kind), 16), stateText(each.Gate), theme.Line(each.Title),
		})
	}
	a.sayTable(rows)
	return nil
}

func stateText(state task.State) string {
	switch state {
	case task.Complete:
		return theme.Good(string(state))
	case task.Missing, task.Incomplete:
		return theme.Warn(string(state))
	}
	return theme.Dim(string(state))
}

// sayTable keeps each row to one line of a terminal. In a pipe it stays whole.
func (a *app) sayTable(rows [][]string) {
	for line := range strings.SplitSeq(theme.Columns(rows), "\n") {
		if a.out.isTerminal() {
			line = theme.Cut(line, a.width())
		}
		a.say("%s", line)
	}
}
