package points

import (
	"fmt"
	"io"
	"math"
	"strings"

	"mote/internal/runner"
)

// WritePCache writes a point cache for Unity's VFX Graph, in Unity's left-handed space.
func WritePCache(w io.Writer, frame Frame) error {
	var properties strings.Builder
	var fields []field
	names := newNamer(60, "id system")
	for _, a := range append([]attribute{position, velocity, color}, frame.others(position, velocity, color)...) {
		name, suffixes := names.name(a.name), a.suffixes(".")
		for part, value := range a.fields() {
			if a.changesSign(part) {
				value = value.negated()
			}
			fmt.Fprintf(&properties, "property %s %s%s\n", a.typeName(), name, suffixes[part])
			fields = append(fields, value)
		}
	}
	// Unity keeps a float in 16 bits, and an int whole.
	properties.WriteString("property int id\nproperty int system\n")
	fields = append(fields, frame.shortIDs(), systemIndex)
	if _, err := fmt.Fprintf(w, "pcache\nformat binary 1.0\n%selements %d\n%send_header\n",
		frame.systemComments(), frame.count(), &properties); err != nil {
		return err
	}
	return frame.writeRecords(w, fields)
}

// changesSign reports whether a component is negated when Z is turned round.
func (a attribute) changesSign(part int) bool {
	const z = 2
	switch {
	case a.width != 3, a.name == "cell":
		return false
	case a.name == "orientation", a.name == "spin":
		return part != z // a mirror also reverses the sense of a turn
	default:
		return part == z
	}
}

func (f field) negated() field {
	return func(system int, table runner.Table) func(int) uint32 {
		word := f(system, table)
		return func(row int) uint32 { return math.Float32bits(0 - math.Float32frombits(word(row))) }
	}
}

// shortIDs gives each particle of the frame a number of 31 bits that no other has. It comes from the id, and so is
// the same in every frame, except that of two particles which would share one the second takes another.
func (f Frame) shortIDs() field {
	// Ids count up in their low half. This odd factor spreads the runs of different emitters apart.
	const spread, mask = 0x9e3779b1, math.MaxInt32
	taken := make(map[uint32]bool, f.count())
	ids := make([][]uint32, len(f))
	var repeats []*uint32
	for system, table := range f {
		ids[system] = make([]uint32, len(table.IDs))
		for row, id := range table.IDs {
			short := (uint32(id) + spread*uint32(id>>32) + uint32(system)<<24) & mask
			if taken[short] {
				repeats = append(repeats, &ids[system][row])
			}
			ids[system][row], taken[short] = short, true
		}
	}
	for _, short := range repeats {
		for taken[*short] {
			*short = (*short + spread) & mask
		}
		taken[*short] = true
	}
	return func(system int, _ runner.Table) func(int) uint32 {
		return func(row int) uint32 { return ids[system][row] }
	}
}
