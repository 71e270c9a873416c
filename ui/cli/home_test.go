package cli

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"askback/flows/transcript/transcripttest"
	"askback/store/storetest"
	"askback/ui/tui/tuitest"
)

// appIn is askback for a person whose home folder holds the project "shop".
func appIn(t *testing.T, home string) *app {
	t.Helper()
	t.Setenv("PATH", "") // no agent is installed
	a := newApp(os.Stdin, os.Stdout, os.Stderr, func(string) string { return "" })
	return a.with(globalFlags{project: filepath.Join(home, "shop")}, a.environmentIn(home))
}

func homeWithHistoryOf(t *testing.T, project string) string {
	t.Helper()
	home := storetest.Folder(t, map[string]string{"shop/.git/HEAD": "", "blog/.git/HEAD": "", ".claude/projects/p/s.jsonl": ""})
	session := transcripttest.Claude("s", filepath.Join(home, project), time.Now(), "Never force push.")
	storetest.Must(t, os.WriteFile(filepath.Join(home, ".claude/projects/p/s.jsonl"), []byte(session), 0o600))
	return home
}

func TestAFirstRunGoesStraightToTheFirstQuestionAndBackHome(t *testing.T) {
	home := homeWithHistoryOf(t, "shop")
	screen := tuitest.Start(t, appIn(t, home).homeScreen()).Shows("Never force push.", "1 of 1")
	screen.Settle().Press("esc").Fits("1 question waiting")
	tuitest.Start(t, appIn(t, home).homeScreen()).Settle().Shows("▸ Probes").Press("enter", "a", "enter").Shows("all answered", "1 confirmed")
}

func TestWithNoHistoryHomeOffersOtherProjectsAndTheDemo(t *testing.T) {
	screen := tuitest.Start(t, appIn(t, homeWithHistoryOf(t, "blog")).homeScreen()).Settle()
	screen.Shows("No history for", filepath.FromSlash("~/.claude/projects"), "blog, 1 session", "Demo").Press("enter").Shows("Never force push.")
}

func TestTheDemoShowsEveryJobAndLeavesNothing(t *testing.T) {
	home, scratch := t.TempDir(), t.TempDir()
	t.Setenv("TMPDIR", scratch)
	screen := tuitest.Start(t, appIn(t, home).demoScreen()).Settle()
	screen.Shows("questions waiting", "3 tasks need", "1 task has run", "1 of 2 not holding", "to review")
	for _, opens := range []string{"deploy/", "fraud model", "rate limit", "holding corrected 4 times", "agree", "Costliest"} {
		screen.Press("enter").Settle().Resize(100, 60).Shows(opens).Press("esc").Shows("invented web shop").Press("down")
	}
	screen.Press("esc")
	if left := len(storetest.Contents(t, home)) + len(storetest.Contents(t, scratch)); !screen.Closed() || left > 0 {
		t.Errorf("%d files were left", left)
	}
}
