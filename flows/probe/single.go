package probe

import (
	"fmt"
	"slices"

	"askback/flows/history"
	"askback/flows/point"
	"askback/store"
)

// FromExchange makes a probe of one exchange that the person chose. If no rule
// can be drawn from the reply, it has no options, and can only take their own words.
func FromExchange(tx *store.Tx, request Request, id string) (Probe, error) {
	exchange, found, err := history.FindExchange(tx, id)
	if err != nil {
		return Probe{}, err
	} else if !found {
		return Probe{}, fmt.Errorf("exchange %s is no longer stored; run `askback scan` to read it again", id)
	}
	session, _, err := history.FindSession(tx, exchange.SessionID)
	if err != nil {
		return Probe{}, err
	}
	request.Sessions = []history.Session{session}
	d, err := newDrafting(tx, request)
	if err != nil {
		return Probe{}, err
	}
	_, n, _ := history.SplitID(id)
	chosen := &reply{Note: history.Note{N: n}, session: &session}
	if at := slices.IndexFunc(d.replies, func(r *reply) bool { return r.N == n }); at >= 0 {
		chosen = d.replies[at]
	}
	if said := point.Parse(history.Head(exchange.Reply, maxQuote*4), chosen.Touched); len(said) > 0 {
		best := slices.MaxFunc(said, func(a, b point.Instruction) int { return rank(a) - rank(b) })
		if p, err := d.probeOf(&lesson{best: best, bestIn: chosen, replies: []*reply{chosen}}); err != nil || Validate(p) == "" {
			return d.known.againstRules(p), err
		}
	}
	return Probe{
		ID: newID(id), Signal: ExplicitRule, Question: "What should the agent remember from this?",
		Recap:    activity(exchange) + " You said " + quoted(exchange.Reply) + ".",
		EventIDs: []string{id}, DocumentID: session.ID, DocumentKind: Trajectory, Evidence: []Quote{QuoteOf(session, exchange)},
	}, nil
}
