package main

import (
	"encoding/json"
	"time"

	"github.com/spf13/cobra"

	"mote/internal/effect"
	"mote/internal/timeline"
)

type benchResult struct {
	Particles         int     `json:"particles"`
	NsPerParticleStep float64 `json:"ns_per_particle_step"`
	MsPerStep         float64 `json:"ms_per_step"`
	Backend           string  `json:"backend"`
	Renderer          string  `json:"renderer,omitempty"`
}

func benchCommand() *cobra.Command {
	flags := simulationFlags{wholeFrames: true}
	var steps int
	cmd := &cobra.Command{
		Use:   "bench FILE --time SECONDS",
		Short: "Time the simulation",
		Long: "Bench runs to a time, then times further steps. It prints one JSON line: the mean number of\n" +
			"particles, ns_per_particle_step, ms_per_step, the back end and a GPU's renderer.\nThe clock stops once the GPU has finished.",
		Example: "  mote bench fountain --time 4 --steps 200 --set jet.rate=400000",
		Args:    cobra.ExactArgs(1),
		RunE: job(func(cmd *cobra.Command, args []string) error {
			return flags.simulate(cmd, args[0], func(_ *effect.Document, s *timeline.Simulation) error {
				before, start := s.Progress().Work, time.Now()
				for range steps {
					if err := s.Step(); err != nil {
						return err
					}
				}
				if err := s.Wait(); err != nil {
					return err
				}
				elapsed, work := float64(time.Since(start)), s.Progress().Work-before
				result := benchResult{
					Particles: (work + steps/2) / steps, MsPerStep: elapsed / 1e6 / float64(steps), Backend: flags.backend, Renderer: flags.renderer,
				}
				if work > 0 {
					result.NsPerParticleStep = elapsed / float64(work)
				}
				return json.NewEncoder(cmd.OutOrStdout()).Encode(result)
			})
		}),
	}
	flags.addTo(cmd)
	addFlag(cmd, "steps", "N", "100", "how many steps to time", wholeNumber(&steps, 1, 1<<30))
	return cmd
}
