// Package history finds transcripts, reads what is new in them, and keeps their
// exchanges. It is the door at which text is redacted: nothing raw gets past it.
package history

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"askback/flows/privacy"
	"askback/flows/project"
	"askback/flows/transcript"
	"askback/store"
)

const (
	sessionTable   store.Table[Session]             = "sessions"
	exchangeTable  store.Table[transcript.Exchange] = "exchanges"
	noteTable      store.Table[[]Note]              = "exchange_notes" // by session
	exclusionTable store.Table[Exclusion]           = "exclusions"
	fileTable      store.Table[fileRecord]          = "local_files"
)

// Tables are what an export holds of this flow.
func Tables() []store.AnyTable {
	return []store.AnyTable{sessionTable, exchangeTable, noteTable, exclusionTable}
}

// Session is a conversation or a meeting that was read.
type Session struct {
	ID        string            `json:"id"`
	Project   string            `json:"project"`
	Path      string            `json:"path"` // the file that was read last
	Client    transcript.Client `json:"client"`
	StartedAt time.Time         `json:"started_at,omitzero"`
	Exchanges int               `json:"exchanges"`
	Removed   privacy.Counts    `json:"removed,omitempty"`
	Digest    uint32            `json:"digest"` // changes when the exchanges do
}

// IsMeeting reports whether people talk to each other here, and not to an agent.
func (s Session) IsMeeting() bool { return s.Client == transcript.Meeting }

// Sessions lists a project's sessions, oldest first. With no root it lists all.
func Sessions(tx *store.Tx, root string) ([]Session, error) {
	sessions, err := sessionTable.All(tx, "")
	sessions = slices.DeleteFunc(sessions, func(s Session) bool { return root != "" && !project.Holds(root, s.Project) })
	slices.SortStableFunc(sessions, func(a, b Session) int { return a.StartedAt.Compare(b.StartedAt) })
	return sessions, err
}

// FindSession returns the session with an id.
func FindSession(tx *store.Tx, id string) (Session, bool, error) { return sessionTable.Get(tx, id) }

// Exchanges returns a session's exchanges in order, less those excluded.
func Exchanges(tx *store.Tx, sessionID string) ([]transcript.Exchange, error) {
	return exchangeTable.All(tx, store.Key(sessionID, ""))
}

// ExchangeIDs lists the ids of what Exchanges returns, and decodes nothing.
func ExchangeIDs(tx *store.Tx, sessionID string) []string {
	prefix := store.Key(sessionID, "")
	ids := exchangeTable.Keys(tx, prefix)
	for i, key := range ids {
		n, _ := strconv.Atoi(key[len(prefix):]) // exchangeKey wrote it
		ids[i] = ExchangeID(sessionID, n)
	}
	return ids
}

// FindExchange returns the exchange with an id.
func FindExchange(tx *store.Tx, id string) (transcript.Exchange, bool, error) {
	sessionID, n, ok := SplitID(id)
	if !ok {
		return transcript.Exchange{}, false, nil
	}
	return exchangeTable.Get(tx, exchangeKey(sessionID, n))
}

// ExchangeID is the id of a session's exchange number n.
func ExchangeID(sessionID string, n int) string { return sessionID + ":" + strconv.Itoa(n) }

// SplitID is the reverse of ExchangeID.
func SplitID(id string) (sessionID string, n int, ok bool) {
	colon := strings.LastIndexByte(id, ':')
	n, err := strconv.Atoi(id[colon+1:])
	return id[:max(colon, 0)], n, colon > 0 && err == nil && n >= 0
}

func exchangeKey(sessionID string, n int) string { return store.Key(sessionID, fmt.Sprintf("%07d", n)) }
