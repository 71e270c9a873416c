// Package records acts on what every flow has stored at once: it takes things
// out for good, and copies the store to and from JSON Lines.
package records

import (
	"fmt"
	"path/filepath"
	"time"

	"askback/flows/history"
	"askback/flows/moment"
	"askback/flows/oxygen"
	"askback/flows/preference"
	"askback/flows/probe"
	"askback/flows/project"
	"askback/store"
	"askback/store/disk"
)

// Excluded says what one exclusion took out.
type Excluded struct {
	history.Exclusion
	Exchanges int `json:"exchanges"`
	// KeptRules came from it. They stay, without its quotes, as the person confirmed them.
	KeptRules []string `json:"kept_rules"`
}

// Exclude takes out passages, sessions and projects: all that are named, or none.
// A probe's id stands for its passages. Their text is then gone from the store's
// file and from its backups.
func Exclude(st *store.Store, root string, names []string) (done []Excluded, err error) {
	err = st.Update(func(tx *store.Tx) error {
		var exclusions []history.Exclusion
		for _, name := range names {
			found, err := identify(tx, root, name)
			if err != nil {
				return err
			}
			exclusions = append(exclusions, found...)
		}
		for _, exclusion := range exclusions {
			exclusion.At = time.Now().UTC()
			excluded, err := apply(tx, exclusion)
			if err != nil {
				return err
			}
			done = append(done, excluded)
		}
		return tx.Purge()
	})
	return done, err
}

func identify(tx *store.Tx, root, name string) (found []history.Exclusion, err error) {
	folder, _ := filepath.Abs(name) // without one, the name can still be an id
	isFolder := name != "" && disk.Exists(filepath.Join(folder, ".git"))
	if isFolder {
		folder = project.Of(folder).Root
	}
	if exclusion, known, err := history.Identify(tx, name, folder); known || err != nil {
		return []history.Exclusion{exclusion}, err
	}
	batch, _, err := probe.Latest(tx, root)
	for _, p := range batch.Probes {
		for _, id := range p.EventIDs {
			if p.ID == name {
				found = append(found, history.Exclusion{Kind: history.ExcludedPassage, ID: id})
			}
		}
	}
	switch {
	case err != nil || len(found) > 0:
		return found, err
	case isFolder:
		// A repository can be kept out before any of it is read.
		return []history.Exclusion{{Kind: history.ExcludedProject, ID: folder}}, nil
	}
	return nil, fmt.Errorf("%q is no exchange, session, probe or project that askback knows, so nothing was excluded\nRun `askback exchanges` to see the ids", name)
}

func apply(tx *store.Tx, exclusion history.Exclusion) (Excluded, error) {
	removed, err := history.Exclude(tx, exclusion)
	if err != nil {
		return Excluded{}, err
	}
	for _, forget := range []func(*store.Tx, history.Exclusion) error{probe.Forget, moment.Forget, oxygen.Forget} {
		if err := forget(tx, exclusion); err != nil {
			return Excluded{}, err
		}
	}
	kept, err := preference.DropEvidence(tx, exclusion)
	excluded := Excluded{exclusion, removed, []string{}}
	for _, p := range kept {
		excluded.KeptRules = append(excluded.KeptRules, p.ID)
	}
	return excluded, err
}
