package task

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"askback/store/disk"
)

// Question is one of the gate's four, by its name in the log.
type Question string

// The four questions.
const (
	Decision    Question = "decision"
	Branches    Question = "branches"
	Cut         Question = "cut"
	Application Question = "application"
)

const (
	// minAnswer is the shortest answer that passes the check, in code points.
	minAnswer = 40
	// MaxAnswer is the longest answer or defense that is written, in bytes.
	MaxAnswer = 16 << 10
)

// Questions are in the order of asking.
func Questions() []Question { return []Question{Decision, Branches, Cut, Application} }

// Label opens the question's answer in the section.
func (q Question) Label() string {
	switch q {
	case Decision:
		return "Decision this changes"
	case Branches:
		return "Expected outcome + branches"
	case Cut:
		return "What gets cut if we run this"
	case Application:
		return "Application"
	}
	return string(q)
}

// Answers holds the text for each question that has one.
type Answers map[Question]string

// Hash changes when any answer does.
func (a Answers) Hash() string {
	hash := sha256.New()
	for _, question := range Questions() {
		fmt.Fprintf(hash, "%s\x00", a[question])
	}
	return "sha256:" + hex.EncodeToString(hash.Sum(nil))
}

// Floor says why typed text cannot be written as an answer that passes the
// check. It does not judge meaning.
func Floor(question Question, typed string, applications Applications) error {
	if len(typed) > MaxAnswer {
		return fmt.Errorf("it is over the limit of %s; shorten it", disk.Size(MaxAnswer))
	}
	text := squeeze(printable(typed))
	if err := longEnough(text); err != nil || question != Application {
		return err
	}
	_, err := applications.Named(text)
	return err
}

func longEnough(text string) error {
	if length := utf8.RuneCountInString(text); length < minAnswer {
		return fmt.Errorf("it has %d of the %d characters that an answer needs", length, minAnswer)
	}
	return nil
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }

// printable keeps control characters out of files that people will cat.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || !unicode.IsControl(r):
			return r
		case unicode.IsSpace(r):
			return ' '
		}
		return -1
	}, text)
}
