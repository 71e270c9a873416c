package probe

import (
	"askback/flows/history"
	"askback/flows/transcript"
)

const (
	maxQuotes      = 8
	maxEvents      = 500
	maxQuote       = 600
	maxQuotedAgent = 300
)

// corrections is the source of probes from what the person said to their agents.
func corrections(d *drafting) (probes []Probe, err error) {
	explained := map[*reply]bool{}
	for i, l := range d.bestLessons() {
		for _, r := range l.replies {
			explained[r] = true
		}
		// Quotes are fetched only for those that can make the cap.
		if i >= 3*d.Max+len(d.known.answered) {
			d.held++
			continue
		}
		p, err := d.probeOf(l)
		if err != nil {
			return nil, err
		}
		probes = append(probes, p)
	}
	// These look like preferences, but no two options could be grounded in them.
	for _, r := range d.replies {
		if r.Prefers && !r.Resent && !explained[r] {
			d.setAside++
		}
	}
	return probes, nil
}

func (d *drafting) probeOf(l *lesson) (Probe, error) {
	p := Probe{Signal: l.signal(), Score: l.friction(), DocumentID: l.bestIn.session.ID, DocumentKind: Trajectory}
	p.Personal = l.distinct(func(r *reply) string { return r.session.Project }) > 1
	if err := d.cite(&p, l.replies, l.bestIn); err != nil {
		return p, err
	}
	if l.rule != nil {
		p.ID = newID(p.EventIDs[0], l.rule.Text)
		return p.about(*l.rule), nil
	}
	exchange, _, err := history.FindExchange(d.tx, l.bestIn.id())
	if err != nil {
		return p, err
	}
	next, _, err := history.FindExchange(d.tx, history.ExchangeID(l.bestIn.session.ID, l.bestIn.N+1))
	p.ID, p.Question, p.Options = newID(p.EventIDs[0], l.best.Key()), l.best.Question(), lettered(l.best.Rules()...)
	p.Recap = l.recap(exchange, next)
	return p, err
}

// cite gives a probe its events, and quotes the latest few and the main one.
func (d *drafting) cite(p *Probe, replies []*reply, main *reply) error {
	for i, r := range replies {
		if i < maxEvents || i >= len(replies)-maxQuotes || r == main {
			p.EventIDs = append(p.EventIDs, r.id())
		}
		if i < len(replies)-maxQuotes && r != main {
			continue
		}
		exchange, _, err := history.FindExchange(d.tx, r.id())
		if err != nil {
			return err
		}
		if len(exchange.Reply) > maxQuote && r.Words != "" {
			exchange.Reply = r.Words
		}
		p.Evidence = append(p.Evidence, QuoteOf(*r.session, exchange))
	}
	return nil
}

// QuoteOf is an exchange as evidence.
func QuoteOf(session history.Session, exchange transcript.Exchange) Quote {
	return Quote{
		EventID: exchange.ID, SessionID: session.ID, Project: session.Project, Client: session.Client, At: exchange.ReplyAt,
		Agent: history.Tail(exchange.Agent, maxQuotedAgent), Speaker: exchange.Speaker, Text: history.Head(exchange.Reply, 2*maxQuote),
	}
}
