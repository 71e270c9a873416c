package privacy

import "strings"

// privateKey removes the key whose BEGIN or END line has its first word at i. A key that was cut off
// has only one of the two, so its extent is that of the encoded lines.
func (s *search) privateKey(i int) {
	text := s.text
	labelEnd := skip(text, i, func(c byte) bool { return isUpper(c) || isDigit(c) || c == ' ' })
	if !strings.Contains(text[i:labelEnd], "PRIVATE KEY") {
		return
	}
	isDash := func(c byte) bool { return c == '-' }
	armor := span{skipBack(text, skipBack(text, i, isBlank), isDash), skip(text, labelEnd, isDash)}
	key := armor
	if kind, begins := strings.CutPrefix(text[i:labelEnd], "BEGIN "); begins {
		key.end = keyEnd(text, armor.end, strings.TrimSpace(kind))
	} else {
		key.start = keyStart(text, armor.start, s.settled)
	}
	if key != armor {
		s.removeSecret(key)
		s.settled = key.end
	}
}

const (
	longestKey      = 16 << 10
	shortestKeyLine = 16
)

func isBase64(c byte) bool { return isAlnum(c) || c == '+' || c == '/' || c == '=' }

// isKeyGap reports whether c can stand between the lines of a key that was indented, quoted or put in a string.
func isKeyGap(c byte) bool { return c <= ' ' || oneOf(c, `\>"',`) }

// keyEnd returns the end of the key whose body starts at start. The END line of another kind of key is not its own.
func keyEnd(text string, start int, kind string) int {
	body := text[start:min(len(text), start+longestKey)]
	word := skip(body, 1, isLower)
	mentioned := byteAt(body, 0) == ' ' && word > 1 && byteAt(body, word) == ' ' // a sentence goes on
	if next := strings.Index(body, "----"); next >= 0 && !mentioned {
		label := skip(body, next, func(c byte) bool { return c == '-' || c == ' ' })
		if strings.HasPrefix(body[label:], "END "+kind) && (next < 80 && !strings.Contains(strings.TrimSpace(body[:next]), " ") || hasKeyLine(body[:next])) {
			label = skip(body, label, func(c byte) bool { return isUpper(c) || isDigit(c) || c == ' ' })
			return start + skip(body, label, func(c byte) bool { return c == '-' })
		}
	}
	end := 0
	for i := 0; ; {
		i = skip(body, i, isKeyGap)
		if byteAt(body, i-1) == '\\' && oneOf(byteAt(body, i), "nr") {
			i++
			continue
		}
		if startsWith(body[i:], "proc-type:", "dek-info:", "version:", "comment:") > 0 {
			i = skip(body, i, func(c byte) bool { return c != '\n' && c != '\\' })
			continue
		}
		line := body[i:skip(body, i, isBase64)]
		if len(line) < shortestKeyLine && (end == 0 || line == "" || isWord(line)) {
			return start + end
		}
		i += len(line)
		end = i
	}
}

func hasKeyLine(body string) bool {
	for i := 0; i < len(body); i++ {
		end := skip(body, i, isBase64)
		if end-i >= shortestKeyLine {
			return true
		}
		i = end
	}
	return false
}

// keyStart returns the start, not before limit, of the encoded lines that end at end.
func keyStart(text string, end, limit int) int {
	limit = max(limit, end-longestKey)
	start := end
	for i, last := end, true; i > limit; last = false {
		i = skipBack(text, i, isKeyGap)
		if endsWith(text[:i], `\n`, `\r`) > 0 {
			i = skipBack(text, i-1, isKeyGap)
		}
		line := skipBack(text, i, isBase64)
		if line == i || i-line < shortestKeyLine && !last && isWord(text[line:i]) {
			break
		}
		if i = line; !isWord(text[line:skip(text, line, isBase64)]) {
			start = line
		}
	}
	return start
}
