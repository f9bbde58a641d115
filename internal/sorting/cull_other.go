//go:build !amd64 && !wasm

package sorting

import "mote/internal/look"

func cull(records []look.Record, first int, view *Frustum, entries []Entry, ages []float32, seen *sighting) {
	plainCull(records, first, view, entries, ages, seen)
}
