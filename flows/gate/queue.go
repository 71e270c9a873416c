package gate

import (
	"fmt"
	"slices"

	"askback/flows/gate/judge"
	"askback/flows/task"
)

// otherTasks is context only, so a tree that cannot be listed stops nobody.
func otherTasks(tree task.Tree, gated task.Task) []task.Task {
	all, _ := tree.List()
	return slices.DeleteFunc(all, func(each task.Task) bool { return each.Key() == gated.Key() })
}

// Queue is the other proposed tasks: what running this one could cut.
func (g *Gate) Queue() []task.Task { return queued(g.others()) }

func queued(tasks []task.Task) []task.Task {
	return slices.DeleteFunc(slices.Clone(tasks), func(each task.Task) bool { return each.Status != task.Proposed || wasDropped(each) })
}

func wasDropped(t task.Task) bool {
	state, _ := t.State() // a log that cannot be read drops nothing
	return state == task.Dropped
}

// named is the tasks that the answer cites by number, or failing that by title.
func (c Case) named() []task.Task {
	if c.others == nil {
		return nil
	}
	numbers, titled := judge.Numbers(c.Answer), judge.TitledIn(c.Answer)
	return slices.DeleteFunc(slices.Clone(c.others()), func(each task.Task) bool {
		return !slices.Contains(numbers, each.Number) && (len(numbers) > 0 || !titled(each.Title))
	})
}

// flawByStatus finds a flaw when every task that a cut names is out of the queue.
func (c Case) flawByStatus() (flaw judge.Flaw, says string) {
	for _, named := range c.named() {
		standing := "is in " + named.Status + ", and not waiting to run"
		switch named.Status {
		case "archived", "blocked", "completed", "awaiting_promotion", "reviewing", "interpreting", "verifying":
			flaw = judge.AlreadyDropped
		case "running", "followups_running":
			if judge.StopsWork(c.Answer) {
				return judge.Sound, ""
			}
			flaw, standing = judge.BothRun, "is already running"
		default:
			if !wasDropped(named) {
				return judge.Sound, ""
			}
			flaw, standing = judge.AlreadyDropped, "was already found not worth running"
		}
		says = fmt.Sprintf("#%d %s. What do you really give up?", named.Number, standing)
	}
	return flaw, says
}
