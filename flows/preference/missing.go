package preference

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"askback/flows/instruction"
	"askback/store/disk"
)

// maxListed bounds the walk through a project. Past it no bare name is called missing.
const maxListed = 200_000

// projectFiles tells which of the files that a rule names are gone.
type projectFiles struct {
	root  string
	names func() map[string]bool // of every file, in any folder; nil if there are too many
}

func newProjectFiles(root string) projectFiles {
	return projectFiles{root, sync.OnceValue(func() map[string]bool {
		names, listed := map[string]bool{}, 0
		_ = filepath.WalkDir(root+string(filepath.Separator), func(_ string, entry fs.DirEntry, err error) error {
			switch listed++; {
			case listed > maxListed:
				names = nil
				return fs.SkipAll
			case err != nil, entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "node_modules"):
				return fs.SkipDir
			}
			names[entry.Name()] = true
			return nil
		}) // the visit returns no error
		return names
	})}
}

// missingIn looks only at words that can be nothing but a file of the project.
func (f projectFiles) missingIn(rule instruction.Rule, text string) (missing []string) {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(" \t`\"'“”(),;[]", r) }) {
		name := strings.TrimPrefix(strings.TrimRight(word, ".:!?"), "@")
		if rule.Personal || !isPath(name) || slices.Contains(missing, name) ||
			disk.Exists(filepath.Join(f.root, name)) || disk.Exists(filepath.Join(filepath.Dir(rule.Path), name)) {
			continue
		}
		if strings.Contains(name, "/") || f.names() != nil && !f.names()[name] {
			missing = append(missing, name)
		}
	}
	return missing
}

func isPath(word string) bool {
	first, _, nested := strings.Cut(word, "/")
	isHost := strings.Contains(strings.TrimLeft(first, "."), ".")
	if !filepath.IsLocal(word) || strings.ContainsAny(word, "*<>{}$:~=\\") || strings.Contains(word, "...") || nested && isHost {
		return false
	}
	extension := path.Ext(word)
	if nested {
		return strings.HasSuffix(word, "/") || len(extension) > 1 && len(extension) <= 6 && extension[1] > '9'
	}
	// ".js" is left out for Node.js and its kin, and "_test.go" is the end of many names.
	extensions := []string{".md", ".sh", ".py", ".go", ".rs", ".rb", ".ts", ".tsx", ".java", ".sql", ".yaml", ".yml", ".toml", ".json"}
	return slices.Contains(extensions, extension) && word[0] != '.' && word[0] != '_'
}
