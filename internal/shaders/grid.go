package shaders

import (
	"fmt"
	"math"
	"strings"

	"mote/internal/sim/neighbor"
)

// The sizes of a grid's parts, in words. cells.glsl names the words of each.
const (
	GridWords  = 5 // its header
	CellWords  = 4
	EntryWords = 8
	NodeWords  = 11
)

// FilingPasses is how often grid.comp runs to build a grid. The last makes the trees, if the grid has any.
const FilingPasses = 4

// CellsGLSL is what grid.comp needs, and the search too.
func CellsGLSL() string {
	var text strings.Builder
	word := func(name string, value uint32) { fmt.Fprintf(&text, "const uint %s = %du;\n", name, value) }
	number := func(name string, value float32) {
		fmt.Fprintf(&text, "const float %s = F(%#xu);\n", name, math.Float32bits(value))
	}
	word("GRID_WORDS", GridWords)
	word("CELL_WORDS", CellWords)
	word("ENTRY_WORDS", EntryWords)
	word("NODE_WORDS", NodeWords)
	word("FILING_PASSES", FilingPasses)
	word("NEIGHBOR_ARGS", neighbor.Args)
	word("NEIGHBOR_RESULTS", neighbor.Results)
	word("TOUCH_ARGS", neighbor.TouchArgs)
	word("TOUCHES", neighbor.Touches)
	word("CROWD", neighbor.Crowd)
	word("CELL_BITS", neighbor.CellBits)
	word("SPOT_BITS", neighbor.SpotBits)
	word("ROOT_GUESS", neighbor.RootGuess)
	number("TINY", neighbor.Tiny)
	number("OFFSET_SCALE", neighbor.OffsetScale)
	number("VELOCITY_SCALE", neighbor.VelocityScale)
	number("WEIGHT_SCALE", neighbor.WeightScale)
	number("FASTEST", neighbor.Fastest)
	number("FURTHEST_CELL", neighbor.Furthest)
	return text.String() + Compute("cells.glsl")
}
