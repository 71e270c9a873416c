package history

import (
	"fmt"
	"slices"
	"time"

	"askback/flows/project"
	"askback/store"
)

// ExclusionKind is how much an exclusion takes out.
type ExclusionKind string

// The kinds of exclusion.
const (
	ExcludedPassage ExclusionKind = "passage"
	ExcludedSession ExclusionKind = "session"
	ExcludedProject ExclusionKind = "project"
)

// Exclusion is something that the person took out for good.
type Exclusion struct {
	Kind ExclusionKind `json:"kind"`
	ID   string        `json:"id"` // of the exchange or session, or the project's root
	At   time.Time     `json:"excluded_at"`
}

// Covers reports whether an exchange is taken out.
func (e Exclusion) Covers(root, sessionID, exchangeID string) bool {
	switch e.Kind {
	case ExcludedProject:
		return project.Holds(e.ID, root)
	case ExcludedSession:
		return e.ID == sessionID
	default:
		return e.ID == exchangeID
	}
}

func (e Exclusion) session() string {
	if sessionID, _, ok := SplitID(e.ID); ok && e.Kind == ExcludedPassage {
		return sessionID
	}
	return e.ID
}

func excludes(exclusions []Exclusion, root, sessionID string) bool {
	return slices.ContainsFunc(exclusions, func(e Exclusion) bool { return e.Covers(root, sessionID, "") })
}

// Exclusions lists all that was taken out.
func Exclusions(tx *store.Tx) ([]Exclusion, error) { return exclusionTable.All(tx, "") }

// Identify finds what a name stands for: an exchange, a session, or a project by
// its folder or its short name. The folder is the name as an absolute path.
func Identify(tx *store.Tx, name, folder string) (exclusion Exclusion, found bool, err error) {
	if exclusion, found, err = exclusionTable.Get(tx, name); found || err != nil {
		return exclusion, found, err
	}
	if sessionID, n, ok := SplitID(name); ok && exchangeTable.Has(tx, exchangeKey(sessionID, n)) {
		return Exclusion{Kind: ExcludedPassage, ID: ExchangeID(sessionID, n)}, true, nil
	}
	if sessionTable.Has(tx, name) {
		return Exclusion{Kind: ExcludedSession, ID: name}, true, nil
	}
	sessions, err := sessionTable.All(tx, "")
	var roots []string
	for _, session := range sessions {
		if session.Project == name || session.Project == folder {
			return Exclusion{Kind: ExcludedProject, ID: session.Project}, true, nil
		}
		if project.Name(session.Project) == name && !slices.Contains(roots, session.Project) {
			roots = append(roots, session.Project)
		}
	}
	switch len(roots) {
	case 0:
		return Exclusion{}, false, err
	case 1:
		return Exclusion{Kind: ExcludedProject, ID: roots[0]}, true, nil
	}
	return Exclusion{}, false, fmt.Errorf("%q is the name of %s and of %s; give the whole path", name, roots[0], roots[1])
}

// Exclude deletes what an exclusion covers, keeps it from being read again, and
// returns how many exchanges went. The caller purges the store.
func Exclude(tx *store.Tx, exclusion Exclusion) (removed int, err error) {
	if err := exclusionTable.Put(tx, exclusion.ID, exclusion); err != nil {
		return 0, err
	}
	sessions, err := sessionTable.All(tx, "")
	if err != nil {
		return 0, err
	}
	for _, session := range sessions {
		whole := exclusion.Covers(session.Project, session.ID, "")
		if !whole && exclusion.session() != session.ID {
			continue
		}
		gone, err := excludeFrom(tx, session, exclusion)
		if err == nil && whole {
			err = sessionTable.Delete(tx, session.ID)
		}
		if removed += gone; err != nil {
			return 0, err
		}
	}
	return removed, nil
}

func excludeFrom(tx *store.Tx, session Session, exclusion Exclusion) (removed int, err error) {
	notes, _, err := noteTable.Get(tx, session.ID)
	if err != nil {
		return 0, err
	}
	// A passage's agent text also stands before each reply sent straight after it.
	passage, _, err := FindExchange(tx, exclusion.ID)
	if err != nil {
		return 0, err
	}
	for i, note := range notes {
		key := exchangeKey(session.ID, note.N)
		exchange, stored, err := exchangeTable.Get(tx, key)
		switch {
		case err != nil || !stored:
		case exclusion.Covers(session.Project, session.ID, exchange.ID):
			notes[i], removed = note.tombstone(), removed+1
			err = exchangeTable.Delete(tx, key)
		case passage.Agent != "" && exchange.Agent == passage.Agent:
			exchange.Agent, notes[i].Asked = "", ""
			err = exchangeTable.Put(tx, key, exchange)
		}
		if err != nil {
			return 0, err
		}
	}
	_, err = save(tx, session, notes)
	return removed, err
}
