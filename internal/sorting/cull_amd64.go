package sorting

import (
	"os"

	"golang.org/x/sys/cpu"

	"mote/internal/look"
)

var useVector = cpu.X86.HasAVX2 && os.Getenv("MOTE_NO_VECTOR") == ""

func cull(records []look.Record, first int, view *Frustum, entries []Entry, ages []float32, seen *sighting) {
	eights := len(records) &^ 7
	if !useVector || eights == 0 {
		plainCull(records, first, view, entries, ages, seen)
		return
	}
	cullEights(records[:eights], first, view, entries, ages, seen)
	rest := sighting{keys: seen.keys}
	plainCull(records[eights:], first+eights, view, entries[seen.count:], ages[eights:], &rest)
	*seen = sighting{seen.count + rest.count, seen.styles | rest.styles, rest.keys}
}

// cullEights is plainCull for a multiple of eight records, and at least eight.
//
//go:noescape
func cullEights(records []look.Record, first int, view *Frustum, entries []Entry, ages []float32, seen *sighting)
