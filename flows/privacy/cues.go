package privacy

import (
	"slices"
	"sync"
)

// A cue is a short sequence of byte classes after which something private may be near.
type cue []func(byte) bool

// word is the cue for some letters in either case.
func word(letters string) cue {
	var c cue
	for i := range len(letters) {
		c = append(c, func(b byte) bool { return b == letters[i] || isUpper(b) && b|0x20 == letters[i] })
	}
	return c
}

// endOfAny is one cue for the last three bytes of several words, and for any mix of them.
func endOfAny(words ...string) (c cue) {
	for back := 3; back > 0; back-- {
		var set []byte
		for _, word := range words {
			set = append(set, word[len(word)-back])
		}
		c = append(c, anyOf(string(set)))
	}
	return c
}

func anyOf(set string) func(byte) bool { return func(b byte) bool { return oneOf(b, set) } }

func not(in func(byte) bool) func(byte) bool { return func(b byte) bool { return !in(b) } }

// matcher looks for all cues at once by the shift-or method: each position of each cue is one bit
// of a word, which is clear while the text read so far ends in that much of the cue. A byte costs a
// shift, two logical operations and one predictable branch.
type matcher struct {
	mismatch    [256]uint64 // the positions at which a byte does not fit
	first, last uint64      // the first and the last position of every cue
	used        int

	// The last positions of the cues that belong to each finder.
	run, separator, at, folder, number, keyword, foreign, flag, identified, armor uint64
}

var cues = sync.OnceValue(func() *matcher {
	m := &matcher{}
	m.run = m.add(append(slices.Repeat(cue{isToken}, shortestToken), not(isToken)))
	m.separator = m.add(cue{anyOf("=:")})
	m.at = m.add(word("@"))
	m.folder = m.add(cue{anyOf("rRmgG"), anyOf("sSe"), anyOf(`/\-%`)}) // Users/, home/, Settings\
	m.number = m.add(cue{not(isAlnum), isDigit})
	m.keyword = m.add(word("pass"), word("pw"), word("oken"), append(word("cre"), anyOf("tTdD")), word("ogin"), word("key"), word("arer"))
	m.foreign = m.add(endOfAny(foreignPasswords()...))
	m.flag = m.add(append(word(" -"), anyOf("pPawS")))
	m.identified = m.add(word("y '"))
	m.armor = m.add(cue{anyOf("- "), anyOf("BE"), anyOf("EN"), anyOf("GD")}) // -BEGIN, -END
	return m
})

// add gives each cue its bits, and returns those that mark their ends.
func (m *matcher) add(cues ...cue) (ends uint64) {
	for _, c := range cues {
		if m.used+len(c) > 64 {
			panic("privacy: the cues do not fit in one word")
		}
		m.first |= 1 << m.used
		for _, fits := range c {
			for b := range 256 {
				if !fits(byte(b)) {
					m.mismatch[b] |= 1 << m.used
				}
			}
			m.used++
		}
		ends |= 1 << (m.used - 1)
	}
	m.last |= ends
	return ends
}

func (m *matcher) step(state uint64, c byte) uint64 { return state<<1&^m.first | m.mismatch[c] }

// next reads from i up to the byte that completes a cue, or to the end. It is kept out of line so
// that the loop has the registers to itself.
//
//go:noinline
func (m *matcher) next(text string, i int, state uint64) (int, uint64) {
	keep, last := ^m.first, m.last
	for ; uint(i) < uint(len(text)); i++ {
		state = state<<1&keep | m.mismatch[text[i]]
		if state&last != last {
			break
		}
	}
	return i, state
}

// search is one pass over a text. Its finders take the position of the last byte of their cue.
type search struct {
	text     string
	found    []finding
	suspects []span // what gitleaks should look at
	settled  int    // the end of the last long secret, before which cues need no second look
}

func find(text string) []finding {
	m, s := cues(), search{text: text}
	// The text is read as if it stood between two line breaks.
	i, state := m.next(text, 0, m.step(^uint64(0), '\n'))
	for ; i < len(text); i, state = m.next(text, i+1, state) {
		if i >= s.settled {
			s.follow(m, ^state, i)
		}
	}
	if ^m.step(state, '\n')&m.run != 0 {
		s.token(len(text))
	}
	s.askGitleaks()
	s.repeats()
	return s.found
}

// follow calls the finders of the cues that end at i.
func (s *search) follow(m *matcher, ended uint64, i int) {
	if ended&m.run != 0 {
		s.token(i)
	}
	switch {
	case ended&m.separator != 0:
		s.urlPassword(i)
		s.assignment(i)
	case ended&m.at != 0:
		s.email(i)
	case ended&m.folder != 0:
		s.home(i)
	case ended&m.number != 0:
		s.phone(i)
	case ended&m.keyword != 0:
		s.sentence(i)
	case ended&m.foreign != 0:
		s.foreignSentence(i + 1)
	case ended&m.identified != 0:
		s.identifiedBy(i)
	case ended&m.flag != 0:
		s.passwordFlag(i)
	case ended&m.armor != 0:
		s.privateKey(i - 2)
	}
}

func (s *search) remove(where span, category Category, marker string) {
	s.found = append(s.found, finding{where, category, marker})
}

func (s *search) removeSecret(where span) {
	s.remove(where, Credential, secretMarker)
	if where.end-where.start >= reach {
		s.settled = max(s.settled, where.end)
	}
}

func (s *search) slice(where span) string { return s.text[where.start:where.end] }
