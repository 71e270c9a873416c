package transcript

import "strings"

// readWebVTT reads the captions that Zoom, Teams and Meet save.
func readWebVTT(path, text string) []Session {
	const signature = "WEBVTT"
	start := strings.TrimSpace(text)
	if len(start) < len(signature) || !strings.EqualFold(start[:len(signature)], signature) {
		return nil
	}
	return captionedMeeting(path, readCues(text))
}
