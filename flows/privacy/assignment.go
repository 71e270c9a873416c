package privacy

import "strings"

// secrecy is what a name says about its value.
type secrecy int

const (
	public   secrecy = iota
	doubtful         // "key", "auth": a secret only if it looks generated
	key              // "api_key", "token": a secret unless it reads as a word
	password         // a secret whatever it looks like
	header           // "Authorization": a scheme, then a secret
	cookie           // a list of secrets
)

func secrecyOf(name string) secrecy {
	name = name[:skipBack(name, len(name), func(c byte) bool { return isDigit(c) || c == '_' })]
	if n := endsWith(name, "_prod", "_production", "_staging", "_dev", "_test", "_live", "_value", "_base"); n > 0 {
		name = name[:len(name)-n]
	}
	// lastWord reports whether name ends in one of the words, and not in a longer one such as "bypass".
	lastWord := func(words ...string) bool {
		start := len(name) - endsWith(name, words...)
		before := byteAt(name, start-1)
		return start < len(name) && (!isLetter(before) || isUpper(name[start]) && isLower(before))
	}
	switch {
	case endsWith(name, "password", "passwd", "passphrase", "passcode", "passwort", "wachtwoord", "senha",
		"pgpass", "sshpass", "storepass", "keypass", "requirepass") > 0:
		return password
	case lastWord("pass", "pwd", "pw"):
		if name == "PWD" || endsWith(name, "pass") > 0 && endsWith(name, "_pass") == 0 {
			return key // also the working folder, a test's verdict and a compiler's second pass
		}
		return password
	case endsWith(name, "authorization") > 0:
		return header
	case isAny(name, "cookie", "set-cookie"):
		return cookie
	case endsWith(name, "secret", "token", "apikey", "credential", "credentials") > 0:
		return key
	case lastWord("key"):
		kind := strings.TrimRight(name[:len(name)-len("key")], "_-")
		if endsWith(kind, "api", "access", "secret", "private", "auth", "encryption", "signing", "master", "license", "account", "admin", "service", "role") > 0 {
			return key
		}
		if !some(name, isLower) && endsWith(kind, "public", "cache") == 0 {
			return doubtful
		}
	case lastWord("auth", "pat", "salt", "sig", "signature", "key-data"):
		return doubtful
	}
	return public
}

// assignment examines the "=" or ":" at i, in code, settings, a header, a query or prose.
func (s *search) assignment(i int) {
	text := s.text
	nameEnd := skipBack(text, i, func(c byte) bool { return isBlank(c) || isQuote(c) || oneOf(c, `\]*`) })
	name := text[skipBack(text, nameEnd, isName):nameEnd]
	if len(name) < 2 {
		return
	}
	if text[i] == ':' && nameEnd == i && s.login(i) {
		return
	}
	kind := secrecyOf(name)
	if kind == public || text[i] == ':' && (byteAt(text, i+1) == ':' || name == "PASS") {
		return
	}
	start := i + 1 + startsWith(text[i+1:], " str =", " string =", " &str =") // a declared type
	start = skip(text, start, func(c byte) bool { return c == '=' || c == '>' })
	if strings.HasPrefix(text[start:], "** ") {
		start += len("**")
	}
	v := valueAt(text, skip(text, start, isBlank))
	switch {
	case kind == header || startsWith(s.slice(v.span), "bearer") > 0:
		s.authorization(v.start)
	case v.start == v.end && text[i] == ':':
		s.onNextLine(kind, v.start)
	case kind == cookie:
		s.cookies(v)
	case s.isAssignedSecret(kind, name, i, v):
		s.removeSecret(v.span)
	}
}

func (s *search) isAssignedSecret(kind secrecy, name string, separator int, v value) bool {
	content := s.slice(v.span)
	if isStandIn(content) {
		return false
	}
	tight := s.text[separator] == '=' && v.start <= separator+2 && !isBlank(s.text[separator+1])
	environment := tight && !some(name, isLower) && !strings.ContainsAny(content, "([") && content[0] != '/'
	switch {
	case !v.quoted && !environment && isCode(content):
		return false
	case kind == doubtful:
		return len(content) >= 12 && isKeyLike(content) && looksRandom(content)
	case kind == key:
		return environment && len(content) >= 6 && !all(content, isDigit) || isKeyLike(content) || s.isMadeUpKey(name, v)
	case v.quoted:
		return !strings.Contains(content, " ") || !mentions(content, "passw") // a label or a message
	case environment || !isWord(content):
		return true
	case tight:
		return !oneOf(byteAt(s.text, v.end), ",)") // an argument that passes a variable on
	}
	// A plain word is a password as the last thing on a line of settings, and prose anywhere else.
	return s.text[separator] == ':' && oneOf(byteAt(s.text, v.end), "\r\n")
}

// isMadeUpKey reports whether v is a literal that someone chose as a key, such as "my-shared-secret".
func (s *search) isMadeUpKey(name string, v value) bool {
	content := s.slice(v.span)
	literal := v.quoted && !isAny(name, "token") || oneOf(byteAt(s.text, v.end), "\r\n")
	return literal && len(content) >= 12 && all(content, func(c byte) bool { return isLower(c) || c == '-' })
}

// authorization removes the credentials of a header whose value starts at i, and keeps the scheme.
func (s *search) authorization(i int) {
	scheme := startsWith(s.text[i:], "bearer ", "basic ", "token ", "bot ", "apikey ", "digest ", "negotiate ")
	v := valueAt(s.text, skip(s.text, i+scheme, isBlank))
	content := s.slice(v.span)
	// After a scheme, anything but an English word or the NAME of a variable.
	opaque := len(content) >= 16 || len(content) >= 6 && !isWord(content)
	opaque = opaque && some(content, isLower) && all(content, func(c byte) bool { return isToken(c) || c == '=' })
	if !isStandIn(content) && (isKeyLike(content) || scheme > 0 && opaque) {
		s.removeSecret(v.span)
	}
}

// cookies removes the pairs of a Cookie header as one item.
func (s *search) cookies(first value) {
	end := skip(s.text, first.start, func(c byte) bool { return isToken(c) || oneOf(c, "=%:|") })
	_, content, _ := strings.Cut(s.text[first.start:end], "=")
	pairs := span{first.start, end}
	for strings.HasPrefix(s.text[end:], "; ") {
		start := end + len("; ")
		end = skip(s.text, start, func(c byte) bool { return isToken(c) || oneOf(c, "=%:|") })
		_, next, isPair := strings.Cut(s.text[start:end], "=")
		if !isPair {
			break
		}
		if pairs.end = end; !isKeyLike(content) {
			content = next
		}
	}
	if isKeyLike(content) {
		s.removeSecret(pairs)
	}
}
