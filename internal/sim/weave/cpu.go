package weave

import (
	"slices"

	"mote/internal/sim"
	"mote/internal/sim/neighbor"
	"mote/internal/sim/vm"
)

// cpuSolver implements sim.Coupling. It copies the attributes that passes use into rows, and back.
type cpuSolver struct {
	*Solver
	instances *sim.Instances // or nil
	indexes   neighbor.Indexes
	layout    *sim.Layout
	rows      map[string]int
	shared    map[string]*vm.Lanes

	diagonal, coupling, inverse, taut int // rows

	read, written []copied
	live          []copied           // from columns of instances.Values
	stages        [3][]*compiledPass // before, in each substep, and after
	registers     []vm.Registers
	uniforms      [3]uint32

	patches   []*clothPatch
	emissions map[emission]placement
	runs      []run

	// The pass that the threads are sharing. It is kept here, so that a step allocates nothing.
	current struct {
		*compiledPass
		patch       *clothPatch
		parts, size int
	}
	partTask func(thread, part int)
}

// copied is an attribute's column that has a row.
type copied struct{ column, row int }

// compiledPass is a pass, compiled for each thread.
type compiledPass struct {
	rule       int
	unknowns   []int // rows; see Pass
	onlyIfTaut bool
	ports      []rowPort // by slot
	threads    []threadProgram
}

type rowPort struct {
	row  int
	side Side
}

type threadProgram struct {
	program *vm.Program
	columns []*vm.Lanes
}

// OnCPU returns the solver with memory of its own. The instances may be nil.
func (s *Solver) OnCPU(instances *sim.Instances) sim.Coupling {
	solver := &cpuSolver{Solver: s, instances: instances, emissions: map[emission]placement{}}
	solver.partTask = solver.solvePart
	return solver
}

// SearchIn implements sim.Searcher.
func (s *cpuSolver) SearchIn(indexes neighbor.Indexes) { s.indexes = indexes }

func (s *cpuSolver) compile(layout *sim.Layout, threads int) {
	s.layout, s.rows, s.shared = layout, map[string]int{}, map[string]*vm.Lanes{}
	s.live = nil
	s.read, s.written, s.patches, s.registers = nil, nil, nil, make([]vm.Registers, threads)
	for _, port := range append([]string{SpringsAttribute(0), MemberAttribute, sim.PortInstance}, gridPorts...) {
		bits, _ := layout.Shared(port)
		s.shared[port] = new(vm.Lanes)
		s.shared[port].Fill(vm.Width, bits)
	}
	s.diagonal, s.coupling = s.rowIndex(Own.port(DiagonalRow)), s.rowIndex(Own.port(CouplingRow))
	s.inverse, s.taut = s.rowIndex(Own.port(InverseRow)), s.rowIndex(Own.port(tautRow))
	for stage, passes := range [][]Pass{s.Before, s.Substep, s.After} {
		s.stages[stage] = nil
		for _, pass := range passes {
			s.stages[stage] = append(s.stages[stage], s.compilePass(pass))
		}
	}
}

func (s *cpuSolver) rowIndex(name string) int {
	if _, known := s.rows[name]; !known {
		s.rows[name] = len(s.rows)
	}
	return s.rows[name]
}

func (s *cpuSolver) compilePass(pass Pass) *compiledPass {
	w := &compiledPass{rule: pass.Rule, onlyIfTaut: pass.OnlyIfTaut}
	if pass.Kernel == nil {
		for _, row := range pass.Unknowns {
			w.unknowns = append(w.unknowns, s.rowIndex(Own.port(row)))
		}
		return w
	}
	bind := func(port string) vm.Binding {
		column, live := s.instances.Column(port)
		if live && !slices.Contains(s.live, copied{column, s.rowIndex(port)}) {
			s.live = append(s.live, copied{column, s.rowIndex(port)})
		}
		if i := slices.Index(sim.UniformPorts[:], port); i >= 0 && !live {
			return vm.Binding{Storage: vm.Uniform, Slot: i}
		}
		row, side, isRow := RowOf(port)
		if _, stored := s.layout.Column(port); !isRow && !stored && !live {
			bits, _ := s.layout.Shared(port)
			return vm.Binding{Storage: vm.Constant, Bits: bits}
		}
		if isRow {
			port = Own.port(row)
		}
		at := rowPort{s.rowIndex(port), side}
		if !slices.Contains(w.ports, at) {
			w.ports = append(w.ports, at)
		}
		return vm.Binding{Storage: vm.Column, Slot: slices.Index(w.ports, at)}
	}
	for thread := range s.registers {
		program := vm.Compile(s.indexes.Bind(pass.Kernel), bind, &s.registers[thread])
		w.threads = append(w.threads, threadProgram{program, make([]*vm.Lanes, len(w.ports))})
	}
	note := func(list *[]copied, port string) {
		if column, stored := s.layout.Column(port); stored && !slices.Contains(*list, copied{column, s.rowIndex(port)}) {
			*list = append(*list, copied{column, s.rowIndex(port)})
		}
	}
	for _, port := range pass.Kernel.Inputs {
		note(&s.read, port)
	}
	for _, out := range pass.Kernel.Outputs {
		note(&s.written, out.Port)
	}
	return w
}

// Threads wait for each other after every pass, so one more only pays if it gets this many lanes.
const lanesPerThread = 2048

// Couple implements sim.Coupling.
func (s *cpuSolver) Couple(c *sim.Container, clock sim.Clock, threads sim.Threads) error {
	if s.layout != c.Layout {
		s.compile(c.Layout, threads.Count())
	}
	s.uniforms = clock.Words()
	s.place(c)
	for _, b := range s.patches {
		if err := s.checkPatch(b); err != nil {
			return err
		}
		if err := b.arrange(s.Solver, len(s.rows)); err != nil {
			return err
		}
		for _, attribute := range s.read {
			clear(b.row(attribute.row))
		}
	}
	s.copyRuns(c, s.read, func(slots, lanes []uint32) { copy(lanes, slots) })
	for _, r := range s.runs {
		for _, live := range s.live {
			lanes := r.patch.row(live.row)[r.lane:][:r.count]
			for i := range lanes {
				lanes[i] = s.instances.Values[live.column][r.instance]
			}
		}
	}
	for _, b := range s.patches {
		s.solve(b, s.SubstepsUntil(clock.End), threads)
	}
	s.copyRuns(c, s.written, func(slots, lanes []uint32) { copy(slots, lanes) })
	return nil
}

func (s *cpuSolver) copyRuns(c *sim.Container, attributes []copied, transfer func(slots, lanes []uint32)) {
	for _, r := range s.runs {
		columns, _ := c.Block(r.block)
		for _, attribute := range attributes {
			transfer(columns[attribute.column][r.slot:][:r.count], r.patch.row(attribute.row)[r.lane:][:r.count])
		}
	}
}

func (s *cpuSolver) solve(b *clothPatch, substeps int, threads sim.Threads) {
	parts := min(max(b.lanes/lanesPerThread, 1), threads.Count())
	s.current.patch, s.current.parts, s.current.size = b, parts, roundUp((b.lanes+parts-1)/parts)
	for stage, times := range []int{1, substeps, 1} {
		for range times {
			checked, taut := false, false
			for _, current := range s.stages[stage] {
				if current.rule != NoRule && b.strides[current.rule] == 0 {
					continue
				}
				if current.onlyIfTaut && !checked {
					taut = b.anySet(s.taut)
				}
				checked = current.onlyIfTaut
				if taut || !current.onlyIfTaut {
					s.current.compiledPass = current
					threads.Run(parts, s.partTask)
				}
			}
		}
	}
}

func (s *cpuSolver) solvePart(thread, part int) {
	c := &s.current
	for _, row := range c.unknowns {
		equations := s.linesOf(c.patch, c.rule, row)
		equations.solve(part, c.parts)
	}
	if c.threads != nil {
		s.run(c.compiledPass, thread, c.patch, part*c.size, min((part+1)*c.size, c.patch.lanes))
	}
}

func (s *cpuSolver) linesOf(b *clothPatch, rule, unknown int) lines {
	return lines{
		diagonal: b.floats(s.diagonal), coupling: b.floats(s.coupling), inverse: b.floats(s.inverse), x: b.floats(unknown),
		stride: b.strides[rule], period: s.Rules[rule].period(b.counts),
	}
}

// Machine code cannot be preempted, so it gets no more lanes than this at once.
const longestRun = 1 << 14

func (s *cpuSolver) run(w *compiledPass, thread int, b *clothPatch, from, to int) {
	own, stride := w.threads[thread], 0
	if w.rule != NoRule {
		stride = b.strides[w.rule]
	}
	width := vm.Width
	if own.program.IsOneLoop() {
		width = longestRun
	}
	for lane := from; lane < to; lane += width {
		for slot, port := range w.ports {
			own.columns[slot] = b.column(port.row, lane+int(port.side)*stride)
		}
		own.program.Run(own.columns, s.uniforms[:], min(width, to-lane))
	}
}
