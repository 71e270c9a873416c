package privacy

import "strings"

// home removes the user's name from a path, given the separator at i that may follow "home" or "Users".
// The path to a home folder becomes "~", and the rest stays.
func (s *search) home(i int) {
	text := s.text
	folder := i - endsWith(text[:i], "users", "home", "documents and settings")
	switch {
	case folder == i:
	case text[i] == '-':
		s.dashedHome(folder, i+1)
	case text[i] == '%':
		if startsWith(text[i:], "%2f", "%5c") > 0 && endsWith(text[:folder], "%2f", "%5c") > 0 && text[folder] != 'u' {
			s.userName(span{i + 3, skip(text, i+3, isUserName)})
		}
	case isSlash(byteAt(text, folder-1)):
		s.slashedHome(folder, i)
	}
}

func isUserName(c byte) bool { return isName(c) || c == '.' || c >= 0x80 && c != 0xE2 && c != 0xEF }

func (s *search) slashedHome(folder, separator int) {
	text := s.text
	root := skipBack(text, folder, isSlash)
	drive := byteAt(text, root-1) == ':' && isLetter(byteAt(text, root-2)) && startsPath(text, root-2)
	if !drive && text[folder] == 'u' || text[folder] == 'H' {
		return // /users/42 and /Home/Index are routes
	}
	start := skip(text, separator, isSlash)
	name := span{start, userNameEnd(text, start, text[folder] != 'h')}
	switch {
	case !isPersonal(s.slice(name)):
	case drive:
		s.remove(span{root - 2, name.end}, Path, homeMarker)
	case strings.HasSuffix(text[:folder], "://"): // a host
	case strings.HasSuffix(text[:folder], ":///") || isMount(text, root):
		s.remove(name, Path, userMarker)
	case startsPath(text, root):
		s.remove(span{root, name.end}, Path, homeMarker)
	}
}

// startsPath reports whether a path can start at i, rather than go on from what stands before.
func startsPath(text string, i int) bool {
	before := byteAt(text, i-1)
	return !isAlnum(before) && !oneOf(before, "_.~]}@") || endsWith(text[:i], `\n`, `\t`, " -i", " -l", "...") > 0 ||
		before == 'm' && byteAt(text, skipBack(text, i-1, func(c byte) bool { return isDigit(c) || c == ';' })-1) == '[' // a colour code
}

// isMount reports whether the path that ends at i is one under which systems keep or mount home folders.
func isMount(text string, i int) bool {
	start := skipBack(text, i, func(c byte) bool { return isName(c) || isSlash(c) || oneOf(c, ".$") })
	path := text[start:i]
	drive := len(path) == 2 && path[0] == '/'
	return drive || isAny(path, "a", "b", "/var", "/usr", "/export", "/private", "/data", "/host", "//file") ||
		startsWith(path, "/mnt/", "/cygdrive/", "/volumes/", "/system/volumes/", "/media/", "/host_mnt", "/@fs",
			"/nfs", "/net/", "/afs/", "/gpfs", "/lustre", "/scratch", "/cluster", `\\`) > 0 || strings.Contains(path, "../..")
}

// userNameEnd returns the end of the name at start. On Windows and macOS it may be several capitalised words.
func userNameEnd(text string, start int, spaces bool) int {
	end := skip(text, start, isUserName)
	for next, words := end, 1; spaces && words < 3 && byteAt(text, next) == ' ' && isUpper(byteAt(text, next+1)); words++ {
		if next = skip(text, next+1, isUserName); isSlash(byteAt(text, next)) {
			return next
		}
	}
	for end > start && text[end-1] == '.' {
		end--
	}
	return end
}

// dashedHome handles Claude Code's folder names, in which /Users/name/shop is -Users-name-shop.
func (s *search) dashedHome(folder, start int) {
	text := s.text
	drive := endsWith(text[:folder], "--") > 0 && isUpper(byteAt(text, folder-3)) && !isAlnum(byteAt(text, folder-4))
	rooted := byteAt(text, folder-1) == '-' && !isName(byteAt(text, folder-2))
	if (drive || rooted || endsWith(text[:folder], "-mnt-c-") > 0) && oneOf(text[folder], "Uh") {
		s.userName(span{start, skip(text, start, isAlnum)})
	}
}

func (s *search) userName(name span) {
	if isPersonal(s.slice(name)) {
		s.remove(name, Path, userMarker)
	}
}

// isPersonal reports whether a folder among the home folders may be named after a person.
func isPersonal(name string) bool {
	return name != "" && name[0] != '.' && !isAny(name, "shared", "public", "default", "linuxbrew") &&
		endsWith(name, ".html", ".js", ".jsx", ".ts", ".tsx", ".vue", ".css", ".php") == 0
}
