package privacy

// looksRandom tells generated text from words, identifiers and paths: it changes often between
// digits, capitals and small letters, or runs on for longer than any word.
func looksRandom(text string) bool {
	changes, length, longest, letters, inWords := 0, 0, 0, 0, 0
	for i := range len(text) {
		c, before := text[i], byteAt(text, i-1)
		if !isAlnum(c) {
			length = 0
			continue
		}
		word := 0
		if isUpper(c) {
			word = capitalisedWord(text, i)
		}
		switch {
		case length == 0 || word > 0:
		case isDigit(c) != isDigit(before), isUpper(c) && isLower(before):
			changes += 2
		case isUpper(c) && length >= 10:
			changes++
		}
		length++
		letters++
		inWords += word
		longest = max(longest, length)
	}
	return inWords*2 < letters && (longest >= 24 || changes >= 6 && changes*4 >= letters)
}

// capitalisedWord returns the length of the word, such as "Cache", that starts with the capital at i, or 0.
func capitalisedWord(text string, i int) int {
	word := text[i:skip(text, i+1, isLower)]
	if len(word) < 4 || len(word) > 16 || !some(word[:3], func(c byte) bool { return oneOf(c|0x20, "aeiouy") }) {
		return 0
	}
	return len(word)
}
