// Package nostall stops Bubble Tea from asking the terminal for its background
// colour in init, which stalls every command for five seconds on a terminal that
// does not answer.
//
// It works by being initialised first: it imports only Lip Gloss, and its import
// path sorts before Bubble Tea's. A test in ui/cli guards both.
package nostall

import "github.com/charmbracelet/lipgloss"

func init() { lipgloss.SetHasDarkBackground(true) }
