//go:build !unix

package theme

import "os"

// askBackground asks nothing: a Windows console cannot be read with a time limit.
func askBackground(_, _ *os.File) string { return "" }
