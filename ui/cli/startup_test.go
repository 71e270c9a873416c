package cli

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// Without this order every command waits five seconds on a silent terminal.
func TestTheBackgroundIsSetBeforeBubbleTeaAsksForIt(t *testing.T) {
	version := exec.Command("askback", "--version")
	version.Env = append(os.Environ(), "GODEBUG=inittrace=1")
	trace, err := version.CombinedOutput()
	ours, theirs := strings.Index(string(trace), "/nostall @"), strings.Index(string(trace), "charmbracelet/bubbletea @")
	if err != nil || ours < 0 || ours > theirs {
		t.Fatalf("nostall is not initialised before Bubble Tea (%v):\n%s", err, trace)
	}
}
