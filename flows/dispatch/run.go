package dispatch

import (
	"fmt"
	"slices"
	"time"

	"askback/flows/task"
	"askback/store"
)

// Outcome is how far a step or the command got.
type Outcome string

// The outcomes. Only a step that finished has a classification.
const (
	Skipped     Outcome = "skipped"
	Unfinished  Outcome = "unfinished" // still running, or askback was killed
	Finished    Outcome = "finished"
	CouldNotRun Outcome = "could_not_run"
	TimedOut    Outcome = "timed_out"
	Interrupted Outcome = "interrupted"
)

// Result is what became of a step or the command.
type Result struct {
	Outcome    Outcome `json:"outcome"`
	ExitStatus *int    `json:"exit_status"`
	DurationMS int64   `json:"duration_ms"`
}

// StepRecord is a step as it was recorded.
type StepRecord struct {
	Position Position    `json:"position"`
	Name     string      `json:"name"`
	Expect   Expectation `json:"expect"`
	Result
	Output         string         `json:"output"`
	Classification Classification `json:"classification"`
}

// Label is "before/test".
func (s StepRecord) Label() string { return fmt.Sprintf("%s/%s", s.Position, s.Name) }

// CommandRecord is the dispatched command. Its output is not kept.
type CommandRecord struct {
	Args []string `json:"args"` // redacted
	Result
}

// Run is the record of one dispatch.
type Run struct {
	Project  string         `json:"project"`
	Task     string         `json:"task"` // a task.Task's Ref
	Title    string         `json:"title"`
	Started  time.Time      `json:"started_at"`
	Override string         `json:"override,omitempty"`
	Answers  task.Answers   `json:"answers"`         // as they were typed
	Written  task.Answers   `json:"written_answers"` // as the file read, to show a later rewrite
	Steps    []StepRecord   `json:"steps"`
	Command  *CommandRecord `json:"command"` // nil without one
}

// runs are by project, and then by time.
const runs store.Table[Run] = "runs"

// Tables are the tables of this package that are exported.
func Tables() []store.AnyTable { return []store.AnyTable{runs} }

// Reason is why the run escalates, or empty. It is built from the stored
// classifications alone.
func (r Run) Reason() string {
	for _, step := range r.Steps {
		if step.Classification.Escalates() {
			return fmt.Sprintf("%s:%s", step.Classification, step.Label())
		}
	}
	return ""
}

// Launched reports whether the command was started.
func (r Run) Launched() bool {
	return r.Command != nil && r.Command.Outcome != Skipped && r.Command.Outcome != CouldNotRun
}

// Runs lists a project's runs, oldest first. An empty project is all of them,
// and an empty ref is every task.
func Runs(tx *store.Tx, project, ref string) ([]Run, error) {
	prefix := ""
	if project != "" {
		prefix = store.Key(project, "")
	}
	found, err := runs.All(tx, prefix)
	if project == "" {
		slices.SortStableFunc(found, func(a, b Run) int { return a.Started.Compare(b.Started) })
	}
	return slices.DeleteFunc(found, func(run Run) bool { return ref != "" && run.Task != ref }), err
}
