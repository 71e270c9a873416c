package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"askback/flows/history"
	"askback/flows/model"
	"askback/flows/oxygen"
	"askback/flows/probe"
	"askback/store"
)

func (a *app) oxygenProposeCommand() *cobra.Command {
	var (
		context, output string
		limit           int
		dryRun          bool
	)
	command := &cobra.Command{
		Use:   "propose --context FILE --output FILE",
		Short: "Write candidate probes from a prepared context",
		Example: `  askback oxygen propose --context context.json --output candidates.json
  askback oxygen propose --context context.json --output candidates.json --model claude`,
		RunE: a.asUpstream(func() error { return a.proposeForOxygen(context, output, limit, dryRun) }),
	}
	pathFlag(command, &context, "context", "read the prepared context from `FILE`")
	pathFlag(command, &output, "output", "write the candidates to `FILE`")
	command.Flags().IntVar(&limit, "max", probe.DefaultMax, "keep the best `N` probes")
	command.Flags().BoolVar(&dryRun, "dry-run", false, "print what would be sent to the model, and send and write nothing")
	return withUpstreamFlags(command)
}

func (a *app) proposeForOxygen(contextPath, output string, limit int, dryRun bool) error {
	if limit < 1 || limit > probe.HardMax {
		return usagef("--max must be from 1 to %d", probe.HardMax)
	}
	client, err := a.model()
	if err != nil {
		return err
	}
	prepared, err := oxygen.ReadContext(contextPath)
	if err != nil {
		return err
	}
	var exclusions []history.Exclusion
	err = a.openedStore.View(func(tx *store.Tx) (err error) {
		exclusions, err = history.Exclusions(tx)
		return err
	})
	if err != nil {
		return err
	}
	if dryRun {
		requests := []string{}
		if request, due := oxygen.Preview(prepared, exclusions, client, limit); due {
			requests = append(requests, model.Render(request))
		}
		return a.sayRequests(requests)
	}
	ctx, stop := interruptible()
	defer stop()
	candidates, usage, err := oxygen.Propose(ctx, prepared, exclusions, client, limit)
	if a.reportUsage(usage); err != nil {
		return err
	}
	return a.writeOxygen(output, candidates, `{"ok": true, "probes": %d, "setAside": %d}`, len(candidates.Probes), candidates.SetAside)
}

func (a *app) oxygenAnswersCommand() *cobra.Command {
	var output string
	command := &cobra.Command{
		Use:   "answers [--output FILE]",
		Short: "Write the answers to the imported bundle, as Oxygen exports them",
		Example: `  askback oxygen answers
  askback oxygen answers --output preference-probes.json`,
		RunE: a.asUpstream(func() error {
			here, err := a.place()
			if err != nil {
				return err
			}
			var answers oxygen.Answers
			err = here.store.View(func(tx *store.Tx) (err error) {
				answers, err = oxygen.AnswersOf(tx, here.Root)
				return err
			})
			switch {
			case err != nil:
				return err
			case output == "":
				return a.printJSON(answers)
			}
			return a.writeOxygen(output, answers, `{"ok": true, "probes": %d}`, len(answers.Probes))
		}),
	}
	command.Flags().StringVar(&output, "output", "", "write to `FILE`, and not to standard output")
	return withUpstreamFlags(command)
}

// importOxygenBundle is `probes import` for a finalized bundle. It reads no transcript.
func (a *app) importOxygenBundle(text string) (probe.Batch, error) {
	here, err := a.place()
	if err != nil {
		return probe.Batch{}, err
	}
	batch, err := oxygen.Import(here.store, here.Root, text)
	if err != nil {
		return batch, fmt.Errorf("the Oxygen bundle was not imported: %w", err)
	}
	return batch, nil
}
