package neighbor

import (
	"os"

	"golang.org/x/sys/cpu"
)

var useVector = cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT && os.Getenv("MOTE_NO_VECTOR") == ""

// withinVector is the loop of finder.within, for at least one span. It reads and writes a whole vector at a time.
//
//go:noescape
func withinVector(b *ball, x, y, z *float32, spans *span, count int, h *hits, t *tables) int

// tallyVector needs at least one hit.
//
//go:noescape
func tallyVector(h *hits, members *member, q *question, t *tally)

// sumVector is hits.sum, for at least one hit.
//
//go:noescape
func sumVector(h *hits, inverseRadius float32, s *sums, t *tables)
