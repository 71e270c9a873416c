package probe

import (
	"slices"
	"strings"

	"askback/flows/history"
	"askback/flows/instruction"
	"askback/flows/point"
	"askback/flows/transcript"
)

const (
	longRun      = 2   // corrections in a row that make the next reply end a long exchange
	maxComplaint = 200 // a longer correction is about too many things
	terse        = 60  // a correction this short says one thing
	shortStep    = 3   // words
	longestHabit = 10  // words in an instruction that was given once
	leansFrom    = 45  // the detector's score from which a reply may hold a preference
)

// lesson is one point, with every reply that made it.
type lesson struct {
	best    point.Instruction
	bestIn  *reply
	score   int
	aside   bool              // it is a short step beside another point: "don't amend, just push"
	rule    *instruction.Rule // set when no reply put the point as an instruction
	replies []*reply          // oldest first
}

// lessons merges the replies that would recover the same preference.
func (d *drafting) lessons() []*lesson {
	m := merger{byKey: map[string]*lesson{}, joined: map[*reply][]*lesson{}, parsed: map[[2]string][]point.Instruction{}}
	var others []*reply
	for _, r := range d.replies {
		if r.Words == "" || r.Resent || r.Via == transcript.ViaPick {
			continue
		}
		if !m.add(r, d.spelledOut(r)) && r.mayComplain() {
			others = append(others, r)
		}
	}
	m.addComplaints(others, d.known)
	for _, l := range m.lessons {
		slices.SortStableFunc(l.replies, func(a, b *reply) int { return a.At.Compare(b.At) })
	}
	return m.lessons
}

// spelledOut puts the command that was refused in the place of "that" in "never
// do that". A plain "don't do that" is about one occasion.
func (d *drafting) spelledOut(r *reply) string {
	if !r.Interrupted || len(r.Words) > terse || !r.saysAny("never", " ever ") {
		return r.Words
	}
	exchange, _, _ := history.FindExchange(d.tx, r.id()) // a fault shows when the reply is quoted
	if len(exchange.Actions) == 0 {
		return r.Words
	}
	command := exchange.Actions[len(exchange.Actions)-1].Command
	if command == "" || len(command) > terse || strings.Contains(command, "`") {
		return r.Words
	}
	run := "run " + code(command)
	return strings.NewReplacer("run that command", run, "do that", run, "do this", run, "run that", run, "run this", run).Replace(r.Words)
}

// bestLessons are those worth asking about, the best first.
func (d *drafting) bestLessons() []*lesson {
	lessons := slices.DeleteFunc(d.lessons(), func(l *lesson) bool { return !l.worthAsking() })
	lessons = withoutWithdrawn(lessons)
	for _, l := range lessons {
		l.score = l.friction()
	}
	slices.SortStableFunc(lessons, func(a, b *lesson) int { return b.score - a.score })
	return lessons
}

type merger struct {
	lessons []*lesson
	index   point.Index[*lesson]
	byKey   map[string]*lesson
	joined  map[*reply][]*lesson
	parsed  map[[2]string][]point.Instruction
}

// add reports whether the reply gave an instruction that reaches beyond its task.
func (m *merger) add(r *reply, words string) bool {
	// Most replies hand over the next task, and only a rule's own wording could make them count.
	if !r.pushesBack() && r.Score < leansFrom && len(r.Words) > terse && !point.SoundsLikeRule(r.Words) {
		return false
	}
	text := [2]string{words, r.Touched}
	instructions, seen := m.parsed[text]
	if !seen {
		instructions = point.Parse(words, r.Touched)
		m.parsed[text] = instructions
	}
	var gave bool
	for _, said := range instructions {
		if !r.means(said) {
			continue
		}
		if words != r.Words {
			said.Sentence = r.Words // only their own words are quoted
		}
		l := m.lessonOf(said.Point)
		if l.bestIn == nil || rank(said) > rank(l.best) {
			l.best, l.bestIn, l.aside = said, r, len(instructions) > 1 && strings.Count(said.Action, " ") < shortStep
		}
		l.join(r)
		gave, m.joined[r] = gave || said.Strength > point.Passing, append(m.joined[r], l)
	}
	return gave
}

// mayComplain is true of a short reply that corrects, or says "again".
func (r *reply) mayComplain() bool {
	return r.pushesBack() && len(r.Words) <= maxComplaint || len(r.Words) <= terse && strings.Contains(r.Words, "again")
}

// means reports whether an instruction may be meant beyond the task at hand.
func (r *reply) means(said point.Instruction) bool {
	switch {
	case said.Strength == point.Lasting:
		return true
	case len(r.Words) > history.Brief:
		return said.Practice && r.Prefers && isBrief(said)
	}
	// A plain request is the next task, unless it corrects or shows a taste.
	return said.Strength == point.General || r.pushesBack() || r.Score >= leansFrom
}

func (m *merger) lessonOf(pt point.Point) *lesson {
	key := pt.Key()
	if m.byKey[key] == nil {
		if same := m.index.Same(pt); len(same) > 0 {
			m.byKey[key] = same[0]
		} else {
			m.byKey[key] = &lesson{}
			m.lessons = append(m.lessons, m.byKey[key])
			m.index.Add(pt, m.byKey[key])
		}
	}
	return m.byKey[key]
}

// addComplaints joins corrections such as "you touched deploy/ again" to the
// instruction or the existing rule that they are about.
func (m *merger) addComplaints(complaints []*reply, k *known) {
	subjects, ofRule := map[string]point.Subject{}, map[string]*lesson{}
	for _, r := range complaints {
		if slices.ContainsFunc(m.joined[r], func(l *lesson) bool { return len(l.replies) > 1 }) {
			continue
		}
		subject, seen := subjects[r.Words]
		if !seen {
			subject = point.SubjectOf(r.Words)
			subjects[r.Words] = subject
		}
		raised := slices.DeleteFunc(m.index.RaisedBy(subject), func(l *lesson) bool { return l.best.Strength == point.Passing && len(l.replies) < 2 })
		if len(raised) > 0 {
			raised[0].join(r)
		} else if rules := k.rules.RaisedBy(subject); len(rules) > 0 {
			if ofRule[rules[0].Text] == nil {
				ofRule[rules[0].Text] = &lesson{rule: &rules[0], bestIn: r}
				m.lessons = append(m.lessons, ofRule[rules[0].Text])
			}
			ofRule[rules[0].Text].join(r)
		}
	}
}

func (l *lesson) join(r *reply) {
	if last := len(l.replies) - 1; last < 0 || l.replies[last] != r && !r.redrafts(l.replies[last]) {
		l.replies = append(l.replies, r)
	}
}

// redrafts is true of a message that was stopped and sent again with a change.
func (r *reply) redrafts(earlier *reply) bool {
	const sameStart = 30
	return earlier.next == r && r.Interrupted && r.Via == "" && r.Words != earlier.Words &&
		len(earlier.Words) > sameStart && strings.HasPrefix(r.Words, earlier.Words[:sameStart])
}

// rank prefers the wording that says most, and among equals the shortest.
func rank(said point.Instruction) int {
	rank := int(said.Strength)*100 - len(said.Action)/4
	if said.Rejected != "" || said.Remedy != "" {
		rank += 120
	}
	return rank
}

func (r *reply) pushesBack() bool {
	return r.Corrects || r.Via == transcript.ViaRejection || r.Via == transcript.ViaPlanRejection
}

func (l *lesson) count(matches func(*reply) bool) (count int) {
	for _, r := range l.replies {
		if matches(r) {
			count++
		}
	}
	return count
}

func (l *lesson) distinct(of func(*reply) string) int {
	seen := map[string]bool{}
	for _, r := range l.replies {
		seen[of(r)] = true
	}
	return len(seen)
}

func (l *lesson) sessions() int { return l.distinct(func(r *reply) string { return r.session.ID }) }
