package history

import (
	"os"
	"runtime/debug"
)

// collectLazily lets garbage pile up to a bound during a long read. Little of what
// a read allocates stays alive, so collecting as usual costs a seventh of its time.
// The bound grows with the history, since a key is kept for every reply.
func collectLazily(bytesToRead int64) (restore func()) {
	const longRead, leastRoom, keptShare = 64 << 20, 46 << 20, 50
	if bytesToRead < longRead || os.Getenv("GOGC")+os.Getenv("GOMEMLIMIT") != "" {
		return func() {}
	}
	limit, percent := debug.SetMemoryLimit(leastRoom+bytesToRead/keptShare), debug.SetGCPercent(400)
	return func() {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(limit)
	}
}
