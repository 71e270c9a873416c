package probes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"askback/flows/probe"
	"askback/flows/project"
	"askback/ui/theme"
)

// Origin says in one line why a probe is asked, such as
// "Corrected 3 times · 2 sessions · last on 3 Oct".
func Origin(p probe.Probe, here string) string {
	var sessions, projects []string
	var last time.Time
	for _, quote := range p.Evidence {
		sessions, projects = append(sessions, quote.SessionID), append(projects, quote.Project)
		if quote.At.After(last) {
			last = quote.At
		}
	}
	sessions, projects = distinct(sessions), distinct(projects)
	parts := []string{signalLabel(p.Signal, len(p.EventIDs))}
	if len(sessions) > 1 {
		parts = append(parts, theme.Count(len(sessions), "session"))
	}
	switch {
	case len(projects) > 1:
		parts = append(parts, theme.Count(len(projects), "project"))
	case len(projects) == 1 && projects[0] != here:
		parts = append(parts, "in "+theme.Line(project.Name(projects[0])))
	}
	switch {
	case last.IsZero():
	case len(p.EventIDs) > 1 && p.Signal != probe.SustainedDisagreement:
		parts = append(parts, "last on "+theme.Day(last))
	default:
		parts = append(parts, theme.Day(last))
	}
	return strings.Join(parts, " · ")
}

func distinct(names []string) []string {
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
}

func signalLabel(signal probe.Signal, times int) string {
	switch signal {
	case probe.RepeatedCorrection:
		return "Corrected " + theme.Count(times, "time")
	case probe.LongExchange:
		return "A long back-and-forth"
	case probe.LateRejection:
		return "Finished work turned down"
	case probe.DecisionReversal:
		return "A decision reversed"
	case probe.SustainedDisagreement:
		return "A dispute in a meeting"
	case probe.StandingAnswer:
		return "Came up " + theme.Count(times, "time")
	default:
		return "Said as a rule"
	}
}

// Evidence is Markdown of the redacted quotes that something rests on.
func Evidence(lead string, quotes []probe.Quote) string {
	var page strings.Builder
	page.WriteString(theme.Literal(theme.Line(lead)))
	for _, quote := range quotes {
		fmt.Fprintf(&page, "\n\n## %s", theme.Literal(theme.Line(Source(quote))))
		if quote.Agent != "" {
			fmt.Fprintf(&page, "\n\n**Agent:** %s", theme.Literal(theme.Line(quote.Agent)))
		}
		fmt.Fprintf(&page, "\n\n**%s:** %s", theme.Literal(theme.Line(cmp.Or(quote.Speaker, "You"))), theme.Literal(theme.Line(quote.Text)))
	}
	if len(quotes) == 0 {
		page.WriteString("\n\nNo quotes are kept for this.")
	} else {
		page.WriteString("\n\nTo take a passage out for good, run `askback exclude` with its id.")
	}
	return page.String()
}

// Source says when and where a quote was said, with its id.
func Source(quote probe.Quote) string {
	source := strings.TrimPrefix(string(quote.Client)+" · "+quote.EventID, " · ")
	if quote.At.IsZero() {
		return source
	}
	return theme.Day(quote.At) + " · " + source
}
