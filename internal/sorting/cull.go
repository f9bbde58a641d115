package sorting

import "mote/internal/look"

// sighting sums up the records that cull has been given.
type sighting struct {
	count  uint32     // of those that it listed
	styles look.Style // the bits of them all, listed or not
	keys   span
}

// cull lists the records that the view Sees, with the keys that they have if they are blended and no plane is shared.
// It also copies the ages of all. The records are numbered from first, and there is room for them all. Nothing is seen yet,
// except for keys, which it widens.
func cull(records []look.Record, first int, view *Frustum, entries []Entry, ages []float32, seen *sighting) {
	done := cullVectors(records, first, view, entries, ages, seen)
	plainCull(records[done:], first+done, view, entries, ages[done:], seen)
}

// plainCull is cull for one record at a time. It goes on from what is seen already.
func plainCull(records []look.Record, first int, view *Frustum, entries []Entry, ages []float32, seen *sighting) {
	count, styles, keys := seen.count, seen.styles, seen.keys
	for i := range records {
		r := &records[i]
		ages[i], styles = r.Age, styles|r.Style
		if depth, visible := view.Sees(&r.Position, r.Radius); visible {
			key := ^risingKey(depth - r.Bias)
			entries[count] = newEntry(key, uint32(first+i))
			count, keys = count+1, keys.with(key)
		}
	}
	*seen = sighting{count, styles, keys}
}
