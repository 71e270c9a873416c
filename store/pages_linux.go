package store

import (
	"syscall"

	bolt "go.etcd.io/bbolt"
)

// releasePages unmaps what has been read. The pages stay in the system's cache,
// and come back when they are next touched, so a failure here costs nothing.
func releasePages(tx *bolt.Tx) {
	if !tx.Writable() {
		_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, tx.DB().Info().Data, uintptr(tx.Size()), syscall.MADV_DONTNEED)
	}
}
