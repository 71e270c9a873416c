package cli

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"askback/flows/eval"
	"askback/flows/gate"
	"askback/flows/gate/judge"
	"askback/flows/model"
	"askback/flows/task"
	"askback/ui/theme"
)

func (a *app) evalAnswersCommand() *cobra.Command {
	var dryRun bool
	command := &cobra.Command{
		Use:   "answers FILE",
		Short: "Score the gate's judge",
		Long: `Refuse, challenge or accept each row, as the gate would a first reply.

A row has "question" (decision, branches, cut or application) and "answer". With
the label "expect", the verdicts are scored; without it, they are listed. With a
model, each row that the rules accept costs one call.`,
		Example: `  askback eval answers answers.jsonl
  askback eval answers answers.jsonl --model claude --dry-run
  askback eval answers answers.jsonl --model claude --json`,
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error { return a.evalAnswers(args[0], dryRun) },
	}
	command.Flags().BoolVar(&dryRun, "dry-run", false, "print what would be sent, and send nothing")
	return command
}

type judgedAnswer struct {
	Question task.Question `json:"question"`
	Verdict  gate.Verdict  `json:"verdict"`
	Expect   gate.Verdict  `json:"expect,omitempty"`
	Flaw     judge.Flaw    `json:"flaw,omitempty"`
	By       string        `json:"by"`
	answer   string
}

func (j judgedAnswer) asCase() gate.Case { return gate.Case{Question: j.Question, Answer: j.answer} }

func (a *app) readAnswers(path string) ([]judgedAnswer, error) {
	rows, err := a.readRows(path, "answer")
	if err != nil {
		return nil, err
	}
	answers := make([]judgedAnswer, len(rows))
	for i, row := range rows {
		answers[i].answer = row.Text("answer")
		if answers[i].Question, err = eval.OneOf(row, "question", task.Questions()...); err != nil {
			return nil, err
		} else if answers[i].Question == "" {
			return nil, row.Errorf(`it has no "question"; give one of %v`, task.Questions())
		}
		if answers[i].Expect, err = eval.OneOf(row, "expect", gate.Refuse, gate.Contest, gate.Accept); err != nil {
			return nil, err
		}
	}
	return answers, nil
}

func (a *app) evalAnswers(path string, dryRun bool) error {
	answers, err := a.readAnswers(path)
	if err != nil {
		return err
	}
	panel, err := a.panel()
	if err != nil {
		return err
	}
	if dryRun {
		return a.sayAnswerRequests(panel, answers)
	}
	scores, err := a.judgeAnswers(panel, answers)
	a.reportUsage(panel.Usage)
	switch {
	case err != nil:
		return err
	case a.flags.json:
		return a.printJSON(struct {
			Rows   []judgedAnswer `json:"rows"`
			Scores gate.Scores    `json:"scores"`
		}{answers, scores})
	case len(answers) == 0:
		a.say("There are no rows to judge.")
	case scores.Agreement.Of == 0:
		a.listJudgedAnswers(answers)
	default:
		a.sayAnswerScores(scores)
	}
	return nil
}

func (a *app) judgeAnswers(panel *gate.Panel, answers []judgedAnswer) (scores gate.Scores, err error) {
	ctx, stop := interruptible()
	defer stop()
	for i := range answers {
		row := &answers[i]
		ruling, err := panel.Assess(ctx, row.asCase())
		if err != nil {
			return scores, fmt.Errorf("row %d of %d: %w", i+1, len(answers), err)
		}
		if ruling.Fallback != "" {
			a.warn("row %d: the rules decided alone: %s", i+1, ruling.Fallback)
		}
		if row.Verdict, row.Flaw, row.By = ruling.Verdict, ruling.Flaw, ruling.By; row.Expect != "" {
			scores.Add(row.Expect, row.Verdict)
		}
		if panel.Model != nil && a.errOut.isTerminal() && (i+1)%10 == 0 {
			a.note("%s", theme.Dim(fmt.Sprintf("%d of %d rows", i+1, len(answers))))
		}
	}
	return scores, nil
}

func (a *app) sayAnswerRequests(panel *gate.Panel, answers []judgedAnswer) error {
	requests := []string{}
	for _, row := range answers {
		if request, sent := panel.Request(row.asCase()); sent && panel.Model != nil {
			requests = append(requests, model.Render(request))
		}
	}
	return a.sayRequests(requests)
}

func (a *app) listJudgedAnswers(answers []judgedAnswer) {
	const otherColumns = 32
	table := [][]string{{theme.Dim("Row"), theme.Dim("Question"), theme.Dim("Verdict"), theme.Dim("Answer")}}
	for i, row := range answers {
		table = append(table, []string{strconv.Itoa(i + 1), string(row.Question), string(row.Verdict), theme.Cut(theme.Line(row.answer), max(a.width()-otherColumns, 20))})
	}
	a.say("%s", theme.Columns(table))
	a.note("%s", theme.Dim(`Give the rows an "expect" to have them scored.`))
}

func (a *app) sayAnswerScores(scores gate.Scores) {
	var table [][]string
	add := func(name string, share gate.Share, aim string) {
		if share.Rate != nil {
			table = append(table, []string{name, fmt.Sprintf("%3.0f%%", 100**share.Rate), fmt.Sprintf("%d of %d", share.Count, share.Of), theme.Dim(aim)})
		}
	}
	add("Non-answers refused", scores.NonAnswersRefused, "aim: 85% or more")
	add("Real answers refused", scores.RealRefused, "aim: 5% or less")
	add("Weak answers challenged", scores.WeakChallenged, "aim: 60% or more")
	add("Sound answers challenged", scores.SoundChallenged, "aim: 5% or less")
	add("Verdicts that match", scores.Agreement, "")
	a.say("%s", theme.Columns(table))
}
