package privacy

import (
	"slices"
	"strings"
)

// sentence examines what follows a word such as "password" or "token", a part of which ends at i:
// "my password is …", "the key for staging: …", "--token …", "Bearer …".
func (s *search) sentence(i int) {
	text := s.text
	end := skip(text, i+1, isName)
	if !oneOf(byteAt(text, end), " \t>'\"(:.,\n") {
		return
	}
	where := span{skipBack(text, i, isName), end}
	switch name := s.slice(where); {
	case isAny(name, "login", "creds", "credentials") && s.account(end):
	case byteAt(text, end) == ':': // an assignment, which has its own finder
	case isAny(name, "bearer"):
		s.authorization(where.start)
	case isAny(name, "passe") && endsWith(text[:where.start], "mot de ") > 0, isAny(name, "pass") && endsWith(text[:where.start], "my ") > 0:
		s.spoken(password, end)
	case isAny(name, "key"):
		s.spoken(doubtful, end)
	case isAny(name, "--password-stdin"):
		s.pipedPassword(where.start)
	default:
		s.named(where)
	}
}

// named examines the text around a name, if it is that of a secret.
func (s *search) named(where span) {
	name := s.slice(where)
	switch kind := secrecyOf(name); {
	case kind == public || kind == key && endsWith(name, "pass") > 0:
	case byteAt(s.text, where.end) == '>':
		s.element(kind, where.start, where.end)
	case strings.HasPrefix(name, "--"):
		v := valueAt(s.text, skip(s.text, where.end, isBlank))
		if content := s.slice(v.span); !isStandIn(content) && content[0] != '-' && (isKeyLike(content) || kind == password && (v.quoted || !isWord(content))) {
			s.removeSecret(v.span)
		}
	default:
		s.paired(kind, where.end)
		s.namedAfterwards(kind, where)
		if oneOf(byteAt(s.text, where.end), " \t'") {
			s.spoken(kind, where.end)
		}
	}
}

func foreignPasswords() []string {
	return []string{"密码", "密碼", "パスワード", "비밀번호", "contraseña", "Пароль", "пароль"}
}

// foreignSentence examines what follows i, if a word for "password" that is not ASCII ends there.
func (s *search) foreignSentence(i int) {
	if endsWith(s.text[:i], foreignPasswords()...) > 0 {
		s.spoken(password, i)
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
		if announced && s.afterAnnouncement(kind, i) {
			return
		}
		// Nearly every word is plain, and needs no closer look.
		end := skip(text, i, isLower)
		if end == i || end-i >= shortestToken || byteAt(text, end) != ' ' {
			v := valueAt(text, i)
			if s.isSpokenSecret(kind, v, announced, n) {
				s.removeSecret(v.span)
				return
			}
			if end = v.end; v.quoted || end == i || !oneOf(byteAt(text, end), " :\r\n") || !isName(text[i]) {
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
	return startsWith(text[i:], "是", "为", "は", "는", "：", "'s ")
}

// isSpokenSecret judges v, which comes distance words after the name.
func (s *search) isSpokenSecret(kind secrecy, v value, announced bool, distance int) bool {
	content := s.slice(v.span)
	if !announced && distance > 1 || kind != password && len(content) < shortestKey || isStandIn(content) || isTechnicalTerm(content) || isCode(content) && !v.quoted {
		return false
	}
	generated := isGenerated(content)
	switch {
	case kind != password:
		return generated || kind == key && announced && isKeyLike(content) && !isCode(content)
	case !announced:
		return generated || distance == 0 && (isMixed(content) || v.quoted && s.text[v.end] == '\'' && all(content, isAlnum))
	case v.quoted:
		return s.text[v.start-1] != '`' || !isCode(content)
	case !isWord(content):
		return len(content) >= 4
	}
	// A plain word counts only after "password is", or as the last word of "password for prod is …".
	before := s.text[max(0, v.start-40):v.start]
	named := distance <= 2 && mentions(before, "password is", "passphrase is") || mentions(before, "password for ") && endsClause(s.text, v.end)
	return named && oneOf(s.text[v.start-2], "s:") && len(content) >= 4 && !describesPassword(content)
}

// afterAnnouncement removes what follows "is" at i when that is no single word: the next line, or a passphrase.
func (s *search) afterAnnouncement(kind secrecy, i int) bool {
	if oneOf(byteAt(s.text, i), "\r\n") {
		s.onNextLine(kind, i)
		return true
	}
	if kind != password || endsWith(s.text[:i], "passphrase is ", "my password is ") == 0 {
		return false
	}
	end := skipBack(s.text, skip(s.text, i, func(c byte) bool { return isLower(c) || c == ' ' }), isBlank)
	words := strings.Fields(s.text[i:max(i, end)])
	if len(words) < 4 || !endsClause(s.text, end) || isParticiple(words[0]) || slices.ContainsFunc(words, isGrammar) {
		return false
	}
	s.removeSecret(span{i, end})
	return true
}

func endsClause(text string, i int) bool {
	return oneOf(byteAt(text, skip(text, i, isBlank)), ".,;!\r\n")
}

func isParticiple(word string) bool { return endsWith(word, "ed", "ing") > 0 }

// isGrammar reports whether a word is of the kind that a sentence has and a passphrase lacks.
func isGrammar(word string) bool {
	return len(word) <= 2 || isAny(word, "the", "not", "too", "and", "but", "for", "now", "you", "with", "from", "that", "this", "than", "still", "very", "again", "when", "because")
}

// describesPassword reports whether word says something about a password, as in "the password is wrong".
func describesPassword(word string) bool {
	return isParticiple(word) || endsWith(word, "where", "ly", "ble", "ive", "ent", "ory", "ary", "al", "less") > 0 ||
		isAny(word, "wrong", "right", "correct", "incorrect", "valid", "invalid", "weak", "strong", "short", "long", "blank", "fine", "good", "okay",
			"there", "here", "same", "unknown", "hidden", "shown", "unset", "reset", "sent", "gone", "lost", "safe", "unsafe", "secure", "insecure",
			"also", "only", "never", "always", "still", "just", "part", "from", "with", "left", "read", "held", "taken", "given", "written",
			"public", "private", "random", "plain", "plaintext", "plain-text", "case-sensitive", "clear", "stale", "null", "what", "this", "that", "below", "above", "too", "ready", "broken", "known", "kept")
}
