package habit

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"askback/flows/phrase"
)

// habit words a tally, if it shows one. A question and an instruction about the
// same chore are one habit.
func (t *tally) habit() (Habit, bool) {
	yes, no, orders := t.counts[agreed], t.counts[refused], t.counts[ordered]
	chore := t.wording()
	switch {
	case no >= minAnswers && steady(no, yes+orders, t.counts[digressed]):
		return Habit{
			Telling: cmp.Or(t.last[agreed], t.last[ordered]),
			Score:   score(no, yes+orders),
			Options: sentences(
				"don't "+chore+" unless I tell you to, and don't offer to",
				"ask me each time whether to "+chore),
		}, true
	case (yes >= minAnswers || yes+orders >= minInstructions) && steady(yes+orders, no, t.counts[digressed]):
		return Habit{
			Telling: t.last[refused],
			Score:   score(yes+orders, no),
			Options: sentences(
				standingOrder(chore, yes >= orders),
				"ask me each time before you "+chore,
				"don't "+chore+" unless I tell you to, and don't offer to"),
		}, true
	}
	return Habit{}, false
}

// steady reports whether one answer is the rule: three in four of those that
// were given, and most of the times that the chore came up.
func steady(same, contrary, digressions int) bool {
	return same >= 3*contrary && same > contrary+digressions
}

// score rises with repetition, ever more slowly, and falls with each exception.
func score(same, contrary int) int {
	repetition := min(85, 30+11*math.Log2(float64(same)))
	if contrary == 0 {
		return int(repetition)
	}
	return int(repetition*float64(same)/float64(same+contrary)) - 5
}

// endsWork holds the verbs of chores that follow a change.
var endsWork = phrase.Set(`commit push run open lint format typecheck build rebuild regenerate stage`)

func standingOrder(chore string, asked bool) string {
	manner := " without waiting to be told"
	if asked {
		manner = " without asking me first"
	}
	if verb, _, _ := strings.Cut(chore, " "); endsWork(verb) {
		return "when you finish a change, " + chore + manner
	}
	return chore + manner
}

func sentences(clauses ...string) []string {
	for i, clause := range clauses {
		clauses[i] = phrase.Sentence(clause)
	}
	return clauses
}

// recap leads with whichever happened more: the question or the instruction.
func (t *tally) recap() string {
	orders, chore := t.counts[ordered], t.wording()
	if orders <= t.asked() {
		recap := fmt.Sprintf("The agent asked %s whether to %s; you said %s.", times(t.asked()), chore, t.answers())
		if orders > 0 {
			recap += fmt.Sprintf(" You also told it to, unasked, %s.", times(orders))
		}
		return recap
	}
	typed := strings.TrimRight(strings.Join(strings.Fields(t.order), " "), ".!?")
	recap := fmt.Sprintf("You told the agent to %s %s%s. The last time, you typed “%s”.", chore, times(orders), inSessions(t.sessions), typed)
	if t.asked() > 0 {
		recap += fmt.Sprintf(" It also asked %s, and you said %s.", times(t.asked()), t.answers())
	}
	return recap
}

func (t *tally) answers() string {
	var said []string
	for r, answer := range []string{agreed: "yes", refused: "no", digressed: "something else"} {
		if t.counts[r] > 0 {
			said = append(said, answer+" "+times(t.counts[r]))
		}
	}
	return list(said)
}

func inSessions(n int) string {
	if n < 2 {
		return ""
	}
	return fmt.Sprintf(", in %d sessions", n)
}

func times(n int) string {
	if n == 1 {
		return "once"
	}
	return fmt.Sprintf("%d times", n)
}

func list(items []string) string {
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}
