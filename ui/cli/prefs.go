package cli

import "github.com/spf13/cobra"

func (a *app) preferenceCommands() []*cobra.Command { return nil }
