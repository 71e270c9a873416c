package store

import (
	"encoding/binary"
	"fmt"
	"os"

	bolt "go.etcd.io/bbolt"

	"askback/store/disk"
)

// The layout of bbolt's pages, which is fixed by its file format.
const (
	metaPages      = 2
	metaFreeListAt = 48
	metaTxIDAt     = 64

	headerSize   = 16 // id, kind, count of entries, count of overflow pages
	entrySize    = 16
	childAt      = 8 // in a branch's entry
	idSize       = 8
	countInEntry = 0xffff // a long free list has its length as its first entry

	branchPage   = 0x01
	leafPage     = 0x02
	freeListPage = 0x10
)

// pageCheck finds a page that is put to two uses. bbolt would follow a loop of pages
// until memory ran out, or write over a page in use, and its own check can crash.
type pageCheck struct {
	file *os.File
	size uint64 // of a page
	used []bool
}

type page struct {
	kind, count uint16
	body, room  uint64 // where its entries start in the file, and the bytes that they may take
}

func checkPages(tx *bolt.Tx) error {
	path, size := tx.DB().Path(), tx.DB().Info().PageSize
	file, _, err := disk.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	c := pageCheck{file, uint64(size), make([]bool, tx.Size()/int64(size))}
	if err = c.claimTree(uint64(tx.Cursor().Bucket().Root())); err == nil {
		err = tx.ForEach(func(_ []byte, table *bolt.Bucket) error {
			if table == nil || table.Root() == 0 {
				return nil // a small table has no page of its own
			}
			return c.claimTree(uint64(table.Root()))
		})
	}
	if err == nil {
		err = c.claimFreeList(uint64(tx.ID()))
	}
	if err != nil {
		return damaged(path, err)
	}
	return nil
}

func badPage(id uint64) error { return fmt.Errorf("page %d is out of place", id) }

func (c pageCheck) read(at, length uint64) ([]byte, error) {
	data := make([]byte, length)
	_, err := c.file.ReadAt(data, int64(at))
	return data, err
}

func (c pageCheck) claim(id uint64) bool {
	if id < metaPages || id >= uint64(len(c.used)) || c.used[id] {
		return false
	}
	c.used[id] = true
	return true
}

// claimPage claims a page and those that it overflows into.
func (c pageCheck) claimPage(id uint64) (page, error) {
	header, err := c.read(id*c.size, headerSize)
	if err != nil || binary.NativeEndian.Uint64(header) != id {
		return page{}, badPage(id)
	}
	length := 1 + uint64(binary.NativeEndian.Uint32(header[12:]))
	for i := range length {
		if !c.claim(id + i) {
			return page{}, badPage(id)
		}
	}
	kind, count := binary.NativeEndian.Uint16(header[8:]), binary.NativeEndian.Uint16(header[10:])
	return page{kind, count, id*c.size + headerSize, length*c.size - headerSize}, nil
}

func (c pageCheck) claimTree(id uint64) error {
	p, err := c.claimPage(id)
	length := uint64(p.count) * entrySize
	switch {
	case err != nil || p.kind == leafPage && length <= p.room:
		return err
	case p.kind != branchPage || length == 0 || length > p.room:
		return badPage(id)
	}
	entries, err := c.read(p.body, length)
	for ; err == nil && len(entries) > 0; entries = entries[entrySize:] {
		err = c.claimTree(binary.NativeEndian.Uint64(entries[childAt:]))
	}
	return err
}

func (c pageCheck) claimFreeList(txID uint64) error {
	metas, err := c.read(0, metaPages*c.size)
	if err != nil {
		return err
	}
	if binary.NativeEndian.Uint64(metas[metaTxIDAt:]) != txID {
		metas = metas[c.size:]
	}
	id := binary.NativeEndian.Uint64(metas[metaFreeListAt:])
	p, err := c.claimPage(id)
	if err != nil || p.kind != freeListPage {
		return badPage(id)
	}
	free, err := c.read(p.body, p.room)
	count := uint64(p.count)
	if count == countInEntry {
		count, free = binary.NativeEndian.Uint64(free), free[idSize:]
	}
	if err != nil || count > uint64(len(free))/idSize {
		return badPage(id)
	}
	for i := range count {
		if !c.claim(binary.NativeEndian.Uint64(free[i*idSize:])) {
			return badPage(id)
		}
	}
	return nil
}
