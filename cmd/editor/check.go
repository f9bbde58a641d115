package main

import (
	"fmt"

	"github.com/spf13/cobra"
)

func checkCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "check FILE...",
		Short:   "Validate effects, and list every problem",
		Long:    "Check loads and compiles each file without simulating it. It lists every problem with its line,\nnode and input, and exits with 1 if any is more than a warning.",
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
	doc, err := load(name)
	if err != nil {
		return "", err
	}
	_, err = compile(cmd, doc, name)
	return "ok", err
}
