package sorting

// These loops visit every entry. loops_wasip1.go and loops_amd64.s have them again, and a test holds those to these.
//
// The first three read several entries before they write any, since some processors hold back a read until the address of every
// earlier write is known.

func plainCountDigits(entries []Entry, d digit, counts *counters) {
	for ; len(entries) >= 4; entries = entries[4:] {
		i, j, k, l := d.of(entries[0]), d.of(entries[1]), d.of(entries[2]), d.of(entries[3])
		counts[i]++
		counts[j]++
		counts[k]++
		counts[l]++
	}
	for _, e := range entries {
		counts[d.of(e)]++
	}
}

// plainCountTwoDigits also counts the digit above.
func plainCountTwoDigits(entries []Entry, d digit, counts *[2]counters) {
	above := d.above()
	for ; len(entries) >= 2; entries = entries[2:] {
		i, j, k, l := d.of(entries[0]), d.of(entries[1]), above.of(entries[0]), above.of(entries[1])
		counts[0][i]++
		counts[0][j]++
		counts[1][k]++
		counts[1][l]++
	}
	plainCountDigits(entries, d, &counts[0])
	plainCountDigits(entries, above, &counts[1])
}

// plainScatter puts each entry at the next place for its digit.
func plainScatter(from, to []Entry, d digit, next *counters) {
	for ; len(from) >= 4; from = from[4:] {
		a, b, c, e := from[0], from[1], from[2], from[3]
		i, j, k, l := next.take(d.of(a)), next.take(d.of(b)), next.take(d.of(c)), next.take(d.of(e))
		to[i], to[j], to[k], to[l] = a, b, c, e
	}
	for _, e := range from {
		to[next.take(d.of(e))] = e
	}
}

func (c *counters) take(digit uint32) uint32 {
	place := c[digit]
	c[digit] = place + 1
	return place
}

// plainFindTies lists the places of entries that have the key of the one before, and counts them.
// There is at least one entry, and there is room for a tie between every two.
func plainFindTies(order []Entry, ties []uint32) int {
	count, before := 0, order[0].key()
	for at := 1; at < len(order); at++ {
		key := order[at].key()
		ties[count] = uint32(at) // always, since a jump here could not be predicted
		count += oneIfEqual(key, before)
		before = key
	}
	return count
}

func oneIfEqual(a, b uint32) int { return int((uint64(a^b) - 1) >> 63) }

// findLastTies is plainFindTies for the entries after a place.
func findLastTies(order []Entry, place int, ties []uint32) int {
	count := plainFindTies(order[place:], ties)
	for i := range count {
		ties[i] += uint32(place)
	}
	return count
}
