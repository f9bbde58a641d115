package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"mote/internal/atomicfile"
	"mote/internal/compile"
	"mote/internal/effect"
	"mote/internal/export"
	"mote/internal/platform"
	"mote/internal/runner"
	"mote/internal/sim/backend"
	"mote/internal/sim/gpu"
	"mote/internal/timeline"
)

// openEffect is an effect with what a command needs to run it. It belongs to the goroutine that opened it.
type openEffect struct {
	cmd    *cobra.Command
	flags  *simulationFlags
	doc    *effect.Document
	effect *compile.Effect

	context *platform.Context // nil until something needs OpenGL
	device  backend.Device    // nil for the CPU
	closers []func()
}

// withEffect hands an effect to use, and then frees all that it opened.
func (f *simulationFlags) withEffect(cmd *cobra.Command, name string, use func(*openEffect) error) (err error) {
	s := &openEffect{cmd: cmd, flags: f}
	s.doc, s.effect, err = f.open(cmd, name)
	if err != nil {
		return err
	}
	defer func() {
		for _, closer := range slices.Backward(s.closers) {
			closer()
		}
	}()
	// A cache needs the GPU only for what it does not hold.
	if f.cache == "" {
		if err := s.needDevice(); err != nil {
			return err
		}
	}
	return use(s)
}

// needDevice opens the GPU if that is the back end.
func (s *openEffect) needDevice() error {
	if s.flags.backend != "gpu" || s.device != nil {
		return nil
	}
	if err := s.needContext(); err != nil {
		return fmt.Errorf("%s: the GPU back end needs OpenGL 4.3: %w", s.effect.File, err)
	}
	device, err := gpu.Open(nil)
	if err != nil {
		return fmt.Errorf("%s: %w", s.effect.File, err)
	}
	s.device, s.closers = device, append(s.closers, device.Close)
	return nil
}

// checkOutput refuses, before any work, a path that cannot be written or that the effect is made from.
func (s *openEffect) checkOutput(path string) error {
	if err := export.NewInputs(s.doc, s.effect, s.flags.cache).Spare(path); err != nil {
		return err
	}
	return atomicfile.Check(path)
}

func (s *openEffect) needContext() (err error) {
	if s.context == nil {
		s.context, err = platform.OpenHeadless()
		if err == nil {
			s.closers = append(s.closers, s.context.Close)
		}
	}
	return err
}

// simulation starts simulating the effect. Its warnings are printed when the command ends.
func (s *openEffect) simulation() (*runner.Simulation, error) {
	simulation := runner.NewSimulation(s.effect.Program, s.flags.threads)
	s.closers = append(s.closers, simulation.Close, func() { warn(s.cmd, simulation.Warnings()) })
	return simulation, simulation.StartOn(s.device)
}

func (s *openEffect) baked() (*timeline.Baked, error) {
	baked, err := timeline.OpenBaked(s.flags.cache, s.effect, s.flags.threads)
	if err != nil {
		return nil, err
	}
	s.closers = append(s.closers, baked.Close, func() { warn(s.cmd, baked.Warnings()) })
	baked.Simulate = func() (runner.FrameReader, error) {
		if err := s.needDevice(); err != nil {
			return nil, err
		}
		return s.simulation()
	}
	return baked, nil
}

// reader is the cache if the flags name one, and otherwise a simulation.
func (s *openEffect) reader() (runner.FrameReader, error) {
	if s.flags.cache != "" {
		return s.baked()
	}
	return s.simulation()
}
