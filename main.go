// Askback asks a person who works with coding agents a few good questions, and
// keeps the answers in their own words.
package main

import (
	"os"

	"askback/ui/cli"
)

func main() { os.Exit(cli.Main()) }
