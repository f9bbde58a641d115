package neighbor

import (
	"os"

	"golang.org/x/sys/cpu"
)

var useVector = cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT && os.Getenv("MOTE_NO_VECTOR") == ""

// setLanes lists, for each mask of eight lanes, those that are set.
var setLanes = func() (table [1 << vectorLanes][vectorLanes]uint8) {
	for mask := range table {
		listed := table[mask][:0]
		for lane := range uint8(vectorLanes) {
			if mask>>lane&1 != 0 {
				listed = append(listed, lane)
			}
		}
	}
	return table
}()

// withinVector is the loop of finder.within, for at least one span. It reads and writes a whole vector at a time.
//
//go:noescape
func withinVector(b *ball, x, y, z *float32, spans *span, count int, h *hits) int

// tallyVector needs at least one hit.
//
//go:noescape
func tallyVector(h *hits, members *member, q *question, t *tally)

// sumVector is hits.sum, for at least one hit.
//
//go:noescape
func sumVector(h *hits, inverseRadius float32, s *sums)

// constants are the numbers of the package comment, in every lane.
type constants struct{ tiny, offsetScale, rootGuess, half, threeHalves, one, weightScale [vectorLanes]float32 }

var splats = constants{
	splat(Tiny), splat(OffsetScale), splat(floatOf(RootGuess)), splat(0.5), splat(1.5), splat(1), splat(WeightScale),
}

func splat(x float32) [vectorLanes]float32 { return [...]float32{x, x, x, x, x, x, x, x} }
