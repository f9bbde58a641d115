package locate

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/compile/lower"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/vm"
)

// Field is what one force does to a newborn particle of one system, at rest.
type Field struct {
	Node, System string // as Gizmo.Node, or "" for one outside the graph being edited

	system  *lower.System
	force   lower.BehaviorUse
	program *vm.Program // made when first needed
	columns []*vm.Lanes
}

// FieldSample is a field at a point, in the world.
type FieldSample struct{ Acceleration, Flow mgl64.Vec3 }

// The columns of a field's program are those of these vectors, in order.
var fieldVectors = [...]string{"@field.at", "@field.acceleration", "@field.flow"}

// SameForce reports whether two fields are of one node, acting in the same frame.
func (f *Field) SameForce(other *Field) bool {
	return f.force.Node == other.force.Node && (f.system == other.system || !f.system.Local() && !other.system.Local())
}

// AddTo adds the field's value at each point to the sample of the same index.
func (f *Field) AddTo(samples []FieldSample, points []mgl64.Vec3, clock sim.Clock) {
	if f.program == nil {
		f.compile()
	}
	words := clock.Words()
	for batch := range slices.Chunk(points, len(vm.Lanes{})) {
		n := len(batch)
		for axis := range 3 {
			for i, point := range batch {
				f.columns[axis].Floats(n)[i] = float32(point[axis])
			}
		}
		f.program.Run(f.columns, words[:], n)
		for axis := range 3 {
			for i := range batch {
				samples[i].Acceleration[axis] += float64(f.columns[3+axis].Floats(n)[i])
				samples[i].Flow[axis] += float64(f.columns[6+axis].Floats(n)[i])
			}
		}
		samples = samples[n:]
	}
}

func (f *Field) compile() {
	s := f.system
	p := s.SampleParticle(s.Node)
	if origin := f.force.Origin; origin != nil {
		p = s.SampleParticle(origin)
	}
	point, zero := p.Space().FromWorld(p.B.LoadVec(fieldVectors[0])), p.B.Vec(0, 0, 0)
	p = p.Knowing(map[string]wire.Value{sim.Position: point[:], sim.Velocity: zero[:]}).Entering(f.force.Node)
	for i, term := range []func(*lower.Particle) kernel.Vec3{f.force.Accelerate, f.force.FlowOf(f.force.Node).Velocity} {
		world := zero
		if term != nil {
			world = p.Space().DirectionToWorld(term(p))
		}
		p.B.StoreVec(fieldVectors[1+i], world)
	}
	var ports []string
	for _, name := range fieldVectors {
		ports = append(ports, sim.Attribute{Name: name, Kind: sim.Float3}.Ports()...)
	}
	f.columns = vm.NewColumns(len(ports))
	f.program = vm.Compile(p.B.Finish(func(port string) bool { return slices.Contains(ports, port) }), func(port string) vm.Binding {
		if port == sim.PortStart {
			port = sim.PortEnd
		}
		if i := slices.Index(sim.UniformPorts[:], port); i >= 0 {
			return vm.Binding{Storage: vm.Uniform, Slot: i}
		}
		if i := slices.Index(ports, port); i >= 0 {
			return vm.Binding{Storage: vm.Column, Slot: i}
		}
		return vm.Binding{Storage: vm.Constant}
	}, new(vm.Registers))
}
