package cli

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"askback/flows/moment"
	"askback/flows/moment/momenttest"
	"askback/ui/theme"
)

// session ID DELAY AGENT REPLY [AGENT REPLY]… writes the transcript t/ID.jsonl.
func writeSession(ts *testscript.TestScript, _ bool, args []string) {
	delay, err := time.ParseDuration(args[1])
	ts.Check(err)
	session := momenttest.Session{ID: args[0], Project: "/src/shop", Delay: delay, Turns: args[2:]}
	ts.Check(os.MkdirAll(ts.MkAbs("t"), 0o700))
	ts.Check(os.WriteFile(ts.MkAbs("t/"+session.ID+".jsonl"), []byte(session.Transcript()), 0o600))
}

func TestTheReportFitsAndTellsProjectsOfOneNameApart(t *testing.T) {
	var entries []moment.Entry
	for i := range 100_000 {
		entries = append(entries, moment.Entry{
			Project: []string{"/work/cli", `C:\play\cli`, "/" + strings.Repeat("長", 40)}[i%3], Kind: moment.MemoReply, Outcome: moment.Accept,
			ReplyAt: time.Date(2024, time.Month(i%30), 1, 0, 0, 0, 0, time.UTC), LatencyS: new(600.0), StatedPercent: new(55.0),
		})
	}
	draw := attentionText(entries)
	for _, width := range []int{80, 140} {
		text := draw(width)
		for line := range strings.SplitSeq(text, "\n") {
			if theme.Width(line) > width {
				t.Errorf("over %d cells: %s", width, line)
			}
		}
		if !strings.Contains(text, "cli (work)") || !strings.Contains(text, "cli (play)") {
			t.Error(text)
		}
	}
}
