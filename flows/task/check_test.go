package task

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"askback/store/storetest"
)

func usual() Applications {
	applications, _ := NewApplications(nil)
	return applications
}

func cases(t testing.TB) map[string][]byte {
	paths, err := filepath.Glob("testdata/check/*/*.md")
	if err != nil || len(paths) == 0 {
		t.Fatal("no cases", err)
	}
	files := map[string][]byte{}
	for _, path := range paths {
		files[path], err = os.ReadFile(path)
		storetest.Must(t, err)
	}
	return files
}

func TestEachCaseGetsItsFoldersVerdictHoweverItIsSaved(t *testing.T) {
	for path, data := range cases(t) {
		doc := decode(data)
		text := doc.text(0, len(doc.lines))
		for saved, data := range map[string][]byte{
			"as it is":         data,
			"CRLF":             []byte(strings.ReplaceAll(text, "\n", "\r\n")),
			"no last newline":  []byte(strings.TrimSuffix(text, "\n")),
			"UTF-16":           decode([]byte("\xff\xfe")).encoding.Encode(text),
			"byte-order mark":  []byte("\uFEFF" + text),
			"more blank lines": []byte(strings.ReplaceAll(text, "\n\n", "\n\n\n") + "\n\n"),
		} {
			got := decode(data).check(usual())
			if want := filepath.Base(filepath.Dir(path)); string(got.Verdict) != want || (want == "fail") != (len(got.Problems) > 0) {
				t.Errorf("%s, %s: %s %q", path, saved, got.Verdict, got.Problems)
			}
		}
	}
}
