package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"askback/flows/history"
	"askback/flows/instruction"
	"askback/flows/model"
	"askback/flows/probe"
	"askback/ui/theme"
	"askback/ui/tui/offer"
)

func (a *app) probeCommands() []*cobra.Command {
	return []*cobra.Command{a.scanCommand(), a.probesCommand()}
}

// batchOptions shape a batch. Zero means the settings' value, or the default.
type batchOptions struct {
	max     int
	speaker string
}

func (o *batchOptions) register(cmd *cobra.Command) {
	cmd.Flags().IntVar(&o.max, "max", 0, fmt.Sprintf("keep at most `N` probes, up to %d (default %d)", probe.HardMax, probe.DefaultMax))
	cmd.Flags().StringVar(&o.speaker, "speaker", "", "your `NAME` in meetings")
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		if cmd.Flags().Changed("max") && (o.max < 1 || o.max > probe.HardMax) {
			return usagef("--max is %d; it must be from 1 to %d", o.max, probe.HardMax)
		}
		return nil
	}
}

func (a *app) probeRequest(reading history.Reading, options batchOptions) (probe.Request, error) {
	config, err := a.settings()
	if err != nil {
		return probe.Request{}, err
	}
	here := a.openedPlace
	request := probe.Request{
		Root: here.Root, Sessions: reading.Sessions, Rules: instruction.Rules(here.Checkout, here.homes),
		Max: cmp.Or(options.max, config.MaxProbes, probe.DefaultMax), Speaker: cmp.Or(options.speaker, config.Speaker),
		Reconsider: a.modelSpec(config) == model.None,
	}
	if request.Max < 1 || request.Max > probe.HardMax {
		return request, fmt.Errorf("the setting max_probes is %d; it must be from 1 to %d", request.Max, probe.HardMax)
	}
	return request, a.warnOfUnknownSpeaker(request)
}

type scanJSON struct {
	Sessions           int            `json:"sessions"`
	Exchanges          int            `json:"exchanges"`
	SkippedLines       int            `json:"skipped_lines"`
	Removed            probe.Removal  `json:"removed"`
	Probes             int            `json:"probes"`
	SetAside           int            `json:"set_aside"`
	Project            string         `json:"project"`
	Unreadable         int            `json:"unreadable_files"`
	LeftOut            int            `json:"replies_left_out"`
	CorrectionAttempts int            `json:"correction_attempts"`
	Receipt            *probe.Receipt `json:"receipt"`
	model.Usage
}

func (a *app) scanCommand() *cobra.Command {
	var options batchOptions
	var dryRun bool
	cmd := &cobra.Command{
		Use:   "scan [PATH…]",
		Short: "Read transcripts and prepare a batch of probes",
		Long: `Reads what is new in this project's agent transcripts, or in the files and
folders that you name, and prepares a few questions about what you keep
correcting. With a model, that model writes them, in one call.`,
		Example: `  askback scan
  askback scan standup.vtt --speaker Ana
  askback scan --model claude --dry-run`,
		RunE: func(_ *cobra.Command, paths []string) error {
			ctx, stop := interruptible()
			defer stop()
			return a.scan(ctx, paths, options, dryRun)
		},
	}
	options.register(cmd)
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "print what would be sent to the model, and send nothing")
	return cmd
}

func (a *app) scan(ctx context.Context, paths []string, options batchOptions, dryRun bool) error {
	client, err := a.model()
	if err != nil {
		return err
	}
	reading, err := a.readHistory(ctx, paths)
	if err != nil {
		return err
	}
	request, err := a.probeRequest(reading, options)
	if err != nil {
		return err
	}
	if dryRun {
		return a.previewScan(request, client)
	}
	if client == nil && reading.Exchanges() > 0 {
		if client, err = a.modelOrOffer(probeSending(reading)); err != nil {
			return err
		}
	}
	batch, usage, err := a.makeBatch(ctx, request, client)
	a.reportUsage(usage)
	if err != nil {
		return err
	}
	if len(reading.Sessions) == 0 {
		a.note("%s", a.noHistory(paths, reading))
	}
	if a.flags.json {
		return a.printJSON(scanResult(reading, batch, usage))
	}
	if len(reading.Sessions) > 0 {
		a.say("%s\n%s", a.wrap("", readSentence(reading)), a.wrap("", batch.Removed.Sentence()))
		return a.sayBatch(batch)
	}
	return nil
}

func probeSending(reading history.Reading) offer.Sending {
	return offer.Sending{
		Why: "A model finds more of your preferences, and words them better.",
		What: "up to " + theme.Count(reading.Exchanges(), "reply", "replies") +
			" of yours, redacted, each with the end of what the agent had said, and the rules in your instruction files",
		Calls: "1, and at most 2 more if its answer needs correcting",
	}
}

// makeBatch has the model write the batch, or with none drafts it.
func (a *app) makeBatch(ctx context.Context, request probe.Request, client model.Client) (probe.Batch, model.Usage, error) {
	if client == nil {
		batch, err := probe.Scan(a.openedStore, request)
		return batch, model.Usage{}, err
	}
	commission, err := probe.Prepare(a.openedStore, request, client.ContextTokens())
	if err != nil {
		return probe.Batch{}, model.Usage{}, err
	}
	if commission.Due() && !a.flags.json {
		a.note("%s", theme.Dim("Sending "+theme.Count(len(commission.Context.Replies), "reply", "replies")+" to "+client.Destination()+"…"))
	}
	batch, usage, err := commission.Run(ctx, a.openedStore, client)
	return batch, usage, explainExhaustion(err)
}

func explainExhaustion(err error) error {
	if errors.Is(err, probe.ErrExhausted) {
		return fmt.Errorf("%w\nThe earlier batch is unchanged. Try again, with another model or with --model none", err)
	}
	return err
}

func (a *app) previewScan(request probe.Request, client model.Client) error {
	type preview struct {
		Calls    int      `json:"calls"`
		MaxCalls int      `json:"max_calls"`
		LeftOut  int      `json:"replies_left_out"`
		Requests []string `json:"requests"`
	}
	result, summary := preview{Requests: []string{}}, "0 calls: no model is chosen, so nothing would be sent."
	if client != nil {
		commission, err := probe.Prepare(a.openedStore, request, client.ContextTokens())
		if err != nil {
			return err
		}
		if summary = "0 calls: there is nothing new to send."; commission.Due() {
			result = preview{1, 3, commission.Context.LeftOut, []string{model.Render(commission.Context.Request())}}
			summary = fmt.Sprintf("1 call to %s, and at most 2 more if its answer needs correcting. It would hold %s, with %d left out:",
				client.Destination(), theme.Count(len(commission.Context.Replies), "reply", "replies"), result.LeftOut)
		}
	}
	if a.flags.json {
		return a.printJSON(result)
	}
	a.say("%s", theme.Safe(strings.Join(append([]string{summary}, result.Requests...), "\n")))
	return nil
}

func scanResult(reading history.Reading, batch probe.Batch, usage model.Usage) scanJSON {
	result := scanJSON{
		Sessions: len(reading.Sessions), Exchanges: reading.Exchanges(), SkippedLines: reading.Skipped,
		Removed: probe.RemovalOf(reading.Removed()), Probes: len(batch.Probes), SetAside: batch.SetAside,
		Project: reading.Project, Unreadable: len(reading.Problems), Receipt: batch.Receipt, Usage: usage,
	}
	if batch.Receipt != nil {
		result.LeftOut, result.CorrectionAttempts = batch.Held, batch.Receipt.CorrectionAttempts
	}
	return result
}

func readSentence(reading history.Reading) string {
	text := "Read " + theme.Count(reading.Exchanges(), "exchange") + " in " + theme.Count(len(reading.Sessions), "session")
	if reading.Skipped > 0 {
		text += ", and skipped " + theme.Count(reading.Skipped, "damaged line")
	}
	if text += "."; len(reading.Others) > 0 {
		text += theme.Dim(" Left out " + theme.Count(len(reading.Others), "other project") + " (see --all-projects).")
	}
	return text
}

func (a *app) sayBatch(batch probe.Batch) error {
	book, err := a.book()
	if err != nil {
		return err
	}
	questionnaire, _, err := book.Questionnaire()
	text := theme.Strong(theme.Count(questionnaire.Waiting(), "probe is", "probes are") + " waiting.")
	switch {
	case len(batch.Probes) == 0:
		text = "No probes: nothing here is clear enough to ask about."
	case questionnaire.Waiting() == 0:
		text = "No probes are waiting: you have answered them all."
	}
	if batch.SetAside > 0 {
		text += " " + theme.Count(batch.SetAside, "moment was", "moments were") + " set aside."
	}
	if batch.Receipt != nil && batch.Held > 0 {
		text += " " + theme.Count(batch.Held, "reply was", "replies were") + " left out, for the next batch."
	}
	if questionnaire.Waiting() > 0 {
		text += " Answer with `askback probes`."
	}
	a.say("%s", a.wrap("", text))
	return err
}
