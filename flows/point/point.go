package point

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"askback/flows/phrase"
)

// Point is what an instruction is for, and what it is against.
type Point struct{ wants, against topic }

// topic holds sorted stems. Its head is the part before any preposition:
// "comment" in "add comments to the parser". Its names come from paths.
type topic struct{ head, all, names []string }

func topicOf(words span) (t topic) {
	inHead := true
	var vague []string
	for i, w := range words {
		inHead = inHead && (len(t.head) == 0 || slices.Equal(t.head, []string{"chang"}) || !opensAdjunct(w.lower))
		switch {
		case isVagueWord(w.lower):
			vague = []string{"fil"} // one stands for them all
		case !isFiller(w.lower) || isTypeAny(words[i:]):
			terms := termsOf(w.lower)
			if t.all = append(t.all, terms...); inHead {
				t.head = append(t.head, terms...)
			}
			if strings.Contains(w.lower, "/") && len(terms) > 0 {
				t.names = append(t.names, terms[len(terms)-1], terms[0])
			}
		}
	}
	if len(t.all) == 0 || len(t.all) == 1 && phrase.IsVerb(words[0].lower) && slices.Equal(t.all, termsOf(words[0].lower)) {
		t.head, t.all = append(t.head, vague...), append(t.all, vague...) // "delete files"
	}
	slices.Sort(t.head)
	slices.Sort(t.all)
	return topic{slices.Compact(t.head), slices.Compact(t.all), t.names}
}

// isTypeAny tells "use any in TypeScript" from "use any library".
func isTypeAny(words span) bool {
	return words[0].lower == "any" && (len(words) == 1 || words[0].pause || words[0].text[0] == '`' ||
		opensAdjunct(words[1].lower) || strings.HasPrefix(words[1].lower, "type"))
}

func termsOf(word string) []string {
	if strings.ContainsFunc(word, isUnspaced) {
		return pairsOf(word)
	}
	var terms []string
	for part := range strings.FieldsFuncSeq(word, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) && r != '_' }) {
		base := part
		for _, ending := range []string{"ing", "ed", "s", "es"} {
			if verb, found := phrase.BaseOf(part, ending); found {
				base = verb
			}
		}
		switch {
		case isLightVerb(base), isFiller(part) && part != word, len(part) == 1 && part != word:
		case isChangeVerb(base):
			terms = append(terms, "chang")
		default:
			terms = append(terms, cmp.Or(synonyms()[phrase.Stem(base)], phrase.Stem(base)))
		}
	}
	return terms
}

func isUnspaced(r rune) bool {
	return r >= 0x3040 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
}

// pairsOf stands in for words in a script that has no spaces.
func pairsOf(word string) (pairs []string) {
	letters := []rune(word)
	for i := range max(len(letters)-1, 1) {
		pairs = append(pairs, string(letters[i:min(i+2, len(letters))]))
	}
	return pairs
}

func (t topic) resembles(other topic) bool {
	common, smaller, larger := phrase.Shared(t.all, other.all), min(len(t.all), len(other.all)), max(len(t.all), len(other.all))
	switch {
	case common == 0, t.isElsewhereThan(other) && other.isElsewhereThan(t):
		return false
	case common == larger:
		return true
	case common < smaller && !slices.ContainsFunc(t.all, func(term string) bool { return !isEverydayStem(term) && slices.Contains(other.all, term) }):
		return false // "run the tests with pytest" and "run the tests before a commit"
	case phrase.Shared(t.head, other.all) < len(t.head) && phrase.Shared(other.head, t.all) < len(other.head) && phrase.Shared(t.head, other.head) < 2:
		return false // "run the linter before a commit" and "run the tests before a commit"
	case common >= 2 && common*3 >= smaller*2 && common*3 >= larger && phrase.Shared(t.head, other.head) > 0:
		return true
	case slices.Equal(t.head, other.head):
		return len(t.head) > 1 && !slices.Contains(t.head, "chang") || smaller == len(t.head) && !isEverydayStem(t.head[0]) || t.isPractice()
	}
	return common == smaller && smaller == 1 && larger == 2 && t.removes() == other.removes() && !t.isEveryday() && !other.isEveryday()
}

// rivals is true of two choices for one purpose: "indent with tabs" and "indent with spaces".
func (t topic) rivals(other topic) bool {
	return phrase.Shared(t.all, other.all) == min(len(t.all), len(other.all))-1 && slices.ContainsFunc(t.all, func(term string) bool {
		return !slices.Contains(other.all, term) && slices.ContainsFunc(rivalChoices()[term], func(rival string) bool {
			return slices.Contains(other.all, rival) && !slices.Contains(t.all, rival)
		})
	})
}

// isElsewhereThan is true of a topic that names a path which the other does not.
func (t topic) isElsewhereThan(other topic) bool {
	return phrase.Shared(t.names, other.all) < len(t.names)
}

// removes tells "delete comments" from "add comments", whose verb leaves no term.
func (t topic) removes() bool { return slices.Contains(t.all, "delet") }

func (t topic) isPractice() bool {
	return len(t.head) == 1 && isPracticeStem(t.head[0]) && !isEverydayStem(t.head[0])
}

func (t topic) isEveryday() bool { return len(t.all) == 1 && isEverydayStem(t.all[0]) }

// Same reports whether two points would make the same rule.
func (p Point) Same(other Point) bool {
	twoSides := p.wants.rivals(other.against) || p.against.rivals(other.wants) // "use pnpm" and "never use npm"
	return (twoSides || p.wants.resembles(other.wants) || p.against.resembles(other.against)) && !p.Contradicts(other)
}

// Contradicts reports whether one point wants what the other is against.
func (p Point) Contradicts(other Point) bool {
	return p.wants.rivals(other.wants) || p.wants.resembles(other.against) && !p.wants.resembles(other.wants) ||
		p.against.resembles(other.wants) && !p.against.resembles(other.against)
}

// Key is the same for points with the same words.
func (p Point) Key() string {
	return strings.Join(p.wants.all, " ") + "|" + strings.Join(p.against.all, " ")
}

// Subject is what a text is about, whether or not it gives an instruction.
type Subject struct {
	terms   []string
	Insists bool // it says "again" or "I told you"
}

// SubjectOf reads a reply. A bug report has none: "the deploy fails" is not about a rule on deploy/.
func SubjectOf(text string) Subject {
	var words span
	for _, s := range sentences(text) {
		words = append(words, s.words...)
	}
	if words.has(isFaultWord) && !words.has(func(w string) bool { return w == "you" || w == "youve" }) {
		return Subject{}
	}
	return Subject{topicOf(words).all, words.has(func(w string) bool { return w == "again" || w == "told" })}
}

// raises reports whether a correction that gives no instruction is about a point.
func (s Subject) raises(p Point) bool { return s.covers(p.wants) || s.covers(p.against) }

func (s Subject) covers(t topic) bool {
	var telling, missing int
	for _, term := range t.all {
		switch _, found := slices.BinarySearch(s.terms, term); {
		case !found && term != "chang":
			missing++
		case found && isEverydayStem(term):
			telling++
		case found:
			telling += 2
		}
	}
	const shortReply = 8
	return missing*3 <= len(t.all) && (telling >= 3 || telling == 2 && missing == 0 && (s.Insists || len(s.terms) <= shortReply))
}

// OfRule returns the points of a line in an instruction file. One that gives no
// instruction is taken to want whatever it names.
func OfRule(text string) (points []Point) {
	for _, instruction := range Parse(text, "") {
		if !strings.HasSuffix(instruction.Action, "an exception") {
			points = append(points, instruction.Point)
		}
	}
	if all := sentences(text); len(points) == 0 && len(all) > 0 {
		words := all[0].words
		if words.has(func(w string) bool { return slices.Contains([]string{"never", "not", "dont", "no", "avoid"}, w) }) {
			return []Point{{against: topicOf(words)}}
		}
		// "Package manager: pnpm"
		if last := len(words) - 1; last > 0 && last <= maxSubject && strings.Contains(text, ":") && words[last-1].pause {
			words = words[last:]
		}
		return []Point{{wants: topicOf(words)}}
	}
	return points
}
