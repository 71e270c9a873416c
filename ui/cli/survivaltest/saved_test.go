//go:build unix

package survivaltest

import (
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"askback/store/disk"
)

// waysOfSaving are what editors and Windows make of a clean file.
func waysOfSaving() map[string]func(string) string {
	crlf := func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(text string) string {
			saved, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(crlf(text)) // it takes any text
			return saved
		}
	}
	return map[string]func(string) string{
		"BOM and CRLF":     func(text string) string { return "\uFEFF" + crlf(text) },
		"UTF-16":           utf16(unicode.LittleEndian),
		"UTF-16 BE":        utf16(unicode.BigEndian),
		"blank lines":      func(text string) string { return strings.ReplaceAll(text, "\n", " \n\n") },
		"no final newline": func(text string) string { return strings.TrimRight(text, "\n") },
	}
}

func TestFilesAreReadHoweverTheyWereSaved(t *testing.T) {
	for name, save := range waysOfSaving() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			w.write(w.transcript("alpha"), save(w.read(w.transcript("alpha"))))
			w.write("CLAUDE.md", save(ownInstructions))
			w.write("tasks/proposed/2/body.md", save(gatedTask))
			w.write(".askback.toml", save("Max_Probes = 3\n"+step("Before", "touch stepped")))
			w.write(filepath.Join(w.home, ".config/askback/config.toml"), save("budget = 2\n"))

			ids := w.scan()
			w.wantCount("probes", int64(len(ids)), 3)
			w.wantCount("exchanges", w.run("exchanges", "--json").get("#").Int(), 12)
			w.serveModel()
			w.wantCount("calls", w.run("extract", withModel, "--json").get("calls").Int(), 2)
			w.run("dispatch", "2", "--trust")
			w.read("stepped")

			w.run("probes", "answer", ids[0], "--other", typedRule)
			if text := disk.Text([]byte(w.read("CLAUDE.md"))); !strings.Contains(text, "\n- "+typedRule+"\n") {
				t.Errorf("the rule is not in %q", text)
			}
			if w.run("undo"); w.read("CLAUDE.md") != save(ownInstructions) {
				t.Errorf("undo left %q", w.read("CLAUDE.md"))
			}
			w.wantImportAfter(save)
		})
	}
}

func (w *world) wantImportAfter(save func(string) string) {
	clean, dir := w.export(), w.TempDir()
	for name, content := range clean {
		w.write(filepath.Join(dir, name), save(content))
	}
	w.vacate(w.store)
	w.run("import", dir)
	if differences := state(w.export()).differences(clean); differences != nil {
		w.Error(differences)
	}
}
