package point

import "slices"

// maxPostings bounds the comparisons for one term, which keeps merging linear.
const maxPostings = 64

// Index finds, among many points, the few that share a word with another.
type Index[T any] struct {
	entries []indexed[T]
	byTerm  map[string][]int
}

type indexed[T any] struct {
	Point
	value T
}

// Add files a value under a point.
func (x *Index[T]) Add(p Point, value T) {
	if x.byTerm == nil {
		x.byTerm = map[string][]int{}
	}
	for _, term := range slices.Concat(p.wants.all, p.against.all) {
		x.byTerm[term] = append(x.byTerm[term], len(x.entries))
	}
	x.entries = append(x.entries, indexed[T]{p, value})
}

// Same returns the values of the same point, in the order that they were added.
func (x *Index[T]) Same(p Point) []T {
	return x.find(p.termsAndRivals(), p.Same)
}

// Contradicting returns the values of the points that p contradicts.
func (x *Index[T]) Contradicting(p Point) []T {
	return x.find(p.termsAndRivals(), p.Contradicts)
}

func (p Point) termsAndRivals() []string {
	terms := slices.Concat(p.wants.all, p.against.all)
	for _, term := range terms {
		terms = append(terms, rivalChoices()[term]...)
	}
	return terms
}

// RaisedBy returns the values of the points that a correction is about.
func (x *Index[T]) RaisedBy(s Subject) []T { return x.find(s.terms, s.raises) }

func (x *Index[T]) find(terms []string, matches func(Point) bool) (values []T) {
	var near []int
	for _, term := range terms {
		postings := x.byTerm[term]
		near = append(near, postings[:min(len(postings), maxPostings)]...)
	}
	slices.Sort(near)
	for _, at := range slices.Compact(near) {
		if matches(x.entries[at].Point) {
			values = append(values, x.entries[at].value)
		}
	}
	return values
}
