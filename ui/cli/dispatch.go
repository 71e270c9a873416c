package cli

import "github.com/spf13/cobra"

func (a *app) dispatchCommands() []*cobra.Command { return nil }
