package cli

import "github.com/spf13/cobra"

func (a *app) momentCommands() []*cobra.Command { return nil }
