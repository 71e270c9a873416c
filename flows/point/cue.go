// Package point finds what a reply asks for: the clauses that read as a general
// instruction, and whether two replies or rules make the same point.
package point

import "strings"

// SoundsLikeRule is a quick test for text that may hold an instruction meant to last.
func SoundsLikeRule(text string) bool {
	for _, cue := range []string{
		"ever ", "lways", "on't", "on’t", "ont ", "o not", "top ", "refer", "void", "rom now", "nstead", "emember",
		"uture", "oing forward", "NEVER", "ALWAYS", "NOT", "N'T", "ake sure", "e use", "houldn",
	} {
		if strings.Contains(text, cue) {
			return true
		}
	}
	return false
}
