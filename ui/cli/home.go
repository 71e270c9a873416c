package cli

import (
	"context"

	"askback/flows/history"
	"askback/flows/model"
	"askback/flows/probe"
	"askback/ui/theme"
	"askback/ui/tui"
	"askback/ui/tui/home"
)

// visit is one stay on the home screen, with what was read on the way in.
type visit struct {
	*app
	reading history.Reading
	request probe.Request
	spent   model.Usage
	first   bool // nothing was scanned here before
}

func (a *app) goHome(ctx context.Context) error {
	// Both can warn, which must happen before a screen covers the terminal.
	if _, err := a.model(); err != nil {
		return err
	}
	if a.mode() == askOnScreen {
		return a.show(a.homeScreen())
	}
	reading, err := a.readHistory(ctx, nil)
	if err != nil {
		return err
	}
	v, err := a.arrive(reading)
	if err != nil {
		return err
	}
	return v.printWaiting()
}

// arrive drafts probes from what was read. It never calls a model.
func (a *app) arrive(reading history.Reading) (v *visit, err error) {
	v = &visit{app: a, reading: reading}
	if v.request, err = a.probeRequest(reading, batchOptions{}); err != nil {
		return nil, err
	}
	v.first, err = probe.Refresh(a.openedStore, v.request)
	return v, err
}

// homeScreen scans with its progress in view, and then shows what is waiting.
func (a *app) homeScreen() tui.Screen {
	return tui.Work("", func(ctx context.Context, report func(tui.Progress)) (tui.Screen, error) {
		v, err := a.arriveWithProgress(ctx, report)
		if err != nil {
			return nil, err
		}
		screen := &home.Screen{Load: v.overview, Straight: v.first}
		if !v.first || v.reading.Exchanges() == 0 {
			return screen, nil
		}
		offer := a.offerScreen(probeSending(v.reading), func(client model.Client) (tui.Screen, error) {
			if client != nil {
				screen.First = v.commission(client)
			}
			return screen, nil
		})
		if offer != nil {
			return offer, nil
		}
		return screen, nil
	})
}

func (a *app) arriveWithProgress(ctx context.Context, report func(tui.Progress)) (*visit, error) {
	const label = "Reading your transcripts"
	report(tui.Progress{Label: label})
	request, err := a.historyRequest(nil)
	if err != nil {
		return nil, err
	}
	request.Progress = func(done, total int64) { report(tui.Progress{Label: label, Done: done, Total: total}) }
	reading, err := history.Read(ctx, a.openedStore, request)
	if err != nil {
		return nil, err
	}
	return a.arrive(reading)
}

// commission has the model write a batch, and goes on to its first question.
func (v *visit) commission(client model.Client) tui.Screen {
	return tui.Work("probes", func(ctx context.Context, report func(tui.Progress)) (tui.Screen, error) {
		report(tui.Progress{Label: "The model (" + client.Name() + ") is writing your probes. This can take a minute or two."})
		commission, err := probe.Prepare(v.openedStore, v.request, client.ContextTokens())
		if err != nil {
			return nil, err
		}
		_, usage, err := commission.Run(ctx, v.openedStore, client)
		if v.spent.Add(usage); err != nil {
			return nil, explainExhaustion(err)
		}
		return v.probesScreen()
	})
}

type waitingJSON struct {
	Project         string `json:"project"`
	Sessions        int    `json:"sessions"`
	Exchanges       int    `json:"exchanges"`
	Probes          int    `json:"probes"`
	Gates           int    `json:"gates"`
	Debriefs        int    `json:"debriefs"`
	Moments         int    `json:"moments"`
	RulesNotHolding int    `json:"rules_not_holding"`
}

// printWaiting is the home screen with no screen. With --plain it goes on to ask the probes.
func (v *visit) printWaiting() error {
	rows, waiting, err := v.rows()
	if err != nil {
		return err
	}
	if v.flags.json {
		return v.printJSON(waiting)
	}
	if len(v.reading.Sessions) == 0 {
		v.say("%s\n", v.noHistory(nil, v.reading))
	} else {
		v.say("%s\n", v.wrap("", readSentence(v.reading)+" "+v.reading.Removed().Sentence()))
	}
	var table [][]string
	for _, row := range rows {
		table = append(table, []string{row.Name, row.State, theme.Dim("askback " + row.command)})
	}
	v.say("%s", theme.Columns(table))
	if v.mode() == askByLine && waiting.Probes > 0 {
		v.say("")
		return v.answerProbes()
	}
	return nil
}
