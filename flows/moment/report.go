package moment

import (
	"cmp"
	"maps"
	"slices"
	"time"
)

const (
	costliestShown = 5
	mostPeriods    = 26
)

// Tally sums up some moments. The person's verdict counts over the label.
type Tally struct {
	Moments    int          `json:"moments"`
	Kinds      map[Kind]int `json:"kinds"`
	AnsweringS float64      `json:"answering_s"`
	Untimed    int          `json:"untimed"` // the person was away, or the times are not known
}

// Part is the tally of one project, agent or period.
type Part struct {
	Name string `json:"name"`
	Tally
}

// SessionCost is the tally of one session.
type SessionCost struct {
	SessionID string     `json:"session_id"`
	Project   string     `json:"project"`
	Headline  string     `json:"headline"`
	StartedAt *time.Time `json:"started_at"`
	Tally
}

// Report says where the person's attention went.
type Report struct {
	Tally
	MedianLatencyS *float64         `json:"median_latency_s"`
	AnsweringByS   map[Kind]float64 `json:"answering_s_by_kind"`
	Period         string           `json:"period"`    // day, week or month
	OverTime       []Part           `json:"over_time"` // named by first day, with no gaps
	Projects       []Part           `json:"projects"`
	Agents         []Part           `json:"agents"`
	Costliest      []SessionCost    `json:"costliest_sessions"`
}

func newTally() Tally {
	tally := Tally{Kinds: map[Kind]int{}}
	for _, kind := range Kinds() {
		tally.Kinds[kind] = 0
	}
	return tally
}

func (t *Tally) add(moment Marked) {
	kind, _ := moment.Settled()
	t.Moments++
	t.Kinds[kind]++
	if moment.LatencyS == nil {
		t.Untimed++
	} else {
		t.AnsweringS += *moment.LatencyS
	}
}

// Summarise reports on moments as List returns them. Days are those of zone.
func Summarise(all []Marked, zone *time.Location) Report {
	report := Report{
		Tally: newTally(), AnsweringByS: map[Kind]float64{}, Costliest: costliest(all),
		Projects: largestFirst(tallyBy(all, func(m Marked) string { return m.Project })),
		Agents:   largestFirst(tallyBy(all, func(m Marked) string { return string(m.Client) })),
	}
	report.Period, report.OverTime = overTime(all, zone)
	var latencies []float64
	for _, moment := range all {
		report.add(moment)
		if kind, _ := moment.Settled(); moment.LatencyS != nil {
			report.AnsweringByS[kind] += *moment.LatencyS
			latencies = append(latencies, *moment.LatencyS)
		}
	}
	if n := len(latencies); n > 0 {
		slices.Sort(latencies)
		report.MedianLatencyS = new((latencies[(n-1)/2] + latencies[n/2]) / 2)
	}
	return report
}

func tallyBy(all []Marked, nameOf func(Marked) string) map[string]Part {
	parts := map[string]Part{}
	for _, moment := range all {
		name := nameOf(moment)
		part, found := parts[name]
		if !found {
			part = Part{name, newTally()}
		}
		part.add(moment)
		parts[name] = part
	}
	return parts
}

func largestFirst(parts map[string]Part) []Part {
	sorted := slices.AppendSeq([]Part{}, maps.Values(parts))
	slices.SortFunc(sorted, func(a, b Part) int { return cmp.Or(b.Moments-a.Moments, cmp.Compare(a.Name, b.Name)) })
	return sorted
}

// costliest ranks by time spent answering, and then by corrections.
func costliest(all []Marked) []SessionCost {
	sessions := []SessionCost{}
	for i, moment := range all {
		if i == 0 || moment.SessionID != all[i-1].SessionID {
			sessions = append(sessions, SessionCost{SessionID: moment.SessionID, Project: moment.Project, Tally: newTally()})
		}
		session := &sessions[len(sessions)-1]
		session.Headline, session.StartedAt = cmp.Or(session.Headline, moment.Headline), cmp.Or(session.StartedAt, moment.ReplyAt)
		session.add(moment)
	}
	slices.SortStableFunc(sessions, func(a, b SessionCost) int {
		return cmp.Or(cmp.Compare(b.AnsweringS, a.AnsweringS), b.Kinds[Correction]-a.Kinds[Correction])
	})
	return sessions[:min(len(sessions), costliestShown)]
}

// period is a unit of the calendar.
type period struct {
	name         string
	months, days int
}

// periodFor is the finest unit that covers a span in mostPeriods.
func periodFor(span time.Duration) period {
	const day = 24 * time.Hour
	switch {
	case span < (mostPeriods-2)*day:
		return period{name: "day", days: 1}
	case span < (mostPeriods-2)*7*day:
		return period{name: "week", days: 7}
	}
	return period{name: "month", months: 1}
}

// start is the first day of the period around a local time. It is in UTC, where
// every day has a midnight.
func (p period) start(local time.Time) time.Time {
	year, month, day := local.Date()
	if p.months > 0 {
		day = 1
	} else if p.days > 1 {
		day -= (int(local.Weekday()) + 6) % 7 // back to Monday
	}
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
}

// overTime covers at most the latest mostPeriods, so a wrong clock cannot stretch it.
func overTime(all []Marked, zone *time.Location) (unit string, parts []Part) {
	dated := slices.DeleteFunc(slices.Clone(all), func(m Marked) bool { return m.ReplyAt == nil })
	if len(dated) == 0 {
		return periodFor(0).name, []Part{}
	}
	byTime := func(a, b Marked) int { return a.ReplyAt.Compare(*b.ReplyAt) }
	first, last := slices.MinFunc(dated, byTime).ReplyAt.In(zone), slices.MaxFunc(dated, byTime).ReplyAt.In(zone)
	step := periodFor(last.Sub(first))
	tallies := tallyBy(dated, func(m Marked) string { return step.start(m.ReplyAt.In(zone)).Format(time.DateOnly) })
	for at := step.start(last); !at.Before(step.start(first)) && len(parts) < mostPeriods; at = at.AddDate(0, -step.months, -step.days) {
		part, found := tallies[at.Format(time.DateOnly)]
		if !found {
			part = Part{at.Format(time.DateOnly), newTally()}
		}
		parts = append(parts, part)
	}
	slices.Reverse(parts)
	return step.name, parts
}
