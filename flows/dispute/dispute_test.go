package dispute

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"askback/flows/phrase"
	"askback/flows/transcript"
)

type sample struct {
	name  string
	turns []transcript.Exchange
	want  []string
}

func samples(t testing.TB) []sample {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/meetings.txtar")
	if err != nil {
		t.Fatal(err)
	}
	var all []sample
	for _, file := range archive.Files {
		all = append(all, parseSample(file.Name, string(file.Data)))
	}
	return all
}

func parseSample(name, text string) sample {
	s := sample{name: name}
	for line := range strings.Lines(text) {
		speaker, words, _ := strings.Cut(strings.TrimSpace(line), ": ")
		if speaker == "want" {
			s.want = append(s.want, strings.ToLower(words))
		} else {
			s.turns = append(s.turns, transcript.Exchange{Speaker: speaker, Reply: words})
		}
	}
	return s
}

func checkShape(t *testing.T, d Dispute, turns int) {
	t.Helper()
	if len(d.Options) < 2 || len(d.Options) > 3 || len(slices.Compact(slices.Sorted(slices.Values(d.Options)))) != len(d.Options) {
		t.Errorf("options = %q", d.Options)
	}
	if d.Score < 0 || d.Score > 100 || len(d.Turns) < 2 || !slices.IsSorted(d.Turns) || d.Turns[len(d.Turns)-1] >= turns {
		t.Errorf("score %d, turns %v", d.Score, d.Turns)
	}
}

func TestMeetings(t *testing.T) {
	for _, s := range samples(t) {
		t.Run(s.name, func(t *testing.T) {
			found := Find(s.turns, "")
			if len(found) != len(s.want) {
				t.Fatalf("found %d disputes, want %d: %+v", len(found), len(s.want), found)
			}
			for i, d := range found {
				t.Logf("%d %s\n%s", d.Score, d.Recap, strings.Join(d.Options, "\n"))
				checkShape(t, d, len(s.turns))
				for n, words := range strings.Split(s.want[i], " | ") {
					if option := d.Options[n]; !strings.Contains(strings.ToLower(option), words) || phrase.Dangles(option) {
						t.Errorf("option %d = %q, want a clean one about %q", n+1, option, words)
					}
				}
			}
		})
	}
}

func TestOneLongMeetingHoldsTheSameDisputes(t *testing.T) {
	var turns []transcript.Exchange
	var apart []string
	for _, s := range samples(t) {
		turns = append(append(turns, transcript.Exchange{Speaker: "Chair", Reply: "Next item."}), s.turns...)
		for _, d := range Find(s.turns, "") {
			apart = append(apart, d.Options[0])
		}
	}
	together := Find(turns, "")
	for _, d := range together {
		if !slices.Contains(apart, d.Options[0]) {
			t.Errorf("found only in the long meeting: %+v", d)
		}
	}
	if len(together) != len(apart) {
		t.Errorf("found %d disputes, want %d", len(together), len(apart))
	}
}

func TestTheSpeakerIsAddressedAndRaisesTheScore(t *testing.T) {
	turns := samples(t)[0].turns
	turns = append(turns, transcript.Exchange{Speaker: "Zoe", Reply: "Bye."})
	unknown, party, listener := Find(turns, "")[0], Find(turns, "tom")[0], Find(turns, "Zoe")[0]
	if !strings.HasPrefix(party.Recap, "In a meeting, you said") || strings.Contains(party.Recap, "Tom") {
		t.Errorf("recap = %q", party.Recap)
	}
	if party.Score <= unknown.Score || listener.Score >= unknown.Score {
		t.Errorf("scores: party %d, unknown %d, listener %d", party.Score, unknown.Score, listener.Score)
	}
}

func TestIdentify(t *testing.T) {
	turns := []transcript.Exchange{{Speaker: "Raman, Priya"}, {Speaker: "Sam Lee"}, {Speaker: "Sam Ortiz (Guest)"}, {Speaker: "Jo"}, {}}
	for name, want := range map[string]string{
		"Priya Raman": "Raman, Priya", "priya": "Raman, Priya", "LEE, SAM": "Sam Lee", "Sam Ortiz": "Sam Ortiz (Guest)",
		"Jo Marsh": "Jo", "Sam": "", "Pri": "", "": "",
	} {
		if got, found := Identify(turns, name); got != want || found != (want != "") {
			t.Errorf("Identify(%q) = %q, %v; want %q", name, got, found, want)
		}
	}
}

func TestReadRule(t *testing.T) {
	for sentence, want := range map[string]string{
		"I don't think we should vendor the fonts, they're huge": "Don't vendor the fonts.",
		"Why don't we cache the index":                           "Cache the index.",
		"we shouldn't be logging request bodies":                 "Don't log request bodies.",
		"I'm against mocking the database":                       "Don't mock the database.",
		"I want every job to be idempotent":                      "Every job should be idempotent.",
		"my vote is gRPC because it streams":                     "Use gRPC.",
		"Let's talk about the budget":                            "",
		"Merge commits are noisy":                                "",
		"Let's do that":                                          "",
		"We should go with your plan":                            "",
	} {
		got := ""
		if r := readRule(sentences(sentence)[0]); r.firmness >= firm && r.standsAlone() {
			got = r.instruction()
		}
		if got != want {
			t.Errorf("%q reads as %q, want %q", sentence, got, want)
		}
	}
}

func TestGarbledMeetingsGiveWellFormedDisputes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, s := range samples(t) {
		for range 5 {
			turns := slices.Clone(s.turns)
			for i := range turns {
				kept := slices.DeleteFunc(strings.Fields(turns[i].Reply), func(string) bool { return random.IntN(5) == 0 })
				turns[i].Reply = strings.Join(kept, " ")
			}
			for _, d := range Find(turns, "") {
				checkShape(t, d, len(turns))
			}
		}
	}
}

func FuzzFind(f *testing.F) {
	for _, s := range samples(f) {
		var text strings.Builder
		for _, turn := range s.turns {
			text.WriteString(turn.Speaker + ": " + turn.Reply + "\n")
		}
		f.Add(text.String())
	}
	f.Fuzz(func(t *testing.T, text string) {
		turns := parseSample("", text).turns
		for _, d := range Find(turns, "Tom") {
			checkShape(t, d, len(turns))
		}
	})
}

// BenchmarkFind reads meetings of two sizes, so that the cost of a byte can be compared.
func BenchmarkFind(b *testing.B) {
	var mixed []transcript.Exchange
	for _, s := range samples(b) {
		mixed = append(mixed, s.turns...)
	}
	endless := parseSample("", "Al: No, we should keep them in the cache, that won't work.\nBo: But I disagree, we should drop the cache.").turns
	for name, part := range map[string][]transcript.Exchange{"mixed": mixed, "endless argument": endless} {
		for _, size := range []int{200_000, 2_000_000} {
			var turns []transcript.Exchange
			for i, bytes := 0, 0; bytes < size; i++ {
				turns = append(turns, part[i%len(part)])
				bytes += len(turns[i].Reply)
			}
			b.Run(fmt.Sprint(name, size), func(b *testing.B) {
				b.SetBytes(int64(size))
				for b.Loop() {
					Find(turns, "")
				}
			})
		}
	}
}
