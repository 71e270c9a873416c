package cli

import "github.com/spf13/cobra"

func (a *app) measuringCommands() []*cobra.Command { return nil }
