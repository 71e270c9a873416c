package history

import (
	"cmp"
	"context"
	"hash/crc32"
	"slices"

	"askback/flows/transcript"
	"askback/store"
)

// commitSize is how much text one transaction takes, to bound memory and the
// time for which the store is locked.
const commitSize = 2 << 20

// readFile is a file's news, redacted and ready to store.
type readFile struct {
	*file
	sessions []cleanSession
	whole    bool
	mark     transcript.Mark
	skipped  int
	size     int
	err      error
}

func (r *reading) needsReading(file *file) bool {
	if !file.Transcript || file.failed || !r.isPlaceless(file) && !r.wants(file.project) {
		return false
	}
	// The project behind a hash can come to light later.
	return file.Read != file.now || file.Project == "" && file.project != "" && slices.ContainsFunc(file.Sessions, func(id string) bool {
		session, stored := r.sessions[id]
		return stored && session.Project != file.project
	})
}

func (r *reading) readNew(ctx context.Context) error {
	var due []*file
	var done, total int64
	for _, file := range r.files {
		if r.needsReading(file) {
			due, total = append(due, file), total+file.now.Size
		}
	}
	// An original comes before its copies, which are then known for what they are.
	slices.SortStableFunc(due, func(a, b *file) int {
		return cmp.Or(cmp.Compare(a.CopyOf, b.CopyOf), a.StartedAt.Compare(b.StartedAt), cmp.Compare(len(a.path), len(b.path)), cmp.Compare(a.now.Modified, b.now.Modified))
	})
	defer collectLazily(total)()
	writer := &ingester{reading: r, owners: map[string]string{}}
	if len(due) > 0 {
		if err := r.store.View(writer.learnKeys); err != nil {
			return err
		}
	}
	err := inOrder(ctx, due, readOne, func(file *file, read readFile) error {
		if done += file.now.Size; r.Progress != nil {
			r.Progress(done, total)
		}
		if r.failed(file, read.err) {
			return nil
		}
		return writer.add(read)
	})
	if err != nil {
		return err
	}
	return writer.commit()
}

func readOne(file *file) readFile {
	raw, err := transcript.Read(file.path, file.Mark)
	read := readFile{file: file, whole: raw.Whole, mark: raw.Mark, skipped: raw.Skipped, err: err}
	for _, session := range raw.Sessions {
		cleaned := clean(session)
		for _, reply := range cleaned.replies {
			read.size += len(reply.exchange.Agent) + len(reply.exchange.Reply)
		}
		read.sessions = append(read.sessions, cleaned)
	}
	return read
}

// ingester stores what was read, a few files to a transaction.
type ingester struct {
	*reading
	owners  map[string]string // the session that holds each reply, by its key
	pending []readFile
	size    int
}

func (w *ingester) learnKeys(tx *store.Tx) error {
	var ids []string
	for _, session := range w.underRoots() {
		if w.wants(session.Project) {
			ids = append(ids, session.ID)
		}
	}
	for _, exclusion := range w.exclusions {
		ids = append(ids, exclusion.session())
	}
	for _, id := range ids {
		notes, _, err := noteTable.Get(tx, id)
		if err != nil {
			return err
		}
		for _, note := range notes {
			w.owners[note.Key] = id
		}
	}
	return nil
}

func (w *ingester) add(read readFile) error {
	w.pending = append(w.pending, read)
	if w.size += read.size; w.size < commitSize {
		return nil
	}
	return w.commit()
}

func (w *ingester) commit() error {
	if len(w.pending) == 0 && !slices.ContainsFunc(w.files, func(file *file) bool { return file.unsaved }) {
		return nil
	}
	err := w.store.UpdateDerived(func(tx *store.Tx) (err error) {
		// Another command may have excluded something since this one began.
		if w.exclusions, err = Exclusions(tx); err != nil {
			return err
		}
		for _, read := range w.pending {
			if err := w.storeFile(tx, read); err != nil {
				return err
			}
		}
		for _, file := range w.files {
			if file.unsaved {
				if err := fileTable.Put(tx, file.path, file.fileRecord); err != nil {
					return err
				}
				file.unsaved = false
			}
		}
		return nil
	})
	w.pending, w.size = nil, 0
	return err
}

func (w *ingester) storeFile(tx *store.Tx, read readFile) error {
	file := read.file
	file.Read, file.Mark, file.Skipped, file.Sessions, file.unsaved = file.now, read.mark, read.skipped, nil, true
	for _, session := range read.sessions {
		session.Path, session.Project = file.path, cmp.Or(file.project, w.Here)
		if w.hasOriginal(session) {
			continue
		}
		if err := w.dropCopy(tx, session.ID); err != nil {
			return err
		}
		file.Sessions = append(file.Sessions, session.ID)
		if err := w.storeSession(tx, session, read.whole); err != nil {
			return err
		}
	}
	return nil
}

// storeSession adds the replies that are new. When the file was read whole,
// those that it once held and holds no longer go.
func (w *ingester) storeSession(tx *store.Tx, read cleanSession, whole bool) error {
	notes, _, err := noteTable.Get(tx, read.ID)
	if err != nil {
		return err
	}
	source := crc32.ChecksumIEEE([]byte(read.Path))
	present := map[string]bool{}
	for _, reply := range read.replies {
		present[reply.note.Key] = true
	}
	kept := []Note{}
	held, next := map[string]bool{}, 0
	for _, note := range notes {
		if whole && note.File == source && !present[note.Key] {
			if err := exchangeTable.Delete(tx, exchangeKey(read.ID, note.N)); err != nil {
				return err
			}
			continue
		}
		if present[note.Key] && !note.Excluded {
			note.File = source // it may have moved
		}
		kept, held[note.Key], next = append(kept, note), true, note.N+1
	}
	for _, reply := range read.replies {
		if owner, known := w.owners[reply.note.Key]; held[reply.note.Key] || known && owner != read.ID {
			continue
		}
		reply.note.N, reply.note.File = next, source
		note, err := w.storeReply(tx, read.Session, reply)
		if err != nil {
			return err
		}
		kept, held[note.Key], w.owners[note.Key], next = append(kept, note), true, read.ID, next+1
	}
	if excludes(w.exclusions, read.Project, read.ID) {
		return noteTable.Put(tx, read.ID, kept)
	}
	session := read.Session
	if earlier, known := w.sessions[session.ID]; known && !earlier.StartedAt.IsZero() {
		session.StartedAt = earlier.StartedAt
	}
	w.sessions[session.ID], err = save(tx, session, kept)
	return err
}

func (w *ingester) storeReply(tx *store.Tx, session Session, reply cleanReply) (Note, error) {
	exchange := reply.exchange
	exchange.ID, exchange.SessionID = ExchangeID(session.ID, reply.note.N), session.ID
	if slices.ContainsFunc(w.exclusions, func(e Exclusion) bool { return e.Covers(session.Project, session.ID, exchange.ID) }) {
		return reply.note.tombstone(), nil
	}
	return reply.note, exchangeTable.Put(tx, exchangeKey(session.ID, reply.note.N), exchange)
}

// save stores a session's notes, and the session with their totals.
func save(tx *store.Tx, session Session, notes []Note) (Session, error) {
	session.Exchanges, session.Removed, session.Digest = 0, nil, 0
	for _, note := range notes {
		if !note.Excluded {
			session.Exchanges++
			session.Removed.Add(note.Removed)
			session.Digest = crc32.Update(session.Digest, crc32.IEEETable, []byte(note.Key))
		}
	}
	if err := noteTable.Put(tx, session.ID, notes); err != nil {
		return session, err
	}
	return session, sessionTable.Put(tx, session.ID, session)
}
