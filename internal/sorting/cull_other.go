//go:build !amd64 && !wasip1

package sorting

import "mote/internal/look"

func cullVectors([]look.Record, int, *Frustum, []Entry, []float32, *sighting) int { return 0 }
