package main

import (
	"github.com/spf13/cobra"

	"mote/internal/asset"
	"mote/internal/export"
)

func dumpCommand() *cobra.Command {
	flags := simulationFlags{purpose: asset.ForSimulating}
	var summary bool
	cmd := &cobra.Command{
		Use:   "dump FILE --time SECONDS",
		Short: "Print the particles at a time, as JSON lines",
		Long: "Dump prints a JSON line for each particle, by system and then id: system, id, age, lifetime,\n" +
			"position, velocity and its other attributes. Floats read back exactly as 32-bit floats.",
		Example: "  mote dump fountain --time 1.5\n  mote dump fountain --time 2 --summary --set jet.rate=200",
		Args:    cobra.ExactArgs(1),
		RunE: job(func(cmd *cobra.Command, args []string) error {
			return flags.withEffect(cmd, args[0], func(s *openEffect) error {
				reader, err := s.reader()
				if err != nil {
					return err
				}
				snapshot, err := reader.At(flags.time)
				if err != nil {
					return err
				}
				if summary {
					return export.Summary(cmd.OutOrStdout(), snapshot)
				}
				return export.Dump(cmd.OutOrStdout(), snapshot)
			})
		}),
	}
	flags.addTo(cmd)
	flags.addTime(cmd)
	cmd.Flags().BoolVar(&summary, "summary", false, "print a line for each system instead: system, count and springs")
	return cmd
}
