package task

import (
	"maps"
	"math/rand/v2"
	"strings"
	"testing"
)

func agreesWithAFullRead(t *testing.T, body string) {
	t.Helper()
	full, skimmed := readSection(body), skimSection(body)
	if full.err == nil && (len(full.headings) != len(skimmed.headings) || !maps.Equal(full.answers, skimmed.answers)) {
		t.Fatalf("%q\nfull:    %+v\nskimmed: %+v", body, full, skimmed)
	}
}

func TestSkimmingAgreesWithAFullRead(t *testing.T) {
	lines := []string{
		"## Why this experiment", "## Why *this* experiment", "Why this\nexperiment\n---", "## Notes", "## Notes", "## Notes", "## ", "# Title", "", "", "text",
		"**Application:** see [a]", "- **Decision this changes:** this", "- item", "  more", "    code", "> quote", "[a]: /b", "[a]:",
		"```", "  ~~~", "- ```", "<!--", "-->", "<div>", "<pre>", "</pre>", "---",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		var body strings.Builder
		for range random.IntN(14) {
			body.WriteString(lines[random.IntN(len(lines))] + "\n")
		}
		agreesWithAFullRead(t, body.String())
	}
}

func TestSkimmingPassesOverPlainParts(t *testing.T) {
	notes := strings.Repeat("## Notes\n\n- A line.\n\n", 9)
	body := notes + answered + notes
	if from, to := stretchThatCounts(body); body[from:to] != answered+"## Notes\n" {
		t.Errorf("%q", body[from:to])
	}
}

func FuzzSkim(f *testing.F) {
	for _, data := range cases(f) {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		doc := decode(data)
		agreesWithAFullRead(t, doc.text(0, len(doc.lines)))
	})
}
