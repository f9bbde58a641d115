package nodes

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
	clothRules = "cloth"
	jelloRules = "jello"
)

var readyRules = []string{clothRules, ropeRules, jelloRules}

// mostRules bounds a system's, since each is eight passes in every substep.
const mostRules = 128

// springKind says which of a weave's shares scales a ready-made rule.
type springKind int

const (
	stretchSpring springKind = iota
	shearSpring
	bendSpring
)

// springRule is a rule as an artist gives it.
type springRule struct {
	offset             [3]float64
	kind               springKind
	stiffness, damping *float64 // nil for the node's
}

// planeOf returns a grid's axes with those that have several cells first. Unknown counts are zero.
func planeOf(counts [3]int) []int {
	axes := []int{0, 1, 2}
	if counts != [3]int{} {
		slices.SortStableFunc(axes, func(a, b int) int { return min(counts[b], 2) - min(counts[a], 2) })
	}
	return axes
}

// readRules returns the rules for a grid, or what is wrong with them.
func readRules(v effect.Value, counts [3]int, bends bool) ([]springRule, string) {
	if v.Kind == effect.Text && slices.Contains(readyRules, v.Text) {
		return readyMade(v.Text, bends), ""
	}
	if v.Kind != effect.List {
		return nil, `expected "rope", "cloth", "jello" or a list of cell offsets such as [[0, 1, 0]], not ` + v.Brief() + suggestion(v.Text, readyRules)
	}
	if len(v.Items) > mostRules {
		return nil, fmt.Sprintf("there may be at most %d rules", mostRules)
	}
	rules := make([]springRule, len(v.Items))
	for i, item := range v.Items {
		if cause := rules[i].read(item, planeOf(counts)); cause != "" {
			return nil, fmt.Sprintf("rule %d: %s", i+1, cause)
		}
	}
	return rules, ""
}

func (r *springRule) read(v effect.Value, plane []int) string {
	offset := v
	for _, field := range v.Fields {
		own := map[string]**float64{"stiffness": &r.stiffness, "damping": &r.damping}[field.Name]
		switch {
		case field.Name == "offset":
			offset = field.Value
		case own == nil:
			return fmt.Sprintf("there is no key %q%s", field.Name, suggestion(field.Name, []string{"offset", "stiffness", "damping"}))
		case field.Value.Kind != effect.Number || field.Value.Number < 0 || field.Value.Number > math.MaxFloat32:
			return fmt.Sprintf("%s should be a number from 0 up, not %s", field.Name, field.Value.Brief())
		default:
			*own = &field.Value.Number
		}
	}
	numbers, _ := offset.Numbers()
	if offset.Kind != effect.List || len(numbers) < 1 || len(numbers) > 3 || slices.ContainsFunc(numbers, func(n float64) bool { return n != math.Trunc(n) }) {
		return `expected whole cells, as [i, j, k] or {"offset": [i, j, k], "stiffness": …, "damping": …}, not ` + offset.Brief()
	}
	if len(numbers) == 3 {
		plane = []int{0, 1, 2}
	}
	for i, n := range numbers {
		r.offset[plane[i]] = n
	}
	if r.offset == [3]float64{} {
		return "an offset of zero would tie a particle to itself"
	}
	return ""
}

// readyMade lists a set's rules for every plane. Those that do not fit the grid are dropped later.
func readyMade(name string, bends bool) (rules []springRule) {
	widest := map[string]int{ropeRules: 1, clothRules: 2, jelloRules: 3}[name]
	for axes := 1; axes <= widest; axes++ {
		// Counting on from the middle of the 27 cells gives each pair once.
		for cell := 14; cell < 27; cell++ {
			offset := [3]float64{float64(cell%3 - 1), float64(cell/3%3 - 1), float64(cell/9 - 1)}
			if math.Abs(offset[0])+math.Abs(offset[1])+math.Abs(offset[2]) == float64(axes) {
				rules = append(rules, springRule{offset: offset, kind: springKind(min(axes-1, 1))})
			}
		}
	}
	if name == clothRules || bends {
		for _, offset := range [][3]float64{{2, 0, 0}, {0, 2, 0}, {0, 0, 2}} {
			rules = append(rules, springRule{offset: offset, kind: bendSpring})
		}
	}
	return rules
}

// offsetMatrix is by rows.
type offsetMatrix [3][3]float64

// readMatrix places a matrix of two rows in the grid's own plane.
func readMatrix(v effect.Value, counts [3]int) (offsetMatrix, string) {
	m, axes := offsetMatrix{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, []int{0, 1, 2}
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

// apply rounds to whole cells, and turns the result to lead to the higher id.
func (m offsetMatrix) apply(offset [3]float64) (o weave.Offset) {
	sign := 1
	for axis, row := range m {
		cells := row[0]*offset[0] + row[1]*offset[1] + row[2]*offset[2]
		if !(math.Abs(cells) < weave.MostMembers) {
			return weave.Offset{}
		}
		if o[axis] = int(math.Round(cells)); o[axis] != 0 {
			sign = max(min(o[axis], 1), -1)
		}
	}
	return weave.Offset{sign * o[0], sign * o[1], sign * o[2]}
}
