package probe

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"askback/flows/point"
	"askback/flows/transcript"
)

// worthAsking is the bar that a score alone never clears: the point was made
// again, or its own wording makes it general.
func (l *lesson) worthAsking() bool {
	said, r, pushed := l.best, l.bestIn, l.count((*reply).pushesBack)
	decisive := said.Forbids || said.Rejected != ""
	switch {
	case l.rule != nil:
		return len(l.replies) > 1
	case len(l.replies) == 1 && isOfOneTask(said):
		return false
	case said.Strength == point.Lasting, r.run >= longRun && (said.Remedy != "" || said.Rejected != ""):
		return true
	case len(l.replies) > 1 && said.Strength == point.General:
		return pushed > 0 || decisive || r.Score >= leansFrom
	case l.count(func(r *reply) bool { return r.Via == transcript.ViaRejection }) > 1:
		return true
	case len(l.replies) > 1:
		return l.repeatsARequest()
	case !decisive && !r.pushesBack() && !point.SoundsLikeRule(said.Sentence):
		return false // one plain request shows no friction
	case said.Strength == point.General && said.Practice:
		return r.pushesBack() || r.Score >= leansFrom || said.Forbids
	case said.Strength == point.General:
		// With no word for a way of working, a long remark is about the product.
		return r.pushesBack() && (len(r.Words) <= terse || r.Score >= leansFrom && isBrief(said)) || r.Prefers && isBrief(said)
	}
	return said.Practice && r.Prefers && r.pushesBack() && !l.aside
}

// repeatsARequest judges a point that only its repetition makes general.
func (l *lesson) repeatsARequest() bool {
	said, pushed := l.best, l.count((*reply).pushesBack)
	if !said.Practice && !isBrief(said) && l.sessions() == 1 {
		return false
	}
	namesATool := pushed > 2 && strings.HasPrefix(said.Action, "use ")
	return pushed > 1 && (namesATool || said.Practice || said.Forbids || l.sessions() > 1 && said.Rejected != "") ||
		l.count(func(r *reply) bool { return r.Prefers }) > 1
}

func isBrief(said point.Instruction) bool {
	const words = 6
	return len(strings.Fields(said.Action+" "+said.Rejected)) <= words
}

// isOfOneTask is true of a long instruction with no word that makes it last, and
// of a question that only checks a fact: "so we don't use Redis?"
func isOfOneTask(said point.Instruction) bool {
	if said.Strength == point.Lasting {
		return strings.HasSuffix(said.Sentence, "?") && slices.Contains(wordsOf(said.Sentence), "we")
	}
	return said.IsEnglish() && len(strings.Fields(said.Action+" "+said.Rejected)) > longestHabit
}

func (l *lesson) signal() Signal {
	r := l.bestIn
	switch {
	case len(l.replies) > 1:
		return RepeatedCorrection
	case r.run >= longRun:
		return LongExchange
	case r.changesMind():
		return DecisionReversal
	case l.best.Strength == point.Lasting:
		return ExplicitRule
	case r.rejectsFinishedWork():
		return LateRejection
	case point.Reverses(r.Words):
		return DecisionReversal
	}
	return ExplicitRule
}

// friction rates a lesson from 0 to 100; the topic plays no part.
func (l *lesson) friction() int {
	score := map[Signal]int{RepeatedCorrection: 55, LongExchange: 45, LateRejection: 40, DecisionReversal: 35, ExplicitRule: 30}[l.signal()]
	score += 6*max(int(l.best.Strength)-1, 0) + 2*min(bits.Len(uint(len(l.replies)-1)), 8) + 2*min(l.sessions()-1, 3)
	top := slices.MaxFunc(l.replies, func(a, b *reply) int { return cmp.Compare(a.Score, b.Score) })
	if score += top.Score / 8; top.Interrupted {
		score += 2
	}
	return min(score, 100)
}

func (r *reply) saysAny(phrases ...string) bool {
	words := strings.ToLower(r.Words)
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(words, phrase) })
}

func (r *reply) changesMind() bool {
	return r.saysAny("changed my mind", "second thought", "i was wrong", "scratch that", "after all", "forget what i said")
}

// rejectsFinishedWork leaves out a plan, and work that was stopped on the way.
func (r *reply) rejectsFinishedWork() bool {
	return !r.Interrupted && r.Via == "" &&
		(r.Corrects && r.Touched != "" || r.saysAny("revert", "undo ", "roll back", "start over", "throw it away", "throw that away"))
}

// withoutWithdrawn drops a choice that the person has since swapped for its opposite.
func withoutWithdrawn(lessons []*lesson) []*lesson {
	var index point.Index[*lesson]
	for _, l := range lessons {
		index.Add(l.best.Point, l)
	}
	return slices.DeleteFunc(lessons, func(l *lesson) bool {
		last := l.replies[len(l.replies)-1]
		return slices.ContainsFunc(index.Contradicting(l.best.Point), func(later *lesson) bool {
			swapped := later.bestIn.changesMind() || later.best.Rejected != "" && l.best.Rejected != "" && later.best.Strength >= l.best.Strength
			return swapped && later.replies[0].At.After(last.At) && later.bestIn.session.Project == last.session.Project
		})
	})
}
