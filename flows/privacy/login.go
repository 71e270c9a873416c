package privacy

import (
	"slices"
	"strings"
)

// urlPassword removes the password from scheme://user:password@host, whose first colon is at i.
func (s *search) urlPassword(i int) {
	if !strings.HasPrefix(s.text[i:], "://") {
		return
	}
	start := i + len("://")
	rest := s.text[start:skip(s.text, start, func(c byte) bool { return c > ' ' && !isQuote(c) })]
	userEnd := strings.IndexAny(rest, ":/?#")
	if userEnd < 0 || rest[userEnd] != ':' {
		s.urlToken(start, rest)
		return
	}
	// People paste passwords with "@" and "/" unescaped. The host follows the last "@" before the path.
	at := strings.IndexByte(rest[userEnd:], '@')
	if at < 0 {
		s.urlToken(start, rest)
		return
	}
	at += userEnd
	authority, _, _ := strings.Cut(rest[at:], "/")
	if !strings.ContainsAny(authority, ".:") {
		authority = rest[at:] // no host yet, so the "/" may be the password's too
	}
	at += strings.LastIndexByte(authority, '@')
	secret := rest[userEnd+1 : at]
	port := skip(secret, 0, isDigit)
	if port > 0 && oneOf(byteAt(secret, port), "/?,") || strings.Contains(secret, "://") || isStandIn(secret) {
		return
	}
	s.removeSecret(span{start + userEnd + 1, start + at})
}

// urlToken removes a token that is used as the user of a URL.
func (s *search) urlToken(start int, rest string) {
	if end := skip(rest, 0, isName); byteAt(rest, end) == '@' && end >= shortestToken && looksRandom(rest[:end]) {
		s.removeSecret(span{start, start + end})
	}
}

// login removes the password from curl's "-u user:password" and MySQL's "user:password@tcp(host)",
// whose colon is at i.
func (s *search) login(i int) bool {
	if end := skip(s.text, i+1, func(c byte) bool { return c > ' ' && !oneOf(c, "(:") }); endsWith(s.text[:end], "@tcp") > 0 {
		if secret := (span{i + 1, end - len("@tcp")}); !isStandIn(s.slice(secret)) {
			s.removeSecret(secret)
		}
		return true
	}
	user := skipBack(s.text, i, func(c byte) bool { return isName(c) || c == '.' || c == '@' })
	flag := skipBack(s.text, user, func(c byte) bool { return isBlank(c) || isQuote(c) || c == '=' })
	if endsWith(s.text[:flag], " -u", " --user") == 0 || !strings.Contains(s.text[max(0, flag-reach):flag], "curl") {
		return false
	}
	s.removeUnlessStandIn(valueAt(s.text, i+1))
	return true
}

func (s *search) removeUnlessStandIn(v value) {
	if !isStandIn(s.slice(v.span)) {
		s.removeSecret(v.span)
	}
}

// passwordFlag examines the flag whose letter is at i, for the programs to which it gives a password.
func (s *search) passwordFlag(i int) {
	line := lineBefore(s.text, i)
	command := line[strings.LastIndexAny(line, ";|&")+1:]
	letter, spaced := s.text[i], isBlank(byteAt(s.text, i+1))
	switch v := i + 1; {
	case letter == 'S' && strings.HasSuffix(command, "sudo -"):
		s.pipedPassword(i)
	case spaced && takesPassword(command, letter):
		s.removeUnlessStandIn(valueAt(s.text, v+1))
	case !spaced && letter == 'p' && runsAny(command, "mysql", "mariadb", "7z ") && startsWith(s.text[v:], "ort ") == 0:
		s.removeUnlessStandIn(valueAt(s.text, v))
	}
}

// takesPassword reports whether a command's flag is followed by a password. The command ends in the flag's dash.
func takesPassword(command string, letter byte) bool {
	switch letter {
	case 'p':
		return strings.HasSuffix(command, "sshpass -") ||
			runsAny(command, "docker login", "podman login", "az login", "oc login", "mongosh ", "mongodump ", "mongorestore ")
	case 'P':
		return runsAny(command, "zip -", "sqlcmd ")
	case 'a':
		return runsAny(command, "redis-cli ")
	}
	return letter == 'w' && runsAny(command, "ldapsearch ", "ldapadd ", "ldapmodify ")
}

func runsAny(command string, programs ...string) bool {
	return slices.ContainsFunc(programs, func(program string) bool { return strings.Contains(command, program) })
}

// pipedPassword removes what "echo" feeds to the command at i, which reads a password.
func (s *search) pipedPassword(i int) {
	line := lineBefore(s.text, i)
	echo := strings.LastIndex(line, "echo ")
	if echo < 0 || strings.Count(line[echo:], "|") != 1 {
		return
	}
	start := i - len(line) + echo + len("echo ")
	s.removeUnlessStandIn(valueAt(s.text, start+startsWith(s.text[start:], "-n ")))
}
