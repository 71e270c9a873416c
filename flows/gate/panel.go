package gate

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"askback/flows/gate/judge"
	"askback/flows/model"
	"askback/flows/task"
)

// Verdict is what becomes of an answer.
type Verdict string

// The verdicts.
const (
	Accept  Verdict = "accept"
	Refuse  Verdict = "refuse"
	Contest Verdict = "challenge"
)

const byRules = "rules"

// Ruling is a verdict, with the words for the person.
type Ruling struct {
	Verdict  Verdict
	Flaw     judge.Flaw // empty when the model ruled
	Says     string
	By       string
	Fallback string // why the model had no say, if it should have had one
}

// Case is an answer to rule on. Outside a gate it has no task and no queue.
type Case struct {
	Question task.Question
	Answer   string
	Spent    bool // the question has had its one challenge

	task    task.Task
	earlier task.Answers
	others  func() others
}

// Panel is the judges: the rules, and after them the model if there is one.
type Panel struct {
	Applications task.Applications
	Model        model.Client // may be nil
	Usage        model.Usage

	lenses   map[task.Question]string // the person's own
	modelErr error                    // why the model is asked no more
}

// NewPanel checks the lenses of the settings, which are keyed by question.
func NewPanel(applications task.Applications, lenses map[string]string, client model.Client) (*Panel, error) {
	panel := &Panel{Applications: applications, Model: client, lenses: map[task.Question]string{}}
	for name, lens := range lenses {
		switch {
		case !slices.Contains(task.Questions(), task.Question(name)):
			return nil, fmt.Errorf("there is no question %q to have a lens; the four are %v", name, task.Questions())
		case len(lens) > maxLens:
			return nil, fmt.Errorf("the lens for %s is over the limit of %d bytes", name, maxLens)
		}
		panel.lenses[task.Question(name)] = strings.TrimSpace(lens)
	}
	return panel, nil
}

// Rule judges one answer. The model hears only what the rules accept.
func (p *Panel) Rule(ctx context.Context, c Case) Ruling {
	ruling := p.byRules(c)
	if ruling.Verdict != Accept || p.Model == nil {
		return ruling
	}
	second, err := p.byModel(ctx, c)
	if err != nil {
		cause, _, _ := strings.Cut(err.Error(), "\n")
		ruling.Fallback = "The rules decided alone: " + strings.TrimSuffix(cause, ".") + "."
		return ruling
	}
	return second
}

func (p *Panel) byRules(c Case) Ruling {
	flaw, says := p.flawOf(c), ""
	if flaw == judge.Sound && c.Question == task.Cut && !c.Spent {
		flaw, says = c.flawByStatus()
	}
	if says == "" {
		says = objection(flaw, p.Wording(c.Question).wants)
	}
	refused := flaw != judge.Sound && !flaw.Weakness()
	switch floor := task.Floor(c.Question, c.Answer, p.Applications); {
	case floor != nil && !slices.Contains([]judge.Flaw{judge.Curiosity, judge.Delegation, judge.Shrug}, flaw):
		says = fmt.Sprintf("That would not pass the check: %v. Name %s.", floor, p.Wording(c.Question).wants)
		return Ruling{Verdict: Refuse, Flaw: tooShort, Says: says, By: byRules}
	case refused:
		return Ruling{Verdict: Refuse, Flaw: flaw, Says: says, By: byRules}
	case flaw == judge.Sound || c.Spent:
		return Ruling{Verdict: Accept, By: byRules}
	}
	if lens := p.lenses[c.Question]; lens != "" {
		says = lens
	}
	return Ruling{Verdict: Contest, Flaw: flaw, Says: says, By: byRules}
}

func (p *Panel) flawOf(c Case) judge.Flaw {
	switch c.Question {
	case task.Decision:
		return judge.Decision(c.Answer)
	case task.Branches:
		return judge.Branches(c.Answer)
	case task.Cut:
		return judge.Cut(c.Answer)
	default:
		picked, _ := p.Applications.Named(c.Answer) // the floor reports that
		return judge.Application(c.Answer, picked, p.Applications)
	}
}
