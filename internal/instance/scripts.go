package instance

import (
	"fmt"
	"math"

	"mote/internal/program"
)

// This file runs an effect's scripts for one instance, before each of its steps.
//
// A row holds every output on one frame: for each, 1 if it is given and then its value. The editor tells a jump from
// motion by the frames on both sides of it. Here the later ones are foreseen, with the parameters going on as they are.

// The rows of the window that a step looks at.
const (
	startRow   = 2 // the frame at which the step starts; an instance keeps this and those before
	windowRows = startRow + 5
)

// scripts is what a pool's instances share to run them.
type scripts struct {
	running     []runningScript
	width       int // of a row
	ahead       int // the rows after startRow that some kernel needs
	window      [windowRows][]float32
	fallback    []float32 // the row of the file's own parameters at time 0
	firstColumn int
}

type runningScript struct {
	*program.Script
	registers []float64
	first     int  // its place in a row
	ran       bool // the registers hold the results of their inputs
	fault     int  // of that run
	warned    bool
}

func (s *scripts) prepare(p *Pool) {
	s.firstColumn, s.ahead = parameterColumn(len(p.Program.Parameters))+len(p.Program.Salts), 1
	for i := range p.Program.Scripts {
		script := &p.Program.Scripts[i]
		s.running = append(s.running, runningScript{Script: script, registers: script.Tape.NewRegisters(), first: s.width})
		for _, o := range script.Outputs {
			s.width, s.ahead = s.width+1+len(o.Value), max(s.ahead, o.Frames()-1)
			if o.Sloped {
				s.ahead = windowRows - startRow - 1
			}
		}
		for _, in := range script.Inputs {
			if in.Parameter != program.ScriptTime {
				p.parameters[in.Parameter].read = true
			}
		}
	}
	for i := range s.window {
		s.window[i] = make([]float32, s.width)
	}
	plain := Instance{pool: p}
	for _, parameter := range p.Program.Parameters {
		plain.values = append(plain.values, value{before: parameter.Value, last: parameter.Value})
	}
	s.fallback = make([]float32, s.width)
	s.evaluate(s.fallback, &plain, 0, 0)
}

// memorySize is what an instance keeps: the rows up to startRow, and one of the last step's slopes.
func (s *scripts) memorySize() int { return (startRow + 2) * s.width }

// step writes an instance's live values for its next step.
func (s *scripts) step(in *Instance) {
	frame, kept := in.step-in.pool.Program.Prewarm, func(row int) []float32 { return in.scripted[row*s.width:][:s.width] }
	if in.step < 0 {
		clear(in.scripted)
		copy(kept(startRow), s.fallback)
		s.evaluate(kept(startRow), in, frame, 0)
		copy(kept(0), kept(startRow))
		copy(kept(1), kept(startRow))
	}
	for row := range startRow + 1 {
		copy(s.window[row], kept(row))
	}
	for ahead := 1; ahead <= s.ahead; ahead++ {
		copy(s.window[startRow+ahead], s.window[startRow+ahead-1])
		s.evaluate(s.window[startRow+ahead], in, frame+ahead, ahead-1)
	}
	s.write(in, kept(startRow+1))
	for row := range startRow + 1 {
		copy(kept(row), s.window[row+1])
	}
}

// evaluate fills in a row, which is so many frames beyond the step's end. A script that fails leaves its part as it is.
func (s *scripts) evaluate(row []float32, in *Instance, frame, beyond int) {
	seconds := float64(max(frame, 0)) / in.pool.Program.Plan.FPS
	for i := range s.running {
		r := &s.running[i]
		for k := range r.Inputs {
			if x := in.scriptInput(&r.Inputs[k], seconds, beyond); x != r.registers[k] {
				r.registers[k], r.ran = x, false
			}
		}
		if !r.ran {
			r.fault, r.ran = r.Tape.Run(r.registers), true
		}
		line, cause := r.take(row[r.first:])
		if cause != "" && beyond == 0 && !r.warned {
			r.warned = true
			name := fmt.Sprintf("script %q, line %d: %s; its last values are kept", r.Node, line, cause)
			in.pool.owner.Report(Event{Kind: Warned, Name: name})
		}
	}
}

func (in *Instance) scriptInput(input *program.ScriptInput, seconds float64, beyond int) float64 {
	if input.Parameter == program.ScriptTime {
		return seconds
	}
	v := &in.values[input.Parameter]
	if !v.set && len(input.Keys) > 0 {
		return input.KeyedAt(seconds)
	}
	last := v.last[input.Component]
	return last + times(float64(beyond), last-v.before[input.Component])
}

// take copies the results of a run to its part of a row, or returns the line and the cause of its fault.
func (r *runningScript) take(row []float32) (int, string) {
	if r.fault >= 0 {
		return r.Tape.Faults[r.fault].Line, r.Tape.Faults[r.fault].Cause
	}
	for i := range r.Outputs {
		o := &r.Outputs[i]
		for _, ref := range o.Value {
			if r.registers[o.Given] != 0 && !(math.Abs(r.registers[ref]) <= math.MaxFloat32) {
				return o.Line, "it gave a number that is not finite"
			}
		}
	}
	for i := range r.Outputs {
		o := &r.Outputs[i]
		clear(row[:1+len(o.Value)])
		for c := 0; r.registers[o.Given] != 0 && c < len(o.Value); c++ {
			row[0], row[1+c] = 1, float32(o.Fit(r.registers[o.Value[c]]))
		}
		row = row[1+len(o.Value):]
	}
	return 0, ""
}

// write puts the window into the table, in the order of program.Playable.LivePorts. It renews the row of slopes.
func (s *scripts) write(in *Instance, slopes []float32) {
	columns, at := in.pool.table.Values[s.firstColumn:], 0
	put := func(words []float32) {
		for i, x := range words {
			columns[i][in.slot] = math.Float32bits(x)
		}
		columns = columns[len(words):]
	}
	for i := range s.running {
		for k := range s.running[i].Outputs {
			o := &s.running[i].Outputs[k]
			width := len(o.Value)
			for frame := range o.Frames() {
				put(s.window[startRow+frame][at:][:1+width])
			}
			if o.Sloped {
				var earlier program.Change
				copy(earlier[:], slopes[at:][:width])
				now := s.slope(startRow, at, width, earlier)
				next := s.slope(startRow+1, at, width, now)
				copy(slopes[at:], now[:width])
				put(now[:width])
				put(next[:width])
			}
			at += 1 + width
		}
	}
}

// slope is that of one output, from a row to the next.
func (s *scripts) slope(row, at, width int, earlier program.Change) program.Change {
	var changes [5]program.Change
	for i := range changes {
		from, to := s.window[row+i-2][at:], s.window[row+i-1][at:]
		for c := 0; from[0] != 0 && to[0] != 0 && c < width; c++ {
			changes[i][c] = to[1+c] - from[1+c]
		}
	}
	return program.ScriptSlope(&changes, s.window[row+1][at] != 0, earlier)
}
