// Package live is the part of the compiler that only an effect for games needs: the code that reads an instance's
// parameters, seed and pose. program.Playable describes the scheme.
package live

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/compile/wire"
	"mote/internal/effect"
	"mote/internal/kernel"
	"mote/internal/program"
)

// Values hands out the live ports of one effect's parameters and salts, and reads them.
// A nil *Values stands for a compile for the editor, in which nothing is live.
type Values struct {
	// Changing says that the plan being written is program.Playable's of that name.
	Changing   bool
	Parameters []program.Parameter
	Salts      []program.Salt
	Scripts    []program.Script

	doc      *effect.Document
	scriptAt map[*resolve.Node]int
	outputAt map[*resolve.LiveSetting]int
	saltAt   map[program.Salt]int
	// frozenFor names the input being read whose value must be known now; see Freeze.
	frozenFor string
}

// NewValues lists a document's parameters, and the observer.
func NewValues(doc *effect.Document) *Values {
	v := &Values{
		doc: doc, saltAt: map[program.Salt]int{}, scriptAt: map[*resolve.Node]int{}, outputAt: map[*resolve.LiveSetting]int{},
	}
	names := append(slices.Collect(maps.Keys(doc.Parameters)), program.Observer)
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		v.Parameters = append(v.Parameters, describe(name, doc.Parameters[name]))
	}
	return v
}

func describe(name string, written effect.Parameter) program.Parameter {
	p := program.Parameter{Name: name, Min: math.Inf(-1), Max: math.Inf(1), Keyed: written.IsKeyed()}
	first := schema.ParameterOverTime(written)(0)
	p.Width = max(len(first.Items), 1)
	if first.Kind == effect.Bool && first.Bool {
		first = effect.NumberOf(1)
	}
	if name == program.Observer {
		p.Width = 3
	}
	if numbers, ok := schema.ColorOf(first); ok {
		copy(p.Value[:p.Width], numbers)
	}
	if written.Min != nil {
		p.Min = *written.Min
	}
	if written.Max != nil {
		p.Max = *written.Max
	}
	return p
}

// Index returns a parameter's place in Parameters.
func (v *Values) Index(name string) int {
	return slices.IndexFunc(v.Parameters, func(p program.Parameter) bool { return p.Name == name })
}

// Freeze makes parameters read as they are written, until thaw is called. It is for an input that decides the effect's
// structure. The parameters that are read meanwhile can no longer be set.
func (v *Values) Freeze(input string) (thaw func()) {
	if v == nil || v.frozenFor != "" {
		return func() {}
	}
	v.frozenFor = input
	return func() { v.frozenFor = "" }
}

// Frozen returns the input given to Freeze, or "".
func (v *Values) Frozen() string { return v.frozenFor }

// Parameter returns a parameter's value at a phase of the step, given what the file makes it there.
func (v *Values) Parameter(name string, written wire.Value, phase kernel.Float) wire.Value {
	if v == nil {
		return written
	}
	b, index := phase.Builder(), v.Index(name)
	p, ports := &v.Parameters[index], program.ParameterPorts(index)
	if v.frozenFor != "" {
		p.Structure = cmp.Or(p.Structure, v.frozenFor)
		return written
	}
	value := make(wire.Value, len(written))
	for c := range value {
		value[c] = b.Load(ports[program.ParameterValue+c])
		if v.Changing {
			before := b.Load(ports[program.ParameterBefore+c])
			value[c] = phase.Below(1).Select(before.Lerp(value[c], phase), value[c])
		}
		if p.Keyed {
			value[c] = b.LoadMask(ports[program.ParameterSet]).Select(value[c], written[c])
		}
	}
	return value
}

// Salt reads one of the instance's salts.
func (v *Values) Salt(b *kernel.Builder, salt program.Salt) kernel.Int {
	index, known := v.saltAt[salt]
	if !known {
		index = len(v.Salts)
		v.saltAt[salt], v.Salts = index, append(v.Salts, salt)
	}
	return b.LoadInt(program.SaltPort(index))
}

// Load reads one of program.InstancePorts.
func Load(b *kernel.Builder, index int) kernel.Float { return b.Load(program.InstancePorts[index]) }

func loadVec(b *kernel.Builder, first int) kernel.Vec3 {
	return kernel.Vec3{Load(b, first), Load(b, first+1), Load(b, first+2)}
}

// Inward takes a vector that stays in the world, such as gravity, into the effect's frame.
func (v *Values) Inward(vector kernel.Vec3) kernel.Vec3 {
	if v == nil {
		return vector
	}
	b, first := vector[0].Builder(), program.LiveInward
	return kernel.Mat3{loadVec(b, first), loadVec(b, first+3), loadVec(b, first+6)}.Apply(vector)
}

// Tint multiplies a straight colour, and a density, by the instance's tint.
func (v *Values) Tint(color wire.Value, density kernel.Float) (wire.Value, kernel.Float) {
	if v == nil {
		return color, density
	}
	b := density.Builder()
	tinted := color.Vec().Mul(loadVec(b, program.LiveTint))
	return wire.Value{tinted[0], tinted[1], tinted[2], color[3]}, density.Mul(Load(b, program.LiveTint+3))
}

// Kept reports whether the nth of a run of births is made when emission is thinned. Those that are lie evenly apart, and
// the first is one of them, so that an effect keeps its one flash or halo.
func Kept(nth kernel.Int) kernel.Mask {
	const period = 1 << 12 // keeps the products exact enough
	b := nth.Builder()
	n, keep := nth.And(b.Int(period-1)).ToFloat(), Load(b, program.LiveKeep)
	return n.AddConst(1).Mul(keep).Neg().Floor().Less(n.Mul(keep).Neg().Floor())
}
