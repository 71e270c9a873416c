package transcript

import (
	"strconv"
	"strings"
	"time"
)

// fence follows Markdown code fences, inside which no line is a marker.
type fence struct{ opening string }

// covers takes the next line, and reports whether it is code or a fence.
func (f *fence) covers(line string) bool {
	line = strings.TrimSpace(line)
	if f.opening != "" {
		if strings.HasPrefix(line, f.opening) && strings.Trim(line, f.opening[:1]) == "" {
			f.opening = ""
		}
		return true
	}
	if !hasAnyPrefix(line, "```", "~~~") {
		return false
	}
	info := strings.TrimLeft(line, line[:1])
	if !strings.Contains(info, "`") {
		f.opening = line[:len(line)-len(info)]
	}
	return f.opening != ""
}

// hearText takes a message of a format whose records have no ids, so that a
// reply is known by its place in its session.
func (c *conversation) hearText(words string, line int, at time.Time) {
	c.hear(Exchange{Reply: words, Line: line, ReplyAt: at}, key(c.session.ID, strconv.Itoa(len(c.session.Replies))))
}
