package privacy

import "testing"

func TestRedact(t *testing.T) {
	got, counts := Redact("my password is hunter2, see /Users/ann/shop or ann@example.org")
	if got != "my password is [secret], see ~/shop or [email]" || counts.Total() != 3 {
		t.Fatal(got, counts)
	}
}
