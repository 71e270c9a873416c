package oxygen

import (
	"cmp"
	"errors"
	"slices"
)

const contextSchema = "oxygen.preference-context"

// Context is all that the author of the probes may see.
type Context struct {
	Schema   string     `json:"schema"`
	Lessons  []Lesson   `json:"reusableLessons"`
	Scope    []Scope    `json:"insightScope"`
	Evidence []Evidence `json:"reviewedEvidence"`
	Removed  Removed    `json:"autoRemoved"`
}

// InsightKey names an insight among all stories.
type InsightKey struct {
	StoryKey  ID `json:"storyKey"`
	InsightID ID `json:"insightId"`
}

// Scope pins one version of an insight.
type Scope struct {
	InsightKey
	Authority Digest `json:"insightAuthorityDigest"`
}

// Lesson is what an insight teaches.
type Lesson struct {
	Scope
	Language   Language `json:"language"`
	Title      Text     `json:"title,omitzero"`
	Background Text     `json:"background"`
	Experience Text     `json:"directlyAcquiredExperience"`
	Principle  Text     `json:"principle"`
}

// Event names a turn among all documents.
type Event struct {
	DocumentID ID      `json:"documentId"`
	EventID    ShortID `json:"eventId"`
}

// Evidence is a turn that an insight cites.
type Evidence struct {
	Event
	DocumentKind Kind     `json:"documentKind"`
	Sequence     Positive `json:"sequence"`
	Role         *Text    `json:"role"`
	Timestamp    *Text    `json:"timestamp"`
	Text         Text     `json:"redactedText"`
}

// Removed is upstream's count of what it redacted.
type Removed struct {
	Total      int64           `json:"total"`
	Reversible True            `json:"reversible"`
	Categories []CategoryCount `json:"categories"`
}

// CategoryCount is one line of Removed.
type CategoryCount struct {
	Kind  Category `json:"kind"`
	Count Positive `json:"count"`
}

// ReadContext reads and checks what Prepare wrote.
func ReadContext(path string) (Context, error) { return readFile[Context](path) }

// InputDigest identifies the lessons.
func (c Context) InputDigest() (Digest, error) { return digest(c.Lessons) }

func (c Context) check() error {
	return cmp.Or(
		within(oneOf(c.Schema, contextSchema), ".schema"),
		distinct("a lesson's storyKey and insightId", c.Lessons, Lesson.key),
		require(slices.Equal(c.Scope, scopeOf(c.Lessons)), "insightScope is not the sorted list of the lessons"),
		distinct("an evidence row's documentId and eventId", c.Evidence, Evidence.event),
	)
}

func (l Lesson) key() InsightKey { return l.InsightKey }
func (e Evidence) event() Event  { return e.Event }

func scopeOf(lessons []Lesson) []Scope {
	scope := each(lessons, func(l Lesson) Scope { return l.Scope })
	slices.SortFunc(scope, func(a, b Scope) int {
		return cmp.Or(cmp.Compare(a.StoryKey, b.StoryKey), cmp.Compare(a.InsightID, b.InsightID))
	})
	return scope
}

func (r Removed) check() error {
	var sum int64
	for i, category := range r.Categories {
		if i > 0 && r.Categories[i-1].Kind >= category.Kind {
			return errors.New("categories must be sorted by kind, each kind once")
		}
		sum += int64(category.Count)
	}
	return require(sum == r.Total, "the categories add up to %d, not to the total of %d", sum, r.Total)
}
