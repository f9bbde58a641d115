package main

import "github.com/spf13/cobra"

// cobra refuses to run a program that was double-clicked, which is how the editor is started.
func init() { cobra.MousetrapHelpText = "" }
