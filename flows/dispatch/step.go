package dispatch

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"time"

	"askback/store"
)

// Position is when a step runs, beside the command.
type Position string

// The two positions.
const (
	Before Position = "before"
	After  Position = "after"
)

// Expectation is the result that a step should have.
type Expectation string

// The two expectations. Red is for a test that must fail before the work is done.
const (
	Green Expectation = "green"
	Red   Expectation = "red"
)

const maxSteps = 100

// Step is a check around the command.
type Step struct {
	Position Position
	Name     string
	Run      string
	Expect   Expectation
	Timeout  time.Duration // zero is no limit
}

// Steps are a project's steps: those before the command, then those after.
type Steps []Step

// NewSteps checks steps as they were written, and reports every mistake.
func NewSteps(written []Step) (Steps, error) {
	if len(written) > maxSteps {
		return nil, fmt.Errorf("there are %d steps, over the limit of %d", len(written), maxSteps)
	}
	var before, after Steps
	var mistakes []error
	for i, step := range written {
		step.Name, step.Position = strings.TrimSpace(step.Name), lower(step.Position)
		step.Expect = cmp.Or(lower(step.Expect), Green)
		for _, mistake := range step.mistakes() {
			mistakes = append(mistakes, fmt.Errorf("step %d: %s", i+1, mistake))
		}
		if step.Position == Before {
			before = append(before, step)
		} else {
			after = append(after, step)
		}
	}
	return append(before, after...), errors.Join(mistakes...)
}

func lower[T ~string](word T) T { return T(strings.ToLower(strings.TrimSpace(string(word)))) }

func (s Step) mistakes() (found []string) {
	if s.Position != Before && s.Position != After {
		found = append(found, fmt.Sprintf(`position is %q; it must be "before" or "after"`, s.Position))
	}
	if s.Name == "" {
		found = append(found, "it needs a name")
	}
	if strings.TrimSpace(s.Run) == "" {
		found = append(found, "it needs a shell line in run")
	}
	if s.Expect != Green && s.Expect != Red {
		found = append(found, fmt.Sprintf(`expect is %q; it must be "green" or "red"`, s.Expect))
	}
	return found
}

// trusted says when each list of steps was trusted. Being local, it is never
// exported, and so no import can grant trust.
const trusted store.Table[time.Time] = "local_trusted_steps"

func (s Steps) key(project string) string {
	hash := sha256.New()
	for _, step := range s {
		fmt.Fprintf(hash, "%q %q %q %q %d\n", step.Position, step.Name, step.Run, step.Expect, step.Timeout)
	}
	return store.Key(project, fmt.Sprintf("%x", hash.Sum(nil)))
}

// Trusted reports whether the person has trusted these exact steps in a project.
func (s Steps) Trusted(tx *store.Tx, project string) bool {
	return len(s) == 0 || trusted.Has(tx, s.key(project))
}

// Trust lets these exact steps run in a project.
func (s Steps) Trust(tx *store.Tx, project string) error {
	return trusted.Put(tx, s.key(project), time.Now().UTC())
}
