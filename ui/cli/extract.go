package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"askback/flows/model"
	"askback/flows/moment"
	"askback/ui/theme"
	"askback/ui/tui"
	"askback/ui/tui/offer"
)

const (
	defaultBudget = 20
	mostListed    = 10 // of failed calls, and of exchanges set aside
)

func (a *app) extractCommand() *cobra.Command {
	var (
		extraction moment.Extraction
		dryRun     bool
	)
	cmd := &cobra.Command{
		Use:   "extract [PATH…]",
		Short: "Label exchanges as moments, within a budget of calls",
		Long: `Label each exchange as a question answered, a correction, a direction, a needless
question, a reply to a memo, or none of these.

With a model, each exchange takes one call, and a run never passes its budget.
Run it again to go on. With no model, the built-in detector labels them all.`,
		Example: `  askback extract
  askback extract --model claude:sonnet --budget 50
  askback extract --model claude --dry-run`,
		RunE: func(cmd *cobra.Command, paths []string) (err error) {
			if extraction.Budget, err = a.budget(cmd, extraction.Budget); err != nil {
				return err
			}
			return a.extract(extraction, paths, dryRun)
		},
	}
	cmd.Flags().IntVar(&extraction.Budget, "budget", defaultBudget, "make at most `N` calls")
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "print what would be sent, and send nothing")
	cmd.Flags().BoolVar(&extraction.RetrySetAside, "retry", false, "ask again about exchanges that were set aside")
	return cmd
}

func (a *app) budget(cmd *cobra.Command, flag int) (int, error) {
	config, err := a.settings()
	switch {
	case flag < 0:
		return 0, usagef("--budget is %d; give a number of calls, 0 or more", flag)
	case err != nil || cmd.Flags().Changed("budget") || config.Budget == nil:
		return flag, err
	case *config.Budget < 0:
		return 0, fmt.Errorf("%s: budget is %d\nSet it to a number of calls, 0 or more", a.personalSettingsPath(), *config.Budget)
	}
	return *config.Budget, nil
}

func (a *app) extract(extraction moment.Extraction, paths []string, dryRun bool) error {
	here, err := a.place()
	if err != nil {
		return err
	}
	if extraction.Model, err = a.model(); err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	reading, err := a.readHistory(ctx, paths)
	if err != nil {
		return err
	}
	extraction.Store, extraction.Sessions = here.store, reading.Sessions
	if len(reading.Sessions) == 0 {
		a.note("%s\n", a.noHistory(paths, reading))
	}
	if dryRun {
		return a.previewExtraction(extraction)
	}
	if extraction.Model == nil {
		if extraction.Model, err = a.offerForExtraction(min(reading.Exchanges(), extraction.Budget)); err != nil {
			return err
		}
	}
	result, err := a.runExtraction(ctx, extraction)
	return a.reportExtraction(result, err)
}

func (a *app) offerForExtraction(calls int) (model.Client, error) {
	if calls == 0 {
		return nil, nil
	}
	return a.modelOrOffer(offer.Sending{
		Why:   "Without one, the built-in detector gives the labels.",
		What:  fmt.Sprintf("Up to %d of your replies, each with what the agent had said and its last tools", calls),
		Calls: fmt.Sprintf("At most %d now, one for each reply", calls),
	})
}

func (a *app) runExtraction(ctx context.Context, extraction moment.Extraction) (result moment.Result, err error) {
	if a.mode() != askOnScreen || extraction.Model == nil {
		return extraction.Run(ctx, func(int, int) {})
	}
	// The job's error stays out of the screen, so that the result is printed with it.
	shown := a.show(tui.Work("extract", func(ctx context.Context, report func(tui.Progress)) (tui.Screen, error) {
		result, err = extraction.Run(ctx, func(done, total int) {
			label := fmt.Sprintf("Asking %s: call %d of %d. Each answer is saved as it comes.", extraction.Model.Name(), done+1, total)
			report(tui.Progress{Label: label, Done: int64(done), Total: int64(total)})
		})
		return nil, nil
	}))
	return result, cmp.Or(shown, err)
}

// reportExtraction says what was done, also when the run was cut short by stopped.
func (a *app) reportExtraction(result moment.Result, stopped error) error {
	if result.Labeler.Model == "" {
		return stopped // it never began
	}
	a.warnOfFaults(result.Failed)
	if a.flags.json {
		stopped = cmp.Or(stopped, a.printJSON(result))
	} else {
		a.printExtraction(result)
		if stopped == nil && len(result.Failed) == 0 { // an error has its own next step
			a.suggestAfterExtraction(result)
		}
	}
	a.reportUsage(result.Usage)
	if stopped == nil && len(result.Failed) > 0 {
		return fmt.Errorf("no label came for %s; the rest is saved\nRun it again, or pick another --model", theme.Count(len(result.Failed), "exchange"))
	}
	return stopped
}

// warnOfFaults gives each reason once.
func (a *app) warnOfFaults(faults []moment.Fault) {
	var firsts []moment.Fault
	times := map[string]int{}
	for _, fault := range faults {
		if times[fault.Reason]++; times[fault.Reason] == 1 {
			firsts = append(firsts, fault)
		}
	}
	for _, fault := range firsts[:min(len(firsts), mostListed)] {
		more := times[fault.Reason] - 1
		a.warn("%s%s: %s", fault.ID, unless(more == 0, fmt.Sprintf(" and %d more", more)), fault.Reason)
	}
}

func (a *app) printExtraction(result moment.Result) {
	labeler := theme.Line(result.Labeler.Model)
	if result.Labeler.BuiltIn {
		labeler = "the " + labeler
	}
	a.say("Labelled %s with %s, in %s. %s.", theme.Count(result.Stored, "exchange"), labeler,
		theme.Count(result.Calls, "call"), theme.Count(result.Waiting, "exchange waits", "exchanges wait"))
	if len(result.SetAside) > 0 {
		a.say("%s set aside after invalid answers in two runs (--retry asks again):", theme.Count(len(result.SetAside), "exchange is", "exchanges are"))
		for _, failure := range result.SetAside[:min(len(result.SetAside), mostListed)] {
			a.say("%s", a.wrap("  ", theme.Line(failure.ID+": "+failure.Reason)))
		}
	}
}

func (a *app) suggestAfterExtraction(result moment.Result) {
	if result.Waiting > 0 {
		a.note("%s", theme.Dim("Run it again to go on, or raise --budget."))
	} else if result.Stored > 0 {
		a.note("%s", theme.Dim("Review the labels with `askback moments`, or see `askback moments report`."))
	}
}

type previewedCall struct {
	ID           string          `json:"id"`
	Instructions string          `json:"instructions"`
	Schema       json.RawMessage `json:"schema"`
	Data         json.RawMessage `json:"data"`
}

type extractionPreview struct {
	Calls       int             `json:"calls"`
	Waiting     int             `json:"waiting"`
	Destination string          `json:"destination"`
	Requests    []previewedCall `json:"requests"`
}

func (a *app) previewExtraction(extraction moment.Extraction) error {
	calls, waiting, err := extraction.Preview()
	if err != nil {
		return err
	}
	preview := extractionPreview{Calls: len(calls), Waiting: waiting, Requests: []previewedCall{}}
	if extraction.Model != nil {
		preview.Destination = extraction.Model.Destination()
	}
	if a.flags.json {
		for _, call := range calls {
			preview.Requests = append(preview.Requests, previewedCall{call.ID, call.Request.Instructions, call.Request.Schema, call.Request.Data})
		}
		return a.printJSON(preview)
	}
	for i, call := range calls {
		a.say("%s\n%s\n", theme.Strong(fmt.Sprintf("=== call %d: %s", i+1, theme.Line(call.ID))), theme.Safe(model.Render(call.Request)))
	}
	if extraction.Model == nil {
		a.say("0 calls: no model is picked, so the built-in detector would label %s.", theme.Count(waiting, "exchange"))
	} else {
		a.say("%s would go to %s. %s. Nothing was sent.", theme.Count(len(calls), "call"), preview.Destination, theme.Count(waiting, "exchange waits", "exchanges wait"))
	}
	return nil
}
