package privacy

import "strings"

// value is what follows a name that calls for a secret.
type value struct {
	span
	quoted bool
}

// valueAt reads a quoted string, or else a word, from i on.
func valueAt(text string, i int) value {
	if closing := closingQuote(text, i); closing != "" {
		i += len(closing)
		if v, ok := quotedAt(text, i, closing); ok {
			return v
		}
	}
	end := i
	for end < min(len(text), i+8*reach) && !endsWord(text, end) {
		end++
	}
	for end > i && oneOf(text[end-1], ".,;:)}]*") {
		end--
	}
	return value{span: span{i, end}}
}

// closingQuote is what ends the quotation that opens at i, if one does. It is as long as the opening.
func closingQuote(text string, i int) string {
	switch c := byteAt(text, i); {
	case isQuote(c):
		return text[i : i+1]
	case c == '\\' && isQuote(byteAt(text, i+1)):
		return text[i : i+2]
	case strings.HasPrefix(text[i:], "“"):
		return "”"
	}
	return ""
}

func quotedAt(text string, start int, closing string) (value, bool) {
	for i := start; i < min(len(text), start+8*reach) && text[i] != '\n'; i++ {
		if strings.HasPrefix(text[i:], closing) {
			return value{span{start, i}, true}, true
		}
		if text[i] == '\\' {
			i++
		}
	}
	return value{}, false
}

// endsWord reports whether an unquoted value stops before i.
func endsWord(text string, i int) bool {
	switch c := text[i]; {
	case c <= ' ' || isQuote(c):
		return true
	case c >= 0xE2: // from the dashes and curly quotes on; accented letters come before them
		return true
	case c == '\\':
		return oneOf(byteAt(text, i+1), `nr"'`)
	case c == '&' || c == ';': // the next field of a query or a connection string
		name := skip(text, i+1, isName)
		return name > i+1 && byteAt(text, name) == '='
	}
	return false
}

// isStandIn reports whether v stands for a secret without being one: a marker, a variable, a template or a mask.
func isStandIn(v string) bool {
	if len(v) < 3 || strings.HasPrefix(v, secretMarker[:len(secretMarker)-1]) {
		return true
	}
	switch first, rest := v[0], v[1:]; {
	case oneOf(first, "<{[("):
		return !looksRandom(v) || oneOf(v[len(v)-1], ">}])")
	case first == '$':
		return oneOf(rest[0], "{(") || all(rest, isName) && (!some(rest, isLower) || !some(rest, isDigit))
	case first == '%':
		return v[len(v)-1] == '%' || rest[0] == '('
	}
	return all(v, func(c byte) bool { return oneOf(c, "xX*.-_#?") || c >= 0x80 && strings.ContainsAny(v, "•…") }) ||
		endsWith(v, "_xxx", "-xxx", "xxxx") > 0 || strings.HasSuffix(v, "...") && len(v) < shortestToken ||
		startsWith(v, "your", "redacted", "placeholder", "process.env", "os.environ", "env.", "~/", "./", "../", "http://", "https://") > 0 ||
		isAny(v, "!ref", "!sub", "!getatt", "!secret", "!vault", "todo", "true", "false", "null", "nil", "none", "undefined", "empty", "yes", "required", "optional", "string", "str", "text",
			"bytes", "int", "number", "bool", "boolean", "any", "include", "same-origin", "omit")
}

// isCode reports whether an unquoted v is an expression, a path or a name made of words.
func isCode(v string) bool {
	head := skip(v, 0, func(c byte) bool { return isName(c) || oneOf(c, ".:&*?!") })
	if head < len(v) {
		return oneOf(v[head], "([<") && !some(v[:head], isDigit) && !strings.ContainsAny(v[head:], "!@#%^") || v[0] == '/' && !looksRandom(v)
	}
	if some(v, isDigit) || looksRandom(v) || v[len(v)-1] == '!' {
		return false
	}
	camelCase := isLower(v[0]) && some(v, isUpper)
	return strings.ContainsAny(v, "._:") || isAny(v, "password", "pass", "secret", "token") || camelCase && mentions(v, "pass", "pwd", "token", "secret", "key")
}

// isWord reports whether v could be an ordinary word, in any alphabet.
func isWord(v string) bool {
	return all(v, func(c byte) bool { return isLetter(c) || oneOf(c, "-/") || c >= 0x80 }) && !looksRandom(v)
}

const shortestKey = 8

// isKeyLike reports whether v is long and irregular enough for a key, where its name leaves doubt.
func isKeyLike(v string) bool {
	return len(v) >= shortestKey && !strings.ContainsAny(v, " \t") && (looksRandom(v) || some(v, isDigit) && some(v, isLetter) && !strings.Contains(v, "."))
}

// isGenerated reports whether v is a key by its looks alone, given that a secret was named nearby.
func isGenerated(v string) bool {
	return len(v) >= 16 && all(v, func(c byte) bool { return isToken(c) || c == '=' }) && looksRandom(v)
}

// isMixed reports whether v has the letters and digits of a password that someone made up.
func isMixed(v string) bool {
	return len(v) >= 6 && some(v, isDigit) && some(v, isLetter) && !strings.ContainsAny(v, ". ")
}

// isTechnicalTerm reports whether v says how a secret is encoded, as in "the token is base64url".
func isTechnicalTerm(v string) bool {
	n := startsWith(v, "base64", "base32", "sha256", "sha-256", "sha512", "sha1", "md5", "argon2", "pbkdf2", "aes-256", "aes256",
		"rs256", "hs256", "es256", "ed25519", "oauth2", "utf-8", "utf8", "uuidv4", "uuid4")
	return n > 0 && all(v[n:], func(c byte) bool { return isLower(c) || c == '-' })
}
