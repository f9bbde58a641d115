package instance

import (
	"slices"

	"mote/internal/kernel"
	"mote/internal/program"
	"mote/internal/sim"
	"mote/internal/sim/plan"
)

// Particle is one particle, in the world, at the time that its instance is shown.
type Particle struct {
	ID                 uint64
	Age, Lifetime      float32
	Position, Velocity [3]float32
}

// System returns the index of a system's type, or -1.
func (p *Pool) System(name string) int {
	return slices.IndexFunc(p.Program.Plan.Types, func(t *plan.Type) bool { return t.Name == name })
}

// AppendParticles appends those of one of the instance's systems, in no order. The pool must have caught up.
func (in *Instance) AppendParticles(particles []Particle, system int) []Particle {
	p := in.pool
	defer p.contain()
	p.listing = listing{&p.Program.Reports[system], particles}
	p.chosen[in.slot] = kernel.True
	p.stepper.VisitChosen(p.reading, p.groups[in.group].containers[system], p.chosen, &p.listing)
	p.chosen[in.slot] = 0
	particles, p.listing.particles = p.listing.particles, nil
	return particles
}

// listing gathers particles. A report's first columns are always the age, the lifetime, the position and the velocity.
type listing struct {
	report    *program.Report
	particles []Particle
}

func (l *listing) Visit(b *sim.Batch) {
	b.Run(l.report.Kernel)
	column := func(index, part int) []float32 { return b.Floats(l.report.Columns[index].Ports[part]) }
	low, high, age, lifetime := b.Words(sim.PortIDLow), b.Words(sim.PortIDHigh), column(0, 0), column(1, 0)
	var position, velocity [3][]float32
	for axis := range 3 {
		position[axis], velocity[axis] = column(2, axis), column(3, axis)
	}
	var omit []uint32
	if l.report.Omit != "" {
		omit = b.Words(l.report.Omit)
	}
	for i := range b.N {
		if omit == nil || int32(omit[i]) >= 0 {
			l.particles = append(l.particles, Particle{
				ID: uint64(high[i])<<32 | uint64(low[i]), Age: age[i], Lifetime: lifetime[i],
				Position: [3]float32{position[0][i], position[1][i], position[2][i]},
				Velocity: [3]float32{velocity[0][i], velocity[1][i], velocity[2][i]},
			})
		}
	}
}
