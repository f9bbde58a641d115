// Package attribute works out which attributes a system's particles have, and reads and writes them in kernels.
package attribute

import (
	"math"
	"strings"

	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/weave"
)

// Attribute is one that a system has.
type Attribute struct {
	Name     string
	Kind     sim.Kind
	fallback float64
	fixed    bool // its kind was stated, not inferred
	Changes  bool // something writes it after birth
	drawn    bool // it is private, but looks read it
}

// Ports names its components.
func (a *Attribute) Ports() []string { return sim.Attribute{Name: a.Name, Kind: a.Kind}.Ports() }

// Width is its number of components.
func (a *Attribute) Width() int { return widthOf(a.Kind) }

// Whole reports whether it holds integers.
func (a *Attribute) Whole() bool { return a.Kind == sim.Int || a.Kind == sim.Byte }

// Private attributes are a node's own notes on a particle.
func (a *Attribute) Private() bool { return strings.HasPrefix(a.Name, "@") }

func widthOf(kind sim.Kind) int {
	return [...]int{sim.Float: 1, sim.Int: 1, sim.Byte: 1, sim.Float3: 3, sim.Color: 4}[kind]
}

// Load reads it from its ports.
func (a *Attribute) Load(b *kernel.Builder) wire.Value {
	var v wire.Value
	for _, port := range a.Ports() {
		if a.Whole() {
			v = append(v, b.LoadInt(port).ToFloat())
		} else {
			v = append(v, b.Load(port))
		}
	}
	return v
}

// Initial is its value for a particle that is given none.
func (a *Attribute) Initial(b *kernel.Builder) wire.Value {
	return wire.Value{b.Const(a.fallback)}.As(a.Width())
}

// Fit converts a value to one that the attribute can hold.
func (a *Attribute) Fit(v wire.Value) wire.Value {
	switch a.Kind {
	case sim.Byte:
		return wire.Value{v[0].AtLeast(0).AtMost(math.MaxUint8).Floor()}
	case sim.Int:
		const most = 1<<31 - 128 // the largest float32 that fits
		return wire.Value{v[0].AtLeast(-most).AtMost(most).Floor()}
	default:
		return v.As(a.Width())
	}
}

// Store writes a fitted value where the mask is set.
func (a *Attribute) Store(v wire.Value, mask kernel.Mask) {
	b := mask.Builder()
	for i, port := range a.Ports() {
		word := v[i].Bits()
		if a.Whole() {
			word = v[i].ToInt()
		}
		b.Store(port, mask.SelectInt(word, b.LoadInt(port)))
	}
}

// Describe returns the attribute as package sim stores it. It is shared, and so stored once, if it never changes and every
// birth kernel gives it the same constant.
func (a *Attribute) Describe(births []*kernel.Kernel) sim.Attribute {
	hidden := a.Private() && !a.drawn && !weave.Drawn(a.Name)
	described := sim.Attribute{Name: a.Name, Kind: a.Kind, Hidden: hidden, Optional: a.drawn}
	for i := range a.Width() {
		described.Default[i] = math.Float32bits(float32(a.fallback))
	}
	shared := described
	shared.Shared = true
	for n, k := range births {
		for i, port := range a.Ports() {
			ref, given := k.Output(port)
			in := k.Code[ref]
			if !given || in.Op != kernel.OpConst || (n > 0 && in.Imm != shared.Default[i]) {
				return described
			}
			shared.Default[i] = in.Imm
		}
	}
	if a.Changes {
		return described
	}
	return shared
}
