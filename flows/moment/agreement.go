package moment

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"askback/store"
)

const (
	// Target is the share of a kind's labels that the person must agree with.
	Target = 0.8
	// SampleSize is how many reviews a kind needs before it is judged.
	SampleSize = 20
)

// Standing is how a kind stands against the Target.
type Standing string

// The standings.
const (
	Pass        Standing = "pass"
	Short       Standing = "short"
	NotKnownYet Standing = "not_known_yet"
)

// Share is a count out of a total, with its 95% Wilson interval. All three are
// nil when the total is zero.
type Share struct {
	Rate *float64 `json:"rate"`
	Low  *float64 `json:"low"`
	High *float64 `json:"high"`
}

func shareOf(count, total int) Share {
	if total == 0 {
		return Share{}
	}
	const z = 1.959964
	n := float64(total)
	rate := float64(count) / n
	centre, spread := rate+z*z/(2*n), z*math.Sqrt(rate*(1-rate)/n+z*z/(4*n*n))
	scale := 1 + z*z/n
	return Share{&rate, new(max(min((centre-spread)/scale, rate), 0)), new(min(max((centre+spread)/scale, rate), 1))}
}

// Stratum is the labels of one kind by one labeler.
type Stratum struct {
	Labeler  string `json:"labeler"`
	Kind     Kind   `json:"kind"`
	Moments  int    `json:"moments"`
	Reviewed int    `json:"sample_size"`
	Agreed   int    `json:"agreed"`
	Share
	Standing Standing `json:"status"`
	ToReview []string `json:"to_review"` // the ids that would complete the sample
}

// Agreement is how often the person agrees with the labels.
type Agreement struct {
	Target     float64  `json:"target"`
	SampleSize int      `json:"sample_size_needed"`
	Standing   Standing `json:"status"`
	Kinds      strata   `json:"kinds"`
	ToReview   int      `json:"to_review"`
}

type strata []*Stratum

// MeasureAgreement counts the verdicts on moments that were drawn at random, in
// one project or, with an empty name, in all.
func MeasureAgreement(s *store.Store, project string) (Agreement, error) {
	agreement := Agreement{Target: Target, SampleSize: SampleSize}
	err := s.View(func(tx *store.Tx) error {
		d, err := readDeck(tx)
		if err == nil {
			agreement.Kinds, err = stratify(tx, d, project)
		}
		return err
	})
	agreement.ToReview = len(agreement.Kinds.drawn())
	switch {
	case agreement.Kinds.any(Short):
		agreement.Standing = Short
	case agreement.Kinds.any(Pass) && agreement.ToReview == 0:
		// A kind too rare to fill its sample cannot hold the others back for ever.
		agreement.Standing = Pass
	default:
		agreement.Standing = NotKnownYet
	}
	return agreement, err
}

func stratify(tx *store.Tx, d deck, project string) (strata, error) {
	byLabel := map[group]*Stratum{}
	stratum := func(labeler string, kind Kind) *Stratum {
		key := group{Labeler: labeler, Kind: kind}
		if byLabel[key] == nil {
			byLabel[key] = &Stratum{Labeler: labeler, Kind: kind, ToReview: []string{}}
		}
		return byLabel[key]
	}
	holds, ofGroup := projectTest(project), make([]*Stratum, len(d.groups)) // nil outside the project
	for i, group := range d.groups {
		if holds(group.Project) {
			ofGroup[i] = stratum(group.Labeler, group.Kind)
		}
	}
	err := verdicts.Each(tx, "", func(key string, verdict Verdict) error {
		if card := d.find(key); verdict.Sampled && card != nil && ofGroup[card.group] != nil {
			stratum(verdict.Labeler, verdict.Label).count(verdict)
		}
		return nil
	})
	for _, card := range d.cards {
		if each := ofGroup[card.group]; each != nil {
			each.offer(card)
		}
	}
	all := slices.AppendSeq(strata{}, maps.Values(byLabel))
	for _, each := range all {
		each.judge()
	}
	slices.SortFunc(all, func(a, b *Stratum) int {
		return cmp.Or(cmp.Compare(a.Labeler, b.Labeler), slices.Index(Kinds(), a.Kind)-slices.Index(Kinds(), b.Kind))
	})
	return all, err
}

func (s *Stratum) count(verdict Verdict) {
	s.Reviewed++
	if verdict.Agrees {
		s.Agreed++
	}
}

func (s *Stratum) offer(c card) {
	s.Moments++
	if !c.reviewed && s.Reviewed+len(s.ToReview) < SampleSize {
		s.ToReview = append(s.ToReview, idOf(c.key))
	}
}

func (s *Stratum) judge() {
	switch s.Share = shareOf(s.Agreed, s.Reviewed); {
	case s.Reviewed < SampleSize:
		s.Standing = NotKnownYet
	case *s.Rate >= Target:
		s.Standing = Pass
	default:
		s.Standing = Short
	}
}

func (s strata) any(standing Standing) bool {
	return slices.ContainsFunc(s, func(each *Stratum) bool { return each.Standing == standing })
}

// drawn has the keys of the moments that would complete the samples.
func (s strata) drawn() map[string]bool {
	keys := map[string]bool{}
	for _, each := range s {
		for _, id := range each.ToReview {
			keys[keyOf(id)] = true
		}
	}
	return keys
}

// isInSample looks in the sample of the moment's project, which holds all that
// the sample of every project draws from it.
func isInSample(s *store.Store, key string) (found bool, err error) {
	err = s.View(func(tx *store.Tx) error {
		d, err := readDeck(tx)
		card := d.find(key)
		if err != nil || card == nil {
			return err
		}
		all, err := stratify(tx, d, d.groups[card.group].Project)
		found = all.drawn()[key]
		return err
	})
	return found, err
}
