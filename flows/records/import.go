package records

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"askback/flows/history"
	"askback/flows/moment"
	"askback/store"
	"askback/store/disk"
)

const maxRecord = 64 << 20

// Import adds the records of an export that the store lacks: all of them, or none.
// It overwrites nothing, and what either store excluded stays out.
func Import(st *store.Store, dir string) (added int, err error) {
	if _, err := os.ReadDir(dir); err != nil {
		return 0, disk.Explain("read", dir, err)
	}
	if err := checkFormat(filepath.Join(dir, manifestName), st.Format()); err != nil {
		return 0, err
	}
	var files []moment.File
	for _, table := range tables() {
		files = append(files, moment.File{Name: table.Name() + ".jsonl", Read: func(tx *store.Tx, from io.Reader) (int, error) {
			return readTable(tx, table, from)
		}})
	}
	// The moments' own files come last, as their index draws on the tables.
	files = append(files, moment.Files()...)
	err = st.Update(func(tx *store.Tx) error {
		if added, err = readFiles(tx, dir, files); err != nil || added == 0 {
			return err
		}
		return excludeAgain(tx)
	})
	return added, err
}

func checkFormat(path string, newest int) error {
	text, err := disk.ReadText(path, 1<<10)
	if errors.Is(err, fs.ErrNotExist) {
		return nil // the moments' files can come from other tools
	} else if err != nil {
		return err
	}
	var found manifest
	if err := json.Unmarshal([]byte(text), &found); err != nil {
		return fmt.Errorf("%s is not valid JSON: %w; export again", path, err)
	}
	if found.Format > newest {
		return fmt.Errorf("%s is of format %d, and this askback reads up to %d; upgrade askback", path, found.Format, newest)
	}
	return nil
}

func readFiles(tx *store.Tx, dir string, files []moment.File) (added int, err error) {
	var present bool
	for _, file := range files {
		path := filepath.Join(dir, filepath.FromSlash(file.Name))
		source, _, err := disk.Open(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return 0, err
		}
		more, err := file.Read(tx, source)
		_ = source.Close() // it was only read
		if err != nil {
			return 0, fmt.Errorf("%s: %w\nNothing was imported. Correct or remove that line, and try again", path, err)
		}
		added, present = added+more, true
	}
	if !present {
		return 0, fmt.Errorf("%s holds no export; name a folder that `askback export` wrote", dir)
	}
	return added, nil
}

func readTable(tx *store.Tx, table store.AnyTable, from io.Reader) (added int, err error) {
	err = disk.EachLine(from, maxRecord, func(line []byte) error {
		var next row
		var record bytes.Buffer
		if err := json.Unmarshal(line, &next); err != nil {
			return err
		}
		if next.Key == "" || json.Compact(&record, next.Record) != nil || record.String() == "null" {
			return errors.New(`it needs a "key" and a "record"`)
		}
		if err := table.Fits(next.Record); err != nil || table.Has(tx, next.Key) {
			return err
		}
		added++
		return tx.PutRecord(table.Name(), next.Key, record.Bytes())
	})
	return added, err
}

func excludeAgain(tx *store.Tx) error {
	exclusions, err := history.Exclusions(tx)
	if err != nil || len(exclusions) == 0 {
		return err
	}
	for _, exclusion := range exclusions {
		if _, err := apply(tx, exclusion); err != nil {
			return err
		}
	}
	return tx.Purge()
}
