package cli

import (
	"fmt"

	"askback/flows/task"
)

func (a *app) passGate(t task.Task) (task.Task, error) {
	return t, fmt.Errorf("%s does not pass the check: %s\nRun `askback gate` on it", t.Name(), t.Problems[0])
}
