package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"askback/flows/debrief"
	"askback/flows/gate"
	"askback/store"
	"askback/ui/theme"
	"askback/ui/tui/interrogation"
)

func (a *app) gateReportCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "report",
		Short: "Count refusals, challenges and overrides by question",
		Example: `  askback gate report
  askback gate report --all-projects --json`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return a.gateReport() },
	}
}

func (a *app) gateReport() error {
	entries, err := a.gateLog()
	if err != nil {
		return err
	}
	report := gate.Summarize(entries)
	var debriefs debrief.Summary
	here, _ := a.place() // the log was found through it
	err = here.store.View(func(tx *store.Tx) (err error) {
		debriefs, err = debrief.Summarize(tx, a.gateScope(here))
		return err
	})
	if err != nil {
		return err
	}
	if a.flags.json {
		return a.printJSON(struct {
			gate.Report
			Debriefs debrief.Summary `json:"debriefs"`
		}{report, debriefs})
	}
	if len(entries) == 0 {
		a.say("Nothing has been asked yet. Start with: askback gate")
	} else {
		a.sayGateReport(report)
	}
	a.say("\n%s", debriefReport(debriefs))
	return nil
}

func (a *app) sayGateReport(report gate.Report) {
	totals := []string{theme.Strong(theme.Count(report.Fills, "gate") + " filled"), theme.Good(theme.Number(report.Abandoned) + " found not worth running")}
	if report.Unfinished > 0 {
		totals = append(totals, theme.Number(report.Unfinished)+" unfinished")
	}
	if report.Rewritten > 0 {
		totals = append(totals, theme.Warn(theme.Number(report.Rewritten)+" rewritten since"))
	}
	table := [][]string{{""}}
	for _, heading := range []string{"Refusals", "Challenges", "Defended", "Reframed", "Overrides"} {
		table[0] = append(table[0], theme.Dim(heading))
	}
	for _, tally := range report.Questions {
		row := []string{string(tally.Question)}
		for _, count := range []int{tally.Refusals, tally.Challenges, tally.Defenses, tally.Reframes, tally.Overrides} {
			row = append(row, theme.Number(count))
		}
		table = append(table, row)
	}
	a.say("%s\n\n%s", strings.Join(totals, " · "), theme.Columns(table))
	a.sayMarks(report)
	if report.SampleDue {
		a.say("\n%s", a.wrap("", "After "+theme.Count(report.Fills, "fill")+", are the challenges worth your time? Sample a few, and mark each substantive or soft: "+
			theme.Accent("askback gate sample")))
	}
}

func (a *app) sayMarks(report gate.Report) {
	var table [][]string
	for _, tally := range report.Questions {
		marked := tally.Substantive + tally.Soft
		if marked == 0 {
			continue
		}
		row := []string{string(tally.Question), theme.Bar(float64(tally.Substantive)/float64(marked), 12), theme.Number(tally.Substantive) + " of " + theme.Number(marked)}
		if tally.Soft > tally.Substantive {
			row = append(row, theme.Warn("mostly soft: sharpen it under [lenses]"))
		}
		table = append(table, row)
	}
	if len(table) > 0 {
		a.say("\n%s\n%s", theme.Dim("Challenges that you marked substantive"), theme.Columns(table))
	}
}

func (a *app) gateSampleCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "sample",
		Short: "Mark a random sample of past challenges substantive or soft",
		Example: `  askback gate sample
  askback gate sample --plain`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return a.sampleChallenges() },
	}
}

func (a *app) sampleChallenges() error {
	entries, err := a.gateLog()
	if err != nil {
		return err
	}
	here, _ := a.place() // the log was found through it
	switch drawn := gate.Sample(entries); {
	case a.flags.json:
		return a.printJSON(drawn)
	case len(drawn) == 0:
		a.say("No challenge is waiting for a mark.")
		return nil
	case a.mode() == cannotAsk:
		return errors.New("there is no terminal to ask in\nRun this in a terminal, or add --plain")
	case a.mode() == askByLine:
		err = a.markByLine(here.store, drawn)
	default:
		err = a.show(interrogation.Sample(here.store, drawn))
	}
	if err != nil {
		return err
	}
	if entries, err = a.gateLog(); err == nil {
		a.sayMarks(gate.Summarize(entries))
	}
	return err
}

func (a *app) markByLine(s *store.Store, drawn []gate.Sampled) error {
	marks := map[string]gate.Mark{"y": gate.Substantive, "yes": gate.Substantive, "substantive": gate.Substantive, "n": gate.Soft, "no": gate.Soft, "soft": gate.Soft, "": ""}
	for i, each := range drawn {
		a.say("\n%d of %d  %s\n%s", i+1, len(drawn), theme.Strong(theme.Line(each.Name)), interrogation.Turns(each.Turns, a.wrap))
		for marked := false; !marked; {
			line, err := a.ask(interrogation.SampleQuestion + " [y substantive, n soft, nothing skips] ")
			if mark, known := marks[strings.ToLower(strings.TrimSpace(line))]; known && err == nil {
				marked, err = true, each.Mark(s, mark)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}
