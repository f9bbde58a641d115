package main

import (
	"encoding/json"
	"math/rand/v2"
	"time"

	"github.com/spf13/cobra"

	"mote/internal/asset"
	"mote/internal/sim"
)

type stepResult struct {
	Particles         int     `json:"particles"`
	NsPerParticleStep float64 `json:"ns_per_particle_step"`
	MsPerStep         float64 `json:"ms_per_step"`
	Backend           string  `json:"backend"`
	Renderer          string  `json:"renderer,omitempty"`
}

type seekResult struct {
	Particles int     `json:"particles"`
	SeekMs    float64 `json:"seek_ms"`
}

func benchCommand() *cobra.Command {
	flags := simulationFlags{purpose: asset.ForSimulating}
	cmd := &cobra.Command{
		Use:   "bench FILE --time SECONDS",
		Short: "Time the simulation, or seeks in a cache",
		Long: "Bench runs to a time, then times further steps. It prints one JSON line: the mean number of\n" +
			"particles, ns_per_particle_step, ms_per_step, the back end and a GPU's renderer.\n" +
			"The clock stops once the GPU has finished.\n\n" +
			"With --cache it times seeks to random frames from that time on, and prints particles and seek_ms.",
		Example: "  mote bench fountain --time 4 --steps 200 --set jet.rate=400000\n" +
			"  mote bench fountain --time 2 --cache fountain.motecache",
		Args: cobra.ExactArgs(1),
		RunE: job(func(cmd *cobra.Command, args []string) error {
			return flags.withEffect(cmd, args[0], func(s *openEffect) error {
				if flags.cache != "" {
					return s.timeSeeks(flags.steps)
				}
				return s.timeSteps(flags.steps)
			})
		}),
	}
	flags.addTo(cmd)
	flags.addTime(cmd)
	addFlag(cmd, "steps", "N", "100", "how many steps or seeks to time", wholeNumber(&flags.steps, 1, 1<<30))
	return cmd
}

func (s *openEffect) timeSteps(steps int) error {
	simulation, err := s.simulation()
	if frame, _ := sim.Locate(s.flags.time, s.doc.FPS); err == nil {
		err = simulation.RunTo(float64(frame) / s.doc.FPS)
	}
	before, start := simulation.Progress().Work, time.Now()
	for i := 0; i < steps && err == nil; i++ {
		err = simulation.Step()
	}
	if err == nil {
		err = simulation.Wait()
	}
	if err != nil {
		return err
	}
	elapsed, work := float64(time.Since(start)), simulation.Progress().Work-before
	result := stepResult{Particles: (work + steps/2) / steps, MsPerStep: elapsed / 1e6 / float64(steps), Backend: s.flags.backend}
	if work > 0 {
		result.NsPerParticleStep = elapsed / float64(work)
	}
	if s.device != nil {
		result.Renderer = s.device.Name()
	}
	return json.NewEncoder(s.cmd.OutOrStdout()).Encode(result)
}

func (s *openEffect) timeSeeks(seeks int) error {
	first, _ := sim.Locate(s.flags.time, s.doc.FPS)
	baked, err := s.baked()
	if err == nil {
		_, err = baked.Read(first)
	}
	if err != nil {
		return err
	}
	random, particles, start := rand.New(rand.NewPCG(1, 1)), 0, time.Now()
	for range seeks {
		snapshot, err := baked.Read(first + random.IntN(max(baked.LastFrame()-first, 0)+1))
		if err != nil {
			return err
		}
		particles += snapshot.State.Count()
	}
	result := seekResult{(particles + seeks/2) / seeks, float64(time.Since(start)) / 1e6 / float64(seeks)}
	return json.NewEncoder(s.cmd.OutOrStdout()).Encode(result)
}
