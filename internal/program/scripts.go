package program

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"

	"mote/internal/script/tape"
	"mote/internal/sim"
)

// Script is a script that a game runs for each instance, before each step. Kernels read its results from live ports.
type Script struct {
	Node    string
	Tape    tape.Tape
	Inputs  []ScriptInput // one for each of the tape's
	Outputs []ScriptOutput
}

// ScriptTime is the Parameter of the ScriptInput that is the timeline's time.
const ScriptTime = -1

// ScriptInput is a number that a script reads.
type ScriptInput struct {
	Parameter int // a place in Playable.Parameters, or ScriptTime
	Component int
	Keys      []Key // in order of time; it follows them until the game sets the parameter
}

// Key starts a stretch of an animated number.
type Key struct {
	Time  float64
	Terms [4]float64 // of a polynomial in the share of the way to the next key, the constant first
}

// KeySlack is the seconds within which a key counts as on a frame, so that 0.33333 serves for a third.
const KeySlack = 1e-5

// KeyedAt returns the value of the input's keys at a time. It must have some.
func (in *ScriptInput) KeyedAt(seconds float64) (value float64) {
	reached := sort.Search(len(in.Keys), func(i int) bool { return in.Keys[i].Time > seconds+KeySlack })
	keys, share := in.Keys[max(reached-1, 0):], 0.0
	if len(keys) > 1 && seconds > keys[0].Time {
		share = (seconds - keys[0].Time) / (keys[1].Time - keys[0].Time)
	}
	for _, term := range slices.Backward(keys[0].Terms[:]) {
		value = float64(value*share) + term
	}
	return value
}

// ScriptOutput is what a script gives to one input of a node.
type ScriptOutput struct {
	Key   string // as the script writes it
	Line  int
	Given tape.Ref   // 0 on a frame that leaves the input alone
	Value []tape.Ref // 1, 3 or 4

	Min, Max float64 // the input's range
	Whole    bool    // it is rounded down
	Switch   bool    // it is 1 or 0

	Smooth bool // kernels interpolate it, and so read a third frame
	Sloped bool // kernels read its slopes
}

// Fit brings a number into the input's range.
func (o *ScriptOutput) Fit(x float64) float64 {
	x = min(max(x, o.Min), o.Max)
	switch {
	case o.Switch && x != 0:
		return 1
	case o.Whole:
		return math.Floor(x)
	}
	return x
}

// Frames is the number of frames whose values have ports. The first is the one at which the step starts.
func (o *ScriptOutput) Frames() int {
	if o.Smooth {
		return 3
	}
	return 2
}

// ScriptValuePort returns the port of a word of an output on one of its Frames. Word 0 is Given, and the value follows.
func ScriptValuePort(script, output, frame, word int) string {
	return fmt.Sprintf("%sscript.%d.%d.value.%d.%d", sim.LivePrefix, script, output, frame, word)
}

// ScriptSlopePort returns the port of a component's change in a frame, less jumps. Frame 0 is the step, and 1 the next.
func ScriptSlopePort(script, output, frame, component int) string {
	return fmt.Sprintf("%sscript.%d.%d.slope.%d.%d", sim.LivePrefix, script, output, frame, component)
}

// scriptPorts lists each output's values, frame by frame, and then its slopes in the same way.
func (p *Playable) scriptPorts() (ports []string) {
	for i, s := range p.Scripts {
		for j, o := range s.Outputs {
			width := len(o.Value)
			for word := range o.Frames() * (1 + width) {
				ports = append(ports, ScriptValuePort(i, j, word/(1+width), word%(1+width)))
			}
			for word := 0; o.Sloped && word < 2*width; word++ {
				ports = append(ports, ScriptSlopePort(i, j, word/width, word%width))
			}
		}
	}
	return ports
}

// CheckScripts returns an error unless the scripts are safe to run.
func (p *Playable) CheckScripts() error {
	for i := range p.Scripts {
		if err := p.Scripts[i].check(len(p.Parameters)); err != nil {
			return fmt.Errorf("script %q: %w", p.Scripts[i].Node, err)
		}
	}
	return nil
}

func (s *Script) check(parameters int) error {
	if err := s.Tape.Check(); err != nil {
		return err
	}
	if len(s.Inputs) != s.Tape.Inputs {
		return fmt.Errorf("it has %d inputs, and its code reads %d", len(s.Inputs), s.Tape.Inputs)
	}
	for _, in := range s.Inputs {
		if in.Parameter < ScriptTime || in.Parameter >= parameters || in.Component < 0 || in.Component > 3 {
			return errors.New("it reads a parameter that does not exist")
		}
	}
	missing := func(r tape.Ref) bool { return !s.Tape.Has(r) }
	for _, o := range s.Outputs {
		switch {
		case len(o.Value) < 1 || len(o.Value) > 4:
			return fmt.Errorf("%q has %d components", o.Key, len(o.Value))
		case missing(o.Given) || slices.ContainsFunc(o.Value, missing):
			return fmt.Errorf("%q reads a register that does not exist", o.Key)
		case !(o.Min <= o.Max):
			return fmt.Errorf("%q has an empty range", o.Key)
		}
	}
	return nil
}
