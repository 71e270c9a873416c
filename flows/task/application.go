package task

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const maxApplications = 50

// Applications are the words that say what a task is for, in lower case.
type Applications []string

// NewApplications checks a project's own words. With none it gives the usual five.
func NewApplications(words []string) (Applications, error) {
	if len(words) == 0 {
		return Applications{"detect", "predict", "defend", "audit", "infra"}, nil
	}
	if len(words) > maxApplications {
		return nil, fmt.Errorf("applications has %d words, over the limit of %d", len(words), maxApplications)
	}
	var applications Applications
	for _, given := range words {
		word := strings.ToLower(strings.TrimSpace(given))
		for part := range strings.SplitSeq(word, "-") {
			if part == "" || strings.ContainsFunc(part, outsideWord) {
				return nil, fmt.Errorf("the application %q is not one word; use letters, digits and hyphens", given)
			}
		}
		if !slices.Contains(applications, word) {
			applications = append(applications, word)
		}
	}
	return applications, nil
}

func (a Applications) String() string { return strings.Join(a, ", ") }

// Named returns the one application that an answer names: the first whole word
// that is one. Later mentions count only when they are joined to it.
func (a Applications) Named(answer string) (string, error) {
	text, inWord := strings.ToLower(answer), false
	for at, r := range text {
		if word := a.opening(text[at:]); word != "" && !inWord {
			if second := a.joined(text[at+len(word):]); second != "" && second != word {
				return "", fmt.Errorf("it names two applications, %s and %s; pick one, or split the task", word, second)
			}
			return word, nil
		}
		inWord = !outsideWord(r)
	}
	return "", fmt.Errorf("it names none of %s", a)
}

// opening is the longest application that text starts with, as a whole word.
func (a Applications) opening(text string) (longest string) {
	for _, word := range a {
		if _, found := cutWord(text, word); found && len(word) > len(longest) {
			longest = word
		}
	}
	return longest
}

// joined is the application that follows a single separator, if any.
func (a Applications) joined(text string) string {
	text = strings.TrimSpace(text)
	if strings.IndexAny(text, ",/+&|") == 0 {
		return a.opening(strings.TrimSpace(text[1:]))
	}
	for _, conjunction := range []string{"and", "or"} {
		if rest, found := cutWord(text, conjunction); found {
			return a.opening(strings.TrimSpace(rest))
		}
	}
	return ""
}

func cutWord(text, word string) (rest string, found bool) {
	rest, found = strings.CutPrefix(text, word)
	next, _ := utf8.DecodeRuneInString(rest)
	return rest, found && outsideWord(next)
}

func outsideWord(r rune) bool {
	return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r)
}
