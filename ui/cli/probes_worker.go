package cli

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"askback/flows/oxygen"
	"askback/flows/probe"
	"askback/store/disk"
	"askback/ui/theme"
)

const maxProposal = 16 << 20

func (a *app) contextCommand() *cobra.Command {
	var options batchOptions
	cmd := &cobra.Command{
		Use:   "context [PATH…]",
		Short: "Print what a worker needs to write the probes",
		Long: `Prints one JSON object: the instructions, the schema of a proposal, and the
redacted context. The agent that you are talking to can write a proposal from it,
for "askback probes import".`,
		Example: "  askback probes context > context.json",
		RunE: func(cmd *cobra.Command, paths []string) error {
			request, err := a.currentProbeRequest(cmd, paths, options)
			if err != nil {
				return err
			}
			context, err := probe.Publish(a.openedStore, request)
			if err != nil {
				return err
			}
			call := context.Request()
			return a.printJSON(struct {
				Instructions string          `json:"instructions"`
				Schema       json.RawMessage `json:"schema"`
				probe.Context
			}{call.Instructions, call.Schema, context})
		},
	}
	options.register(cmd)
	return cmd
}

// currentProbeRequest reads what is new. With no PATH, it keeps to the sessions
// of the last batch when this project has none of its own.
func (a *app) currentProbeRequest(cmd *cobra.Command, paths []string, options batchOptions) (probe.Request, error) {
	reading, err := a.readHistory(cmd.Context(), paths)
	if err != nil {
		return probe.Request{}, err
	}
	request, err := a.probeRequest(reading, options)
	if err == nil && len(paths) == 0 && reading.Exchanges() == 0 {
		request.Sessions, err = probe.LastSessions(a.openedStore, request.Root)
	}
	return request, err
}

func (a *app) importProbesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "import FILE",
		Short: "Check a worker's proposal, or an Oxygen bundle, and make it the batch",
		Example: `  askback probes import proposal.json
  askback probes import - < proposal.json`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			data, err := a.readInput(args[0], maxProposal)
			if err != nil {
				return err
			}
			batch, err := a.importProbes(cmd, data)
			if _, invalid := errors.AsType[*probe.Fault](err); invalid {
				return fmt.Errorf("%s: %w\nNothing was stored. Correct it as `askback probes context` describes, and import it again", args[0], err)
			} else if err != nil {
				return err
			}
			if a.flags.json {
				return a.printJSON(struct {
					Probes   int            `json:"probes"`
					SetAside int            `json:"set_aside"`
					Removed  probe.Removal  `json:"removed"`
					Receipt  *probe.Receipt `json:"receipt"`
				}{len(batch.Probes), batch.SetAside, probe.RemovalOf(batch.Removed), batch.Receipt})
			}
			a.say("%s", a.wrap("", theme.Line(batch.Removed.Sentence())))
			return a.sayBatch(batch)
		},
	}
}

func (a *app) importProbes(cmd *cobra.Command, data []byte) (probe.Batch, error) {
	text := disk.Text(data)
	if oxygen.IsBundle(text) {
		return a.importOxygenBundle(text)
	}
	request, err := a.currentProbeRequest(cmd, nil, batchOptions{})
	if err != nil {
		return probe.Batch{}, err
	}
	return probe.Import(a.openedStore, request, []byte(text))
}
