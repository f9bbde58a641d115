package main

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"mote/internal/asset"
	"mote/internal/sim"
)

// checkedFlag is a flag whose value is parsed as it is given, so that a bad one is wrong usage.
type checkedFlag struct {
	placeholder, text string
	parse             func(text string) error
}

func (f *checkedFlag) Type() string   { return f.placeholder }
func (f *checkedFlag) String() string { return f.text }

func (f *checkedFlag) Set(text string) error {
	f.text = text
	return f.parse(text)
}

func addFlag(cmd *cobra.Command, name, placeholder, fallback, help string, parse func(text string) error) {
	cmd.Flags().Var(&checkedFlag{placeholder, fallback, parse}, name, help)
	if fallback != "" {
		cobra.CheckErr(parse(fallback))
	}
}

func wholeNumber(into *int, least, most int) func(string) error {
	return func(text string) (err error) {
		*into, err = strconv.Atoi(text)
		if err != nil || *into < least || *into > most {
			return fmt.Errorf("expected a whole number from %d to %d", least, most)
		}
		return nil
	}
}

func numberWithin(into *float64, least, most float64) func(string) error {
	return func(text string) (err error) {
		*into, err = strconv.ParseFloat(text, 64)
		if err != nil || !(*into >= least && *into <= most) {
			return fmt.Errorf("expected a number from %v to %v", least, most)
		}
		return nil
	}
}

func addThreadsFlag(cmd *cobra.Command, threads *int) {
	addFlag(cmd, "threads", "N", "", "simulate on N threads; the result is the same (default: every core)",
		wholeNumber(threads, 0, 1024))
}

func addMaxParticlesFlag(cmd *cobra.Command, most *int) {
	addFlag(cmd, "max-particles", "N", strconv.Itoa(sim.DefaultMaxParticles), "stop rather than pass N live particles",
		wholeNumber(most, 1, sim.MostAsked))
}

func addBackendFlag(cmd *cobra.Command, backend *string, fallback, help string) {
	addFlag(cmd, "backend", "cpu|gpu", fallback, help, func(text string) error {
		*backend = text
		if text != "cpu" && text != "gpu" {
			return errors.New("expected cpu or gpu")
		}
		return nil
	})
}

// simulationFlags are those of every command that simulates.
type simulationFlags struct {
	time     float64
	steps    int // taken after time
	threads  int
	backend  string
	settings [][2]string
	cache    string

	maxParticles int
	purpose      asset.Purpose
}

// addTime adds the flags of a command that looks at one time, which a cache can answer.
func (f *simulationFlags) addTime(cmd *cobra.Command) {
	addFlag(cmd, "time", "SECONDS", "", "the time to simulate to (required)", func(text string) (err error) {
		f.time, err = strconv.ParseFloat(text, 64)
		if err != nil || !(f.time >= 0) || math.IsInf(f.time, 0) {
			return errors.New("expected a number of seconds, 0 or more")
		}
		return nil
	})
	cobra.CheckErr(cmd.MarkFlagRequired("time"))
	f.addCache(cmd)
}

func (f *simulationFlags) addCache(cmd *cobra.Command) {
	addFlag(cmd, "cache", "FILE", "", "read the frames from a cache that bake wrote", func(text string) error {
		f.cache = text
		if text == "" {
			return errors.New("expected a file")
		}
		return nil
	})
}

func (f *simulationFlags) addTo(cmd *cobra.Command) {
	addThreadsFlag(cmd, &f.threads)
	addMaxParticlesFlag(cmd, &f.maxParticles)
	addBackendFlag(cmd, &f.backend, "cpu", "where to simulate")
	const setHelp = "set a parameter or a node.input; a vector is 1,2,3 (repeatable)"
	addFlag(cmd, "set", "NAME=VALUE", "", setHelp, func(text string) error {
		name, value, ok := strings.Cut(text, "=")
		if !ok || name == "" {
			return errors.New("expected NAME=VALUE")
		}
		f.settings = append(f.settings, [2]string{name, value})
		return nil
	})
}
