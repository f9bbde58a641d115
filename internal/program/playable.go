package program

import (
	"iter"
	"slices"

	"mote/internal/kernel"
	"mote/internal/sim/plan"
)

// Playable is an effect compiled for games. Whatever a game may change, its kernels read from live ports, which have a
// value for each instance. So one Playable serves any number of instances, and no change compiles anything.
//
// Particles are stored in the effect's own frame, as it stood at the end of the instance's last step. An instance that
// stays where it is therefore has just the editor's particles, wherever it is placed.
type Playable struct {
	// Program steps an instance that is steady. Its reports and looks are in the game's world, at the time that is shown.
	// It has no props, guides or backplate.
	Program
	// Changing is the plan for a step in which the instance moves or a parameter glides. Its types have the same attributes
	// as those of Program.Plan, and its schedules the same keys, in the same order.
	Changing *plan.Plan
	// Rebase has a kernel for each type, which runs before such a step. It keeps particles where they are in the world, while
	// their frame moves on. It is nil for a system in local space.
	Rebase []*kernel.Kernel

	Seed       int64
	Salts      []Salt
	Parameters []Parameter // by name, and then the pairs of the bones
	Scripts    []Script
}

// Salt is the key of one of a node's random numbers. It follows from the instance's seed.
type Salt struct{ Stream, Draw uint32 }

// For returns the salt under a seed.
func (s Salt) For(seed int64) uint32 {
	return kernel.Combine(uint32(seed), uint32(seed>>32), s.Stream, s.Draw)
}

// Observer names the parameter that every effect has: where the player is.
const Observer = "observer"

// Parameter is a value that a game may set.
type Parameter struct {
	Name     string
	Width    int // 1, 3 or 4
	Value    [4]float64
	Min, Max float64 // infinite where there is no bound
	// Keyed says that it follows keys until the game sets it.
	Keyed bool
	// Structure, unless it is empty, names an input such as "drops.limit" that takes its value once, when the effect is
	// compiled. The game cannot then set it.
	Structure string
}

// LivePorts lists all that the kernels may read: InstancePorts, then those of the parameters, the salts and the scripts.
func (p *Playable) LivePorts() []string {
	ports := slices.Clone(InstancePorts[:])
	for i := range p.Parameters {
		own := ParameterPorts(i)
		ports = append(ports, own[:]...)
	}
	for i := range p.Salts {
		ports = append(ports, SaltPort(i))
	}
	return append(ports, p.scriptPorts()...)
}

// Kernels yields every kernel that the effect has.
func (p *Playable) Kernels() iter.Seq[*kernel.Kernel] {
	all := slices.Concat(p.Rebase, []*kernel.Kernel{p.Look.Grades}, p.Plan.Kernels(), p.Changing.Kernels())
	for _, layer := range p.Look.Layers {
		all = append(all, layer.Kernel, layer.Settings)
	}
	for _, report := range p.Reports {
		all = append(all, report.Kernel, report.Placement)
	}
	return slices.Values(slices.DeleteFunc(all, func(k *kernel.Kernel) bool { return k == nil }))
}
