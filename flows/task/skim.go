package task

import "strings"

// skimSection is readSection for a whole tree, where parsing the Markdown is
// most of the work. It parses only the stretch that can bear on the section, so
// it finds no title, no line numbers, and no limit that is passed elsewhere.
func skimSection(body string) section {
	from, to := stretchThatCounts(body)
	found := readSection(body[from:to])
	if found.runsToEnd && to < len(body) { // a fence or some HTML hid the heading that was to end it
		return readSection(body[from:])
	}
	return found
}

// stretchThatCounts cuts a body at its "## " lines. Plain parts before the
// section leave nothing open, so the next line is a heading whatever they say.
// The stretch ends with the heading after the last part that counts.
func stretchThatCounts(body string) (from, to int) {
	const heading = "\n## "
	from = len(body)
	for start := 0; start < len(body); {
		end := len(body)
		if at := strings.Index(body[start:], heading); at >= 0 {
			end = start + at + 1
		}
		part := body[start:end]
		counts := mayHoldTitle(part) || strings.Contains(part, "]:") // a link definition holds everywhere
		if counts || mayStayOpen(part) {
			from = min(from, start)
		}
		if counts {
			to = end + strings.IndexByte(body[end:], '\n') + 1
		}
		start = end
	}
	return min(from, to), to
}

// mayHoldTitle allows for marks between the title's words.
func mayHoldTitle(text string) bool {
	for i := range len(text) - len("why") {
		if (text[i] == 'w' || text[i] == 'W') && strings.EqualFold(text[i:i+len("why")], "why") {
			return strings.Contains(strings.ToLower(text[i:]), "experiment")
		}
	}
	return false
}

// mayStayOpen reports the openers of a fence and of an HTML block.
func mayStayOpen(text string) bool {
	for line := range strings.Lines(text) {
		if line = strings.TrimLeft(line, " \t"); strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~") || strings.HasPrefix(line, "<") {
			return true
		}
	}
	return false
}
