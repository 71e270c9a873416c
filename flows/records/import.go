package records

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"askback/flows/history"
	"askback/flows/moment"
	"askback/store"
	"askback/store/disk"
)

const maxExportFile = 1 << 30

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
		files = append(files, moment.File{Name: table.Name() + ".jsonl", Read: func(tx *store.Tx, text string) (int, error) {
			return readTable(tx, table, text)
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
		text, err := disk.ReadText(path, maxExportFile)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return 0, err
		}
		more, err := file.Read(tx, text)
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

func readTable(tx *store.Tx, table store.AnyTable, text string) (added int, err error) {
	for number, line := range strings.Split(text, "\n") {
		if strings.TrimSpace(line) == "" {
			continue
		}
		var next row
		var record bytes.Buffer
		if err := json.Unmarshal([]byte(line), &next); err != nil {
			return 0, fmt.Errorf("line %d: %w", number+1, err)
		}
		if next.Key == "" || json.Compact(&record, next.Record) != nil || record.String() == "null" {
			return 0, fmt.Errorf(`line %d: it needs a "key" and a "record"`, number+1)
		}
		if err := table.Fits(next.Record); err != nil {
			return 0, fmt.Errorf("line %d: %w", number+1, err)
		}
		if table.Has(tx, next.Key) {
			continue
		}
		if err := tx.PutRecord(table.Name(), next.Key, record.Bytes()); err != nil {
			return 0, fmt.Errorf("line %d: %w", number+1, err)
		}
		added++
	}
	return added, nil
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
