package plan

import (
	"slices"

	"mote/internal/sim"
)

// parents lists, for each type, those whose particles ask for its births, and those in which it looks for neighbours.
func (p *Plan) parents() [][]int {
	parents := make([][]int, len(p.Types))
	for i, t := range p.Types {
		for _, pass := range t.Passes() {
			for _, spawn := range pass.Spawns {
				child := p.Sources[spawn.Source].Type
				parents[child] = append(parents[child], i)
			}
		}
	}
	for i, grids := range p.GridsByType() {
		for _, g := range grids {
			parents[i] = append(parents[i], p.Searched(g))
		}
	}
	return parents
}

// reachable lists a type and all that its links lead to. It sets their entries of seen to mark, which must be new.
func reachable(links [][]int, from int, seen []int, mark int) []int {
	found := []int{from}
	seen[from] = mark
	for i := 0; i < len(found); i++ {
		for _, next := range links[found[i]] {
			if seen[next] != mark {
				seen[next] = mark
				found = append(found, next)
			}
		}
	}
	return found
}

// Ancestors lists, for each type, the others that its particles depend on.
func (p *Plan) Ancestors() [][]int {
	parents, seen := p.parents(), make([]int, len(p.Types))
	ancestors := make([][]int, len(p.Types))
	for i := range ancestors {
		ancestors[i] = reachable(parents, i, seen, i+1)[1:]
	}
	return ancestors
}

// Family is types that spawn into each other, or look for neighbours in each other. Families can be simulated apart.
type Family struct {
	Types    []int    // ascending
	Emitters []string // their keys in sim.State.Emitters
	Origins  []string // the Origin of each warning that they can raise
	Pushed   bool     // one of them takes pushes
}

// Families gathers what belongs to each of the families that the compiler found.
func (p *Plan) Families() []Family {
	var families []Family
	for i, t := range p.Types {
		if t.Family == len(families) {
			families = append(families, Family{})
		}
		families[t.Family].Types = append(families[t.Family].Types, i)
	}
	addOrigins := func(typeIndex int, name string, passes ...*Pass) *Family {
		f := &families[p.Types[typeIndex].Family]
		f.Origins = append(f.Origins, name)
		for _, pass := range passes {
			for _, fault := range pass.Faults {
				f.Origins = append(f.Origins, fault.Origin)
			}
		}
		return f
	}
	for i, t := range p.Types {
		addOrigins(i, t.Name, t.Passes()...)
	}
	for _, source := range p.Sources {
		addOrigins(source.Type, source.Name, source.Creator)
	}
	for i, s := range slices.Concat(p.Schedules, p.Triggered) {
		f := addOrigins(p.Sources[s.Source].Type, p.Sources[s.Source].Name, s.Timing)
		f.Emitters = append(f.Emitters, s.Key)
		f.Pushed = f.Pushed || i >= len(p.Schedules)
	}
	return families
}

// Part returns a state with only the family's containers and emitters. The containers are not copied.
func (f Family) Part(p *Plan, state *sim.State) *sim.State {
	part := sim.NewState()
	part.Clock = state.Clock
	for _, i := range f.Types {
		part.Containers[p.Types[i].Name] = state.Containers[p.Types[i].Name]
	}
	for _, key := range f.Emitters {
		part.Emitters[key] = state.Emitters[key]
	}
	return part
}

// Only returns the plan with the emitters of the other types switched off. Its kernels are the same.
func (p *Plan) Only(wanted func(typeIndex int) bool) *Plan {
	only := *p
	for _, schedules := range []*[]*Schedule{&only.Schedules, &only.Triggered} {
		*schedules = slices.Clone(*schedules)
		for i, s := range *schedules {
			muted := *s
			muted.muted = !wanted(p.Sources[s.Source].Type)
			(*schedules)[i] = &muted
		}
	}
	return &only
}
