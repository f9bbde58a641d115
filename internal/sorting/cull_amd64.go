package sorting

import (
	"os"
	"unsafe"

	"golang.org/x/sys/cpu"

	"mote/internal/look"
)

var useVector = cpu.X86.HasAVX2 && os.Getenv("MOTE_NO_VECTOR") == ""

// The assembly finds a record's fields by these.
//
//nolint:unused // the linter does not read assembly
const (
	recordBytes = unsafe.Sizeof(look.Record{})
	positionAt  = unsafe.Offsetof(look.Record{}.Position)
	radiusAt    = unsafe.Offsetof(look.Record{}.Radius)
	styleAt     = unsafe.Offsetof(look.Record{}.Style)
)

// cullVectors is cull for as many records as fill whole vectors, which it counts.
func cullVectors(records []look.Record, first int, view *Frustum, entries []Entry, ages []float32, seen *sighting) int {
	whole := len(records) &^ 7
	if !useVector || whole == 0 {
		return 0
	}
	cullEights(records[:whole], first, view, entries[:whole], ages[:whole], seen)
	return whole
}

// cullEights is cull for a multiple of eight records, and at least eight.
//
//go:noescape
func cullEights(records []look.Record, first int, view *Frustum, entries []Entry, ages []float32, seen *sighting)
