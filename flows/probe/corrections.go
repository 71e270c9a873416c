package probe

import (
	"fmt"
	"slices"
	"strings"

	"askback/flows/history"
	"askback/flows/transcript"
)

const (
	maxQuotes      = 8
	maxEvents      = 500
	maxQuote       = 600
	maxQuotedAgent = 300
	maxInRecap     = 160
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
	p.ID, p.Question, p.Options = newID(p.EventIDs[0], l.best.Key()), l.best.Question(), lettered(l.best.Rules()...)
	p.Recap = l.recap(exchange)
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

// recap tells what the agent was doing, what the person said, and how it ended.
func (l *lesson) recap(exchange transcript.Exchange) string {
	said := quoted(l.best.Sentence)
	var other *reply
	for _, r := range l.replies {
		if r != l.bestIn && !holdsWords(r.Words, l.best.Sentence) {
			other = r
		}
	}
	if !l.best.IsEnglish() {
		if other != nil {
			said += " " + quoted(other.Words)
		}
		return said
	}
	friction := "You said "
	switch {
	case exchange.Via == transcript.ViaPlanRejection:
		friction = "You turned the plan down and said "
	case exchange.Interrupted:
		friction = "You stopped it and said "
	case l.bestIn.run >= longRun:
		friction = fmt.Sprintf("After %d corrections in a row, you said ", l.bestIn.run)
	}
	return strings.TrimSpace(activity(exchange) + " " + friction + said + ". " + l.ending(other))
}

func activity(exchange transcript.Exchange) string {
	var files []string
	var last transcript.Action
	for _, last = range exchange.Actions {
		if last.Wrote && !slices.Contains(files, last.Path) {
			files = append(files, last.Path)
		}
	}
	const shownCommand = 60
	switch {
	case exchange.Via == transcript.ViaPlanRejection:
		return "The agent had proposed a plan."
	case exchange.Interrupted && last.Command != "":
		return "The agent was about to run " + code(history.Head(last.Command, shownCommand)) + "."
	case exchange.Interrupted && last.Wrote:
		return "The agent was changing " + code(last.Path) + "."
	case len(files) == 1:
		return "The agent had changed " + code(files[0]) + "."
	case len(files) > 1:
		return "The agent had changed " + code(files[len(files)-1]) + " and other files."
	case exchange.Agent != "":
		return "The agent had said " + quoted(gist(exchange.Agent)) + "."
	case last.Command != "":
		return "The agent had run " + code(history.Head(last.Command, shownCommand)) + "."
	}
	return ""
}

// gist is the question that prose ends on, or else its first line.
func gist(prose string) string {
	lines := strings.Split(strings.TrimSpace(prose), "\n")
	if last := lines[len(lines)-1]; strings.HasSuffix(last, "?") {
		return last[strings.LastIndex(last, ". ")+1:]
	}
	return strings.TrimLeft(lines[0], "#*- ")
}

func (l *lesson) ending(other *reply) string {
	times := fmt.Sprintf("%d times", len(l.replies))
	if len(l.replies) == 2 {
		times = "twice"
	}
	if sessions := l.sessions(); sessions > 1 {
		times += fmt.Sprintf(" in %d sessions", sessions)
	}
	switch next := l.bestIn.next; {
	case other != nil:
		return "You made this point " + times + ", also as " + quoted(other.Words) + "."
	case len(l.replies) > 1:
		return "You said so " + times + "."
	case next == nil:
		return "That was your last word in the session."
	case next.Corrects:
		return "Your next reply was another correction."
	}
	return "The work then went on."
}

// quoted sets words on one line between quotation marks, as part of one sentence.
func quoted(text string) string {
	text = strings.NewReplacer("“", "'", "”", "'", "**", "").Replace(strings.Join(strings.Fields(text), " "))
	const leastQuote = 25
	for at := leastQuote; at < len(text)-1; at++ {
		if strings.ContainsRune(".!?", rune(text[at])) && text[at+1] == ' ' {
			text = text[:at+1]
		}
	}
	return "“" + strings.TrimRight(history.Head(text, maxInRecap), ".:。") + "”"
}

func code(text string) string { return "`" + strings.ReplaceAll(text, "`", "'") + "`" }
