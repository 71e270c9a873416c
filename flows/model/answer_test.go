package model

import (
	"errors"
	"strings"
	"testing"
)

func TestDecode(t *testing.T) {
	for text, want := range map[string]string{
		`{"colour":"red"}`:                            "red",
		`{"colour":" RED "}`:                          "red",
		"\uFEFF{\"colour\":\"red\"}\r\n":              "red",
		"Sure:\n```json\n{\"colour\":\"green\"}\n```": "green",
		"<think>{hm}</think>\n{\"colour\":\"green\"}": "green",
		`{"colour":"blue"}`:                           "",
		`{"colour":["red"]}`:                          "",
		`{"colour":"red","why":"x"}`:                  "",
		`{"colour":"red"`:                             "",
		`{}`:                                          "",
		`null`:                                        "",
		``:                                            "",
		strings.Repeat("[", 100_000):                  "",
		`{"colour":"red"}` + strings.Repeat(" ", 2<<20): "",
	} {
		var answer colour
		err := Decode(text, colourRequest(""), &answer)
		if answer.Colour != want || errors.Is(err, ErrInvalidAnswer) != (want == "") {
			t.Errorf("%.40q gave %q, %v", text, answer.Colour, err)
		}
	}
}

// FuzzAnswers feeds a program's output to each reader, and that to the decoder.
func FuzzAnswers(f *testing.F) {
	f.Add(`{"type":"result","structured_output":{"colour":"red"}}`)
	f.Add(`{"type":"item.completed","item":{"type":"agent_message","text":"{\"colour\":\"red\"}"}}`)
	f.Add("<think></think>```json\n{\"colour\":\"Green\"}```")
	f.Fuzz(func(t *testing.T, out string) {
		for _, read := range []func(printed) (string, Usage, error){readClaude, readCodex} {
			text, usage, _ := read(printed{out: out})
			var answer colour
			err := Decode(text, colourRequest(""), &answer)
			if valid := answer.Colour == "red" || answer.Colour == "green"; valid != (err == nil) || usage.Calls != 1 {
				t.Errorf("got %+v, %+v, %v", answer, usage, err)
			}
		}
	})
}
