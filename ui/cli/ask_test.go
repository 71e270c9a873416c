package cli

import (
	"io"
	"strings"
	"testing"
)

func TestPipedLinesReadAlikeInUTF16(t *testing.T) {
	for name, input := range map[string]string{
		"UTF-8":         "é\ny",
		"little-endian": "\xff\xfe\xe9\x00\n\x00y\x00",
		"big-endian":    "\xfe\xff\x00\xe9\x00\n\x00y",
	} {
		if got, err := io.ReadAll(lineReader(strings.NewReader(input))); string(got) != "é\ny" || err != nil {
			t.Errorf("%s: %q, %v", name, got, err)
		}
	}
}

func TestALineIsReadWithoutTheInputAfterIt(t *testing.T) {
	input := strings.NewReader("y\nrest")
	if line, err := lineReader(input).ReadString('\n'); line != "y\n" || err != nil || input.Len() != len("rest") {
		t.Errorf("%q, %v, with %d bytes left", line, err, input.Len())
	}
}
