package store

import "os"

// releaseFile drops the lock of a database whose opening panicked.
func releaseFile(file *os.File) { _ = file.Close() }
