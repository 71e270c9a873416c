package privacy

import "strings"

// The finders here have weaker evidence than an assignment gives, so the value must look the part.

func (s *search) removeIfLikely(kind secrecy, v value) bool {
	content := s.slice(v.span)
	likely := !isStandIn(content) && (isGenerated(content) || kind == password && isMixed(content) && !isCode(content) && !isTechnicalTerm(content))
	if likely {
		s.removeSecret(v.span)
	}
	return likely
}

// paired examines what is listed beside a name that ends at i: an argument, as in ("DB_PASSWORD", "…") and
// setPassword("…"), the next cell of a table, or a "value" field, as in a Kubernetes manifest.
func (s *search) paired(kind secrecy, i int) {
	text := s.text
	next := skip(text, i, func(c byte) bool { return c <= ' ' || oneOf(c, `"',(|`) })
	switch {
	case next == i:
	case startsWith(text[next:], "value=", "value:", `value":`) > 0:
		separator := next + strings.IndexAny(text[next:], "=:")
		s.removeIfLikely(kind, valueAt(text, skip(text, separator+1, isBlank)))
	case isQuote(text[next-1]) && strings.ContainsAny(text[i:next], ",("):
		s.removeIfLikely(kind, valueAt(text, next-1))
	case strings.TrimSpace(text[i:next]) == "|":
		s.removeIfLikely(kind, valueAt(text, next))
	}
}

// onNextLine examines a word that has the line after i to itself, fenced or not.
func (s *search) onNextLine(kind secrecy, i int) {
	v := valueAt(s.text, skip(s.text, i, func(c byte) bool { return c <= ' ' || c == '`' }))
	if after := skip(s.text, v.end, func(c byte) bool { return isBlank(c) || isQuote(c) }); oneOf(byteAt(s.text, after), "\r\n") {
		s.removeIfLikely(kind, v)
	}
}

// namedAfterwards examines the word before "is the password" or "as the token".
func (s *search) namedAfterwards(kind secrecy, name span) {
	link := endsWith(s.text[:name.start], " is the ", " as the ", " is my ", " as my ", " for the ", " as ")
	if link == 0 || !endsClause(s.text, name.end) && startsWith(s.text[name.end:], " for ", " and ", " to ", " on ") == 0 {
		return
	}
	start := skipBack(s.text, name.start-link, func(c byte) bool { return c > ' ' })
	s.removeIfLikely(kind, valueAt(s.text, start))
}

// account removes the password from "login with admin / …" and "creds: admin:…", given the end of the first word.
func (s *search) account(i int) bool {
	text := s.text
	link := startsWith(text[i:], " with ", " as ", " are ", " is ", ": ")
	if link == 0 {
		return false
	}
	user := skip(text, i+link, func(c byte) bool { return isName(c) || c == '.' || c == '@' })
	separator := startsWith(text[user:], " / ", "/", ":")
	if user == i+link || separator == 0 {
		return false
	}
	v := valueAt(text, user+separator)
	return !strings.Contains(s.slice(v.span), "/") && s.removeIfLikely(password, v)
}

// identifiedBy removes the password from SQL's IDENTIFIED BY '…', whose quote is at i.
func (s *search) identifiedBy(i int) {
	if endsWith(s.text[:i], "identified by ", "_password by ") > 0 {
		s.removeUnlessStandIn(valueAt(s.text, i))
	}
}
