package point

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// word is a token, with a code span counted as one.
type word struct {
	text  string // as typed, less the punctuation that follows
	lower string // without apostrophes, to match "dont" and "don't" alike
	pause bool   // a comma, a colon or a dash follows
}

// span is a run of words.
type span []word

type sentence struct {
	words span
	text  string
	asks  bool
}

func (p span) String() string {
	var text strings.Builder
	for i, w := range p {
		text.WriteString(w.text)
		switch {
		case i == len(p)-1:
		case w.pause:
			text.WriteString(", ")
		default:
			text.WriteByte(' ')
		}
	}
	return text.String()
}

func (p span) startsWith(words []string) bool {
	return len(p) >= len(words) && slices.EqualFunc(p[:len(words)], words, func(w word, other string) bool { return w.lower == other })
}

func (p span) has(test func(string) bool) bool {
	return slices.ContainsFunc(p, func(w word) bool { return test(w.lower) })
}

// opening is the length of the longest of the phrases that p starts with.
func (l phraseList) opening(p span) (length int) {
	if len(p) == 0 {
		return 0
	}
	for _, words := range l()[p[0].lower] {
		if len(words) > length && p.startsWith(words) {
			length = len(words)
		}
	}
	return length
}

// find returns where the first of the phrases stands in p, or -1.
func (l phraseList) find(p span) (at, length int) {
	for at := range p {
		if length := l.opening(p[at:]); length > 0 {
			return at, length
		}
	}
	return -1, 0
}

func (l phraseList) in(p span) bool {
	at, _ := l.find(p)
	return at >= 0
}

func wordOf(text string) word {
	lower := strings.ToLower(strings.Trim(text, "\"“”*`"))
	if strings.ContainsAny(lower, "'’") {
		lower = strings.ReplaceAll(strings.ReplaceAll(lower, "'", ""), "’", "")
	}
	return word{text: text, lower: lower}
}

func sentences(text string) (all []sentence) {
	for line := range strings.Lines(text) {
		line = strings.TrimLeft(strings.TrimSpace(line), "-*•> ")
		// The sentences of a line share one list of words.
		current := sentence{words: make(span, 0, strings.Count(line, " ")+1)}
		for rest := line; rest != ""; {
			var token string
			token, rest = nextToken(rest)
			ended := current.add(token)
			if rest = strings.TrimSpace(rest); (ended || rest == "") && len(current.words) > 0 {
				current.text = strings.TrimSpace(line[:len(line)-len(rest)])
				next := sentence{words: current.words[len(current.words):]}
				current.words = slices.Clip(current.words)
				all, current, line = append(all, current), next, rest
			}
		}
	}
	return all
}

func nextToken(text string) (token, rest string) {
	var inCode bool
	for i, r := range text {
		switch {
		case r == '`':
			inCode = !inCode && strings.Contains(text[i+1:], "`")
		case inCode:
		case unicode.IsSpace(r):
			return text[:i], text[i:]
		case strings.ContainsRune("。！？，、；—", r):
			return text[:i+utf8.RuneLen(r)], text[i+utf8.RuneLen(r):]
		case i > 2 && text[i-1] == '.' && text[i-2] == '.' && unicode.IsLetter(r) && !strings.Contains(text[:i], "/"):
			return text[:i], text[i:] // "too long..move it"
		}
	}
	return text, ""
}

func (s *sentence) add(token string) (ended bool) {
	text := strings.TrimRight(token, ".!?,;:…。！？，、；—\\")
	if strings.HasSuffix(token, "/...") || strings.Contains(token, "e.g.") || strings.Contains(token, "i.e.") {
		text = token
	}
	mark := token[len(text):]
	if text = strings.TrimSuffix(strings.TrimPrefix(text, "**"), "**"); strings.ContainsFunc(text, isMeaningful) {
		s.words = append(s.words, wordOf(text))
	} else { // a dash or an emoji
		mark += ","
	}
	if len(s.words) > 0 && mark != "" {
		s.words[len(s.words)-1].pause = true
	}
	s.asks = strings.ContainsAny(mark, "?？")
	return strings.ContainsAny(mark, ".!?…。！？")
}

func isMeaningful(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsNumber(r) || strings.ContainsRune("/`&[+=", r)
}
