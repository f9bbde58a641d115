package lower

import (
	"fmt"
	"slices"
	"time"

	"mote/internal/compile/resolve"
	"mote/internal/kernel"
	"mote/internal/sysmem"
)

// budget keeps compiling within half of the memory that the process may take. Running the code takes the rest.
type budget struct {
	room      int64 // when it was first asked
	asked     time.Time
	exhausted bool
	codes     map[uint64][]kernel.Instr // by hash
}

// affords reports whether there is memory to go on with a node. The first refusal is reported, and ends compiling.
func (c *Compiler) affords(n *resolve.Node) bool {
	// Too little is allocated in this time to matter, and a small effect never has to ask the system.
	const interval = 5 * time.Millisecond
	b := &c.budget
	if b.asked.IsZero() {
		b.asked = time.Now()
	}
	if b.exhausted || time.Since(b.asked) < interval {
		return !b.exhausted
	}
	room := sysmem.Room()
	b.room = max(b.room, room)
	// The gap between the two shares keeps collections of garbage rare.
	if room < b.room/3 && sysmem.Check(b.room/2) != nil {
		c.exhaust(n, fmt.Sprintf("its code takes over half of the %d MB of memory that this process may take", b.room>>20))
	}
	b.asked = time.Now()
	return !b.exhausted
}

func (c *Compiler) exhaust(n *resolve.Node, cause string) {
	c.Report(n, "", 0, "the graph is too large to compile: "+cause)
	c.budget.exhausted, c.Work = true, max(c.Work, MostWork+1)
}

// checkRoomToRun refuses a system whose code is too long for a few threads at once to make programs of it.
func (c *Compiler) checkRoomToRun(s *System) {
	const bytesPerInstruction, threads = 400, 2
	instructions := 0
	for _, pass := range s.plan.Passes() {
		instructions += len(pass.Kernel.Code)
	}
	if err := sysmem.CheckLarge(int64(instructions) * bytesPerInstruction * threads); err != nil {
		c.exhaust(s.Node, err.Error())
	}
}

// share lets a new kernel use the code of an earlier one that differs only in its numbers and ports.
// An effect of thousands of nodes has few that are not alike.
func (b *budget) share(k *kernel.Kernel) {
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
	if b.codes == nil {
		b.codes = map[uint64][]kernel.Instr{}
	}
	b.codes[hash] = k.Code
}

// Descend goes one level further from the input being read, unless that is too far. If it does, ascend must follow.
func (c *Compiler) Descend(n *resolve.Node) bool {
	if c.depth >= resolve.DeepestValue {
		if c.Work <= MostWork {
			c.Report(n, "", 0, fmt.Sprintf("a value may pass through at most %d links and levels of formulas", resolve.DeepestValue))
		}
		c.Work = max(c.Work, MostWork+1)
		return false
	}
	c.depth++
	return true
}

// Ascend undoes a Descend that succeeded.
func (c *Compiler) Ascend() { c.depth-- }
