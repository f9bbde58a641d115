package sorting

import "golang.org/x/sys/cpu"

var useAssembly = useVector && cpu.X86.HasBMI2

// whole counts the entries that a routine can take, so many at a time. The rest go to its plain namesake.
func whole(entries, atOnce int) int {
	if !useAssembly {
		return 0
	}
	return entries &^ (atOnce - 1)
}

func countDigits(entries []Entry, d digit, counts *counters) { plainCountDigits(entries, d, counts) }

func countTwoDigits(entries []Entry, d digit, counts *[2]counters) {
	done := whole(len(entries), 2)
	if done > 0 {
		countPairs(entries[:done], &d, d.above().shift-d.shift, counts)
	}
	plainCountTwoDigits(entries[done:], d, counts)
}

func lengthenAndCount(entries []Entry, l *lengthening, d digit, counts *counters) {
	done := whole(len(entries), 2)
	if done > 0 {
		lengthenPairs(entries[:done], l, d.shift, counts)
	}
	plainLengthenAndCount(entries[done:], l, d, counts)
}

func scatter(from, to []Entry, d digit, next *counters) { scatterAll(from, to, d, next, false) }

// scatterFar is for a list that is not in the caches.
func scatterFar(from, to []Entry, d digit, next *counters) { scatterAll(from, to, d, next, true) }

func scatterAll(from, to []Entry, d digit, next *counters, far bool) {
	done := whole(len(from), 4)
	if done > 0 {
		scatterFours(from[:done], to[:len(from)], &d, next, far)
	}
	plainScatter(from[done:], to, d, next)
}

func findTies(order []Entry, ties []uint32) int {
	done, count := whole(len(order)-1, 8), 0
	if done > 0 {
		count = findTiesInEights(order[:done+1], ties[:done])
	}
	return count + findLastTies(order, done, ties[count:])
}

// These check no bounds, and take at least one whole group of entries.

//go:noescape
func countPairs(entries []Entry, d *digit, digitBits uint32, counts *[2]counters)

// The digit is all the bits from the shift up.
//
//go:noescape
func lengthenPairs(entries []Entry, l *lengthening, shift uint32, counts *counters)

//go:noescape
func scatterFours(from, to []Entry, d *digit, next *counters, far bool)

// The first entry comes before the groups.
//
//go:noescape
func findTiesInEights(order []Entry, ties []uint32) int
