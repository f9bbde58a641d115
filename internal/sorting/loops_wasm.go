package sorting

import "mote/internal/look"

func countDigits(entries []Entry, d digit, counts *counters) {
	fours := len(entries) &^ 3
	if fours > 0 {
		countFours(entries[:fours], d, counts)
	}
	plainCountDigits(entries[fours:], d, counts)
}

func scatter(from, to []Entry, d digit, next *counters) {
	fours := len(from) &^ 3
	if fours > 0 {
		scatterFours(from[:fours], to, d, next)
	}
	plainScatter(from[fours:], to, d, next)
}

// Each of these does what its plain namesake does, but checks no bounds, and must be given something to do.

//go:noescape
func cull(records []look.Record, first int, view *Frustum, entries []Entry, ages []float32, seen *sighting)

//go:noescape
func countFours(entries []Entry, d digit, counts *counters)

//go:noescape
func scatterFours(from, to []Entry, d digit, next *counters)

//go:noescape
func findTies(order []Entry, ties []uint32) int
