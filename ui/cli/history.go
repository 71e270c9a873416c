package cli

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"askback/flows/history"
	"askback/store/disk"
	"askback/ui/theme"
	"askback/ui/tui"
)

const (
	progressDelay   = 300 * time.Millisecond
	shownProblems   = 5
	shownOtherRoots = 5
)

// historyRequest says what the flags and the PATH arguments ask to be read.
func (a *app) historyRequest(paths []string) (history.Request, error) {
	here, err := a.place()
	if err != nil {
		return history.Request{}, err
	}
	request := history.Request{Here: here.Root, Named: true}
	switch {
	case a.flags.allProjects:
		request.Scope = history.AllProjects
	case len(paths) > 0 && a.flags.project == "":
		request.Scope = history.BusiestProject
	}
	if len(paths) == 0 {
		paths = a.flags.transcriptRoots
	}
	if len(paths) == 0 {
		request.Roots, request.Named = append(history.Places(here.homes), history.PlacesIn(here.Root)...), false
	}
	for _, path := range paths {
		root, err := filepath.Abs(path)
		if err != nil {
			return request, disk.Explain("find", path, err)
		}
		request.Roots = append(request.Roots, root)
	}
	return request, nil
}

// readHistory reads what is new, with progress and warnings on standard error.
func (a *app) readHistory(ctx context.Context, paths []string) (history.Reading, error) {
	request, err := a.historyRequest(paths)
	if err != nil {
		return history.Reading{}, err
	}
	var shown bool
	if due := time.Now().Add(progressDelay); a.errOut.isTerminal() && a.mode() == askOnScreen {
		request.Progress = func(done, total int64) {
			if time.Now().After(due) {
				due, shown = time.Now().Add(progressDelay/3), true
				fmt.Fprintf(a.errOut, "\rReading transcripts: %d%% of %s ", 100*done/max(total, 1), disk.Size(total))
			}
		}
	}
	reading, err := history.Read(ctx, a.openedStore, request)
	if shown {
		fmt.Fprint(a.errOut, "\r\x1b[K")
	}
	for _, problem := range reading.Problems[:min(len(reading.Problems), shownProblems)] {
		a.warn("%v", problem)
	}
	if more := len(reading.Problems) - shownProblems; more > 0 {
		a.warn("%s could not be read either", theme.Count(more, "more file"))
	}
	return reading, err
}

// lookedIn says that nothing was found, and where.
func (a *app) lookedIn(paths []string, reading history.Reading) string {
	request, _ := a.historyRequest(paths) // it was made once already
	here := a.openedPlace
	text := "No transcripts were found."
	if reading.Project != "" && (len(paths) == 0 || a.flags.project != "") {
		text = "No history for " + theme.Line(reading.Project) + "."
	}
	lines := []string{text + " Looked in:"}
	for _, root := range request.Roots {
		lines = append(lines, here.shortPath(root))
	}
	return strings.Join(lines, "\n  ")
}

// noHistory says where askback looked, and what the person can do.
func (a *app) noHistory(paths []string, reading history.Reading) string {
	var others []string
	for i, other := range reading.Others {
		if i == shownOtherRoots {
			others = append(others, fmt.Sprintf("and %d more", len(reading.Others)-i))
			break
		}
		others = append(others, theme.Line(other.Root)+theme.Dim("  "+theme.Count(other.Sessions, "session")))
	}
	offer := "Other projects have some (choose one with --project DIR, or --all-projects):\n  " + strings.Join(others, "\n  ")
	return tui.Paragraphs(a.lookedIn(paths, reading), unless(len(others) == 0, offer), "To see askback on invented data, run `askback demo`.")
}
