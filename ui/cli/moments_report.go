package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"askback/flows/moment"
	"askback/flows/project"
	"askback/ui/theme"
	"askback/ui/tui"
)

const (
	shortestBar = 4
	longestBar  = 40
	widestName  = 18
	mostParts   = 10
)

// summaryCommand makes a command of a function that sums up one split.
func (a *app) summaryCommand(cmd *cobra.Command, summarise func([]moment.Entry) error) *cobra.Command {
	var flags momentFlags
	flags.addSplit(cmd)
	cmd.Args = cobra.NoArgs
	cmd.RunE = func(*cobra.Command, []string) error {
		here, filter, err := a.momentScope(flags)
		if err != nil {
			return err
		}
		listed, err := moment.Entries(here.store, flags.split(), filter.Project)
		if err == nil {
			err = summarise(listed)
		}
		if err == nil && !flags.heldOut && !a.flags.json {
			a.note("\n%s", theme.Dim("About one session in five is held out, and counts only with --held-out."))
		}
		return err
	}
	return cmd
}

func (a *app) calibrationCommand() *cobra.Command {
	return a.summaryCommand(&cobra.Command{
		Use:     "calibration",
		Short:   "Compare the agent's stated confidence with how often you accepted",
		Example: "  askback moments calibration --all-projects",
	}, a.printCalibration)
}

func (a *app) printCalibration(listed []moment.Entry) error {
	bands := moment.Calibrate(listed)
	switch {
	case a.flags.json:
		return a.printJSON(bands)
	case len(bands) == 0:
		a.say("%s", a.wrap("", "No moment is a reply to a memo: a message that recommends something, states a confidence in percent, and asks you to decide."))
		return nil
	}
	a.say("%s", calibrationChart(bands, a.width()))
	return nil
}

// withBars lays out a table whose bars take the room that its other cells leave.
func withBars(width int, rows func(bar int) [][]string) string {
	spare := width
	for line := range strings.SplitSeq(theme.Columns(rows(shortestBar)), "\n") {
		spare = min(spare, width-theme.Width(line))
	}
	return theme.Columns(rows(min(shortestBar+max(spare, 0), longestBar)))
}

func calibrationChart(bands []moment.Band, width int) string {
	heading := theme.Wrap(theme.Strong("The agent's stated confidence, and how often you accepted (95% interval)"), width)
	return heading + "\n" + withBars(width, func(bar int) (rows [][]string) {
		for _, band := range bands {
			rows = append(rows, nil,
				[]string{theme.Strong(band.Band + "%"), theme.Dim("stated"), theme.Bar(band.Stated/100, bar), percent(new(band.Stated / 100))},
				[]string{"", "accepted", theme.Bar(*band.Rate, bar), percent(band.Rate),
					theme.Dim(fmt.Sprintf("%d of %d (%s)", band.Accepted, band.Memos, interval(band.Share))), calibrationRemark(band)})
		}
		return rows
	})
}

// calibrationRemark speaks only when the stated confidence is outside the interval.
func calibrationRemark(band moment.Band) string {
	switch stated := band.Stated / 100; {
	case stated > *band.High:
		return theme.Warn("too sure")
	case stated < *band.Low:
		return theme.Warn("too modest")
	}
	return ""
}

func (a *app) momentReportCommand() *cobra.Command {
	return a.summaryCommand(&cobra.Command{
		Use:   "report",
		Short: "Sum up kinds over time, time spent answering and the costliest sessions",
		Example: `  askback moments report
  askback moments report --all-projects --json`,
	}, a.printMomentReport)
}

func (a *app) printMomentReport(listed []moment.Entry) error {
	report := moment.Summarise(listed, time.Local)
	if a.flags.json {
		return a.printJSON(report)
	}
	a.say("%s", momentReportText(report, a.width()))
	return nil
}

func momentReportText(report moment.Report, width int) string {
	if report.Moments == 0 {
		return noMoments
	}
	costliest := []string{theme.Strong("Costliest sessions")}
	for _, session := range report.Costliest {
		costliest = append(costliest, sessionCostLines(session, width))
	}
	charts := withBars(width, func(bar int) [][]string {
		return slices.Concat(kindRows(report, bar),
			partRows("Project", report.Projects, report.Moments, bar, projectNames(report.Projects)),
			partRows("Agent", report.Agents, report.Moments, bar, func(name string) string { return name }))
	})
	return tui.Paragraphs(theme.Wrap(theme.Strong(theme.Count(report.Moments, "moment"))+". "+timeSentence(report), width), charts, strings.Join(costliest, "\n"))
}

// projectNames tells projects of one name apart by the folders that hold them.
func projectNames(projects []moment.Part) func(root string) string {
	named := map[string]int{}
	for _, each := range projects {
		named[project.Name(each.Name)]++
	}
	return func(root string) string {
		name := project.Name(root)
		if parent := strings.TrimSuffix(strings.TrimRight(root, `/\`), name); named[name] > 1 && parent != "" {
			return name + " (" + project.Name(parent) + ")"
		}
		return name
	}
}

// attentionText draws the report, and the calibration if there were memos.
func attentionText(listed []moment.Entry) func(width int) string {
	report, bands := moment.Summarise(listed, time.Local), moment.Calibrate(listed)
	return func(width int) string {
		return tui.Paragraphs(momentReportText(report, width), unless(len(bands) == 0, calibrationChart(bands, width)))
	}
}

func timeSentence(report moment.Report) string {
	if report.MedianLatencyS == nil {
		return "No reply has a known answering time."
	}
	sentence := fmt.Sprintf("You spent %s answering; the median reply took %s.", theme.Seconds(report.AnsweringS), theme.Seconds(*report.MedianLatencyS))
	if report.Untimed > 0 {
		sentence += " That leaves out " + theme.Count(report.Untimed, "reply", "replies") + " that came after 30 minutes, or with no time."
	}
	return sentence
}

// tallyRow has a name, a bar, a count, a time and a last cell.
func tallyRow(name, bar, count, time, last string) []string {
	flushRight := func(cell string, width int) string {
		return strings.Repeat(" ", max(width-theme.Width(cell), 0)) + cell
	}
	return []string{name, bar, flushRight(count, len("moments")), flushRight(time, len("10 h 10 min")), last}
}

func tallyHeading(name, last string) []string {
	return tallyRow(theme.Strong(name), "", theme.Dim("moments"), theme.Dim("time"), theme.Dim(last))
}

func kindRows(report moment.Report, bar int) [][]string {
	var span string
	if len(report.OverTime) > 0 {
		span = report.Period + "s from " + report.OverTime[0].Name
	}
	rows := [][]string{tallyHeading("Kind", span)}
	for _, kind := range moment.Kinds() {
		var counts []int
		for _, period := range report.OverTime {
			counts = append(counts, period.Kinds[kind])
		}
		count := report.Kinds[kind]
		rows = append(rows, tallyRow(string(kind), theme.Bar(float64(count)/float64(report.Moments), bar), theme.Number(count),
			theme.Seconds(report.AnsweringByS[kind]), theme.Sparkline(counts)))
	}
	return rows
}

func partRows(heading string, parts []moment.Part, total, bar int, shorten func(string) string) [][]string {
	rows := [][]string{nil, tallyHeading(heading, "corrections")}
	for _, part := range parts[:min(len(parts), mostParts)] {
		corrections := part.Kinds[moment.Correction]
		rows = append(rows, tallyRow(
			theme.Cut(theme.Line(cmp.Or(shorten(part.Name), "unknown")), widestName), theme.Bar(float64(part.Moments)/float64(total), bar),
			theme.Number(part.Moments), theme.Seconds(part.AnsweringS),
			percent(new(float64(corrections)/float64(part.Moments)))+theme.Dim(" ("+theme.Number(corrections)+")"),
		))
	}
	if more := len(parts) - mostParts; more > 0 {
		rows = append(rows, dimmed(fmt.Sprintf("and %d more, in --json", more)))
	}
	return rows
}

func sessionCostLines(session moment.SessionCost, width int) string {
	facts := theme.Count(session.Moments, "moment") + " · " + theme.Count(session.Kinds[moment.Correction], "correction") + " · " + project.Name(session.Project)
	if session.StartedAt != nil {
		facts += " · " + theme.Day(*session.StartedAt)
	}
	return theme.Cut(theme.Accent(theme.Pad(theme.Seconds(session.AnsweringS), 12))+theme.Line(facts), width) + "\n" +
		theme.Dim(theme.Cut(theme.Pad("", 12)+theme.Line(session.SessionID+" "+strings.TrimLeft(strings.ReplaceAll(session.Headline, "**", ""), "# ")), width))
}
