package plan

import (
	"mote/internal/kernel"
	"mote/internal/sim"
)

// Ports that passes write for the plan.
const (
	PortMay   = "@may"        // a mask; see Event.Screen
	PortFault = sim.PortFault // for Pass.Faults
)

// Pass is a kernel with what it can cause besides writing ports.
type Pass struct {
	Kernel  *kernel.Kernel
	Spawns  []Spawn
	Faults  []sim.Warning
	Notices []Notice // only in an effect for games
}

// Spawn is a pass's request for births: each particle asks for as many as its Count port says.
type Spawn struct {
	Source  int // an index into Plan.Sources
	Count   string
	Carried []string
}

// Integrate implements sim.Integrator.
func (p *Pass) Integrate(b *sim.Batch) { p.run(b) }

// Watch implements sim.OffsetHandler.
func (p *Pass) Watch(b *sim.Batch) { p.run(b) }

// Modify implements sim.Modifier.
func (p *Pass) Modify(b *sim.Batch) { p.run(b) }

// Create implements sim.Creator.
func (p *Pass) Create(b *sim.Batch) { p.apply(b) }

func (p *Pass) kills() bool {
	_, kills := p.Kernel.Output(sim.PortDead)
	return kills
}

func (p *Pass) run(b *sim.Batch) {
	if len(p.Kernel.Outputs) > 0 {
		p.apply(b)
	}
}

func (p *Pass) apply(b *sim.Batch) {
	b.Run(p.Kernel)
	if len(p.Faults) > 0 {
		b.Report(PortFault, p.Faults)
	}
	for _, spawn := range p.Spawns {
		spawn.request(b)
	}
	for _, notice := range p.Notices {
		notice.send(b)
	}
}

func (s Spawn) request(b *sim.Batch) {
	// Room for the usual number of words keeps both lists off the heap.
	columns, words := make([][]uint32, 0, 48), make([]uint32, 0, 48)
	for _, port := range s.Carried {
		columns = append(columns, b.Words(port))
		words = append(words, 0)
	}
	for lane, count := range b.Words(s.Count) {
		if count == 0 {
			continue
		}
		for i, column := range columns {
			words[i] = column[lane]
		}
		b.Births().Request(s.Source, uint64(count), words)
	}
}
