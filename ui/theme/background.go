package theme

import (
	"os"
	"strconv"
	"strings"

	"github.com/charmbracelet/lipgloss"
)

// DetectBackground picks the light or the dark colours. ASKBACK_THEME decides,
// then the terminal if it answers quickly, then COLORFGBG.
func DetectBackground(in, out *os.File, getenv func(string) string) {
	switch chosen := strings.ToLower(getenv("ASKBACK_THEME")); {
	case chosen == "light" || chosen == "dark":
		lipgloss.SetHasDarkBackground(chosen == "dark")
	case HasColour():
		dark, known := darkFromReply(askBackground(in, out))
		if !known {
			colours := getenv("COLORFGBG")
			dark = !strings.HasSuffix(colours, ";15") && !strings.HasSuffix(colours, ";7")
		}
		lipgloss.SetHasDarkBackground(dark)
	}
}

// darkFromReply reads a terminal's "rgb:ffff/ffff/ffff".
func darkFromReply(reply string) (dark, known bool) {
	_, colour, _ := strings.Cut(reply, "rgb:")
	channels := strings.Split(colour, "/")
	if len(channels) < 3 {
		return false, false
	}
	var brightness float64
	for i, weight := range []float64{0.299, 0.587, 0.114} {
		level, err := strconv.ParseUint(channels[i][:min(2, len(channels[i]))], 16, 8)
		if err != nil {
			return false, false
		}
		brightness += weight * float64(level)
	}
	return brightness < 128, true
}
