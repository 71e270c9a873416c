package records

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"askback/flows/debrief"
	"askback/flows/dispatch"
	"askback/flows/gate"
	"askback/flows/history"
	"askback/flows/moment"
	"askback/flows/oxygen"
	"askback/flows/preference"
	"askback/flows/probe"
	"askback/flows/task"
	"askback/store"
	"askback/store/disk"
)

const manifestName = "askback-export.json"

// manifest says which store format the files are in.
type manifest struct {
	Format int `json:"format"`
}

// row is one line of a table's file.
type row struct {
	Key    string          `json:"key"`
	Record json.RawMessage `json:"record"`
}

// tables leaves out only what is true of one machine: file positions, undo, trust.
func tables() []store.AnyTable {
	return slices.Concat(history.Tables(), probe.Tables(), preference.Tables(), task.Tables(), gate.Tables(),
		dispatch.Tables(), debrief.Tables(), moment.Tables(), oxygen.Tables())
}

// Export writes everything stored below dir, and names the files.
func Export(st *store.Store, dir string) (names []string, err error) {
	err = st.View(func(tx *store.Tx) error {
		write := func(name string, fill func(io.Writer) error) error {
			names = append(names, name)
			return writeFile(filepath.Join(dir, filepath.FromSlash(name)), fill)
		}
		for _, table := range tables() {
			if err := write(table.Name()+".jsonl", func(w io.Writer) error { return writeTable(tx, table, w) }); err != nil {
				return err
			}
		}
		for _, file := range moment.Files() {
			if err := write(file.Name, func(w io.Writer) error { return file.Write(tx, w) }); err != nil {
				return err
			}
		}
		return write(manifestName, func(w io.Writer) error { return json.NewEncoder(w).Encode(manifest{st.Format()}) })
	})
	return names, err
}

func writeFile(path string, fill func(io.Writer) error) error {
	if err := disk.MakeFolder(filepath.Dir(path)); err != nil {
		return err
	}
	return disk.WriteWith(path, 0o600, func(w io.Writer) error {
		buffered := bufio.NewWriter(w)
		if err := fill(buffered); err != nil {
			return err
		}
		return buffered.Flush()
	})
}

func writeTable(tx *store.Tx, table store.AnyTable, w io.Writer) error {
	return tx.Records(table.Name(), "", func(key string, record []byte) error {
		quoted, err := json.Marshal(key)
		if err == nil {
			_, err = fmt.Fprintf(w, "{\"key\":%s,\"record\":%s}\n", quoted, record)
		}
		return err
	})
}
