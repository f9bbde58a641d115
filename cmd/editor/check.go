package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"mote/internal/asset"
	"mote/internal/asset/mesh"
	"mote/internal/asset/vfs"
	"mote/internal/compile"
)

func checkCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "check FILE...",
		Short: "Validate effects or meshes, and list every problem",
		Long: "Check loads and compiles each file without simulating it. It lists every problem with its line,\n" +
			"node and input, and exits with 1 if any is more than a warning.\n\n" +
			"Given an OBJ or glTF mesh, it prints the number of triangles.",
		Example: "  mote check effects/*.mote",
		Args:    cobra.MinimumNArgs(1),
		RunE: job(func(cmd *cobra.Command, names []string) error {
			var result error
			for _, name := range names {
				verdict, err := check(cmd, name)
				if err != nil {
					fmt.Fprintln(cmd.ErrOrStderr(), err)
					result = errReported
					continue
				}
				fmt.Fprintf(cmd.OutOrStdout(), "%s: %s\n", name, verdict)
			}
			return result
		}),
	}
}

func check(cmd *cobra.Command, name string) (string, error) {
	if mesh.IsFile(name) {
		m, warnings, err := mesh.Load(vfs.At(name))
		if err != nil {
			return "", err
		}
		for _, warning := range warnings {
			fmt.Fprintln(cmd.ErrOrStderr(), "warning:", warning)
		}
		return fmt.Sprintf("%d triangles", len(m.Triangles)), nil
	}
	doc, err := load(name)
	if err != nil {
		return "", err
	}
	_, err = compileDocument(cmd, doc, compile.Options{File: name, Purpose: asset.ForChecking})
	return "ok", err
}
