package privacy

import (
	"slices"
	"strings"
)

// maxRepeated is how many different secrets of one text are looked for a second time.
const maxRepeated = 32

// repeats removes a secret also where the text mentions it again without saying what it is.
func (s *search) repeats() {
	var secrets []string
	for _, f := range s.found {
		secret := s.slice(f.span)
		if f.category == Credential && len(secrets) < maxRepeated && isDistinctive(secret) && !slices.Contains(secrets, secret) {
			secrets = append(secrets, secret)
		}
	}
	for _, secret := range secrets {
		for end := 0; ; {
			i := strings.Index(s.text[end:], secret)
			if i < 0 {
				break
			}
			start := end + i
			end = start + len(secret)
			if !isAlnum(byteAt(s.text, start-1)) && !isAlnum(byteAt(s.text, end)) {
				s.removeSecret(span{start, end})
			}
		}
	}
}

// isDistinctive is false for a password such as "postgres", which the same text uses as a word.
func isDistinctive(secret string) bool {
	return len(secret) >= 6 && some(secret, isLetter) && (some(secret, isDigit) || looksRandom(secret))
}
