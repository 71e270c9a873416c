package feature

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// token is a word, a mark, or a stand-in for something particular.
type token struct {
	key  Key
	text string // as written
}

// Stand-ins keep paths, identifiers and numbers out of the weights.
const (
	sentenceStart      = "^"
	anyCode            = "<code>"
	anyPath            = "<path>"
	anyInstructionFile = "<instructions>"
	anyLink            = "<link>"
	anyNumber          = "<n>"
)

func standIn(text string) token { return token{hash(text), text} }

// appendTokens splits text, and starts each sentence with sentenceStart. In the
// scripts that join words without spaces, each character is a token.
func appendTokens(tokens []token, text string) []token {
	inSentence := false
	for text != "" {
		if text[0] == ' ' {
			text = text[1:]
			continue
		}
		next, length, ends := nextToken(text)
		if next.key != 0 {
			if !inSentence && !ends {
				tokens, inSentence = append(tokens, standIn(sentenceStart)), true
			}
			tokens = append(tokens, next)
		}
		inSentence = inSentence && !ends
		text = text[length:]
	}
	return tokens
}

const longestColourCode = len("\x1b[38;2;255;255;255m")

// nextToken gives a zero token for what means nothing.
func nextToken(text string) (next token, length int, endsSentence bool) {
	r, length := utf8.DecodeRuneInString(text)
	switch {
	case isLetter(r) || isDigit(r):
		next, length = nextWord(text)
		return next, length, false
	case r >= firstUnspaced && unicode.IsLetter(r):
		return token{hashStart.with(r), text[:length]}, length, false
	}
	switch r {
	case '\n', '.', '。':
		if strings.HasPrefix(text, "..") {
			return standIn("…"), len(text) - len(strings.TrimLeft(text, ".")), true
		}
		return token{}, length, r != '.' || len(text) == 1 || text[1] <= ' '
	case '?', '？':
		return standIn("?"), length, true
	case '!', '！':
		return standIn("!"), length, true
	case ',', '，', '、', ';', '—':
		return standIn(","), length, false
	case ':', '：':
		return standIn(":"), length, false
	case '"', '“', '「':
		return standIn(`"`), length, false
	case '\x1b': // a colour code, which ends at its first letter
		return token{}, max(1, strings.IndexFunc(firstBytes(text, longestColourCode), isLetter)+1), false
	case '`':
		if end := strings.IndexAny(text[1:], "`\n"); end > 0 && text[1+end] == '`' {
			return standIn(anyCode), end + 2, false
		}
	}
	return token{}, length, false
}

// nextWord lowers the case and drops apostrophes, so that "Don't" is "dont".
func nextWord(text string) (word token, length int) {
	key := hashStart
	for length < len(text) && text[length]-'a' < 26 {
		key = key.with(rune(text[length]))
		length++
	}
	if length == len(text) || text[length] == ' ' {
		return token{key, text[:length]}, length
	}
	for length < len(text) {
		r, size := utf8.DecodeRuneInString(text[length:])
		switch {
		case isLetter(r):
			key = key.with(unicode.ToLower(r))
		case isApostrophe(r):
		case isDigit(r) || joinsName(text[length:]):
			return nextName(text)
		default:
			return token{key, text[:length]}, length
		}
		length += size
	}
	return token{key, text}, length
}

func joinsName(text string) bool {
	switch text[0] {
	case '_', '/', '.', '\\', '(':
		return len(text) > 1 && (isLetter(rune(text[1])) && text[1] < utf8.RuneSelf || text[1] == ')')
	}
	return strings.HasPrefix(text, "://")
}

// nextName reads a number, a link, a path or an identifier.
func nextName(text string) (name token, length int) {
	length = strings.IndexFunc(text, func(r rune) bool { return r <= ' ' || r >= utf8.RuneSelf && !isLetter(r) })
	if length < 0 {
		length = len(text)
	}
	written := strings.TrimRight(text[:length], ".,;:?!")
	switch {
	case isDigit(rune(text[0])):
		return standIn(anyNumber), len(written)
	case strings.Contains(written, "://"):
		return standIn(anyLink), len(written)
	case isInstructionFile(written):
		return standIn(anyInstructionFile), len(written)
	case strings.ContainsAny(written, `/\.`):
		return standIn(anyPath), len(written)
	}
	return standIn(anyCode), len(written)
}

func isInstructionFile(path string) bool {
	name := path[strings.LastIndexAny(path, `/\`)+1:]
	return strings.EqualFold(name, "CLAUDE.md") || strings.EqualFold(name, "AGENTS.md") || strings.EqualFold(name, "GEMINI.md")
}

// firstUnspaced is where the Chinese, Japanese and Korean scripts begin.
const firstUnspaced = 0x2e80

// isLetter is true of the letters of scripts that put spaces between words.
func isLetter(r rune) bool {
	if r < utf8.RuneSelf {
		return uint32(r|0x20)-'a' < 26
	}
	return r < firstUnspaced && unicode.IsLetter(r)
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isApostrophe(r rune) bool { return r == '\'' || r == '’' }

// spelling is the text whose hash is the token's key.
func (t token) spelling() string {
	return strings.Map(func(r rune) rune {
		if isApostrophe(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, t.text)
}
