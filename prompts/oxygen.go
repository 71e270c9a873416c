package prompts

import _ "embed"

//go:embed oxygen.md
var oxygenLessons string

// OxygenLessons follows the instructions of Probes when the context comes from Oxygen.
func OxygenLessons() string { return oxygenLessons }
