package gpu

import (
	"slices"

	"mote/internal/look"
	"mote/internal/shaders"
	"mote/internal/sim"
	"mote/internal/sim/plan"
)

// blueprint is a plan as the GPU runs it. Making one takes no GL call.
type blueprint struct {
	places
	plan    *plan.Plan
	target  shaders.Target
	columns []*columns // by type
	fed     []bool     // by source: its requests come from the CPU

	steps    []*program       // by type
	springs  []*springProgram // by type, or nil
	births   []*program       // by source
	grids    []grid
	tables   shaders.Tables
	warnings []sim.Warning
	warnedAt map[sim.Warning]int // each one's place there

	// waves lists, for each wave of births, the sources that can have any. It is all that the CPU needs to
	// issue a step, so it never has to ask the GPU what happened.
	waves [][]int
}

func newBlueprint(p *plan.Plan, target shaders.Target, banks int) *blueprint {
	b := &blueprint{places: places{len(p.Types), len(p.Sources)}, plan: p, target: target, fed: make([]bool, len(p.Sources))}
	b.warnedAt = map[sim.Warning]int{}
	for _, schedule := range slices.Concat(p.Schedules, p.Triggered) {
		b.fed[schedule.Source] = true
	}
	for _, t := range p.Types {
		b.columns = append(b.columns, newColumns(t, banks))
	}
	b.placeGrids()
	for i := range p.Types {
		b.steps, b.springs = append(b.steps, b.printStep(i)), append(b.springs, b.printSprings(i))
	}
	var wave []int
	for i, source := range p.Sources {
		b.births, wave = append(b.births, b.printBirth(i)), append(wave, i)
		b.warning(sim.WavesWarning(source.Name))
	}
	for ; len(wave) > 0 && len(b.waves) < sim.MaxWaves; wave = b.spawnedBy(b.typesOf(wave)) {
		b.waves = append(b.waves, wave)
	}
	return b
}

// spawns reports whether particles ask for births, which the CPU cannot foresee.
func (b *blueprint) spawns() bool { return slices.Contains(b.fed, false) }

func (b *blueprint) programs() []*program {
	programs := slices.Concat(b.steps, b.births)
	for _, l := range b.springs {
		programs = append(programs, l.programs()...)
	}
	for _, g := range b.grids {
		programs = append(programs, g.filing)
	}
	return programs
}

// warning returns the word of the control buffer that raises a warning.
func (b *blueprint) warning(w sim.Warning) uint32 {
	i, known := b.warnedAt[w]
	if !known {
		i, b.warnings = len(b.warnings), append(b.warnings, w)
		b.warnedAt[w] = i
	}
	return uint32(b.ofWarning(i))
}

func (b *blueprint) typesOf(sources []int) (types []int) {
	for _, source := range sources {
		types = append(types, b.plan.Sources[source].Type)
	}
	slices.Sort(types)
	return slices.Compact(types)
}

func (b *blueprint) spawnedBy(types []int) (sources []int) {
	for _, t := range types {
		for _, pass := range b.plan.Types[t].Passes() {
			for _, spawn := range pass.Spawns {
				sources = append(sources, spawn.Source)
			}
		}
	}
	slices.Sort(sources)
	return slices.Compact(sources)
}

func (b *blueprint) stride(source int) int {
	return requestHeaderWords + len(b.plan.Sources[source].Carried)
}

// limit is the most particles that a type's own limit allows.
func (b *blueprint) limit(typeIndex int) int {
	if limit := b.plan.Types[typeIndex].Limit; limit != sim.Unlimited {
		return max(limit, 0)
	}
	return mostCounted
}

func (b *blueprint) limited(typeIndex int) bool {
	return b.plan.Types[typeIndex].Limit != sim.Unlimited
}

// Shaders returns the shaders that an effect needs, as they are printed for a GPU with the GuaranteedLimits.
func Shaders(p *plan.Plan, layers []look.Layer) []string {
	d := Device{Limits: GuaranteedLimits}
	b := d.print(p)
	var sources []string
	for _, program := range slices.Concat(b.programs(), d.printLooks(b, layers).programs) {
		sources = append(sources, program.glsl)
	}
	return sources
}
