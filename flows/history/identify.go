package history

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"time"

	"askback/flows/project"
	"askback/flows/transcript"
)

// fileRecord is what is remembered of a file between scans.
type fileRecord struct {
	Seen       stamp           `json:"seen"` // when its first lines were read
	Transcript bool            `json:"transcript,omitempty"`
	CopyOf     string          `json:"copy_of,omitempty"`
	Project    string          `json:"project,omitempty"`
	FolderHash string          `json:"folder_hash,omitempty"` // when that is all it says of its project
	StartedAt  time.Time       `json:"started_at,omitzero"`
	Read       stamp           `json:"read,omitzero"` // when all of it was
	Mark       transcript.Mark `json:"mark,omitzero"`
	Skipped    int             `json:"skipped,omitempty"`
	Sessions   []string        `json:"sessions,omitempty"`
}

type file struct {
	fileRecord
	path    string
	now     stamp
	project string // Project, or what FolderHash stands for
	unsaved bool
	failed  bool
}

// isPlaceless is true of a meeting, or any named file that has no project: it
// counts wherever the person scans it.
func (r *reading) isPlaceless(file *file) bool { return r.Named && file.project == "" }

// identify learns each file's project from its first lines.
func (r *reading) identify(ctx context.Context) error {
	var changed []*file
	for _, file := range r.files {
		if file.Seen != file.now {
			changed = append(changed, file)
		}
	}
	type head struct {
		sessions []transcript.Session
		err      error
	}
	err := inOrder(ctx, changed, func(file *file) (peeked head) {
		peeked.sessions, peeked.err = transcript.Peek(file.path)
		return peeked
	}, func(file *file, peeked head) error {
		if r.failed(file, peeked.err) {
			return nil
		}
		file.Seen, file.Transcript, file.unsaved = file.now, len(peeked.sessions) > 0, true
		if file.Transcript {
			first := peeked.sessions[0]
			// A worktree that is gone now still belongs where it did.
			if file.Project == "" || file.now.Size <= file.Read.Size {
				file.Project = r.projects.of(first.Folder)
			}
			file.FolderHash, file.StartedAt, file.CopyOf = first.FolderHash, first.StartedAt, first.CopyOf
		}
		return nil
	})
	r.projects.of(r.Here)
	for _, file := range r.files {
		r.projects.know(file.Project, file.Project)
	}
	for _, file := range r.files {
		file.project = cmp.Or(file.Project, r.projects.hashed(file.FolderHash))
	}
	return err
}

func (r *reading) failed(file *file, err error) bool {
	if err != nil {
		file.failed, r.problems = true, append(r.problems, err)
	}
	return err != nil
}

// projectFinder asks the file system once for each folder.
type projectFinder struct{ byFolder, byHash map[string]string }

func (p *projectFinder) of(folder string) string {
	if _, known := p.byFolder[folder]; !known && folder != "" {
		p.know(folder, project.Of(folder).Root)
	}
	return p.byFolder[folder]
}

func (p *projectFinder) know(folder, root string) {
	if p.byFolder == nil {
		p.byFolder, p.byHash = map[string]string{}, map[string]string{}
	}
	if _, known := p.byFolder[folder]; !known {
		sum := sha256.Sum256([]byte(folder))
		p.byFolder[folder], p.byHash[hex.EncodeToString(sum[:])] = root, root
	}
}

// hashed finds the project behind Gemini's hash, or else names one after it.
func (p *projectFinder) hashed(hash string) string {
	if hash == "" {
		return ""
	}
	return cmp.Or(p.byHash[hash], "gemini-"+usableID(hash[:min(len(hash), 8)]))
}
