package nodes

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"mote/internal/kernel"
	"mote/internal/sim"
)

// The built-in attributes, besides sim.Position and sim.Velocity.
const (
	lifetimeAttribute     = sim.Lifetime
	massAttribute         = "mass"
	densityAttribute      = "density"
	sizeAttribute         = "size"
	colorAttribute        = "color"
	orientationAttribute  = "orientation"
	spinAttribute         = "spin"
	emitterAttribute      = "emitter"
	ordinalAttribute      = "ordinal"
	lastPositionAttribute = sim.LastPosition
	lastStepAttribute     = "last_step"
)

const defaultSize = 0.1

// builtInAttribute is one that any particle can be asked for.
type builtInAttribute struct {
	name     string
	kind     sim.Kind
	fallback float64
	always   bool // every system has it; the others exist once something uses them
	readOnly bool
	motion   bool // a trace does not copy it
	doc      string
}

var builtInAttributes = []builtInAttribute{
	{name: sim.Position, kind: sim.Float3, always: true, motion: true, doc: "Metres."},
	{name: sim.Velocity, kind: sim.Float3, always: true, motion: true, doc: "Metres a second."},
	{name: lifetimeAttribute, fallback: 2, always: true, doc: "The age at which it dies; infinite if it is endless."},
	{name: massAttribute, fallback: 1, always: true, doc: "Kilograms."},
	{name: densityAttribute, fallback: 1, always: true, doc: "Scales its opacity."},
	{name: sizeAttribute, fallback: defaultSize, always: true, doc: "Metres."},
	{name: colorAttribute, kind: sim.Color, fallback: 1, always: true, doc: "Linear RGBA."},
	{name: orientationAttribute, kind: sim.Float3, doc: "An axis, scaled by the degrees turned about it."},
	{name: spinAttribute, kind: sim.Float3, motion: true, doc: "An axis, scaled by degrees a second. It turns `orientation`."},
	{name: emitterAttribute, kind: sim.Int, readOnly: true, doc: "Which of the system's emitters it came from, counting from 0; those that spawn into it come last."},
	{name: ordinalAttribute, kind: sim.Int, readOnly: true, doc: "Which emission it belongs to, counting from 0."},
	{name: lastPositionAttribute, kind: sim.Float3, readOnly: true, doc: "Where it began its latest step."},
	{name: lastStepAttribute, readOnly: true, doc: "How long its latest step was, in seconds."},
}

func findBuiltIn(name string) (builtInAttribute, bool) {
	i := slices.IndexFunc(builtInAttributes, func(a builtInAttribute) bool { return a.name == name })
	if i < 0 {
		return builtInAttribute{}, false
	}
	return builtInAttributes[i], true
}

// attribute is one that a system has.
type attribute struct {
	name     string
	kind     sim.Kind
	fallback float64
	fixed    bool // its kind was stated, not inferred
	changes  bool // something writes it after birth
	drawn    bool // it is private, but looks read it; see recall
}

func (a *attribute) ports() []string { return sim.Attribute{Name: a.name, Kind: a.kind}.Ports() }
func (a *attribute) width() int      { return widthOf(a.kind) }
func (a *attribute) whole() bool     { return a.kind == sim.Int || a.kind == sim.Byte }

// private attributes are a node's own notes on a particle.
func (a *attribute) private() bool { return strings.HasPrefix(a.name, "@") }

func widthOf(kind sim.Kind) int {
	return [...]int{sim.Float: 1, sim.Int: 1, sim.Byte: 1, sim.Float3: 3, sim.Color: 4}[kind]
}

func (a *attribute) load(b *kernel.Builder) value {
	var v value
	for _, port := range a.ports() {
		if a.whole() {
			v = append(v, b.LoadInt(port).ToFloat())
		} else {
			v = append(v, b.Load(port))
		}
	}
	return v
}

func (a *attribute) initial(b *kernel.Builder) value { return value{b.Const(a.fallback)}.as(a.width()) }

// fit converts a value to one that the attribute can hold.
func (a *attribute) fit(v value) value {
	switch a.kind {
	case sim.Byte:
		return value{v[0].AtLeast(0).AtMost(math.MaxUint8).Floor()}
	case sim.Int:
		const most = 1<<31 - 128 // the largest float32 that fits
		return value{v[0].AtLeast(-most).AtMost(most).Floor()}
	default:
		return v.as(a.width())
	}
}

// store writes a fitted value where the mask is set.
func (a *attribute) store(v value, mask kernel.Mask) {
	b := mask.Builder()
	for i, port := range a.ports() {
		word := v[i].Bits()
		if a.whole() {
			word = v[i].ToInt()
		}
		b.Store(port, mask.SelectInt(word, b.LoadInt(port)))
	}
}

// attributeSet is a system's attributes. Nodes may read one before the node that makes it is compiled, so
// the set outlives a pass of the compiler, and asks for another if what it learns comes too late.
type attributeSet struct {
	list   []*attribute
	asked  map[string]bool
	listed bool // something has relied on the whole list
	stale  bool
}

func newAttributeSet() *attributeSet {
	set := &attributeSet{}
	set.begin()
	for _, a := range builtInAttributes {
		if a.always {
			set.find(a.name)
		}
	}
	return set
}

func (s *attributeSet) begin() { s.asked, s.listed, s.stale = map[string]bool{}, false, false }

// existing returns an attribute if the system has it, without making it exist.
func (s *attributeSet) existing(name string) *attribute {
	s.asked[name] = true
	return s.peek(name)
}

func (s *attributeSet) peek(name string) *attribute {
	if i := slices.IndexFunc(s.list, func(a *attribute) bool { return a.name == name }); i >= 0 {
		return s.list[i]
	}
	return nil
}

// find is existing, but a built-in attribute comes to exist by being asked for.
func (s *attributeSet) find(name string) *attribute {
	if b, ok := findBuiltIn(name); ok && s.peek(name) == nil {
		s.add(&attribute{name: name, kind: b.kind, fallback: b.fallback, fixed: true})
	}
	return s.existing(name)
}

func (s *attributeSet) all() []*attribute {
	s.listed = true
	return s.list
}

func (s *attributeSet) add(a *attribute) {
	s.list = append(s.list, a)
	s.stale = s.stale || s.asked[a.name] || (s.listed && !a.private())
}

// declare makes sure of an attribute. An inferred kind gives way to a stated or a wider one.
func (s *attributeSet) declare(name string, kind sim.Kind, fixed bool) *attribute {
	if _, ok := findBuiltIn(name); ok {
		return s.find(name)
	}
	a := s.peek(name)
	switch {
	case a == nil:
		a = &attribute{name: name, kind: kind, fixed: fixed}
		s.add(a)
	case !a.fixed && (fixed || widthOf(kind) > a.width()):
		s.stale = s.stale || a.kind != kind
		a.kind, a.fixed = kind, fixed
	}
	return a
}

func kindOf(v value) sim.Kind {
	return [...]sim.Kind{1: sim.Float, 3: sim.Float3, 4: sim.Color}[len(v)]
}

// checkAttributeName returns why an artist cannot give an attribute that name, or "".
func checkAttributeName(name string) string {
	valid := name != ""
	for i, r := range name {
		valid = valid && (r == '_' || unicode.IsLetter(r) || (i > 0 && unicode.IsDigit(r)))
	}
	if !valid {
		return fmt.Sprintf("%q cannot name an attribute: use letters, digits and underscores, starting with a letter", name)
	}
	b, _ := findBuiltIn(name)
	_, isAlias := aliases[name]
	if b.readOnly || isAlias || slices.Contains(reservedNames, name) {
		return fmt.Sprintf("%q is worked out by Mote, and cannot be set", name)
	}
	return ""
}

// builtIn reads a built-in attribute.
func (p *particle) builtIn(name string) value {
	v, _ := p.attribute(name)
	return v
}

func (p *particle) attribute(name string) (value, bool) {
	if v, ok := p.values[name]; ok {
		return v, true
	}
	return p.fetch(name)
}

// Set writes an attribute of the active particles, making it if need be.
func (p *particle) Set(name string, v value) { p.write(p.system.declare(name, kindOf(v), false), v) }

func (p *particle) write(a *attribute, v value) {
	v = a.fit(v)
	if p.unborn {
		old, _ := p.attribute(a.name)
		p.values[a.name] = v.with(a.fit(old), p.active.Select)
	} else {
		if a.name == sim.Position && p.node.def.action != nil {
			p.where(v.vec().Sub(p.Position()).Length().Above(smallestTeleport)).teleport()
		}
		a.changes = true
		a.store(v, p.active)
	}
	p.changed = true
	clear(p.memo)
}

// recall reads a private attribute that the step keeps for a look, and makes it exist. A cache may lack it, so
// the look must make do with the fallback.
func (p *particle) recall(name string, kind sim.Kind, fallback float64) value {
	p.system.declareDrawn(name, kind, fallback)
	return p.builtIn(name)
}

func (s *attributeSet) declareDrawn(name string, kind sim.Kind, fallback float64) *attribute {
	a := s.declare(name, kind, true)
	a.drawn, a.fallback = true, fallback
	return a
}

// note is a number that the node in hand keeps on each particle. It starts at zero.
type note struct{ a *attribute }

func (p *particle) note(name string) note {
	return note{p.system.declare(fmt.Sprintf("@%s.%08x", name, p.site), sim.Float, true)}
}

func (n note) get(p *particle) kernel.Float {
	if p.unborn {
		return p.builtIn(n.a.name)[0]
	}
	return p.b.Load(n.a.name)
}

func (n note) set(p *particle, x kernel.Float) {
	if p.unborn {
		p.write(n.a, value{x})
		return
	}
	n.a.changes = true
	n.a.store(value{x}, p.active)
}

// counter is a note that is an integer, and so counts on where a float32 would stall.
type counter struct{ a *attribute }

func (p *particle) counter(name string) counter {
	return counter{p.system.declare(fmt.Sprintf("@%s.%08x", name, p.site), sim.Int, true)}
}

func (c counter) get(p *particle) kernel.Int { return p.b.LoadInt(c.a.name) }

func (c counter) add(p *particle, more kernel.Int) {
	c.a.changes = true
	p.b.Store(c.a.name, p.active.SelectInt(c.get(p).Add(more), c.get(p)))
}

// Kill removes the active particles.
func (p *particle) Kill() {
	// A stream sees a death of age coming, which spares that event any work.
	if ofAge := p.node == p.system.node; !p.unborn && !ofAge {
		p.endTrails()
	}
	p.b.Store(sim.PortDead, p.b.LoadMask(sim.PortDead).Or(p.active))
}
