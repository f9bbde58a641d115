package link

import (
	"testing"

	"mote/internal/program"
	"mote/internal/sim/plan"
)

// spawning is a family of one type, whose modifier spawns from its only source.
func spawning(name string) *Family {
	f := NewFamily()
	modifier := &plan.Pass{Spawns: []plan.Spawn{{Source: 0}}}
	f.Plan.Types = []*plan.Type{{Name: name, Integrator: &plan.Pass{}, Handler: &plan.Pass{}, Modifier: modifier}}
	f.Plan.Sources = []plan.Source{{Name: name}}
	f.Plan.Schedules = []*plan.Schedule{{Source: 0}}
	f.Reports = make([]program.Report, 1)
	return f
}

func TestAFamilysIndicesAreRelocated(t *testing.T) {
	p := &program.Program{Plan: &plan.Plan{}}
	linker, second := New(p, 2), spawning("second")
	linker.Add(spawning("first"), []int{1})
	linker.Add(second, []int{0})

	moved := p.Plan.Types[0]
	if moved.Name != "second" || moved.Family != 1 || moved.Modifier.Spawns[0].Source != 1 {
		t.Errorf("type 0 is %q of family %d, and spawns from source %d", moved.Name, moved.Family, moved.Modifier.Spawns[0].Source)
	}
	if p.Plan.Sources[0].Type != 1 || p.Plan.Sources[1].Type != 0 || p.Plan.Schedules[1].Source != 1 {
		t.Errorf("the sources are %v, and the second schedule's is %d", p.Plan.Sources, p.Plan.Schedules[1].Source)
	}
	if second.Plan.Types[0].Modifier.Spawns[0].Source != 0 || second.Plan.Schedules[0].Source != 0 {
		t.Error("the family was changed, so a later compile could not reuse it")
	}
}
