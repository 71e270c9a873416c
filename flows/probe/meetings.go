package probe

import (
	"slices"

	"askback/flows/dispute"
	"askback/flows/history"
	"askback/flows/transcript"
	"askback/store"
)

// disagreements is the source of probes from what meetings argued over and settled.
func disagreements(d *drafting) (probes []Probe, err error) {
	for _, session := range d.Sessions {
		if !session.IsMeeting() {
			continue
		}
		turns, err := history.Exchanges(d.tx, session.ID)
		if err != nil {
			return nil, err
		}
		for _, found := range dispute.Find(turns, d.Speaker) {
			probes = append(probes, d.probeOfDispute(found, session, turns))
		}
	}
	return probes, nil
}

// Strangers returns the speakers of the meetings when the request's speaker is
// none of them, and otherwise nothing.
func (r Request) Strangers(tx *store.Tx) (speakers []string, err error) {
	for _, session := range r.Sessions {
		if r.Speaker == "" || !session.IsMeeting() {
			continue
		}
		turns, err := history.Exchanges(tx, session.ID)
		if _, found := dispute.Identify(turns, r.Speaker); found || err != nil {
			return nil, err
		}
		speakers = append(speakers, dispute.Speakers(turns)...)
	}
	slices.Sort(speakers)
	return slices.Compact(speakers), nil
}

func (d *drafting) probeOfDispute(found dispute.Dispute, session history.Session, turns []transcript.Exchange) Probe {
	p := Probe{
		// The decision names the probe, so one meeting saved in two formats is asked about once.
		ID:     newID(d.Root, string(SustainedDisagreement), found.Options[0]),
		Signal: SustainedDisagreement, Score: found.Score,
		Recap: found.Recap, Question: "Which of these should the agent remember?", Options: lettered(found.Options...),
		DocumentID: session.ID, DocumentKind: Meeting,
	}
	for i, turn := range found.Turns {
		p.EventIDs = append(p.EventIDs, turns[turn].ID)
		// How it opened and how it ended say the most.
		if i < maxQuotes/2 || i >= len(found.Turns)-maxQuotes/2 {
			p.Evidence = append(p.Evidence, QuoteOf(session, turns[turn]))
		}
	}
	return p
}
