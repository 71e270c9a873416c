// Package preference keeps what the person confirmed: it turns an answer into a
// rule in their agents' files, takes it back, and counts whether it held.
package preference

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"askback/flows/instruction"
	"askback/flows/probe"
	"askback/flows/project"
	"askback/flows/transcript"
	"askback/store"
)

const (
	preferences store.Table[Preference] = "preferences"
	// Both name files or habits of this machine, so neither is exported.
	steps      store.Table[step]              = "local_undo"
	lastChoice store.Table[instruction.Reach] = "local_reach"
)

// Tables lists the tables that are exported.
func Tables() []store.AnyTable { return []store.AnyTable{preferences} }

// Preference is a confirmed rule: a checklist entry on the document it came from.
type Preference struct {
	ID           string            `json:"id"`   // that of its probe
	Text         string            `json:"text"` // as chosen or typed
	Reach        instruction.Reach `json:"reach"`
	Project      string            `json:"project"`
	Files        []string          `json:"files"`
	OwnLine      bool              `json:"own_line,omitempty"` // it stands outside askback's block
	Signal       probe.Signal      `json:"signal"`
	DocumentID   string            `json:"document_id"`
	DocumentKind string            `json:"document_kind"`
	EventIDs     []string          `json:"event_ids"`
	Evidence     []probe.Quote     `json:"evidence"`
	ConfirmedAt  time.Time         `json:"confirmed_at"`
}

// line is the rule as it stands in its files.
func (p Preference) line() string {
	if p.OwnLine {
		return p.Text
	}
	return instruction.AsLine(p.Text)
}

// Matches reports whether every word of a search is in the rule or its quotes.
func (p Preference) Matches(search string) bool {
	text := []string{p.ID, p.Text, p.DocumentID}
	for _, quote := range p.Evidence {
		text = append(text, quote.Text)
	}
	all := strings.ToLower(strings.Join(text, "\n"))
	return !slices.ContainsFunc(strings.Fields(strings.ToLower(search)), func(word string) bool { return !strings.Contains(all, word) })
}

func clientsOf(evidence []probe.Quote) []transcript.Client {
	clients := make([]transcript.Client, len(evidence))
	for i, quote := range evidence {
		clients[i] = quote.Client
	}
	return clients
}

// Book is the person's preferences, seen from one project.
type Book struct {
	Store   *store.Store
	Project project.Project
	Homes   project.Homes
	// AllProjects also lists the preferences that were confirmed elsewhere.
	AllProjects bool
	// Now is the clock; nil means the real one.
	Now func() time.Time
}

func (b Book) now() time.Time {
	if b.Now != nil {
		return b.Now().UTC()
	}
	return time.Now().UTC()
}

func (b Book) survey() *instruction.Survey { return instruction.Look(b.Project.Checkout, b.Homes) }

func (b Book) appliesHere(p Preference) bool {
	return p.Reach == instruction.Everywhere || p.Project == b.Project.Root
}

// List returns the preferences that apply here, oldest first.
func (b Book) List() (list []Preference, err error) {
	err = b.Store.View(func(tx *store.Tx) error {
		list, err = b.list(tx)
		return err
	})
	return list, err
}

func (b Book) list(tx *store.Tx) ([]Preference, error) {
	all, err := preferences.All(tx, "")
	all = slices.DeleteFunc(all, func(p Preference) bool { return !b.AllProjects && !b.appliesHere(p) })
	slices.SortFunc(all, func(a, b Preference) int {
		return cmp.Or(a.ConfirmedAt.Compare(b.ConfirmedAt), cmp.Compare(a.ID, b.ID))
	})
	return all, err
}

// Find returns the preference whose id is, or alone starts with, id.
func (b Book) Find(id string) (found Preference, err error) {
	err = b.Store.View(func(tx *store.Tx) error {
		found, err = find(tx, id)
		return err
	})
	return found, err
}

func find(tx *store.Tx, id string) (Preference, error) {
	key := id
	if !preferences.Has(tx, key) {
		keys := preferences.Keys(tx, strings.ToLower(id))
		if len(keys) != 1 || id == "" {
			return Preference{}, fmt.Errorf("%q is not the id of one preference\nRun `askback prefs list` to see them", id)
		}
		key = keys[0]
	}
	found, _, err := preferences.Get(tx, key)
	return found, err
}
