package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"mote/internal/effect"
	"mote/internal/nodes"
	"mote/internal/platform"
	"mote/internal/sim/backend"
	"mote/internal/sim/gpu"
	"mote/internal/timeline"
)

// stage is an effect with what a command needs to run it. It belongs to the goroutine that opened it.
type stage struct {
	cmd    *cobra.Command
	flags  *simulationFlags
	doc    *effect.Document
	effect *nodes.Effect

	context *platform.Context // nil until something needs OpenGL
	device  backend.Device    // nil for the CPU
	closers []func()
}

// onStage hands an effect to use, and then frees all that it opened.
func (f *simulationFlags) onStage(cmd *cobra.Command, name string, use func(*stage) error) (err error) {
	s := &stage{cmd: cmd, flags: f}
	if s.doc, s.effect, err = f.open(cmd, name); err != nil {
		return err
	}
	defer func() {
		for _, closer := range slices.Backward(s.closers) {
			closer()
		}
	}()
	if f.backend == "gpu" && f.cache == "" {
		if err := s.needContext(); err != nil {
			return fmt.Errorf("%s: the GPU back end needs OpenGL 4.3: %w", name, err)
		}
		if s.device, err = gpu.Open(nil); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		s.closers = append(s.closers, s.device.Close)
	}
	return use(s)
}

func (s *stage) needContext() (err error) {
	if s.context == nil {
		if s.context, err = platform.OpenHeadless(); err == nil {
			s.closers = append(s.closers, s.context.Close)
		}
	}
	return err
}

// simulation starts one, whose warnings are printed at the end.
func (s *stage) simulation() (*timeline.Simulation, error) {
	simulation := timeline.NewSimulation(s.effect, s.flags.threads)
	s.closers = append(s.closers, simulation.Close, func() { warn(s.cmd, simulation.Warnings()) })
	return simulation, simulation.StartOn(s.device)
}

func (s *stage) baked() (*timeline.Baked, error) {
	baked, err := timeline.OpenBaked(s.flags.cache, s.effect, s.flags.threads)
	if err == nil {
		s.closers = append(s.closers, baked.Close)
	}
	return baked, err
}

// source is the cache if the flags name one, and otherwise a simulation.
func (s *stage) source() (timeline.Source, error) {
	if s.flags.cache != "" {
		return s.baked()
	}
	return s.simulation()
}
