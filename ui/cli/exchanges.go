package cli

import (
	"slices"
	"time"

	"github.com/spf13/cobra"

	"askback/flows/history"
	"askback/flows/transcript"
	"askback/store"
	"askback/ui/theme"
)

const shownAgentText = 300

func (a *app) historyCommands() []*cobra.Command {
	return []*cobra.Command{a.excludeCommand(), a.exchangesCommand()}
}

type exchangeJSON struct {
	ID          string              `json:"id"`
	SessionID   string              `json:"session_id"`
	Project     string              `json:"project"`
	Client      transcript.Client   `json:"client"`
	Agent       string              `json:"agent"`
	Actions     []transcript.Action `json:"actions"`
	Reply       string              `json:"reply"`
	Speaker     string              `json:"speaker,omitempty"`
	AIAt        *time.Time          `json:"ai_at"`
	ReplyAt     *time.Time          `json:"reply_at"`
	Interrupted bool                `json:"interrupted"`

	order time.Time
}

func (a *app) exchangesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "exchanges [PATH…]",
		Short: "Print the exchanges that were read, redacted",
		Long: `An exchange is what the agent last said and did, and your reply. This prints
them as askback keeps them, oldest first.`,
		Example: `  askback exchanges
  askback exchanges ~/.codex/sessions --all-projects --json`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			reading, err := a.readHistory(cmd.Context(), paths)
			if err != nil {
				return err
			}
			exchanges, err := a.exchangesByTime(reading.Sessions)
			switch {
			case err != nil:
				return err
			case len(reading.Sessions) == 0:
				a.note("%s", a.noHistory(paths, reading))
			case len(exchanges) == 0:
				a.note("No replies in %s yet.", theme.Count(len(reading.Sessions), "session"))
			}
			if a.flags.json {
				return a.printJSON(exchanges)
			}
			for _, exchange := range exchanges {
				a.printExchange(exchange)
			}
			return nil
		},
	}
}

func (a *app) exchangesByTime(sessions []history.Session) ([]exchangeJSON, error) {
	all := []exchangeJSON{}
	err := a.openedStore.View(func(tx *store.Tx) error {
		for _, session := range sessions {
			exchanges, err := history.Exchanges(tx, session.ID)
			if err != nil {
				return err
			}
			var order time.Time
			for _, e := range exchanges {
				// Within a session the file's order holds, even if its clock went back.
				if e.ReplyAt.After(order) {
					order = e.ReplyAt
				} else if order.IsZero() {
					order = session.StartedAt
				}
				all = append(all, exchangeJSON{
					ID: e.ID, SessionID: e.SessionID, Project: session.Project, Client: session.Client, Agent: e.Agent,
					Actions: append([]transcript.Action{}, e.Actions...), Reply: e.Reply, Speaker: e.Speaker,
					AIAt: timeOrNull(e.AIAt), ReplyAt: timeOrNull(e.ReplyAt), Interrupted: e.Interrupted, order: order,
				})
			}
		}
		return nil
	})
	slices.SortStableFunc(all, func(a, b exchangeJSON) int { return a.order.Compare(b.order) })
	return all, err
}

func timeOrNull(at time.Time) *time.Time {
	if at.IsZero() {
		return nil
	}
	return &at
}

func (a *app) printExchange(exchange exchangeJSON) {
	heading := theme.Line(exchange.ID)
	if exchange.ReplyAt != nil {
		heading += " · " + exchange.ReplyAt.Local().Format("2 Jan 2006 15:04")
	}
	if exchange.Interrupted {
		heading += " · interrupted"
	}
	a.say("%s", theme.Dim(heading))
	if exchange.Agent != "" {
		a.say("%s", a.wrap("Agent  ", theme.Line(history.Tail(exchange.Agent, shownAgentText))))
	}
	speaker := "You    "
	if exchange.Speaker != "" {
		speaker = theme.Line(exchange.Speaker) + "  "
	}
	a.say("%s\n", a.wrap(speaker, theme.Safe(exchange.Reply)))
}
