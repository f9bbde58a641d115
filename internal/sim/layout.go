package sim

import "slices"

// Kind is an attribute's type.
type Kind uint8

// The kinds of attribute. Every component takes one 32-bit word; a Byte is an Int from 0 to 255.
const (
	Float Kind = iota
	Int
	Byte
	Float3
	Color
)

// Attribute is something that each particle of a type has.
type Attribute struct {
	Name     string
	Kind     Kind
	Default  [4]uint32 // each component's bits, for particles that were given no other
	Shared   bool      // no particle has any other value, so it is kept once
	Hidden   bool      // only the step reads it, so no cache need keep it
	Optional bool      // only looks read it, so a cache that lacks it still gives the particles
}

// Ports returns a port for each component.
func (a Attribute) Ports() []string {
	switch a.Kind {
	case Float3:
		return vectorPorts(a.Name)
	case Color:
		return []string{a.Name + ".r", a.Name + ".g", a.Name + ".b", a.Name + ".a"}
	default:
		return []string{a.Name}
	}
}

// Every layout starts with these columns.
const (
	idLowColumn = iota
	idHighColumn
	birthStepColumn
	birthPhaseColumn
	positionColumn
)

// Layout says where a container keeps each attribute. It is never changed.
type Layout struct {
	Attributes []Attribute
	Ports      []string // by column
	Defaults   []uint32 // by column
	columns    map[string]int
	shared     map[string]uint32
}

// NewLayout places the attributes after those that every particle has.
func NewLayout(attributes []Attribute) *Layout {
	l := &Layout{Attributes: attributes, columns: map[string]int{}, shared: map[string]uint32{}}
	l.Ports = slices.Concat([]string{PortIDLow, PortIDHigh, PortBirthStep, PortBirthPhase},
		vectorPorts(Position), vectorPorts(Velocity))
	l.Defaults = make([]uint32, len(l.Ports))
	for _, a := range attributes {
		for i, port := range a.Ports() {
			if a.Shared {
				l.shared[port] = a.Default[i]
			} else {
				l.Ports, l.Defaults = append(l.Ports, port), append(l.Defaults, a.Default[i])
			}
		}
	}
	for column, port := range l.Ports {
		l.columns[port] = column
	}
	return l
}

// Column returns the column of a port that is stored for each particle.
func (l *Layout) Column(port string) (int, bool) {
	column, ok := l.columns[port]
	return column, ok
}

// Shared returns the value of a port that is kept once.
func (l *Layout) Shared(port string) (uint32, bool) {
	bits, ok := l.shared[port]
	return bits, ok
}

// with returns a layout that holds the wanted attributes as well as the present particles' values.
func (l *Layout) with(wanted []Attribute) *Layout {
	attributes := slices.Clone(l.Attributes)
	for _, a := range wanted {
		i := slices.IndexFunc(attributes, func(old Attribute) bool { return old.Name == a.Name })
		if i < 0 {
			attributes = append(attributes, a)
			continue
		}
		if old := attributes[i]; old.Kind == a.Kind {
			a.Shared = a.Shared && old == a
		}
		attributes[i] = a
	}
	return NewLayout(attributes)
}

// WidenAttributes adapts attributes to particles born under an earlier list. An attribute stays Shared only if
// it was shared, with the same value, in that list too.
func WidenAttributes(earlier, attributes []Attribute) []Attribute {
	attributes = slices.Clone(attributes)
	for i, a := range attributes {
		attributes[i].Shared = a.Shared && slices.Contains(earlier, a)
	}
	return attributes
}

// kindOf returns the kind of the attribute that a port belongs to.
func (l *Layout) kindOf(port string) Kind {
	for _, a := range l.Attributes {
		if slices.Contains(a.Ports(), port) {
			return a.Kind
		}
	}
	return Float
}
