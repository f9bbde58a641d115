package sorting

import "mote/internal/look"

// breakTies sorts each run of equal keys by falling age, and then by rising id.
// In a flat effect seen head-on every record is in one run, so this must be linear too.
func (s *Sorter) breakTies(order []Entry, records []look.Record) {
	if len(order) < 2 {
		return
	}
	if order[0].key() == order[len(order)-1].key() {
		s.sortByAge(order, s.ties, records)
		return
	}
	if s.radix.crew.takes(len(order)) {
		s.breakTiesTogether(order, records)
		return
	}
	for ties := s.ties[:findTies(order, s.ties)]; len(ties) > 0; {
		count := wholeRuns(ties)
		if count > 0 {
			s.breakSome(order, ties[:count], records)
		} else {
			run := firstRun(order, ties)
			count = len(run) - 1
			s.sortByAge(run, ties[:count], records)
		}
		ties = ties[count:]
	}
}

// tiesAtOnce are few enough that what is read for them stays in the cache.
const tiesAtOnce = 256

// wholeRuns counts the ties of as many of the first runs as fit in tiesAtOnce.
func wholeRuns(ties []uint32) int {
	if len(ties) <= tiesAtOnce {
		return len(ties)
	}
	count := tiesAtOnce
	for count > 0 && ties[count] == ties[count-1]+1 {
		count--
	}
	return count
}

// breakSome is breakTies for some short runs. It overwrites their ties.
func (s *Sorter) breakSome(order []Entry, ties []uint32, records []look.Record) {
	// In loops of their own, many reads from far apart are under way at once.
	sameAge := 0
	for _, at := range ties {
		a, b := s.byAge(order[at-1]), s.byAge(order[at])
		order[at-1], order[at] = a, b
		sameAge += oneIfEqual(a.key(), b.key())
	}
	if sameAge > len(ties)/8 { // as in a burst, or if particles have several renderers
		var ids uint32
		for _, at := range ties {
			ids += records[order[at-1].Index()].ID[0] + records[order[at].Index()].ID[0]
		}
		s.fetched = ids
	}
	for len(ties) > 0 {
		run := firstRun(order, ties)
		switch a, b := run[0], run[1]; {
		case len(run) == 2 && a.key() != b.key(): // as nearly all are, and this form needs no jump
			if a.key() > b.key() {
				a, b = b, a
			}
			run[0], run[1] = a, b
		case len(run) <= longestInsertionSort:
			insertByKeyAndID(run, records)
		default:
			s.sortByAge(run, ties[:len(run)-1], records)
		}
		ties = ties[len(run)-1:]
	}
}

func (s *Sorter) byAge(e Entry) Entry { return newEntry(^risingKey(s.ages[e.Index()]), e.Index()) }

// firstRun is the stretch of entries that the first ties join.
func firstRun(order []Entry, ties []uint32) []Entry {
	last := 0
	for last+1 < len(ties) && ties[last+1] == ties[last]+1 {
		last++
	}
	return order[ties[0]-1 : ties[last]+1]
}

// sortByAge orders entries of one depth. It overwrites the room, which can hold a tie between every two.
func (s *Sorter) sortByAge(order []Entry, room []uint32, records []look.Record) {
	keys := noKeys
	for i, e := range order {
		e = s.byAge(e)
		order[i], keys = e, keys.with(e.key())
	}
	s.radix.sort(order, keys)
	for ties := room[:findTies(order, room)]; len(ties) > 0; {
		run := firstRun(order, ties)
		if len(run) <= longestInsertionSort {
			insertByKeyAndID(run, records)
		} else {
			s.sortByID(run, records)
		}
		ties = ties[len(run)-1:]
	}
}

// sortByID sorts by the low word and then, keeping that order among equals, by the high word.
func (s *Sorter) sortByID(order []Entry, records []look.Record) {
	low, high := noKeys, noKeys
	for i, e := range order {
		id := &records[e.Index()].ID
		order[i], low, high = newEntry(id[0], e.Index()), low.with(id[0]), high.with(id[1])
	}
	s.radix.sort(order, low)
	if high.low == high.high {
		return
	}
	for i, e := range order {
		order[i] = newEntry(records[e.Index()].ID[1], e.Index())
	}
	s.radix.sort(order, high)
}

func insertByKeyAndID(order []Entry, records []look.Record) {
	idOf := func(e Entry) uint64 {
		id := &records[e.Index()].ID
		return uint64(id[1])<<32 | uint64(id[0])
	}
	for i := 1; i < len(order); i++ {
		e, at := order[i], i
		for ; at > 0; at-- {
			before := order[at-1]
			if before.key() < e.key() || before.key() == e.key() && idOf(before) <= idOf(e) {
				break
			}
			order[at] = before
		}
		order[at] = e
	}
}
