package privacy

import "strings"

// sentence examines what follows a word such as "password" or "token", a part of which ends at i:
// "my password is …", "the key for staging: …", "--token …", "Bearer …".
func (s *search) sentence(i int) {
	text := s.text
	if endsWith(text[:i+1], "密码", "パスワード", "contraseña") > 0 {
		s.spoken(password, i+1)
		return
	}
	end := skip(text, i+1, isName)
	if !oneOf(byteAt(text, end), " \t>'") {
		return
	}
	start := skipBack(text, i, isName)
	name := text[start:end]
	kind := secrecyOf(name)
	switch {
	case isAny(name, "bearer"):
		s.authorization(start)
	case isAny(name, "passe") && endsWith(text[:start], "mot de ") > 0:
		s.spoken(password, end)
	case isAny(name, "key"):
		s.spoken(doubtful, end)
	case kind == public || kind == key && endsWith(name, "pass") > 0:
	case text[end] == '>':
		s.element(kind, start, end)
	case strings.HasPrefix(name, "--"):
		v := valueAt(text, skip(text, end, isBlank))
		if content := s.slice(v.span); !isStandIn(content) && content[0] != '-' && (isKeyLike(content) || kind == password && (v.quoted || !isWord(content))) {
			s.removeSecret(v.span)
		}
	default:
		s.spoken(kind, end)
	}
}

// element examines <name>value</name>, given the bounds of the opening name.
func (s *search) element(kind secrecy, start, end int) {
	v := span{end + 1, skip(s.text, end+1, func(c byte) bool { return c > ' ' && c != '<' })}
	if byteAt(s.text, start-1) == '<' && strings.HasPrefix(s.text[v.end:], "</") && !isStandIn(s.slice(v)) && (kind == password || isKeyLike(s.slice(v))) {
		s.removeSecret(v)
	}
}

// wordsToSecret is how far the secret may be from its name, as in "password for the staging database is …".
const wordsToSecret = 7

// spoken looks through the words from i on for the secret that was just named.
func (s *search) spoken(kind secrecy, i int) {
	text := s.text
	announced := false // the last word was "is" or the like
	for n := range wordsToSecret {
		i = skip(text, i, isBlank)
		if link := linkAt(text, i, n == 0); link > 0 {
			i, announced = i+link, true
			continue
		}
		// Nearly every word is plain, and needs no closer look.
		end := skip(text, i, isLower)
		if end == i || end-i >= shortestToken || byteAt(text, end) != ' ' {
			v := valueAt(text, i)
			if s.isSpokenSecret(kind, v, announced, n) {
				s.removeSecret(v.span)
				return
			}
			if end = v.end; v.quoted || end == i || !oneOf(byteAt(text, end), " :") || !isAlnum(text[i]) {
				return
			}
		}
		word := text[i:end]
		announced = isAny(word, "is", "was", "ist", "lautet", "est", "es") || isAny(word, "to") && n == 0 ||
			announced && isAny(word, "now", "still", "just", "actually", "changed", "set", "reset", "to")
		i = end
	}
}

// linkAt returns the length of the sign at i that leads to a value, or 0. Straight after an English
// name, a colon or an equals sign makes an assignment, which has its own finder.
func linkAt(text string, i int, first bool) int {
	c := byteAt(text, i)
	switch {
	case isLetter(c):
		return 0
	case (c == ':' || c == '=') && (!first || byteAt(text, i-1) >= 0x80):
		return 1
	}
	return startsWith(text[i:], "是", "为", "は", "：", "'s ")
}

// isSpokenSecret judges v, which comes distance words after the name.
func (s *search) isSpokenSecret(kind secrecy, v value, announced bool, distance int) bool {
	content := s.slice(v.span)
	if !announced && distance > 1 || isStandIn(content) || isCode(content) && !v.quoted {
		return false
	}
	generated := len(content) >= 16 && all(content, func(c byte) bool { return isToken(c) || c == '=' }) && looksRandom(content)
	switch {
	case kind != password:
		return generated || kind == key && announced && isKeyLike(content) && !isCode(content)
	case !announced:
		mixed := len(content) >= 6 && some(content, isDigit) && some(content, isLetter) && !strings.ContainsAny(content, ". ")
		return generated || distance == 0 && (mixed || v.quoted && s.text[v.end] == '\'' && all(content, isAlnum))
	case v.quoted:
		return s.text[v.start-1] != '`' || !isCode(content)
	case !isWord(content):
		return len(content) >= 4
	}
	// A plain word counts only straight after "password is", and not if it describes the password.
	return distance <= 2 && oneOf(s.text[v.start-2], "s:") && len(content) >= 4 && !describesPassword(content) && mentions(s.text[max(0, v.start-40):v.start], "password is", "passphrase is")
}

// describesPassword reports whether word says something about a password, as in "the password is wrong".
func describesPassword(word string) bool {
	return endsWith(word, "ed", "ing", "ly", "ble", "ive", "ent", "ory", "ary", "al", "less") > 0 ||
		isAny(word, "wrong", "right", "correct", "incorrect", "valid", "invalid", "weak", "strong", "short", "long", "blank", "fine", "good", "okay",
			"there", "here", "same", "unknown", "hidden", "shown", "unset", "reset", "sent", "gone", "lost", "safe", "unsafe", "secure", "insecure",
			"also", "only", "never", "always", "still", "just", "part", "from", "with", "left", "read", "held", "taken", "given", "written",
			"public", "private", "random", "plain", "plaintext", "clear", "stale", "null", "what", "this", "that", "below", "above", "too", "ready", "broken", "known", "kept")
}
