package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"mote/internal/compile/schema"
	"mote/internal/nodes"
	"mote/internal/nodes/reference"
)

func nodesCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "nodes [TYPE...]",
		Short:   "Describe the node types",
		Long:    "Nodes describes every node type, or those named: what it does, and its inputs with their defaults.",
		Example: "  mote nodes\n  mote nodes event.collision\n  mote nodes --json",
		RunE: job(func(cmd *cobra.Command, names []string) error {
			var types []*schema.Type
			for _, name := range names {
				found := nodes.Lookup(name)
				if found == nil {
					return fmt.Errorf("mote: %s", nodes.All.UnknownType(name))
				}
				types = append(types, found)
			}
			if len(names) == 0 {
				types = nodes.Types()
			}
			if asJSON {
				return reference.JSON(cmd.OutOrStdout(), types)
			}
			return reference.Text(cmd.OutOrStdout(), types)
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a JSON list of objects with type, doc and inputs")
	return cmd
}
