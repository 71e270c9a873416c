package cli

import "github.com/spf13/cobra"

func (a *app) probeCommands() []*cobra.Command { return nil }
