package moment

import (
	"cmp"
	"hash/fnv"
	"maps"
	"math/rand/v2"
	"slices"

	"askback/store"
)

// group is what the index knows of a moment.
type group struct {
	Project string `json:"project"`
	Labeler string `json:"labeler"`
	Kind    Kind   `json:"kind"`
}

// card is a train moment in the deck.
type card struct {
	*group
	key               string
	rank              uint64
	reviewed, flagged bool
}

// deck is every train moment, shuffled. The order comes from the ids alone, so
// asking again never deals a luckier sample.
type deck []*card

func readDeck(tx *store.Tx) (deck, error) {
	var cards []card
	groups := map[string]*group{} // there are few, so each is decoded once
	reviewed, flagged := verdicts.Keys(tx, ""), flags.Keys(tx, "")
	err := tx.Records(index.Name(), "", func(key string, data []byte) error {
		shared := groups[string(data)]
		if shared == nil {
			decoded, _, err := index.Get(tx, key)
			if err != nil {
				return err
			}
			shared = &decoded
			groups[string(data)] = shared
		}
		cards = append(cards, card{shared, key, rankOf(key), reaches(&reviewed, key), reaches(&flagged, key)})
		return nil
	})
	shuffled := make(deck, len(cards))
	for i := range cards {
		shuffled[i] = &cards[i]
	}
	slices.SortFunc(shuffled, func(a, b *card) int { return cmp.Compare(a.rank, b.rank) })
	return shuffled, err
}

// reaches drops the sorted keys that come before key, and reports whether it is next.
func reaches(sorted *[]string, key string) bool {
	for len(*sorted) > 0 && (*sorted)[0] < key {
		*sorted = (*sorted)[1:]
	}
	return len(*sorted) > 0 && (*sorted)[0] == key
}

func rankOf(key string) uint64 {
	hash := fnv.New64a()
	hash.Write([]byte(key))
	// FNV alone leaves the exchanges of a session close together.
	return rand.NewPCG(hash.Sum64(), 0).Uint64()
}

// deal returns the wanted cards, one of each kind in turn, so that a rare kind
// comes up as early as a common one.
func (d deck) deal(wanted func(*card) bool) deck {
	kinds := Kinds()
	piles := make([]deck, len(kinds))
	total := 0
	for _, card := range d {
		if pile := slices.Index(kinds, card.Kind); pile >= 0 && wanted(card) {
			piles[pile] = append(piles[pile], card)
			total++
		}
	}
	dealt := make(deck, 0, total)
	for round := 0; len(dealt) < total; round++ {
		for _, pile := range piles {
			if round < len(pile) {
				dealt = append(dealt, pile[round])
			}
		}
	}
	return dealt
}

func (d deck) find(key string) *card {
	rank := rankOf(key)
	at, _ := slices.BinarySearchFunc(d, rank, func(c *card, rank uint64) int { return cmp.Compare(c.rank, rank) })
	for ; at < len(d) && d[at].rank == rank; at++ {
		if d[at].key == key {
			return d[at]
		}
	}
	return nil
}

func (d deck) projects() []string {
	seen := map[string]bool{}
	for _, card := range d {
		seen[card.Project] = true
	}
	return slices.Sorted(maps.Keys(seen))
}
