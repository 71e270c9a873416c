package feature

import "strings"

// Key is the hash of a word, or of a sequence of words. It is never zero.
type Key uint64

// The constants of the FNV-1a hash, and an odd one that spreads bits upwards.
const (
	hashStart Key = 14695981039346656037
	hashPrime Key = 1099511628211
	spread    Key = 0x9e3779b97f4a7c15
)

// KeyOf returns the key of a feature's name, whose words stand between spaces.
func KeyOf(name string) Key {
	var key Key
	for word := range strings.SplitSeq(name, " ") {
		key = key.then(hash(word))
	}
	return key
}

func hash(word string) Key {
	key := hashStart
	for _, r := range word {
		key = key.with(r)
	}
	return key
}

// with adds a letter to a word.
func (k Key) with(r rune) Key { return (k ^ Key(r)) * hashPrime }

// then adds a word to a sequence.
func (k Key) then(word Key) Key { return (k^k>>29+word)*spread | 1 }

// Table is a hash table for keys, which are hashes already: a look-up costs a
// fraction of a map's, and a scan makes millions. The zero value is empty.
type Table[T any] struct {
	keys   []Key
	values []T
	filled int
}

// Get returns nil for a key that was never put.
func (t *Table[T]) Get(key Key) *T {
	if t.filled > 0 {
		if slot := t.slot(key); t.keys[slot] == key {
			return &t.values[slot]
		}
	}
	return nil
}

// Put returns the key's value, added if need be. It is valid until the next Put.
func (t *Table[T]) Put(key Key) *T {
	if 2*t.filled >= len(t.keys) {
		t.grow()
	}
	slot := t.slot(key)
	if t.keys[slot] == 0 {
		t.keys[slot] = key
		t.filled++
	}
	return &t.values[slot]
}

func (t *Table[T]) slot(key Key) int {
	mask := len(t.keys) - 1
	slot := int(key>>40) & mask
	for t.keys[slot] != key && t.keys[slot] != 0 {
		slot = (slot + 1) & mask
	}
	return slot
}

func (t *Table[T]) grow() {
	old := *t
	size := max(1024, 2*len(old.keys))
	*t = Table[T]{keys: make([]Key, size), values: make([]T, size)}
	for slot, key := range old.keys {
		if key != 0 {
			*t.Put(key) = old.values[slot]
		}
	}
}
