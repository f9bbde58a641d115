package schema

import (
	"fmt"
	"math"
	"slices"

	"mote/internal/effect"
	"mote/internal/sim/weave"
)

// The ready-made values of `rules`.
const (
	ropeRules  = "rope"
	ClothRules = "cloth"
	jelloRules = "jello"
)

// ReadyRules are the names of the ready-made sets of springs.
var ReadyRules = []string{ClothRules, ropeRules, jelloRules}

// MostRules bounds the rules of one system, since each takes eight passes in every substep.
const MostRules = 128

// SpringKind says which of a weave's shares scales a ready-made rule.
type SpringKind int

// The kinds of spring.
const (
	StretchSpring SpringKind = iota
	ShearSpring
	BendSpring
)

// SpringRule is a rule as an artist gives it.
type SpringRule struct {
	Offset             [3]float64
	Kind               SpringKind
	Stiffness, Damping *float64 // nil for the node's
}

// planeOf returns a grid's axes with those that have several cells first. Unknown counts are zero.
func planeOf(counts [3]int) []int {
	axes := []int{0, 1, 2}
	if counts != [3]int{} {
		slices.SortStableFunc(axes, func(a, b int) int { return min(counts[b], 2) - min(counts[a], 2) })
	}
	return axes
}

// ReadRules returns the rules for a grid, or what is wrong with them.
func ReadRules(v effect.Value, counts [3]int, bends bool) ([]SpringRule, string) {
	if v.Kind == effect.Text && slices.Contains(ReadyRules, v.Text) {
		return readyMade(v.Text, bends), ""
	}
	if v.Kind != effect.List {
		const expected = `expected "rope", "cloth", "jello" or a list of cell offsets such as [[0, 1, 0]], not `
		return nil, expected + v.Brief() + Suggestion(v.Text, ReadyRules)
	}
	if len(v.Items) > MostRules {
		return nil, fmt.Sprintf("there may be at most %d rules", MostRules)
	}
	rules := make([]SpringRule, len(v.Items))
	for i, item := range v.Items {
		if cause := rules[i].read(item, planeOf(counts)); cause != "" {
			return nil, fmt.Sprintf("rule %d: %s", i+1, cause)
		}
	}
	return rules, ""
}

func (r *SpringRule) read(v effect.Value, plane []int) string {
	offset := v
	for _, field := range v.Fields {
		own := map[string]**float64{"stiffness": &r.Stiffness, "damping": &r.Damping}[field.Name]
		switch {
		case field.Name == "offset":
			offset = field.Value
		case own == nil:
			return fmt.Sprintf("there is no key %q%s", field.Name, Suggestion(field.Name, []string{"offset", "stiffness", "damping"}))
		case field.Value.Kind != effect.Number || field.Value.Number < 0 || field.Value.Number > math.MaxFloat32:
			return fmt.Sprintf("%s should be a number from 0 up, not %s", field.Name, field.Value.Brief())
		default:
			*own = &field.Value.Number
		}
	}
	numbers, _ := offset.Numbers()
	fractional := slices.ContainsFunc(numbers, func(n float64) bool { return n != math.Trunc(n) })
	if offset.Kind != effect.List || len(numbers) < 1 || len(numbers) > 3 || fractional {
		return `expected whole cells, as [i, j, k] or {"offset": [i, j, k], "stiffness": …, "damping": …}, not ` + offset.Brief()
	}
	if len(numbers) == 3 {
		plane = []int{0, 1, 2}
	}
	for i, n := range numbers {
		r.Offset[plane[i]] = n
	}
	if r.Offset == [3]float64{} {
		return "an offset of zero would tie a particle to itself"
	}
	return ""
}

// readyMade lists a set's rules for every plane. Those that do not fit the grid are dropped later.
func readyMade(name string, bends bool) (rules []SpringRule) {
	widest := map[string]int{ropeRules: 1, ClothRules: 2, jelloRules: 3}[name]
	for axes := 1; axes <= widest; axes++ {
		// Counting on from the middle of the 27 cells gives each pair once.
		for cell := 14; cell < 27; cell++ {
			offset := [3]float64{float64(cell%3 - 1), float64(cell/3%3 - 1), float64(cell/9 - 1)}
			if math.Abs(offset[0])+math.Abs(offset[1])+math.Abs(offset[2]) == float64(axes) {
				rules = append(rules, SpringRule{Offset: offset, Kind: SpringKind(min(axes-1, 1))})
			}
		}
	}
	if name == ClothRules || bends {
		for _, offset := range [][3]float64{{2, 0, 0}, {0, 2, 0}, {0, 0, 2}} {
			rules = append(rules, SpringRule{Offset: offset, Kind: BendSpring})
		}
	}
	return rules
}

// OffsetMatrix is a weave's `matrix`, by rows.
type OffsetMatrix [3][3]float64

// ReadMatrix returns a weave's matrix, or what is wrong with it. One of two rows acts in the grid's own plane.
func ReadMatrix(v effect.Value, counts [3]int) (OffsetMatrix, string) {
	m, axes := OffsetMatrix{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, []int{0, 1, 2}
	if v.Kind == effect.Null {
		return m, ""
	}
	wrong := "expected three rows of three numbers, or two of two, not " + v.Brief()
	if len(v.Items) == 2 {
		axes = planeOf(counts)
	} else if len(v.Items) != 3 {
		return m, wrong
	}
	for row, item := range v.Items {
		numbers, _ := item.Numbers()
		if len(numbers) != len(v.Items) {
			return m, wrong
		}
		for column, n := range numbers {
			m[axes[row]][axes[column]] = n
		}
	}
	return m, ""
}

// Apply multiplies an offset and rounds it to whole cells. It flips the result if need be, so that it leads to a higher id.
func (m OffsetMatrix) Apply(offset [3]float64) (o weave.Offset) {
	sign := 1
	for axis, row := range m {
		cells := row[0]*offset[0] + row[1]*offset[1] + row[2]*offset[2]
		if !(math.Abs(cells) < weave.MostMembers) {
			return weave.Offset{}
		}
		o[axis] = int(math.Round(cells))
		if o[axis] != 0 {
			sign = max(min(o[axis], 1), -1)
		}
	}
	return weave.Offset{sign * o[0], sign * o[1], sign * o[2]}
}
