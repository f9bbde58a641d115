package sorting

import (
	"slices"

	"mote/internal/look"
)

// LinkTable finds a record by its layer and id. It is open-addressed, and holds one more than each index.
type LinkTable []uint32

// Fill enters the records that join others. The table gets mask + 1 slots, which must be a power of two.
func (t *LinkTable) Fill(content *look.Content, mask uint32) {
	if int(mask) >= cap(*t) {
		*t = slices.Grow((*t)[:0], int(mask)+1)
	}
	*t = (*t)[:mask+1]
	clear(*t)
	if mask == 0 {
		return
	}
	room := mask
	for i := range content.Records {
		r := &content.Records[i]
		if layer := r.Style.Layer(); r.Radius > 0 && room > 0 && content.Materials[layer].Kind.Linked() {
			slot := firstSlot(r.ID, layer)
			for (*t)[slot&mask] != 0 {
				slot++
			}
			(*t)[slot&mask] = uint32(i + 1)
			room--
		}
	}
}

// Find returns the index of a layer's record, or -1.
func (t LinkTable) Find(records []look.Record, id [2]uint32, layer int) int {
	mask := uint32(len(t) - 1)
	for slot := firstSlot(id, layer); t[slot&mask] != 0; slot++ {
		index := int(t[slot&mask]) - 1
		if r := &records[index]; r.ID == id && r.Style.Layer() == layer {
			return index
		}
	}
	return -1
}

func firstSlot(id [2]uint32, layer int) uint32 {
	return scramble(id[0] + scramble(id[1]+uint32(layer)))
}

func scramble(x uint32) uint32 {
	x = (x ^ x>>16) * 0x7feb352d
	x = (x ^ x>>15) * 0x846ca68b
	return x ^ x>>16
}
