package prompts

import _ "embed" // for the files below

var (
	//go:embed gate/judge.md
	judgeInstructions string
	//go:embed gate/judge.schema.json
	judgeSchema []byte

	// Lenses has one line for each gate question, "name: text", that says when an
	// answer to it deserves a challenge.
	//
	//go:embed gate/lenses.txt
	Lenses string

	// Skill is the SKILL.md that is installed in an agent, with {{names}} to fill in.
	//
	//go:embed gate/skill.md
	Skill string
)

// GateJudge asks for a verdict on one answer to a gate question.
func GateJudge() Prompt { return Prompt{Instructions: judgeInstructions, Schema: judgeSchema} }
