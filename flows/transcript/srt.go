package transcript

// maxSRTPreamble is how far down the first cue may be. A document that only
// quotes captions has them further in.
const maxSRTPreamble = 10

// readSRT reads SubRip captions, and WebVTT that has lost its header.
func readSRT(path, text string) []Session {
	cues := readCues(text)
	for _, c := range cues {
		if c.line <= maxSRTPreamble {
			return captionedMeeting(path, cues)
		}
	}
	return nil
}
