package moment

import (
	"context"
	"slices"

	"askback/flows/detect"
	"askback/flows/history"
	"askback/flows/transcript"
	"askback/store"
)

const (
	detectorName = "built-in detector"
	// A transaction for each row would spend its time syncing, and one for all
	// would lock out other commands.
	rowsPerCommit = 1_000
)

func (m *Moment) labelByDetector(exchange transcript.Exchange) {
	m.Labeler = Labeler{Model: detectorName, BuiltIn: true}
	if m.Kind == MemoReply {
		m.Outcome = new(guessOutcome(detect.OwnWords(exchange.Reply)))
	} else {
		m.Kind = Kind(detect.Judge(exchange).Kind)
	}
}

type plannedExchange struct {
	session *history.Session
	id      string
}

func (r *run) byDetector(ctx context.Context, backlogs []backlog) error {
	r.Labeler = Labeler{Model: detectorName, BuiltIn: true}
	var all []plannedExchange
	for _, work := range backlogs {
		for _, id := range work.ids {
			all = append(all, plannedExchange{&work.session, id})
		}
	}
	for batch := range slices.Chunk(all, rowsPerCommit) {
		if err := ctx.Err(); err != nil {
			return err
		}
		r.progress(r.Stored, r.total)
		var stored int
		if err := r.Store.Update(func(tx *store.Tx) (err error) {
			stored, err = r.detectBatch(tx, batch)
			return err
		}); err != nil {
			return err
		}
		r.Stored += stored
	}
	return nil
}

func (r *run) detectBatch(tx *store.Tx, batch []plannedExchange) (stored int, err error) {
	for _, planned := range batch {
		exchange, waiting, err := r.stillWaiting(tx, planned.id)
		if err != nil {
			return 0, err
		}
		if !waiting {
			continue
		}
		moment := unlabelled(*planned.session, exchange)
		moment.labelByDetector(exchange)
		if _, err := save(tx, moment); err != nil {
			return 0, err
		}
		stored++
	}
	return stored, nil
}
