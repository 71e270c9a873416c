package tui

import "github.com/charmbracelet/bubbles/key"

// Key binds keys to an action, and shows the first of them in the help.
func Key(action string, keys ...string) key.Binding {
	return key.NewBinding(key.WithKeys(keys...), key.WithHelp(keys[0], action))
}

// KeyAs is Key with another name for the keys, such as "1-5".
func KeyAs(shown, action string, keys ...string) key.Binding {
	return key.NewBinding(key.WithKeys(keys...), key.WithHelp(shown, action))
}

// When disables a key that cannot act, which also takes it out of the help.
func When(can bool, binding key.Binding) key.Binding {
	binding.SetEnabled(can)
	return binding
}

// The same key does the same thing on every screen that is not taking text.

// EnterKey chooses or confirms.
func EnterKey(action string) key.Binding { return Key(action, "enter") }

// BackKey leaves a screen.
func BackKey(action string) key.Binding { return Key(action, "esc", "q") }

// UndoKey takes back the last change.
func UndoKey() key.Binding { return Key("undo", "u") }

// EvidenceKey shows what an item rests on.
func EvidenceKey() key.Binding { return Key("evidence", "v") }

// EditKey edits the item under the cursor.
func EditKey() key.Binding { return Key("edit", "tab") }

// SearchKey filters by text.
func SearchKey() key.Binding { return Key("search", "/") }

// UpDownKey is the help for the keys that a Cursor or a pager follows.
func UpDownKey(action string) key.Binding { return KeyAs("↑↓", action, "up", "down", "k", "j") }

// SidewaysKey moves through a series; see Sideways.
func SidewaysKey(action string) key.Binding {
	return KeyAs("←→", action, "left", "right", "h", "l")
}

// Sideways is -1 for a key that goes back through a series, and otherwise 1.
func Sideways(pressed interface{ String() string }) int {
	if name := pressed.String(); name == "left" || name == "h" {
		return -1
	}
	return 1
}
