package lower

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"mote/internal/compile/schema"
	"mote/internal/kernel"
	"mote/internal/sim"
)

// Attribute is one that a system has.
type Attribute struct {
	Name     string
	Kind     sim.Kind
	fallback float64
	fixed    bool // its kind was stated, not inferred
	Changes  bool // something writes it after birth
	drawn    bool // it is private, but looks read it; see recall
}

func (a *Attribute) ports() []string { return sim.Attribute{Name: a.Name, Kind: a.Kind}.Ports() }

// Width is its number of components.
func (a *Attribute) Width() int  { return widthOf(a.Kind) }
func (a *Attribute) whole() bool { return a.Kind == sim.Int || a.Kind == sim.Byte }

// Private attributes are a node's own notes on a particle.
func (a *Attribute) Private() bool { return strings.HasPrefix(a.Name, "@") }

func widthOf(kind sim.Kind) int {
	return [...]int{sim.Float: 1, sim.Int: 1, sim.Byte: 1, sim.Float3: 3, sim.Color: 4}[kind]
}

// Load reads it from its ports.
func (a *Attribute) Load(b *kernel.Builder) Value {
	var v Value
	for _, port := range a.ports() {
		if a.whole() {
			v = append(v, b.LoadInt(port).ToFloat())
		} else {
			v = append(v, b.Load(port))
		}
	}
	return v
}

func (a *Attribute) initial(b *kernel.Builder) Value { return Value{b.Const(a.fallback)}.As(a.Width()) }

// Fit converts a value to one that the attribute can hold.
func (a *Attribute) Fit(v Value) Value {
	switch a.Kind {
	case sim.Byte:
		return Value{v[0].AtLeast(0).AtMost(math.MaxUint8).Floor()}
	case sim.Int:
		const most = 1<<31 - 128 // the largest float32 that fits
		return Value{v[0].AtLeast(-most).AtMost(most).Floor()}
	default:
		return v.As(a.Width())
	}
}

// Store writes a fitted value where the mask is set.
func (a *Attribute) Store(v Value, mask kernel.Mask) {
	b := mask.Builder()
	for i, port := range a.ports() {
		word := v[i].Bits()
		if a.whole() {
			word = v[i].ToInt()
		}
		b.Store(port, mask.SelectInt(word, b.LoadInt(port)))
	}
}

// AttributeSet is a system's attributes. Nodes may read one before the node that makes it is compiled, so
// the set outlives a pass of the compiler, and asks for another if what it learns comes too late.
type AttributeSet struct {
	list   []*Attribute
	asked  map[string]bool
	listed bool // something has relied on the whole list
	stale  bool
}

// NewAttributeSet returns a set of the attributes that every system has.
func NewAttributeSet() *AttributeSet {
	set := &AttributeSet{}
	set.begin()
	for _, a := range schema.BuiltInAttributes {
		if a.Always {
			set.find(a.Name)
		}
	}
	return set
}

func (s *AttributeSet) begin() { s.asked, s.listed, s.stale = map[string]bool{}, false, false }

// Existing returns an attribute if the system has it, without making it exist.
func (s *AttributeSet) Existing(name string) *Attribute {
	s.asked[name] = true
	return s.peek(name)
}

func (s *AttributeSet) peek(name string) *Attribute {
	if i := slices.IndexFunc(s.list, func(a *Attribute) bool { return a.Name == name }); i >= 0 {
		return s.list[i]
	}
	return nil
}

// find is existing, but a built-in attribute comes to exist by being asked for.
func (s *AttributeSet) find(name string) *Attribute {
	if b, ok := schema.FindBuiltIn(name); ok && s.peek(name) == nil {
		s.add(&Attribute{Name: name, Kind: b.Kind, fallback: b.Fallback, fixed: true})
	}
	return s.Existing(name)
}

// All lists the attributes. One that is added later asks for another pass.
func (s *AttributeSet) All() []*Attribute {
	s.listed = true
	return s.list
}

func (s *AttributeSet) add(a *Attribute) {
	s.list = append(s.list, a)
	s.stale = s.stale || s.asked[a.Name] || (s.listed && !a.Private())
}

// Declare makes sure of an attribute. An inferred kind gives way to a stated or a wider one.
func (s *AttributeSet) Declare(name string, kind sim.Kind, fixed bool) *Attribute {
	if _, ok := schema.FindBuiltIn(name); ok {
		return s.find(name)
	}
	a := s.peek(name)
	switch {
	case a == nil:
		a = &Attribute{Name: name, Kind: kind, fixed: fixed}
		s.add(a)
	case !a.fixed && (fixed || widthOf(kind) > a.Width()):
		s.stale = s.stale || a.Kind != kind
		a.Kind, a.fixed = kind, fixed
	}
	return a
}

// KindOf returns the kind of attribute that holds a value.
func KindOf(v Value) sim.Kind {
	return [...]sim.Kind{1: sim.Float, 3: sim.Float3, 4: sim.Color}[len(v)]
}

// BuiltIn reads a built-in attribute.
func (p *Particle) BuiltIn(name string) Value {
	v, _ := p.Attribute(name)
	return v
}

// Attribute reads an attribute, or reports that the system has none of that name.
func (p *Particle) Attribute(name string) (Value, bool) {
	if v, ok := p.values[name]; ok {
		return v, true
	}
	return p.fetch(name)
}

// Set writes an attribute of the active particles, making it if need be.
func (p *Particle) Set(name string, v Value) { p.Write(p.System.Declare(name, KindOf(v), false), v) }

// Write sets an attribute of the active particles.
func (p *Particle) Write(a *Attribute, v Value) {
	v = a.Fit(v)
	if p.Unborn {
		old, _ := p.Attribute(a.Name)
		p.values[a.Name] = v.With(a.Fit(old), p.Active.Select)
	} else {
		if a.Name == sim.Position && CodeOf(p.Node).action != nil {
			p.Where(v.Vec().Sub(p.Position()).Length().Above(smallestTeleport)).teleport()
		}
		a.Changes = true
		a.Store(v, p.Active)
	}
	p.changed = true
	clear(p.memo)
}

// recall reads a private attribute that the step keeps for a look, and makes it exist. A cache may lack it, so
// the look must make do with the fallback.
func (p *Particle) recall(name string, kind sim.Kind, fallback float64) Value {
	p.System.declareDrawn(name, kind, fallback)
	return p.BuiltIn(name)
}

func (s *AttributeSet) declareDrawn(name string, kind sim.Kind, fallback float64) *Attribute {
	a := s.Declare(name, kind, true)
	a.drawn, a.fallback = true, fallback
	return a
}

// Note is a number that the node in hand keeps on each particle. It starts at zero.
type Note struct{ A *Attribute }

// Note returns one of the notes of the node in hand, and makes it if need be.
func (p *Particle) Note(name string) Note {
	return Note{p.System.Declare(fmt.Sprintf("@%s.%08x", name, p.Site), sim.Float, true)}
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
		p.Write(n.A, Value{x})
		return
	}
	n.A.Changes = true
	n.A.Store(Value{x}, p.Active)
}

// counter is a note that is an integer, and so counts on where a float32 would stall.
type counter struct{ a *Attribute }

// Counter returns one of the counters of the node in hand, and makes it if need be.
func (p *Particle) Counter(name string) counter {
	return counter{p.System.Declare(fmt.Sprintf("@%s.%08x", name, p.Site), sim.Int, true)}
}

func (c counter) Get(p *Particle) kernel.Int { return p.B.LoadInt(c.a.Name) }

func (c counter) Add(p *Particle, more kernel.Int) {
	c.a.Changes = true
	p.B.Store(c.a.Name, p.Active.SelectInt(c.Get(p).Add(more), c.Get(p)))
}

// Kill removes the active particles.
func (p *Particle) Kill() {
	// A stream sees a death of age coming, which spares that event any work.
	if ofAge := p.Node == p.System.Node; !p.Unborn && !ofAge {
		p.endTrails()
	}
	p.B.Store(sim.PortDead, p.B.LoadMask(sim.PortDead).Or(p.Active))
}
