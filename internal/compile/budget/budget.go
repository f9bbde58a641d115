// Package budget bounds the work, the stack and the memory that compiling one effect may take, so that a hostile or
// runaway graph gets an error.
package budget

import (
	"fmt"
	"slices"
	"time"

	"mote/internal/compile/resolve"
	"mote/internal/kernel"
	"mote/internal/sim/plan"
	"mote/internal/sysmem"
)

// A graph can ask for work that grows exponentially with its size, so work is counted. Reading a value node costs 1.
const (
	MostWork  = 2_000_000
	SpawnWork = 100 // for the kernel of one spawner's births
)

// Budget is what one compile has used. Once it is exceeded, that has been reported, and the compiler should wind up.
type Budget struct {
	Work int

	graph       *resolve.Graph
	depth       int
	mostRoom    int64 // the most free memory that was seen
	lastChecked time.Time
	outOfMemory bool
	codes       map[uint64][]kernel.Instr // by hash
}

// New starts a budget that reports to a graph's problems.
func New(g *resolve.Graph) *Budget { return &Budget{graph: g, codes: map[uint64][]kernel.Instr{}} }

// Exceeded reports whether compiling should stop.
func (b *Budget) Exceeded() bool { return b.Work > MostWork }

func (b *Budget) exceed(n *resolve.Node, cause string) {
	b.graph.Report(n, "", 0, cause)
	b.Work = max(b.Work, MostWork+1)
}

const tooLarge = "the graph is too large to compile: "

// Spend counts work for a node, and reports whether it may be done.
func (b *Budget) Spend(n *resolve.Node, work int) bool {
	before := b.Exceeded()
	b.Work += work
	if b.Exceeded() && !before {
		b.exceed(n, tooLarge+"its nodes are used too many times over")
	}
	return !b.Exceeded() && b.Affords(n)
}

// Affords reports whether there is memory to go on with a node. Compiling may take half of what the process may,
// since running the code takes the rest.
func (b *Budget) Affords(n *resolve.Node) bool {
	// Too little is allocated in this time to matter, and a small effect never has to ask the system.
	const interval = 5 * time.Millisecond
	if b.lastChecked.IsZero() {
		b.lastChecked = time.Now()
	}
	if b.outOfMemory || time.Since(b.lastChecked) < interval {
		return !b.outOfMemory
	}
	room := sysmem.Room()
	b.mostRoom = max(b.mostRoom, room)
	// Check collects garbage. The gap between a third and a half keeps that rare.
	if room < b.mostRoom/3 && sysmem.Check(b.mostRoom/2) != nil {
		b.outOfMemory = true
		cause := fmt.Sprintf("%sits code takes over half of the %d MB of memory that this process may take", tooLarge, b.mostRoom>>20)
		b.exceed(n, cause)
	}
	b.lastChecked = time.Now()
	return !b.outOfMemory
}

// CheckRoomToRun refuses a system whose code is too long for a few threads at once to make programs of it.
func (b *Budget) CheckRoomToRun(system *resolve.Node, passes []*plan.Pass) {
	const bytesPerInstruction, threads = 400, 2
	instructions := 0
	for _, pass := range passes {
		instructions += len(pass.Kernel.Code)
	}
	if err := sysmem.CheckLarge(int64(instructions) * bytesPerInstruction * threads); err != nil {
		b.outOfMemory = true
		b.exceed(system, tooLarge+err.Error())
	}
}

// Share lets a new kernel use the code of an earlier one that differs only in its numbers and ports.
// Most kernels of an effect with thousands of nodes are alike, so this saves much memory.
func (b *Budget) Share(k *kernel.Kernel) {
	const spread = 0x9e3779b97f4a7c15
	var hash uint64
	for _, in := range k.Code {
		hash = (hash + uint64(in.Imm)<<32 + uint64(in.Args[0])<<8 + uint64(in.Op)) * spread
		hash ^= hash>>29 + uint64(in.Args[1])<<32 + uint64(in.Args[2])
	}
	if earlier := b.codes[hash]; slices.Equal(earlier, k.Code) {
		k.Code = earlier
		return
	}
	b.codes[hash] = k.Code
}

// Descend goes one link or one level of a formula deeper, unless the stack is too deep. If it succeeds, Ascend must follow.
func (b *Budget) Descend(n *resolve.Node) bool {
	if b.depth < resolve.DeepestValue {
		b.depth++
		return true
	}
	if !b.Exceeded() {
		b.exceed(n, fmt.Sprintf("a value may pass through at most %d links and levels of formulas", resolve.DeepestValue))
	}
	return false
}

// Ascend undoes a Descend that succeeded.
func (b *Budget) Ascend() { b.depth-- }
