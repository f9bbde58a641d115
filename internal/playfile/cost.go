package playfile

import (
	"fmt"
	"slices"

	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/program"
	"mote/internal/sim/plan"
	"mote/internal/sysmem"
)

// A file stores a kernel or a model once, but loading prepares it for each use. So a small file could ask for any amount
// of time and memory, unless the uses are counted too. The unit of cost is one instruction.
const (
	mostCost       = 1 << 22
	mostJoinedCost = 1 << 17 // of one kernel, and of a system's passes, which are joined into one
	mostPorts      = 1 << 14 // each can take a column in every thread's batches

	kernelCost, tableCost, callCost = 16, 32, 128
	verticesPerCost, wordsPerCost   = 16, 64
	bytesPerCost                    = 400
	bytesPerInstruction             = 20
)

func costOf(k *kernel.Kernel) int {
	return kernelCost + len(k.Code) + len(k.Inputs) + len(k.Outputs) + tableCost*len(k.Tables) + callCost*len(k.Calls)
}

func checkCost(p *program.Playable) error {
	cost, values := 0, len(p.Parameters)+len(p.Salts)
	for _, s := range p.Scripts {
		cost += s.Tape.Len()
		values += len(s.Outputs)
	}
	for k := range p.Kernels() {
		cost += costOf(k)
	}
	for i := range p.Look.Layers {
		cost += materialCost(&p.Look.Layers[i].Material)
		if cost > mostCost {
			break
		}
	}
	if cost > mostCost {
		return fmt.Errorf("its code and layers cost more than %d instructions", mostCost)
	}
	for _, steps := range []*plan.Plan{p.Plan, p.Changing} {
		for _, t := range steps.Types {
			joined := 0
			for _, pass := range t.Passes() {
				joined += costOf(pass.Kernel) + len(pass.Spawns)
			}
			if joined > mostJoinedCost {
				return fmt.Errorf("system %q costs more than %d instructions", t.Name, mostJoinedCost)
			}
		}
	}
	// Each value has a port at least, and naming all the ports of millions would itself take too much.
	if values > mostPorts || countPorts(p) > mostPorts {
		return fmt.Errorf("it has more than %d ports for attributes, parameters and random numbers", mostPorts)
	}
	return sysmem.CheckLarge(int64(cost) * bytesPerCost)
}

func materialCost(m *look.Material) (cost int) {
	if m.Texture != nil {
		cost += m.Texture.Frames
	}
	for _, sheet := range m.Maps {
		if sheet != nil {
			cost += sheet.Frames
		}
	}
	for stage := range look.StageCount {
		if m.Shader.Has(stage) {
			cost += costOf(m.Shader.Stages[stage])
			for _, table := range m.Shader.Stages[stage].Tables {
				cost += len(table.Words) / wordsPerCost // each material has a copy for the host
			}
		}
	}
	if m.Model != nil {
		cost += len(m.Model.Vertices) / verticesPerCost
		for _, sheet := range m.Model.Textures {
			cost += sheet.Frames
		}
	}
	return cost
}

// countPorts counts the distinct names that can be given a column.
func countPorts(p *program.Playable) int {
	ports := map[string]bool{}
	add := func(names ...string) {
		for _, name := range names {
			ports[name] = true
		}
	}
	add(p.LivePorts()...)
	for k := range p.Kernels() {
		add(k.Inputs...)
		for _, out := range k.Outputs {
			add(out.Port)
		}
	}
	for _, steps := range []*plan.Plan{p.Plan, p.Changing} {
		for _, t := range steps.Types {
			for _, a := range t.Attributes {
				add(a.Ports()...)
			}
			if t.Springs != nil {
				for _, pass := range slices.Concat(t.Springs.Before, t.Springs.Substep, t.Springs.After) {
					add(pass.Unknowns...)
				}
			}
		}
		for _, source := range steps.Sources {
			add(source.Carried...)
		}
		for _, pass := range steps.Passes() {
			for _, spawn := range pass.Spawns {
				add(spawn.Count)
				add(spawn.Carried...)
			}
			for _, notice := range pass.Notices {
				add(notice.Sent)
				add(notice.Position[:]...)
				add(notice.Value[:]...)
			}
		}
	}
	return len(ports)
}
