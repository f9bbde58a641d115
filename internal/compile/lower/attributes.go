package lower

import (
	"fmt"

	"mote/internal/compile/attribute"
	"mote/internal/compile/motion"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/sim"
)

// BuiltIn reads a built-in attribute.
func (p *Particle) BuiltIn(name string) wire.Value {
	v, _ := p.Attribute(name)
	return v
}

// Attribute reads an attribute, or reports that the system has none of that name.
func (p *Particle) Attribute(name string) (wire.Value, bool) {
	if v, ok := p.values[name]; ok {
		return v, true
	}
	return p.fetch(name)
}

// Set writes an attribute of the active particles, making it if need be.
func (p *Particle) Set(name string, v wire.Value) {
	p.Write(p.System.Declare(name, v.Kind(), false), v)
}

// Write sets an attribute of the active particles.
func (p *Particle) Write(a *attribute.Attribute, v wire.Value) {
	v = a.Fit(v)
	if p.Unborn {
		old, _ := p.Attribute(a.Name)
		p.values[a.Name] = v.With(a.Fit(old), p.Active.Select)
	} else {
		if a.Name == sim.Position && CodeOf(p.Node).action != nil {
			teleport(p.Where(v.Vec().Sub(p.Position()).Length().Above(motion.SmallestTeleport)))
		}
		a.Changes = true
		a.Store(v, p.Active)
	}
	p.changed = true
	clear(p.memo)
}

// KeptForLook reads a private attribute that the step keeps only for a renderer, and declares it. A cache recorded without
// that renderer lacks the attribute, so the renderer must also work with the fallback.
func (p *Particle) KeptForLook(name string, kind sim.Kind, fallback float64) wire.Value {
	p.System.DeclareDrawn(name, kind, fallback)
	return p.BuiltIn(name)
}

// Note is a number that the current node keeps on each particle. It starts at zero.
type Note struct{ A *attribute.Attribute }

// Note returns one of the notes of the current node, and makes it if need be.
func (p *Particle) Note(name string) Note {
	return Note{p.System.Declare(fmt.Sprintf("@%s.%08x", name, p.UseKey), sim.Float, true)}
}

// Get reads the note.
func (n Note) Get(p *Particle) kernel.Float {
	if p.Unborn {
		return p.BuiltIn(n.A.Name)[0]
	}
	return p.B.Load(n.A.Name)
}

// Set writes the note of the active particles.
func (n Note) Set(p *Particle, x kernel.Float) {
	if p.Unborn {
		p.Write(n.A, wire.Value{x})
		return
	}
	n.A.Changes = true
	n.A.Store(wire.Value{x}, p.Active)
}

// Counter is a Note that holds an integer, and so keeps counting past 2²⁴, where a float32 would stall.
type Counter struct{ a *attribute.Attribute }

// Counter returns one of the counters of the current node, and makes it if need be.
func (p *Particle) Counter(name string) Counter {
	return Counter{p.System.Declare(fmt.Sprintf("@%s.%08x", name, p.UseKey), sim.Int, true)}
}

// Get reads the counter.
func (c Counter) Get(p *Particle) kernel.Int { return p.B.LoadInt(c.a.Name) }

// Add raises the counter of the active particles.
func (c Counter) Add(p *Particle, more kernel.Int) {
	c.a.Changes = true
	p.B.Store(c.a.Name, p.Active.SelectInt(c.Get(p).Add(more), c.Get(p)))
}

// Kill removes the active particles.
func (p *Particle) Kill() {
	// A stream knows when its parent will die of age, and ends its own trail then.
	if ofAge := p.Node == p.System.Node; !p.Unborn && !ofAge {
		endTrails(p)
	}
	p.B.Store(sim.PortDead, p.B.LoadMask(sim.PortDead).Or(p.Active))
}
