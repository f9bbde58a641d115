package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"mote/assets"
	"mote/internal/effect"
	"mote/internal/nodes"
	"mote/internal/platform"
	"mote/internal/sim"
	"mote/internal/sim/backend"
	"mote/internal/sim/gpu"
	"mote/internal/timeline"
)

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

// load reads a file, or else the example of that name.
func load(name string) (*effect.Document, error) {
	if data, ok := assets.Example(name); ok && !isFile(name) {
		return effect.Parse(name, data)
	}
	if near, ok := effect.Nearest(name, assets.Examples()); ok && filepath.Ext(name) == "" && !isFile(name) {
		return nil, fmt.Errorf("%s: no such file or example; did you mean %q?", name, near)
	}
	return effect.Load(name)
}

func warn(cmd *cobra.Command, problems effect.Problems) {
	for _, problem := range problems {
		fmt.Fprintln(cmd.ErrOrStderr(), problem)
	}
}

// compile returns the effect, and prints its warnings.
func compile(cmd *cobra.Command, doc *effect.Document, name string) (*nodes.Effect, error) {
	compiled, problems := nodes.Compile(doc, nodes.Options{File: name})
	if problems.Fatal() {
		return nil, problems
	}
	warn(cmd, problems)
	return compiled, nil
}

// simulate runs an effect to the flags' time and hands it to use.
func (f *simulationFlags) simulate(cmd *cobra.Command, name string, use func(*effect.Document, *timeline.Simulation) error) error {
	doc, err := load(name)
	if err != nil {
		return err
	}
	for _, setting := range f.settings {
		if doc, err = nodes.Override(doc, setting[0], setting[1]); err != nil {
			return fmt.Errorf("%s: --set %s: %w", name, setting[0], err)
		}
	}
	compiled, err := compile(cmd, doc, name)
	if err != nil {
		return err
	}
	var device backend.Device
	if f.backend == "gpu" {
		context, err := platform.OpenHeadless()
		if err != nil {
			return fmt.Errorf("%s: the GPU back end needs OpenGL 4.3: %w", name, err)
		}
		defer context.Close()
		if device, err = gpu.Open(nil); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		defer device.Close()
		f.renderer = device.Name()
	}
	simulation := timeline.NewSimulation(compiled, f.threads)
	defer simulation.Close()
	if err := simulation.StartOn(device); err != nil {
		return err
	}
	defer func() { warn(cmd, simulation.Warnings()) }()
	until := f.time
	if f.wholeFrames {
		frame, _ := sim.Locate(until, doc.FPS)
		until = float64(frame) / doc.FPS
	}
	if err := simulation.RunTo(until); err != nil {
		return err
	}
	return use(doc, simulation)
}
