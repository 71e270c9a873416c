package store

import (
	"encoding/json"
	"fmt"

	bolt "go.etcd.io/bbolt"

	"askback/store/disk"
)

// Check reads every record, and changes nothing. No store is a sound one.
func (s *Store) Check() error {
	if !disk.Exists(s.Path()) {
		return nil
	}
	unlock, err := s.lock(false)
	if err != nil {
		return err
	}
	defer unlock()
	return s.check(s.Path())
}

func (s *Store) check(path string) error {
	return s.open(path, checking, func(db *bolt.DB) error {
		return db.View(func(tx *bolt.Tx) error {
			if _, err := s.formatOf(tx); err != nil {
				return err
			}
			return walk(tx, json.Valid)
		})
	})
}

// walk reaches every record, so that a bad page shows. A nil valid accepts all.
func walk(tx *bolt.Tx, valid func([]byte) bool) error {
	return tx.ForEach(func(name []byte, bucket *bolt.Bucket) error {
		if bucket == nil {
			return damaged(tx.DB().Path(), "a table cannot be read")
		}
		return bucket.ForEach(func(_, data []byte) error {
			if valid != nil && string(name) != metaBucket && !valid(data) {
				return damaged(tx.DB().Path(), fmt.Sprintf("a record in %q cannot be read", name))
			}
			return nil
		})
	})
}
