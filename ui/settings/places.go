package settings

import (
	"cmp"
	"path/filepath"
	"runtime"
)

// PersonalPath is where the person's own settings are.
func PersonalPath(home string, getenv func(string) string) string {
	dir := filepath.Join(home, ".config")
	if runtime.GOOS == "windows" {
		dir = cmp.Or(getenv("AppData"), dir)
	}
	return filepath.Join(cmp.Or(getenv("XDG_CONFIG_HOME"), dir), "askback", "config.toml")
}

// StoreDir is the store's folder when no flag names one.
func StoreDir(home string, getenv func(string) string) string {
	dir := filepath.Join(home, ".local", "share")
	switch runtime.GOOS {
	case "darwin":
		dir = filepath.Join(home, "Library", "Application Support")
	case "windows":
		dir = cmp.Or(getenv("LocalAppData"), dir)
	}
	return cmp.Or(getenv("ASKBACK_HOME"), filepath.Join(cmp.Or(getenv("XDG_DATA_HOME"), dir), "askback"))
}
