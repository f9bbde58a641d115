package sim

import (
	"runtime"
	"strings"

	"mote/internal/sim/vm"
)

// PortInstance is the attribute that says which instance a particle belongs to. Every request carries it as its last word.
const PortInstance = "@instance"

// forEditor keeps the code that instances never use out of the package for browsers, which steps nothing else.
const forEditor = runtime.GOARCH != "wasm"

// LivePrefix starts the name of a port that has one value for each instance.
const LivePrefix = "@live."

// IsLive reports whether a port starts with LivePrefix.
func IsLive(port string) bool { return strings.HasPrefix(port, LivePrefix) }

// Instances lets one state hold the particles of many copies of an effect, so that small copies share blocks and
// kernels. Each copy has a slot, a clock of its own and its own values of the live ports.
//
// A type's Limit then holds for each instance, and an instance that asks for too many particles does not fail the step.
type Instances struct {
	// Values has a column for each port given to NewInstances, with a word for each slot.
	Values [][]uint32
	// Counts has the live particles of each slot, by type. The step keeps it up to date.
	Counts [][]int32
	// Only is the slot of the one instance that a Single description steps, and otherwise of any that is stepped.
	Only int
	// Same marks the columns of Values in which all that are stepped have Only's word. Filling is faster than gathering.
	Same []bool
	// MostEach is the most live particles that one instance may have.
	MostEach int

	// Emit takes the place of a description's Emitters.
	Emit func(births *Births)
	// BeforeBirths is told how many particles each wave asks for. It may change Values.
	BeforeBirths func(asked int)

	// Steps add to these, and the caller empties them.

	Notices  []Notice
	Runaways []Runaway
	Warnings []Warning

	columns      map[string]int
	asked        []int      // by slot; all 0 between uses
	askers       []uint32   // the slots whose asked is not 0
	lastAdmitted []birthKey // by slot, for the type being admitted
}

// Notice is something that a particle tells the world outside the effect.
type Notice struct {
	Name            string
	Slot            uint32
	ID              uint64
	Phase           float32
	Position, Value [3]float32
}

// Runaway is an instance whose births were dropped, because it asked for more than MostEach.
type Runaway struct {
	Slot          uint32
	Type, Emitter string
}

// NewInstances returns a table with no slots. Besides the live ports given, it has a last column for PortStep.
func NewInstances(ports []string, types int) *Instances {
	in := &Instances{Values: make([][]uint32, len(ports)+1), Counts: make([][]int32, types), columns: map[string]int{}}
	in.Same = make([]bool, len(in.Values))
	for i, port := range ports {
		in.columns[port] = i
	}
	in.columns[PortStep] = len(ports)
	return in
}

// Column returns the index in Values of a live port, or of PortStep. The table may be nil, and then has none.
func (in *Instances) Column(port string) (int, bool) {
	if in == nil {
		return 0, false
	}
	column, ok := in.columns[port]
	return column, ok
}

// Steps is the column of PortStep.
func (in *Instances) Steps() []uint32 { return in.Values[len(in.Values)-1] }

// load gives a batch's lanes their instances' words of one column.
func (in *Instances) load(lanes *vm.Lanes, column int, b *Batch) {
	if in.Same[column] {
		lanes.Fill(b.N, in.Values[column][in.Only])
	} else {
		lanes.Gather(b.N, in.Values[column], b.columns[b.space.instance])
	}
}

// AddSlot makes room for one more instance, and returns its slot.
func (in *Instances) AddSlot() int {
	for i := range in.Values {
		in.Values[i] = append(in.Values[i], 0)
	}
	for i := range in.Counts {
		in.Counts[i] = append(in.Counts[i], 0)
	}
	in.asked, in.lastAdmitted = append(in.asked, 0), append(in.lastAdmitted, admitAll)
	return len(in.asked) - 1
}

// Count is the live particles of one slot.
func (in *Instances) Count(slot int) int {
	count := 0
	for _, counts := range in.Counts {
		count += int(counts[slot])
	}
	return count
}

// countChange is a birth or a death that Instances.Counts has yet to learn of.
type countChange struct{ typeIndex, slot, change int32 }

// noteCount records the birth or death of one lane's particle. One instance alone is counted by its container.
func (w *worker) noteCount(typeIndex int, columns []*vm.Lanes, lane, change int32) {
	if d := w.stepper.description; d.Instances != nil && !d.Single {
		slot := columns[w.spaceOf(typeIndex).instance][lane]
		w.counted = append(w.counted, countChange{int32(typeIndex), int32(slot), change})
	}
}

// noteDeaths is noteCount for all of a block's dead.
func (w *worker) noteDeaths(typeIndex int, b *block) {
	if d := w.stepper.description; d.Instances != nil && !d.Single {
		for _, lane := range w.list(&w.view, deadColumn) {
			w.noteCount(typeIndex, b.columns, lane, -1)
		}
	}
}

// recount brings the containers' counts, and those of the instances, up to date.
func (s *Stepper) recount() {
	d := s.description
	for i, c := range s.containers {
		c.Recount()
		if d.Single {
			d.Instances.Counts[i][d.Instances.Only] = int32(c.count)
		}
	}
	for _, w := range s.workers {
		for _, c := range w.counted {
			d.Instances.Counts[c.typeIndex][c.slot] += c.change
		}
		w.counted = w.counted[:0]
	}
}
