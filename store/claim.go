package store

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"syscall"

	"github.com/gofrs/flock"
)

// Claim tells other commands that a piece of slow work is being done, until
// release or the end of the process. It spares work and guards no record: a
// claim that cannot be made for any other reason is granted.
func (s *Store) Claim(work string) (release func(), granted bool) {
	path := filepath.Join(s.dir, fmt.Sprintf("claim-%.8x", sha256.Sum256([]byte(work))))
	lock := flock.New(path, flock.SetPermissions(0o600), flock.SetFlag(os.O_CREATE|os.O_RDONLY|syscall.O_NONBLOCK))
	if locked, err := lock.TryLock(); !locked {
		return func() {}, err != nil
	}
	return func() {
		// Closing unlocks whatever these say, and an empty file left behind does no harm.
		_ = lock.Unlock()
		_ = os.Remove(path)
	}, true
}
