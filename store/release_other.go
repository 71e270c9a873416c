//go:build !windows

package store

import (
	"os"
	"syscall"
)

// releaseFile drops the lock of a database whose opening panicked. Closing is
// not enough, because its memory map keeps the lock alive.
func releaseFile(file *os.File) {
	_ = syscall.Flock(int(file.Fd()), syscall.LOCK_UN)
	_ = file.Close()
}
