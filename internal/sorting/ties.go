package sorting

import "mote/internal/look"

// breakTies sorts each run of equal keys by falling age, and then by rising id.
// In a flat effect seen head-on every record is in one run, so this must be linear too.
func (s *Sorter) breakTies(order []Entry, records []look.Record) {
	if len(order) < 2 {
		return
	}
	var ties []uint32
	if order[0].key() == order[len(order)-1].key() {
		keys := noKeys
		for i, e := range order {
			order[i] = s.byAge(e)
			keys = keys.with(order[i].key())
		}
		s.radix.sort(order, keys)
		ties = s.ties[:findTies(order, s.ties[:len(order)])]
	} else {
		ties = s.ties[:findTies(order, s.ties[:len(order)])]
		// In a loop of their own, many reads from far apart are under way at once.
		for _, at := range ties {
			order[at-1], order[at] = s.byAge(order[at-1]), s.byAge(order[at])
		}
		ties = s.sortRuns(order, ties)
	}
	for _, word := range [...]int{1, 0} {
		for _, at := range ties {
			a, b := order[at-1].Index(), order[at].Index()
			order[at-1], order[at] = newEntry(records[a].ID[word], a), newEntry(records[b].ID[word], b)
		}
		ties = s.sortRuns(order, ties)
	}
}

func (s *Sorter) byAge(e Entry) Entry { return newEntry(^risingKey(s.ages[e.Index()]), e.Index()) }

// sortRuns sorts each stretch of entries that consecutive ties join, and keeps the ties that remain.
func (s *Sorter) sortRuns(order []Entry, ties []uint32) []uint32 {
	for i := 0; i < len(ties); i++ {
		first := ties[i] - 1
		for i+1 < len(ties) && ties[i+1] == ties[i]+1 {
			i++
		}
		run := order[first : ties[i]+1]
		if len(run) == 2 { // as nearly all are, and this form needs no jump
			a, b := run[0], run[1]
			if a.key() > b.key() {
				a, b = b, a
			}
			run[0], run[1] = a, b
			continue
		}
		keys := noKeys
		for _, e := range run {
			keys = keys.with(e.key())
		}
		s.radix.sort(run, keys)
	}
	left := ties[:0]
	for _, at := range ties {
		if order[at].key() == order[at-1].key() {
			left = append(left, at)
		}
	}
	return left
}
