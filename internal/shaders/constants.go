package shaders

import (
	"cmp"
	"slices"

	"mote/internal/kernel"
)

// Constants are the words that a printed shader reads in place of parameters, and of whatever follows
// from them and the uniform ports alone. The CPU works them out, once for all particles.
type Constants struct {
	uniforms []string
	words    []uint32
	changing []hoisted
}

// hoisted is a kernel of uniform ports, whose outputs are the words from first on.
type hoisted struct {
	kernel *kernel.Kernel
	first  int
}

// Len is the number of words, which is a multiple of 4 and never 0.
func (c *Constants) Len() int { return len(c.words)/4*4 + 4 }

// Append appends the words, given the uniform ports' values.
func (c *Constants) Append(words, uniforms []uint32) []uint32 {
	start := len(words)
	words = append(append(words, c.words...), make([]uint32, c.Len()-len(c.words))...)
	for _, h := range c.changing {
		copy(words[start+h.first:], h.kernel.Eval(func(port string) uint32 { return uniforms[slices.Index(c.uniforms, port)] }))
	}
	return words
}

func (c *Constants) add(word uint32) int {
	c.words = append(c.words, word)
	return len(c.words) - 1
}

// hoist makes words of a kernel's outputs, and returns where the first is.
func (c *Constants) hoist(k *kernel.Kernel) int {
	first := len(c.words)
	k = k.Specialise(nil, nil)
	if len(k.Inputs) == 0 {
		c.words = append(c.words, k.Eval(nil)...)
		return first
	}
	c.words, c.changing = append(c.words, make([]uint32, len(k.Outputs))...), append(c.changing, hoisted{k, first})
	return first
}

// Tables lays kernels' tables end to end, for the storage block at TablesBinding.
type Tables struct {
	List  []*kernel.Table
	Words int
	// StandIn, if set, may return a table that an intrinsic gets in place of its own data.
	StandIn func(kernel.Intrinsic) *kernel.Table
}

func (t *Tables) dataOf(intrinsic kernel.Intrinsic) *kernel.Table {
	if t.StandIn == nil {
		return intrinsic.Data()
	}
	return cmp.Or(t.StandIn(intrinsic), intrinsic.Data())
}

// Place returns where a table starts, and adds it if it is new.
func (t *Tables) Place(table *kernel.Table) int {
	at := 0
	for _, placed := range t.List {
		if placed == table {
			return at
		}
		at += len(placed.Words)
	}
	t.List, t.Words = append(t.List, table), t.Words+len(table.Words)
	return at
}
