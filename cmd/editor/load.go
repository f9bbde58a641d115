package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"mote/assets"
	"mote/internal/compile"
	"mote/internal/compile/resolve"
	"mote/internal/diag"
	"mote/internal/effect"
	"mote/internal/nodes"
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

func warn(cmd *cobra.Command, problems diag.Problems) {
	for _, problem := range problems {
		fmt.Fprintln(cmd.ErrOrStderr(), problem)
	}
}

// compileDocument returns the effect, and prints its warnings.
func compileDocument(cmd *cobra.Command, doc *effect.Document, options compile.Options) (*compile.Effect, error) {
	compiled, problems := compile.Compile(nodes.All, doc, options)
	if problems.Fatal() {
		return nil, problems
	}
	warn(cmd, problems)
	return compiled, nil
}

// load reads an effect, with the flags' settings.
func (f *simulationFlags) load(name string) (*effect.Document, error) {
	doc, err := load(name)
	if err != nil {
		return nil, err
	}
	for _, setting := range f.settings {
		doc, err = resolve.Override(nodes.All, doc, setting[0], setting[1])
		if err != nil {
			return nil, fmt.Errorf("%s: --set %s: %w", name, setting[0], err)
		}
	}
	return doc, nil
}

// open loads and compiles an effect with the flags' settings.
func (f *simulationFlags) open(cmd *cobra.Command, name string) (*effect.Document, *compile.Effect, error) {
	doc, err := f.load(name)
	if err != nil {
		return nil, nil, err
	}
	options := compile.Options{File: name, MaxParticles: f.maxParticles, Purpose: f.purpose}
	// Scripts are run as far as the simulation will go. With a cache they stop at the duration, as they did
	// when it was baked, or the recipes would not match.
	if f.cache == "" {
		options.Horizon = f.time + float64(f.steps)/doc.FPS
	}
	compiled, err := compileDocument(cmd, doc, options)
	return doc, compiled, err
}
