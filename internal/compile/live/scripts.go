package live

import (
	"cmp"
	"fmt"

	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/kernel"
	"mote/internal/program"
	"mote/internal/script"
)

// Scripted reads what a script gives to one input. Frames count from the one at which the step starts.
type Scripted struct {
	values        *Values
	script, place int
}

// Scripted returns the ports of a setting. A game works out only the settings that are asked for here.
func (v *Values) Scripted(s *resolve.LiveSetting) Scripted {
	index, known := v.scriptAt[s.Script]
	if !known {
		index = len(v.Scripts)
		v.scriptAt[s.Script] = index
		v.Scripts = append(v.Scripts, program.Script{Node: s.Script.ID, Tape: s.Traced.Tape, Inputs: v.scriptInputs(s.Traced.Inputs)})
	}
	outputs := &v.Scripts[index].Outputs
	if _, known := v.outputAt[s]; !known {
		v.outputAt[s] = len(*outputs)
		*outputs = append(*outputs, program.ScriptOutput{
			Key: s.Key, Line: s.Line, Given: s.Given, Value: s.Value, Min: s.Input.Min, Max: s.Input.Max,
			Whole: s.Input.Kind == schema.Int, Switch: s.Input.Kind == schema.Bool,
		})
	}
	return Scripted{v, index, v.outputAt[s]}
}

func (v *Values) scriptInputs(inputs []script.Input) (described []program.ScriptInput) {
	for _, in := range inputs {
		d := program.ScriptInput{Parameter: program.ScriptTime}
		if in.Parameter != "" {
			d.Parameter, d.Component = v.Index(in.Parameter), in.Component
		}
		if written := v.doc.Parameters[in.Parameter]; written.IsKeyed() {
			k := schema.ReadKeyframes(written.Keys, written.Interpolation)
			for i, key := range k.Keys {
				d.Keys = append(d.Keys, program.Key{Time: key.X})
				copy(d.Keys[i].Terms[:], schema.Segment(k.Keys, k.Interpolation, i, min(in.Component, len(key.Value)-1)))
			}
		}
		described = append(described, d)
	}
	return described
}

// Build freezes the parameters that a setting depends on, since its input is read only once.
func (v *Values) Build(s *resolve.LiveSetting, input string) {
	for _, name := range s.Traced.Reads(s.Output) {
		if name == "" || name == program.Observer {
			s.Report(fmt.Sprintf("a game cannot change %s, so it cannot depend on the time or the observer", input))
			return
		}
		p := &v.Parameters[v.Index(name)]
		p.Structure = cmp.Or(p.Structure, input)
	}
}

func (s Scripted) output() *program.ScriptOutput { return &s.values.Scripts[s.script].Outputs[s.place] }

// Row returns 1 if a value is given on a frame, and then the value. smooth says that the frame may be the third.
func (s Scripted) Row(frame kernel.Float, smooth bool) []kernel.Float {
	o, frames := s.output(), 2
	if smooth {
		o.Smooth, frames = true, 3
	}
	return byFrame(frame, frames, 1+len(o.Value), func(frame, word int) string {
		return program.ScriptValuePort(s.script, s.place, frame, word)
	})
}

// Slope returns the value's change from a frame to the next, less any jump.
func (s Scripted) Slope(frame kernel.Float) []kernel.Float {
	s.output().Sloped = true
	return byFrame(frame, 2, len(s.output().Value), func(frame, component int) string {
		return program.ScriptSlopePort(s.script, s.place, frame, component)
	})
}

func byFrame(frame kernel.Float, frames, width int, port func(frame, word int) string) []kernel.Float {
	b, words := frame.Builder(), make([]kernel.Float, width)
	for i := range words {
		words[i] = b.Load(port(0, i))
		for later := 1; later < frames; later++ {
			words[i] = frame.Below(float64(later)).Select(words[i], b.Load(port(later, i)))
		}
	}
	return words
}
