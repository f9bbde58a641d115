package main

import "github.com/spf13/cobra"

// By default cobra refuses to run a program that was double-clicked, which is how the editor is started.
func init() { cobra.MousetrapHelpText = "" }
