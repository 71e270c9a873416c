package transcript

// recordFormat is a format of JSON records, one a line.
type recordFormat struct {
	client Client
	// owns reports whether a record can only be this format's. It is asked
	// about a file's records until one format says yes.
	owns      func(record value) bool
	newReader func(*conversation) recordReader
}

// recordReader turns one file's records into calls on a conversation.
type recordReader interface {
	// read takes one record, and must not act on it if the scanner failed.
	read(s *scanner)
	// finish follows the last record.
	finish()
}

// textFormat is a format that is read whole, as text with LF line endings.
type textFormat struct {
	extensions []string // in lower case; a file that the person names may have any
	// read returns nothing when the text is not in this format.
	read func(path, text string) []Session
}

func recordFormats() []recordFormat {
	return []recordFormat{
		{Codex, isCodexRecord, newCodexReader},
		{Gemini, isGeminiRecord, newGeminiReader},
		{Claude, isClaudeRecord, newClaudeReader},
	}
}

// textFormats are tried in order.
func textFormats() []textFormat {
	return []textFormat{
		{[]string{".md"}, readSpecStory},
		{[]string{".md"}, readAider},
		{[]string{".vtt"}, readWebVTT},
		{[]string{".srt"}, readSRT},
		{[]string{".txt"}, readOtter},
		{[]string{".txt"}, readPlainMeeting},
	}
}
