package probe

import (
	"fmt"
	"slices"
	"strings"

	"askback/flows/history"
	"askback/flows/transcript"
)

const maxInRecap = 160

// recap tells what the agent was doing, what the person said, and how it ended.
func (l *lesson) recap(exchange, next transcript.Exchange) string {
	said := quoted(l.best.Sentence)
	var other *reply
	for _, r := range l.replies {
		if r != l.bestIn && !holdsWords(r.Words, l.best.Sentence) {
			other = r
		}
	}
	if !l.best.IsEnglish() {
		if other != nil {
			said += " " + quoted(other.Words)
		}
		return said
	}
	friction := "You said "
	switch {
	case exchange.Via == transcript.ViaPlanRejection:
		friction = "You turned the plan down and said "
	case exchange.Interrupted:
		friction = "You stopped it and said "
	case l.bestIn.run >= longRun:
		friction = fmt.Sprintf("After %d corrections in a row, you said ", l.bestIn.run)
	}
	var response string
	if next.Agent != exchange.Agent {
		response = firstLine(next.Agent)
	}
	return strings.TrimSpace(activity(exchange) + " " + friction + said + ". " + l.ending(other, response))
}

func activity(exchange transcript.Exchange) string {
	var files []string
	var last transcript.Action
	for _, last = range exchange.Actions {
		if last.Wrote && !slices.Contains(files, last.Path) {
			files = append(files, last.Path)
		}
	}
	const shownCommand = 60
	switch {
	case exchange.Via == transcript.ViaPlanRejection:
		return "The agent had proposed a plan."
	case exchange.Interrupted && last.Command != "":
		return "The agent was about to run " + code(history.Head(last.Command, shownCommand)) + "."
	case exchange.Interrupted && last.Wrote:
		return "The agent was changing " + code(last.Path) + "."
	case len(files) == 1:
		return "The agent had changed " + code(files[0]) + "."
	case len(files) > 1:
		return "The agent had changed " + code(files[len(files)-1]) + " and other files."
	case exchange.Agent != "":
		return "The agent had said " + quoted(gist(exchange.Agent)) + "."
	case last.Command != "":
		return "The agent had run " + code(history.Head(last.Command, shownCommand)) + "."
	}
	return ""
}

// gist is the question that prose ends on, or else its first line.
func gist(prose string) string {
	lines := strings.Split(strings.TrimSpace(prose), "\n")
	if last := lines[len(lines)-1]; strings.HasSuffix(last, "?") {
		return last[strings.LastIndex(last, ". ")+1:]
	}
	return firstLine(prose)
}

func firstLine(prose string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(prose), "\n")
	return strings.TrimLeft(line, "#*- ")
}

func (l *lesson) ending(other *reply, response string) string {
	times := fmt.Sprintf("%d times", len(l.replies))
	if len(l.replies) == 2 {
		times = "twice"
	}
	if sessions := l.sessions(); sessions > 1 {
		times += fmt.Sprintf(" in %d sessions", sessions)
	}
	switch next := l.bestIn.next; {
	case other != nil:
		return "You made this point " + times + ", also as " + quoted(other.Words) + "."
	case len(l.replies) > 1:
		return "You said so " + times + "."
	case response != "":
		return "The agent came back with " + quoted(response) + "."
	case next == nil:
		return "That was your last word in the session."
	case next.Corrects:
		return "Your next reply was another correction."
	}
	return "The work then went on."
}

// quoted sets words on one line between quotation marks, as part of one sentence.
func quoted(text string) string {
	text = strings.NewReplacer("“", "'", "”", "'", "**", "").Replace(strings.Join(strings.Fields(text), " "))
	const leastQuote = 25
	for at := leastQuote; at < len(text)-1; at++ {
		if strings.ContainsRune(".!?", rune(text[at])) && text[at+1] == ' ' {
			text = text[:at+1]
		}
	}
	return "“" + strings.TrimRight(history.Head(text, maxInRecap), ".:。") + "”"
}

func code(text string) string { return "`" + strings.ReplaceAll(text, "`", "'") + "`" }
