package sim

import (
	"math"
	"slices"
	"strconv"

	"mote/internal/kernel"
	"mote/internal/sim/neighbor"
	"mote/internal/sim/vm"
)

// Batch is up to BlockSize particles of one type, as a column for each port. Any port that is no
// attribute is scratch space, made on first use.
type Batch struct {
	N       int
	columns []*vm.Lanes
	space   *workspace
	worker  *worker
	going   vm.Selection // those that have further to go after a round
}

// Clock is the step being taken.
func (b *Batch) Clock() Clock { return b.worker.clock }

// Words returns a port's column. Writing to that of a shared attribute has no effect.
func (b *Batch) Words(port string) []uint32 { return b.lanes(port)[:b.N] }

// Floats is Words as floats.
func (b *Batch) Floats(port string) []float32 { return b.lanes(port).Floats(b.N) }

// Vectors returns the three columns of a vector.
func (b *Batch) Vectors(name string) [3][]float32 {
	return [3][]float32{b.Floats(name + ".x"), b.Floats(name + ".y"), b.Floats(name + ".z")}
}

// Fired lists the particles that an event executes for.
func (b *Batch) Fired() []int32 {
	b.worker.fired = b.work(firedColumn).AppendSet(b.worker.fired[:0], b.N)
	return b.worker.fired
}

// Births takes requests for particles, which are born later in this step.
func (b *Batch) Births() *Births { return &b.worker.births }

// Warn reports a fault. Repeats are dropped.
func (b *Batch) Warn(w Warning) { b.worker.births.Warn(w) }

// Report warns of the faults in a port that is written as PortFault is.
func (b *Batch) Report(port string, faults []Warning) {
	for _, fault := range b.Words(port) {
		if fault != 0 {
			b.Warn(faults[fault-1])
		}
	}
}

// Notify passes a notice on to the owner of the instances.
func (b *Batch) Notify(n Notice) { b.worker.births.notices = append(b.worker.births.notices, n) }

// Run runs a kernel over the batch.
func (b *Batch) Run(k *kernel.Kernel) { b.run(b.program(k)) }

func (b *Batch) run(p *program) {
	for _, live := range p.gathered {
		b.space.instances.load(b.columns[live.slot], live.column, b)
	}
	p.Run(b.columns, b.worker.uniforms, b.N)
}

// program is a kernel compiled for one workspace.
type program struct {
	*vm.Program
	source   *kernel.Kernel
	gathered []liveColumn
}

// liveColumn is a live port that a batch must be given before a program runs, from a column of Instances.Values.
type liveColumn struct{ slot, column int }

func (b *Batch) program(k *kernel.Kernel) *program {
	p := b.space.find(k)
	if p == nil {
		b.worker.limitPrograms()
		p = b.space.compile(k, b == &b.worker.view, &b.worker.registers)
	}
	b.grow()
	return p
}

// find returns nil for a kernel that has not been compiled.
func (s *workspace) find(k *kernel.Kernel) *program {
	for i := range s.first {
		if s.first[i].source == k {
			return &s.first[i]
		}
	}
	return s.programs[k]
}

// compile adds a program. streamed says that it will run on blocks' own columns.
func (s *workspace) compile(k *kernel.Kernel, streamed bool, registers *vm.Registers) *program {
	p := s.newProgram(k, streamed, false, registers)
	if i := slices.IndexFunc(s.first[:], func(p program) bool { return p.source == nil }); i >= 0 {
		s.first[i] = *p
	} else {
		s.programs[k] = p
	}
	return p
}

// newProgram compiles a kernel. movable says that it is for Read.
func (s *workspace) newProgram(k *kernel.Kernel, streamed, movable bool, registers *vm.Registers) *program {
	p := &program{source: k, Program: vm.Compile(s.indexes.Bind(k), func(port string) vm.Binding {
		binding := s.bind(port)
		binding.Streamed, binding.Movable = streamed && binding.Slot < s.stored, movable
		return binding
	}, registers)}
	for _, port := range p.Inputs() {
		if column, live := s.instances.Column(port); live && !s.single {
			p.gathered = append(p.gathered, liveColumn{s.slot(port), column})
		}
	}
	return p
}

func (b *Batch) lanes(port string) *vm.Lanes {
	slot := b.space.slot(port)
	b.grow()
	if bits, shared := b.space.layout.Shared(port); shared {
		b.columns[slot].Fill(b.N, bits)
	}
	return b.columns[slot]
}

func (b *Batch) grow() {
	if missing := b.space.width - len(b.columns); missing > 0 {
		b.columns = append(b.columns, vm.NewColumns(missing)...)
	}
}

// use empties the batch for particles of another type.
func (b *Batch) use(space *workspace) {
	b.N, b.space = 0, space
	b.grow()
}

// work returns one of the columns that follow the attributes.
func (b *Batch) work(column int) *vm.Lanes { return b.columns[b.space.stored+column] }

// choose selects the lanes in which a work column is set.
func (b *Batch) choose(s *vm.Selection, column int) int {
	s.Choose(b.work(column), b.N)
	return s.Count()
}

// The work columns follow a type's attributes. Those before keptColumns stay with a particle for the step.
const (
	deadColumn = iota
	startColumn
	replanColumn
	contactColumn
	offsetColumn   = contactColumn + 6 // after Contact and Waiting
	offsetColumns  = 10
	keptColumns    = offsetColumn + offsetColumns
	heldColumn     = keptColumns
	whenColumn     = heldColumn + offsetColumns
	earliestColumn = whenColumn + 1
	firedColumn    = whenColumn + 2
	flaggedColumn  = whenColumn + 3
	indexColumn    = whenColumn + 4
	reachColumn    = whenColumn + 5
)

var (
	// OffsetPorts are those of Offsets.
	OffsetPorts = slices.Concat(vectorPorts(Move), vectorPorts(Kick), vectorPorts(Bend), []string{PortDrag})
	workPorts   = slices.Concat(
		[]string{PortDead, PortStart, PortReplan}, vectorPorts(Contact), vectorPorts(Waiting), OffsetPorts, heldPorts(),
		[]string{PortWhen, portEarliest, PortFired, PortFlagged, PortIndex, PortReach},
	)
	// UniformPorts are the ports of Clock.Words, in order.
	UniformPorts = [3]string{PortStep, PortEnd, PortFPS}
)

func heldPorts() []string {
	held := make([]string, len(OffsetPorts))
	for i, port := range OffsetPorts {
		held[i] = port + ".held"
	}
	return held
}

// Words returns the clock as the values of UniformPorts.
func (c Clock) Words() [3]uint32 {
	return [3]uint32{uint32(int32(c.Step)), math.Float32bits(float32(c.End)), math.Float32bits(float32(c.FPS))}
}

// workspace is one worker's kernels compiled for one layout.
type workspace struct {
	layout    *Layout
	stored    int        // the number of attribute columns
	width     int        // the number of slots
	first     [4]program // those compiled first, which are all that most steps of a small system need, and save a look-up
	instances *Instances // or nil
	indexes   neighbor.Indexes
	single    bool
	instance  int // the column of PortInstance, if there are instances
	slots     map[string]int
	readings  map[*kernel.Kernel]*Reading
	programs  map[*kernel.Kernel]*program

	// These are for the long way; see prepare.
	whens             []int // a slot for each event
	kept              []int // the slots of the ports with KeptPrefix
	used, changed     []int // the attributes' columns that it uses, and those that it changes
	carried, returned []int // the slots that go with a particle to the batch of a later round, and those that come back
	joined            *joined
}

func newWorkspace(layout *Layout, d *Description) *workspace {
	s := &workspace{
		layout: layout, stored: len(layout.Ports), slots: map[string]int{}, readings: map[*kernel.Kernel]*Reading{},
		programs: map[*kernel.Kernel]*program{}, instances: d.Instances, single: d.Single,
	}
	s.instance, _ = layout.Column(PortInstance)
	for _, port := range slices.Concat(layout.Ports, workPorts) {
		s.slot(port)
	}
	return s
}

// prepare works out what the long way needs. It does so once.
func (s *workspace) prepare(t *Type) {
	if s.used != nil {
		return
	}
	for e := range t.Events {
		s.whens = append(s.whens, s.slot(PortWhen+strconv.Itoa(e)))
	}
	for _, port := range keptPorts(t) {
		s.kept = append(s.kept, s.slot(port))
	}
	s.findUses(t)
	s.carried = slices.Concat(s.used, s.kept, []int{s.stored + flaggedColumn})
	for column := range keptColumns {
		s.carried = append(s.carried, s.stored+column)
	}
	s.returned = slices.Concat(s.changed, []int{s.stored + deadColumn, s.stored + startColumn})
	// A game compiles every kernel as it loads an effect, and joining would make that half as long again.
	if forEditor && t.Round != nil && s.instances == nil {
		s.joined = s.join(t)
	}
}

// findUses finds the columns that the long way uses and changes. Id and birth time never change.
func (s *workspace) findUses(t *Type) {
	for column, port := range s.layout.Ports {
		moves := column >= positionColumn && column < positionColumn+6
		changes := moves || column >= positionColumn && (t.Uses == nil || t.Uses[port] == Changed)
		if changes || t.Uses == nil || t.Uses[port] == Read {
			s.used = append(s.used, column)
		}
		if changes {
			s.changed = append(s.changed, column)
		}
	}
}

func (s *workspace) slot(port string) int {
	slot, ok := s.slots[port]
	if !ok {
		slot = s.width
		s.slots[port], s.width = slot, slot+1
	}
	return slot
}

func (s *workspace) bind(port string) vm.Binding {
	column, live := s.instances.Column(port)
	if live && !s.single {
		return vm.Binding{Storage: vm.Column, Slot: s.slot(port)}
	}
	if i := slices.Index(UniformPorts[:], port); i >= 0 {
		return vm.Binding{Storage: vm.Uniform, Slot: i}
	}
	if live {
		return vm.Binding{Storage: vm.Uniform, Slot: len(UniformPorts) + column}
	}
	if bits, shared := s.layout.Shared(port); shared {
		return vm.Binding{Storage: vm.Constant, Bits: bits}
	}
	return vm.Binding{Storage: vm.Column, Slot: s.slot(port)}
}
