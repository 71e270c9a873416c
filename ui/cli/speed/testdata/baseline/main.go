// The least that a program with askback's four required libraries can do.
package main

import (
	_ "github.com/charmbracelet/bubbletea"
	_ "github.com/charmbracelet/glamour"
	_ "github.com/charmbracelet/lipgloss"
	_ "go.etcd.io/bbolt"
)

func main() {}
