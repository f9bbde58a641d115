// Package weave solves the springs between the particles of a grid emission, in implicit substeps.
//
// No spring is stored. A rule is an offset between cells, a particle's partner under it is found by adding a
// stride to its id, and one bit of the particle says that their spring exists. So springs need no care when
// particles move between slots, and checkpoints and caches hold them as they hold any attribute.
//
// The springs of one rule form lines that share no particle. A substep visits each rule in turn and solves its lines
// exactly, so the length of a line adds no stretch. The rest is kernels over rows of scratch memory, in which each
// particle writes only itself. Results therefore depend on no order.
//
// The solver moves nothing: it leaves a move for the integrator, whose path every event then sweeps.
package weave

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"mote/internal/kernel"
	"mote/internal/sim"
)

// The attributes of a woven particle, besides those of SpringsAttribute.
const (
	GridAttribute   = "@grid"   // its grid's counts
	MemberAttribute = "@member" // its place in the grid, with the first axis changing fastest
	RestAttribute   = "@rest"   // where it was born
	MoveAttribute   = "@woven.move"
	ReadyAttribute  = "@woven.ready" // 1 until the integrator has used the move
	HeldAttribute   = "@woven.held"  // the share of its acceleration that springs and surfaces cancelled in the last step
	LoadAttribute   = "@woven.load"  // how hard its springs have lately pulled
)

// An attribute holds whole numbers exactly up to this many bits.
const bitsPerWord = 24

// MostMembers is the largest grid that can be woven.
const MostMembers = 1 << bitsPerWord

const springsPrefix = "@springs."

// SpringsAttribute names one of the words that hold a particle's bits. The first bit says that it is woven.
func SpringsAttribute(word int) string { return springsPrefix + strconv.Itoa(word) }

// Drawn reports whether an attribute is one from which springs are counted and drawn.
func Drawn(attribute string) bool {
	return attribute == GridAttribute || strings.HasPrefix(attribute, springsPrefix)
}

// Words is the number of words that so many rules take.
func Words(rules int) int { return rules/bitsPerWord + 1 }

// Bit locates a rule's bit, which is set while the particle has a spring to the partner ahead of it.
func Bit(rule int) (word int, mask uint32) {
	return (rule + 1) / bitsPerWord, 1 << ((rule + 1) % bitsPerWord)
}

// IsWoven reads the first bit.
func IsWoven(b *kernel.Builder) kernel.Mask {
	return b.LoadInt(SpringsAttribute(0)).And(b.Int(1)).Equal(b.Int(1))
}

// HasSpring reads a rule's bit.
func HasSpring(b *kernel.Builder, rule int) kernel.Mask {
	word, _ := Bit(rule)
	return isSet(b.LoadInt(SpringsAttribute(word)), rule)
}

func maskOf(b *kernel.Builder, rule int) kernel.Int {
	_, mask := Bit(rule)
	return b.IntParam("#rule", mask)
}

func isSet(word kernel.Int, rule int) kernel.Mask {
	mask := maskOf(word.Builder(), rule)
	return word.And(mask).Equal(mask)
}

// Offset leads from a cell to its partner. Its last component that is not zero is positive.
type Offset [3]int

// Stride is how much higher the partner's id is, or 0 if no two cells of the grid are that far apart.
func (o Offset) Stride(counts [3]int) int {
	for axis, count := range counts {
		if max(o[axis], -o[axis]) >= count {
			return 0
		}
	}
	return o[0] + counts[0]*(o[1]+counts[1]*o[2])
}

// cells is the offset's length, counted along the axes.
func (o Offset) cells() int { return max(o[0], -o[0]) + max(o[1], -o[1]) + max(o[2], -o[2]) }

// period is the number of cells in the smallest part of the grid that no spring leaves: a row, a layer, or all.
func (o Offset) period(counts [3]int) int {
	switch {
	case o[2] != 0:
		return counts[0] * counts[1] * counts[2]
	case o[1] != 0:
		return counts[0] * counts[1]
	}
	return counts[0]
}

// Vec returns the offset as parameters, so that all rules share their shaders.
func (o Offset) Vec(b *kernel.Builder) (v kernel.Vec3) {
	for axis := range v {
		v[axis] = b.Param("#offset"+strconv.Itoa(axis), float64(o[axis]))
	}
	return v
}

// StrideIn is Stride in a kernel, for the particle's own grid.
func (o Offset) StrideIn(b *kernel.Builder) kernel.Int {
	v, counts := o.Vec(b), b.LoadVec(GridAttribute)
	stride := v[2].Mul(counts[1]).Add(v[1]).Mul(counts[0]).Add(v[0])
	return v.Abs().Sub(counts).Largest().Below(0).Keep(stride).ToInt()
}

// Solver is one type's springs.
type Solver struct {
	Grids    []Grid
	Rules    []Offset
	Substeps int // in a whole step
	// Before and After run once in a step, and Substep as often as SubstepsUntil says.
	Before, Substep, After []Pass
}

// Pass is a kernel for each woven particle. Besides rows, it reads the clock and attributes, and writes attributes.
//
// A pass with Unknowns has no kernel. For each of those rows, it solves these equations along its rule's lines,
// and replaces the right side r by the answer x:
//
//	diagonal·x − coupling·x(behind) − coupling(ahead)·x(ahead) = r
type Pass struct {
	Kernel   *kernel.Kernel
	Rule     int // whose partners it reads, or NoRule
	Unknowns []string

	OnlyIfTaut bool // it changes nothing unless a load is above easyLoad
}

// The rows of a line's equations.
const (
	DiagonalRow = "diagonal"
	CouplingRow = "coupling" // 0 where a line begins
	InverseRow  = "inverse"  // scratch: one over each pivot
)

// NoRule is the Rule of a pass that reads no partner.
const NoRule = -1

// Passes lists those that are kernels.
func (s *Solver) Passes() []Pass {
	return slices.DeleteFunc(slices.Concat(s.Before, s.Substep, s.After), func(p Pass) bool { return p.Kernel == nil })
}

// SubstepsUntil is the number that reach a phase. A partial step takes fewer, never shorter ones,
// so that it lies on the whole step's path.
func (s *Solver) SubstepsUntil(phase float64) int {
	return int(math.Ceil(float64(float32(phase) * float32(s.Substeps))))
}

// SubstepLength is in seconds.
func SubstepLength(b *kernel.Builder, substeps int) kernel.Float {
	return b.Load(sim.PortFPS).Mul(substepCount(b, substeps)).Inverse()
}

func substepCount(b *kernel.Builder, substeps int) kernel.Float {
	return b.Param("#substeps", float64(substeps))
}

// Side says whether a port reads a row at the particle or at a partner. A missing partner gives a finite, meaningless value.
type Side int

// The values of Side, which are also the signs of their strides.
const (
	Behind Side = iota - 1
	Own
	Ahead
)

var sidePrefixes = [...]string{"@behind.", "@row.", "@ahead."}

func (s Side) port(row string) string { return sidePrefixes[s+1] + row }

// RowOf reports whether a port is a row's.
func RowOf(port string) (row string, side Side, ok bool) {
	for i, prefix := range sidePrefixes {
		if row, ok := strings.CutPrefix(port, prefix); ok {
			return row, Side(i - 1), true
		}
	}
	return "", Own, false
}
