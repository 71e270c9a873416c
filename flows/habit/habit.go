// Package habit notices what a person and their agent say over and over: the
// question that always gets the same answer, and the instruction that is typed
// again and again. Either could be a standing rule. It reads English.
package habit

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"askback/flows/transcript"
)

const (
	minAnswers      = 3 // times that a question got the same answer
	minInstructions = 4 // times that an instruction was typed

	maxChores    = 10_000 // counted at once; past it the rarest are forgotten
	maxExchanges = 200    // remembered for each chore
	maxWordings  = 8
)

// Habit is one thing that keeps being said, and the rules that would end it.
type Habit struct {
	// Key names the chore, and stays the same as evidence comes in.
	Key string
	// Exchanges are the ids of the latest times that it came up, in order.
	Exchanges []string
	// Telling is the id of the exchange most worth showing: the last that went
	// against the habit, or else the last of all. It may be older than Exchanges.
	Telling string
	Score   int // 0 to 100
	Recap   string
	Options []string // instructions that exclude one another
}

// response is what the person did about a chore.
type response int

const (
	agreed response = iota
	refused
	digressed // was asked, and said something else
	ordered   // typed it unasked
	responses
)

// tally is everything that is known about one chore.
type tally struct {
	counts         [responses]int
	last           [responses]string // the id of the last exchange of each kind
	exchanges      []string
	sessions       int    // in which it was ordered
	session, order string // the last of those, and the words typed
	wordings       []wording
}

type wording struct {
	text  string
	count int
}

// Collector counts chores in bounded memory. The zero value is ready.
type Collector struct {
	tallies map[string]*tally
}

// Add takes the next exchange, and reports whether it was about a chore.
// Exchanges must come session by session.
func (c *Collector) Add(e transcript.Exchange) (counted bool) {
	if e.Speaker != "" || e.Pasted {
		return false
	}
	offer, offered := readOffer(lastQuestion(e.Agent))
	if offered {
		answer := readAnswer(e.Reply, offer)
		c.count(offer, answer, e)
		if answer != digressed {
			return true
		}
	}
	order, found := readOrder(e.Reply)
	if !found || e.Via == transcript.ViaPick {
		return offered
	}
	c.count(order, ordered, e)
	return true
}

// KeysOf names the chores that an exchange is about, as Habit.Key does.
func KeysOf(e transcript.Exchange) []string {
	var c Collector
	c.Add(e)
	return slices.Sorted(maps.Keys(c.tallies))
}

func (c *Collector) count(what chore, r response, e transcript.Exchange) {
	t := c.tallies[what.key]
	if t == nil {
		c.makeRoom()
		t = &tally{}
		c.tallies[strings.Clone(what.key)] = t
	}
	t.counts[r]++
	t.hear(what.wording)
	if r == digressed {
		return
	}
	if len(t.exchanges) == maxExchanges {
		t.exchanges = slices.Delete(t.exchanges, 0, 1)
	}
	t.exchanges, t.last[r] = append(t.exchanges, e.ID), e.ID
	if r == ordered {
		if e.SessionID != t.session {
			t.sessions++
		}
		t.session, t.order = e.SessionID, e.Reply
	}
}

// makeRoom forgets the rarest chores until half of the room is free, so that
// the cost is spread over many exchanges.
func (c *Collector) makeRoom() {
	if c.tallies == nil {
		c.tallies = map[string]*tally{}
	}
	if len(c.tallies) < maxChores {
		return
	}
	for rare := 1; len(c.tallies) > maxChores/2; rare *= 2 {
		maps.DeleteFunc(c.tallies, func(_ string, t *tally) bool { return t.asked()+t.counts[ordered] <= rare })
	}
}

func (t *tally) asked() int { return t.counts[agreed] + t.counts[refused] + t.counts[digressed] }

func (t *tally) hear(text string) {
	if at := slices.IndexFunc(t.wordings, func(w wording) bool { return w.text == text }); at >= 0 {
		t.wordings[at].count++
	} else if len(t.wordings) < maxWordings {
		t.wordings = append(t.wordings, wording{strings.Clone(text), 1})
	}
}

// wording returns the commonest way that the chore was put, or the shorter of two.
func (t *tally) wording() string {
	return slices.MaxFunc(t.wordings, func(a, b wording) int {
		return cmp.Or(a.count-b.count, len(b.text)-len(a.text))
	}).text
}

// Habits returns what has been seen often enough to ask about, best first.
func (c *Collector) Habits() []Habit {
	var habits []Habit
	for key, t := range c.tallies {
		if h, found := t.habit(); found {
			h.Key, h.Recap, h.Exchanges = key, t.recap(), t.exchanges
			h.Telling = cmp.Or(h.Telling, t.exchanges[len(t.exchanges)-1])
			habits = append(habits, h)
		}
	}
	slices.SortFunc(habits, func(a, b Habit) int { return cmp.Or(b.Score-a.Score, cmp.Compare(a.Key, b.Key)) })
	return habits
}
