package privacy

import (
	"testing"
	"unicode/utf8"

	"askback/flows/privacy/privacytest"
)

func FuzzRedact(f *testing.F) {
	for _, secret := range privacytest.Secrets(1) {
		f.Add(secret.Text)
	}
	for _, text := range ordinary() {
		f.Add(text)
	}
	f.Add(`C:\Users\Ann Lee\x /home/józef -Users-ann-x ann@example.org +1 (415) 555-0134`)
	f.Fuzz(func(t *testing.T, text string) { checkRedaction(t, text) })
}

// checkRedaction checks what holds for any text.
func checkRedaction(t interface{ Fatalf(string, ...any) }, text string) {
	once, counts := Redact(text)
	if (once == text) != (counts.Total() == 0) {
		t.Fatalf("Redact(%q) = %q, but it counts %v", text, once, counts)
	}
	if utf8.ValidString(text) && !utf8.ValidString(once) {
		t.Fatalf("Redact(%q) = %q cuts a character", text, once)
	}
	if twice, again := Redact(once); twice != once || again != nil {
		t.Fatalf("Redact(%q) = %q, and then %q, %v", text, once, twice, again)
	}
}
