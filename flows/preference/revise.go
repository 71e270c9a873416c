package preference

import (
	"errors"
	"fmt"
	"slices"

	"askback/flows/history"
	"askback/flows/instruction"
	"askback/flows/probe"
	"askback/store"
)

// Edit rewords a preference, in the store and in its files.
func (b Book) Edit(id, typed string) (Outcome, error) {
	text, redacted, err := acceptRule(typed)
	if err != nil {
		return Outcome{}, err
	}
	return b.revise(id, edited, func(tx *store.Tx, c *change, p Preference) (Outcome, error) {
		old := p.line()
		if p.Text = text; p.OwnLine {
			p.Text = instruction.AsLine(text)
		}
		for _, path := range p.Files {
			edit, err := c.editor.Reword(path, 0, old, p.line())
			if errors.Is(err, instruction.ErrEdited) {
				return Outcome{}, fmt.Errorf("%w, so nothing was overwritten\nRun `askback prefs sync` to bring the two in line, then edit it", err)
			} else if err != nil {
				return Outcome{}, err
			}
			c.Edits = append(c.Edits, edit)
		}
		return Outcome{ID: p.ID, Text: p.Text, Reach: p.Reach, Files: p.Files, Redacted: redacted}, preferences.Put(tx, p.ID, p)
	})
}

// Forget drops a preference and its rule. Its probe stays answered, and a line
// that the person wrote stays in its file.
func (b Book) Forget(id string) (Outcome, error) {
	return b.revise(id, forgotten, func(tx *store.Tx, c *change, p Preference) (outcome Outcome, err error) {
		outcome = Outcome{ID: p.ID, Text: p.Text, Reach: p.Reach, Files: []string{}}
		if !p.OwnLine {
			if outcome.Spared, err = c.removeRule(tx, p); err != nil {
				return outcome, err
			}
		}
		for _, edit := range c.Edits {
			outcome.Files = append(outcome.Files, edit.Path)
		}
		return outcome, preferences.Delete(tx, p.ID)
	})
}

func (b Book) revise(id string, action Action, do func(*store.Tx, *change, Preference) (Outcome, error)) (outcome Outcome, err error) {
	err = b.Store.Update(func(tx *store.Tx) error {
		p, err := find(tx, id)
		if err != nil {
			return err
		}
		c, err := beginChange(tx, action, p.ID)
		if err != nil {
			return err
		}
		if outcome, err = do(tx, c, p); err != nil {
			return err
		}
		return b.commit(tx, c)
	})
	return outcome, err
}

// DropEvidence removes excluded quotes from every preference and from the undo
// history. The rules stay, since the person confirmed them: it returns those.
func DropEvidence(tx *store.Tx, excluded history.Exclusion) (kept []Preference, err error) {
	all, err := preferences.All(tx, "")
	if err != nil {
		return nil, err
	}
	for _, p := range all {
		if p.dropEvidence(excluded) {
			kept, err = append(kept, p), errors.Join(err, preferences.Put(tx, p.ID, p))
		}
	}
	for _, key := range steps.Keys(tx, "") {
		s, _, readErr := steps.Get(tx, key)
		if err = errors.Join(err, readErr); s.Preference == nil || !s.Preference.dropEvidence(excluded) {
			continue
		}
		if slices.ContainsFunc(all, func(p Preference) bool { return p.ID == s.ID && p.Text == s.Preference.Text }) {
			err = errors.Join(err, steps.Put(tx, key, s))
		} else {
			// A rule that was forgotten or reworded must not live on in the history alone.
			err = errors.Join(err, dropSteps(tx, s.ID))
		}
	}
	return kept, err
}

func dropSteps(tx *store.Tx, id string) (err error) {
	for _, key := range steps.Keys(tx, "") {
		if s, _, _ := steps.Get(tx, key); s.ID == id {
			err = errors.Join(err, steps.Delete(tx, key))
		}
	}
	return err
}

func (p *Preference) dropEvidence(excluded history.Exclusion) bool {
	before := len(p.Evidence)
	p.Evidence = slices.DeleteFunc(p.Evidence, func(quote probe.Quote) bool {
		covered := excluded.Covers(quote.Project, quote.SessionID, quote.EventID)
		if covered {
			p.EventIDs = slices.DeleteFunc(p.EventIDs, func(id string) bool { return id == quote.EventID })
		}
		return covered
	})
	return len(p.Evidence) < before
}
