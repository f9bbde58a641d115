package tape

import (
	"fmt"
	"math"
)

// Builder writes a tape. It folds constants and shares repeated instructions. Its Refs are its own until Finish.
type Builder struct {
	nodes  []node
	known  map[node]Ref
	tables map[string]Ref // the first constant of each
	faults []Fault
}

// nodeKind is in the order of a tape's registers.
type nodeKind uint8

const (
	inputNode nodeKind = iota
	constantNode
	resultNode
)

type node struct {
	kind nodeKind
	bits uint64 // of a constant, or the caller's name for an input
	Instruction
}

// NewBuilder starts an empty tape.
func NewBuilder() *Builder { return &Builder{known: map[node]Ref{}, tables: map[string]Ref{}} }

func (b *Builder) add(n node) Ref {
	r, known := b.known[n]
	if !known {
		r = Ref(len(b.nodes))
		b.known[n], b.nodes = r, append(b.nodes, n)
	}
	return r
}

// Input reads the input that the caller knows by a number.
func (b *Builder) Input(name int) Ref { return b.add(node{kind: inputNode, bits: uint64(name)}) }

// Const returns a constant.
func (b *Builder) Const(x float64) Ref {
	return b.add(node{kind: constantNode, bits: math.Float64bits(x)})
}

// Constant returns a register's value if that is known already.
func (b *Builder) Constant(r Ref) (float64, bool) {
	return math.Float64frombits(b.nodes[r].bits), b.nodes[r].kind == constantNode
}

// Do applies any operation but Lookup.
func (b *Builder) Do(op Op, operands ...Ref) Ref {
	var refs [3]Ref
	var values [3]float64
	folds := true
	for i, r := range operands {
		value, constant := b.Constant(r)
		refs[i], values[i], folds = r, value, folds && constant
	}
	if folds {
		return b.Const(op.eval(values[0], values[1], values[2]))
	}
	return b.add(node{kind: resultNode, Instruction: Instruction{op, refs[0], refs[1], refs[2]}})
}

// Lookup reads a table, which must not be empty.
func (b *Builder) Lookup(table []float64, index Ref) Ref {
	key := fmt.Sprint(table)
	first, known := b.tables[key]
	if !known {
		first = Ref(len(b.nodes))
		b.tables[key] = first
		for _, x := range table {
			b.nodes = append(b.nodes, node{kind: constantNode, bits: math.Float64bits(x)})
		}
	}
	return b.add(node{kind: resultNode, Instruction: Instruction{Lookup, index, first, first + Ref(len(table)-1)}})
}

// Fault adds an error that the script may raise.
func (b *Builder) Fault(f Fault) { b.faults = append(b.faults, f) }

// Finish returns the tape of all that the results and the faults need, and the caller's name for each of its inputs.
// It changes the results to the tape's registers.
func (b *Builder) Finish(results []*Ref) (t Tape, inputs []int) {
	t.Faults = b.faults
	for i := range t.Faults {
		results = append(results, &t.Faults[i].When)
	}
	needed := make([]bool, len(b.nodes))
	for _, r := range results {
		needed[*r] = true
	}
	for i := len(b.nodes) - 1; i >= 0; i-- {
		if needed[i] && b.nodes[i].kind == resultNode {
			b.nodes[i].markOperands(needed)
		}
	}
	registers := make([]Ref, len(b.nodes))
	for kind := range resultNode + 1 {
		for i, n := range b.nodes {
			if !needed[i] || n.kind != kind {
				continue
			}
			registers[i] = Ref(t.Len())
			switch kind {
			case inputNode:
				t.Inputs, inputs = t.Inputs+1, append(inputs, int(n.bits))
			case constantNode:
				t.Constants = append(t.Constants, math.Float64frombits(n.bits))
			case resultNode:
				for _, r := range n.operands() {
					*r = registers[*r]
				}
				t.Code = append(t.Code, n.Instruction)
			}
		}
	}
	for _, r := range results {
		*r = registers[*r]
	}
	return t, inputs
}
