package storetest

import (
	"flag"
	"os"
	"testing"

	"pgregory.net/rapid"
)

// Before any flag is parsed, so that -rapid.seed still wins.
func init() {
	if os.Getenv("RAPID_SEED") == "" {
		_ = flag.Set("rapid.seed", "1")
	}
}

// Check tests a property on the same cases in every run. RAPID_SEED=0 draws new ones.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	rapid.Check(t, property)
}
