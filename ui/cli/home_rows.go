package cli

import (
	"context"
	"fmt"
	"slices"

	"askback/flows/moment"
	"askback/flows/preference"
	"askback/flows/probe"
	"askback/flows/project"
	"askback/store/disk"
	"askback/ui/theme"
	"askback/ui/tui"
	"askback/ui/tui/home"
	"askback/ui/tui/prefs"
	"askback/ui/tui/probes"
)

// enoughNew is how many unread replies are worth a model call.
const enoughNew = 15

// homeRow is an item with the command that does the same.
type homeRow struct {
	home.Item
	command string
}

func (v *visit) overview() (home.Overview, error) {
	rows, _, err := v.rows()
	overview := home.Overview{
		Title:  theme.Line(v.openedPlace.Name()),
		Status: theme.Count(v.reading.Exchanges(), "exchange") + " · " + theme.Count(len(v.reading.Sessions), "session"),
		Lead:   "Nothing is waiting.",
	}
	if v.flags.allProjects {
		overview.Title = "all projects"
	}
	for _, row := range rows {
		if overview.Items = append(overview.Items, row.Item); row.Waiting {
			overview.Lead = "Here is what is waiting."
		}
	}
	if len(v.reading.Sessions) == 0 {
		overview.Status, overview.Lead = "", v.lookedIn(nil, v.reading)
		overview.Items = append(slices.DeleteFunc(overview.Items, func(item home.Item) bool { return !item.Waiting }), v.elsewhere()...)
	}
	if problems := v.reading.Problems; len(problems) > 0 {
		overview.Lead += theme.Warn(" " + theme.Count(len(problems), "file") + " could not be read; `askback scan` says why.")
	}
	if v.spent.Calls > 0 {
		overview.Lead += "\n" + theme.Dim(usageSentence(v.spent))
	}
	return overview, err
}

func (v *visit) rows() (rows []homeRow, waiting waitingJSON, err error) {
	waiting = waitingJSON{Project: v.request.Root, Sessions: len(v.reading.Sessions), Exchanges: v.reading.Exchanges()}
	for _, part := range []struct {
		count *int
		rows  func() (int, []homeRow, error)
	}{
		{&waiting.Probes, v.probeRows}, {&waiting.Gates, v.gateRows}, {&waiting.Debriefs, v.debriefRows},
		{&waiting.RulesNotHolding, v.ruleRows}, {&waiting.Moments, v.momentRows},
	} {
		var more []homeRow
		if *part.count, more, err = part.rows(); err != nil {
			return nil, waiting, err
		}
		rows = append(rows, more...)
	}
	return rows, waiting, nil
}

func (v *visit) probesScreen() (tui.Screen, error) {
	book, err := v.book()
	if err != nil {
		return nil, err
	}
	questionnaire, _, err := book.Questionnaire()
	if len(questionnaire.Items) == 0 {
		return tui.MarkdownPager("probes", "Nothing here is clear enough to ask about. "+questionnaire.Batch.Removed.Sentence()), err
	}
	return probes.New(book, questionnaire), err
}

func (v *visit) probeRows() (int, []homeRow, error) {
	book, err := v.book()
	if err != nil {
		return 0, nil, err
	}
	questionnaire, _, err := book.Questionnaire()
	if err != nil {
		return 0, nil, err
	}
	waiting, batch := questionnaire.Waiting(), questionnaire.Batch
	row := homeRow{home.Item{Name: "Probes", Open: v.probesScreen, Waiting: waiting > 0}, "probes"}
	row.State, row.Detail = theme.Count(waiting, "question")+" waiting", "Questions from your own corrections. Each answer becomes a rule that your agent reads."
	switch {
	case waiting > 0:
		return waiting, []homeRow{row}, nil
	case batch.Held > 0 && batch.Receipt == nil:
		row.State, row.command = fmt.Sprintf("all answered; %d more on request", batch.Held), "scan"
		row.Open = func() (tui.Screen, error) {
			if _, err := probe.Scan(v.openedStore, v.request); err != nil {
				return nil, err
			}
			return v.probesScreen()
		}
	case len(batch.Probes) > 0:
		row.State = "all answered"
	default:
		row.State = "nothing clear enough to ask"
	}
	more, err := v.modelRows(len(batch.Probes) == 0 && batch.Receipt == nil)
	return 0, append([]homeRow{row}, more...), err
}

// modelRows offers a call once the last batch is finished and enough is new.
func (v *visit) modelRows(anyWillDo bool) ([]homeRow, error) {
	client, err := v.model()
	if err != nil || client == nil {
		return nil, err
	}
	commission, err := probe.Prepare(v.openedStore, v.request, client.ContextTokens())
	if err != nil || !commission.Due() || commission.Unseen < enoughNew && !anyWillDo {
		return nil, err
	}
	return []homeRow{{home.Item{
		Name: "Model", State: "can write probes from " + theme.Count(commission.Unseen, "new reply", "new replies"),
		Detail: fmt.Sprintf("Enter sends %s, redacted, to %s: 1 call, and at most 2 more if its answer needs correcting.",
			theme.Count(len(commission.Context.Replies), "reply", "replies"), theme.Line(client.Destination())),
		Open: func() (tui.Screen, error) { return v.commission(client), nil },
	}, "scan"}}, nil
}

func (v *visit) gateRows() (int, []homeRow, error) {
	waiting, open, err := v.waitingGates()
	item := home.Item{Name: "Gate", State: "no task needs it", Detail: "Four questions before an experiment runs. Start one with `askback task new --ask`."}
	if waiting > 0 {
		item.State, item.Waiting, item.Open = theme.Count(waiting, "task needs", "tasks need")+" a reason to run", true, open
		item.Detail = "Four questions before an experiment runs, answered in your own words."
	}
	return waiting, []homeRow{{item, "gate"}}, err
}

func (v *visit) debriefRows() (int, []homeRow, error) {
	waiting, open, err := v.waitingDebriefs()
	if waiting == 0 {
		return 0, nil, err
	}
	return waiting, []homeRow{{home.Item{
		Name: "Debrief", State: theme.Count(waiting, "task has", "tasks have") + " run", Waiting: true, Open: open,
		Detail: "What you expected before the run, beside what came of it.",
	}, "debrief"}}, err
}

func (v *visit) ruleRows() (int, []homeRow, error) {
	book, err := v.book()
	if err != nil {
		return 0, nil, err
	}
	rules, err := book.Track()
	item := home.Item{
		Name: "Rules", State: theme.Number(len(rules)) + " confirmed", Open: func() (tui.Screen, error) { return prefs.New(book) },
		Detail: "Each rule, with how often you made its correction before and since.",
	}
	failing := len(slices.DeleteFunc(rules, func(rule preference.Tracked) bool { return rule.FollowThrough.Standing != preference.NotHolding }))
	if failing > 0 {
		item.State, item.Waiting = fmt.Sprintf("%d of %d not holding", failing, len(rules)), true
	}
	return failing, []homeRow{{item, "prefs"}}, err
}

// momentRows counts those that the agreement sample still needs, and offers one round of them.
func (v *visit) momentRows() (int, []homeRow, error) {
	sample, err := moment.StartSample(v.openedStore, v.reading.Project)
	if err != nil {
		return 0, nil, err
	}
	_, waiting := sample.Place()
	labelled, err := moment.Has(v.openedStore, v.reading.Project)
	review := home.Item{
		Name: "Moments", State: "none to review", Waiting: waiting > 0, Open: v.afterLabelling(v.reviewOfMoments),
		Detail: "Check how your exchanges were labelled. New ones are labelled first, with no model.",
	}
	switch {
	case waiting > moment.RoundSize:
		review.State = fmt.Sprintf("a round of %d to review", moment.RoundSize)
	case waiting > 0:
		review.State = theme.Number(waiting) + " to review"
	case !labelled:
		review.State = "not labelled yet"
	}
	return waiting, []homeRow{{review, "moments"}, {home.Item{
		Name: "Report", State: "where your attention goes", Open: v.afterLabelling(v.reportOfMoments),
		Detail: "Kinds of exchange over time, time spent answering, and how far the agent's confidence can be trusted.",
	}, "moments report"}}, err
}

// afterLabelling opens a screen once the built-in detector has labelled what is new.
func (v *visit) afterLabelling(next func() (tui.Screen, error)) func() (tui.Screen, error) {
	return func() (tui.Screen, error) {
		return tui.Work("moments", func(ctx context.Context, report func(tui.Progress)) (tui.Screen, error) {
			_, err := moment.Extraction{Store: v.openedStore, Sessions: v.reading.Sessions}.Run(ctx, func(done, total int) {
				report(tui.Progress{Label: "Labelling exchanges", Done: int64(done), Total: int64(total)})
			})
			if err != nil {
				return nil, err
			}
			return next()
		}), nil
	}
}

func (v *visit) reviewOfMoments() (tui.Screen, error) {
	sample, err := moment.StartSample(v.openedStore, v.reading.Project)
	if err != nil {
		return nil, err
	}
	sample.InRounds()
	return v.reviewScreen(sample)
}

func (v *visit) reportOfMoments() (tui.Screen, error) {
	listed, err := moment.Entries(v.openedStore, moment.Train, v.reading.Project)
	return tui.NewPager("report", attentionText(listed)), err
}

// elsewhere offers what there is when this project has no history.
func (v *visit) elsewhere() (items []home.Item) {
	open := func(change func(*globalFlags)) func() (tui.Screen, error) {
		return func() (tui.Screen, error) {
			flags := v.flags
			change(&flags)
			return v.with(flags, v.getenv).homeScreen(), nil
		}
	}
	for _, other := range v.reading.Others {
		if len(items) < shownOtherRoots && disk.Exists(other.Root) {
			items = append(items, home.Item{
				Name: "Project", State: theme.Line(project.Name(other.Root)) + ", " + theme.Count(other.Sessions, "session"),
				Detail: "Open " + theme.Line(other.Root) + ".", Open: open(func(flags *globalFlags) { flags.project = other.Root }),
			})
		}
	}
	if others := len(v.reading.Others); others > 0 {
		items = append(items, home.Item{
			Name: "All", State: theme.Count(others, "project") + " with history", Detail: "Read the history of every project.",
			Open: open(func(flags *globalFlags) { flags.allProjects = true }),
		})
	}
	return append(items, home.Item{
		Name: "Demo", State: "a tour on invented data", Detail: "It touches nothing of yours.",
		Open: func() (tui.Screen, error) { return v.demoScreen(), nil },
	})
}
