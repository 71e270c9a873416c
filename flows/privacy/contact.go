package privacy

import "strings"

// email removes the address whose "@" is at i.
func (s *search) email(i int) {
	text := s.text
	start := skipBack(text, i, func(c byte) bool { return isName(c) || oneOf(c, ".+%") || isAccented(c) })
	for start < i && (text[start] == '.' || text[start]&0xC0 == 0x80) {
		start++
	}
	if byteAt(text, start-1) == '\'' && isLetter(byteAt(text, start-2)) && !isName(byteAt(text, start-3)) && !oneOf(text[start-2], "bfru") {
		start -= len("o'") // a surname, and not a string's prefix
	}
	if byteAt(text, start-1) == '\\' && oneOf(text[start], "nrt") {
		start++
	}
	end := skip(text, i+1, func(c byte) bool { return isAlnum(c) || c == '-' || c == '.' || isAccented(c) })
	domain := text[i+1 : max(i+1, skipBack(text, end, not(isAlnum)))]
	dot := strings.LastIndexByte(domain, '.')
	top := domain[dot+1:]
	switch {
	case !some(text[start:i], isAlnum) || dot < 1 || len(top) < 2 || !all(top, isLetter):
	case byteAt(text, end) == '(' || isAny(top, "png", "jpg", "jpeg", "svg", "webp", "gif", "js", "ts", "json", "css", "service", "patch"): // icon@2x.png
	case skip(domain, 0, isDigit) == strings.IndexByte(domain, '.') && isDigit(domain[strings.IndexByte(domain, '.')+1]): // lib@1.2.0-beta.rc
	case len(s.found) > 0 && s.found[len(s.found)-1].end == i: // a password, and then the host
	case text[start:i] == "git" || endsWith(text[:start], "://") > 0: // the account in a remote's address
	default:
		s.remove(span{start, i + 1 + len(domain)}, Contact, emailMarker)
	}
}

// isAccented reports whether c can be a byte of an accented Latin letter.
func isAccented(c byte) bool { return c >= 0x80 && c <= 0xC5 && c != 0xC2 }

// number is digits in groups.
type number struct {
	end, digits, groups int
	sizes               [8]uint8
	dots, spaces        int
}

func numberAt(text string, i int) number {
	var n number
	for n.groups < len(n.sizes) {
		end := skip(text, i, isDigit)
		n.end, n.digits, n.sizes[n.groups] = end, n.digits+end-i, uint8(min(end-i, 255))
		n.groups++
		i = skip(text, end, func(c byte) bool { return oneOf(c, " -.()") })
		gap := text[end:i]
		if len(gap) > 2 || gap == ". " || gap == "  " || !isDigit(byteAt(text, i)) || n.digits >= 10 && gap == " " && n.spaces == 0 {
			break
		}
		switch gap {
		case ".":
			n.dots++
		case " ":
			n.spaces++
		}
	}
	return n
}

// phone removes the telephone number whose first digit is at i. Digits alone could be anything, so it
// needs a country code, a telephone's grouping or a word such as "phone" before it.
func (s *search) phone(i int) {
	text := s.text
	n := numberAt(text, i)
	after, before := byteAt(text, n.end), byteAt(text, i-1)
	if n.digits < 7 || n.digits > 15 || isName(after) {
		return
	}
	goesOn := oneOf(after, ":/") && isDigit(byteAt(text, n.end+1))
	isDecimal := n.dots > 0 && n.dots < n.groups-2 || n.dots == 1 && n.groups == 2
	if goesOn || isDecimal {
		return
	}
	start := i
	if before == '+' || before == '(' && byteAt(text, skip(text, i, isDigit)) == ')' {
		start--
	}
	if lead := byteAt(text, start-1); isName(lead) || oneOf(lead, "./") {
		return
	}
	isDate := n.sizes[0] == 4 && n.sizes[1] == 2 && n.sizes[2] == 2
	international := before == '+' && text[i] != '0' && !isDate && n.dots != 3 && (n.digits >= 10 || n.digits >= 8 && n.groups > 2)
	american := n.sizes == [8]uint8{3, 3, 4} && (n.spaces < 2 || start < i) && text[i] >= '2' || n.sizes == [8]uint8{1, 3, 3, 4} && text[i] == '1' && n.spaces < 3
	if international || american || n.isNational(text[i:]) || !isDate && n.dots != 3 && announcesPhone(text[max(0, start-24):start]) {
		s.remove(span{start, n.end}, Contact, phoneMarker)
	}
}

// isNational reports whether text starts with a number as most countries dial it at home: 020 7946 0958.
func (n number) isNational(text string) bool {
	grouped := n.groups <= 3 && n.spaces == n.groups-1 && n.sizes[0] >= 3 && n.sizes[0] <= 5 && n.sizes[1] >= 3
	return grouped && n.digits == 11 && text[0] == '0' && text[1] != '0'
}

func announcesPhone(before string) bool {
	for i := range len(before) {
		if startsWith(before[i:], "电话", "手机", "電話") > 0 {
			return true
		}
		// Not inside "microphone" or a marker.
		startsWord := !isLetter(byteAt(before, i-1)) && byteAt(before, i-1) != '[' || isUpper(before[i]) && isLetter(byteAt(before, i-2))
		if startsWord && startsWith(before[i:], "phone", "telephone", "cellphone", "tel:", "tel.", "telefon", "whatsapp", "fax",
			"mobile:", "mobile is", "mobile n", "my mobile", "my number", "my cell", "call me", "text me", "reach me") > 0 {
			return true
		}
	}
	return endsWith(before, "mobile ") > 0
}
