package probe

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"askback/flows/model"
	"askback/prompts"
)

const (
	maxCorrections = 2
	answerTokens   = 12_000
)

// ErrExhausted means that a worker's proposal was still invalid after its corrections.
var ErrExhausted = errors.New("the model's corrections are exhausted")

// Proposal is all that a worker returns.
type Proposal struct {
	Probes   []ProposedProbe `json:"probes"`
	SetAside int             `json:"set_aside"`
}

// ProposedProbe is a probe as a worker writes it.
type ProposedProbe struct {
	Signal   Signal     `json:"signal"`
	Score    int        `json:"score"`
	LessonID string     `json:"lesson_id"`
	Evidence []Citation `json:"evidence"`
	Recap    string     `json:"recap"`
	Question string     `json:"question"`
	Options  []string   `json:"options"`
}

// Citation is a reply, and the words in it that a probe rests on.
type Citation struct {
	EventID string `json:"event_id"`
	Quote   string `json:"quote"`
}

// Receipt ties a batch to exactly what its worker got and gave.
type Receipt struct {
	Author             string    `json:"author"`
	InputDigest        string    `json:"input_digest"`
	OutputDigest       string    `json:"output_digest"`
	OutputCount        int       `json:"output_count"`
	CorrectionAttempts int       `json:"correction_attempts"`
	At                 time.Time `json:"at"`
}

// Written is a valid proposal.
type Written struct {
	Probes   []Probe
	SetAside int
	Receipt  Receipt
}

// Request is the first call that a worker gets.
func (c Context) Request() model.Request {
	prompt := prompts.Probes()
	return model.Request{Instructions: prompt.Instructions, Schema: prompt.Schema, Data: model.Quote(c), MaxTokens: answerTokens, MaxCalls: 1}
}

// Propose has one worker write probes: one proposal, then at most two corrections
// on the same context, each told only a code. Any other failure stops it at once.
// A caller's own rules, if any, go in also, which returns a code or nothing.
func Propose(ctx context.Context, client model.Client, c Context, also func([]Probe) Code) (Written, model.Usage, error) {
	var total model.Usage
	var fault *Fault
	for attempt := range maxCorrections + 1 {
		request := c.Request()
		if fault != nil {
			request.Instructions += "\n" + prompts.ProbesCorrection(string(fault.Code))
		}
		var proposal Proposal
		usage, err := client.Ask(ctx, request, &proposal)
		total.Add(usage)
		if errors.Is(err, model.ErrInvalidAnswer) {
			fault = &Fault{Code: schemaInvalid}
			continue
		} else if err != nil {
			return Written{}, total, err
		}
		var written Written
		if written, fault = c.check(proposal, client.Name()); fault == nil && also != nil {
			if code := also(written.Probes); code != "" {
				fault = &Fault{Code: code}
			}
		}
		if fault == nil {
			written.Receipt.CorrectionAttempts = attempt
			return written, total, nil
		}
	}
	return Written{}, total, fmt.Errorf("%w after %d attempts; the last code was %s", ErrExhausted, maxCorrections+1, fault.Code)
}

// check holds a proposal to the validator, and to its context.
func (c Context) check(proposal Proposal, author string) (Written, *Fault) {
	switch {
	case len(proposal.Probes) > HardMax:
		return Written{}, &Fault{Code: tooManyProbes}
	case proposal.SetAside < 0:
		return Written{}, &Fault{Code: setAsideNegative}
	}
	written := Written{SetAside: proposal.SetAside, Receipt: Receipt{
		Author: author, InputDigest: c.Digest(), OutputDigest: digest(string(model.Quote(proposal))),
		OutputCount: len(proposal.Probes), At: time.Now().UTC(),
	}}
	for i, proposed := range proposal.Probes {
		p, code := c.probeFrom(proposed)
		if code == "" && slices.ContainsFunc(written.Probes, func(other Probe) bool { return slices.Equal(other.Options, p.Options) || other.ID == p.ID }) {
			code = duplicateProbe
		}
		if code != "" {
			return Written{}, &Fault{code, i + 1}
		}
		p.Author = author
		written.Probes = append(written.Probes, p)
	}
	return written, nil
}

func (c Context) probeFrom(proposed ProposedProbe) (Probe, Code) {
	p := Probe{
		Signal: proposed.Signal, Score: proposed.Score, LessonID: proposed.LessonID, Options: lettered(proposed.Options...),
		Recap: strings.TrimSpace(proposed.Recap), Question: strings.TrimSpace(proposed.Question),
	}
	for _, cited := range proposed.Evidence {
		at := slices.IndexFunc(c.Replies, func(item ContextReply) bool { return item.EventID == cited.EventID })
		if at < 0 {
			return p, eventUnknown
		}
		if !c.Replies[at].says(cited.Quote) {
			return p, quoteUnknown
		}
		if !slices.Contains(p.EventIDs, cited.EventID) {
			p.EventIDs = append(p.EventIDs, cited.EventID)
		}
	}
	// Words in quotation marks are put in someone's mouth, so they must have been said.
	for _, quotation := range patterns().quotation.FindAllString(p.Recap, -1) {
		if !slices.ContainsFunc(c.Replies, func(item ContextReply) bool {
			return item.says(quotation) || holdsWords(item.Agent+" "+item.Did, quotation)
		}) &&
			!slices.ContainsFunc(c.ExistingRules, func(rule string) bool { return holdsWords(rule, quotation) }) {
			return p, quoteUnknown
		}
	}
	p.ID = newID(slices.Concat(p.EventIDs, proposed.Options)...)
	return p, Validate(p)
}

func (r ContextReply) says(quote string) bool { return holdsWords(r.Reply, quote) }

// holdsWords looks for a quote word for word, but not mark for mark. An ellipsis
// in the quote stands for words left out.
func holdsWords(text, quote string) bool {
	plain := func(text string) string { return strings.Join(wordsOf(strings.ReplaceAll(text, "`", " ")), " ") }
	text = plain(text)
	for part := range strings.SplitSeq(strings.ReplaceAll(quote, "...", "…"), "…") {
		var found bool
		if _, text, found = strings.Cut(text, plain(part)); !found {
			return false
		}
	}
	return plain(quote) != ""
}
