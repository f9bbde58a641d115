package cache

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"mote/internal/sim"
)

// track is the frames of a span on which one particle is alive.
type track struct {
	id          uint64
	first, last int32
	slots       int32 // where its slots start in trackIndex.slots
}

// trackIndex merges the frames' particles, which are in no order, into one list sorted by id.
type trackIndex struct {
	tracks []track
	slots  []int32 // for each track and frame, its block times sim.BlockSize plus its lane

	table   []int32 // one more than a track, by the hash of its id
	visits  []visit // of all frames in turn
	starts  []int   // of each frame's visits
	ranking []ranked
}

type visit struct{ track, slot int32 }

type ranked struct {
	id    uint64
	track int32
}

func eachParticle(c *sim.Container, do func(slot int32, id uint64)) {
	for b := range c.Blocks() {
		columns, count := c.Block(b)
		high := columns[idHighColumn][:count]
		for lane, low := range columns[idLowColumn][:count] {
			do(int32(b*sim.BlockSize+lane), uint64(high[lane])<<32|uint64(low))
		}
	}
}

func (r *trackIndex) build(ctx context.Context, exact ExactFrames) error {
	r.tracks, r.visits, r.starts = r.tracks[:0], r.visits[:0], r.starts[:0]
	r.rehash(exact.Frames[0].Count())
	before := 0
	for frame, particles := range exact.Frames {
		if err := ctx.Err(); err != nil {
			return err
		}
		start := len(r.visits)
		r.match(int32(frame), particles, before)
		r.starts, before = append(r.starts, start), start
	}
	total := int32(0)
	for i := range r.tracks {
		t := &r.tracks[i]
		t.slots, total = total, total+t.last-t.first+1
	}
	r.slots, r.starts = resized(r.slots, int(total)), append(r.starts, len(r.visits))
	for frame := range exact.Frames {
		for _, v := range r.visits[r.starts[frame]:r.starts[frame+1]] {
			t := &r.tracks[v.track]
			r.slots[t.slots+int32(frame)-t.first] = v.slot
		}
	}
	r.ranking = resized(r.ranking, len(r.tracks))
	for i, t := range r.tracks {
		r.ranking[i] = ranked{t.id, int32(i)}
	}
	slices.SortFunc(r.ranking, func(a, b ranked) int { return cmp.Compare(a.id, b.id) })
	return ctx.Err()
}

// match finds each particle's track. The visits of the frame before start at the index earlier.
func (r *trackIndex) match(frame int32, particles *sim.Container, earlier int) {
	end := len(r.visits)
	r.visits = slices.Grow(r.visits, particles.Count())
	eachParticle(particles, func(slot int32, id uint64) {
		// Most particles are where they were, which spares a look in the table.
		for earlier < end && r.visits[earlier].slot < slot {
			earlier++
		}
		found := int32(-1)
		if earlier < end {
			found = r.visits[earlier].track
		}
		if found < 0 || r.tracks[found].id != id {
			found = *r.place(id) - 1
		}
		if found < 0 || r.tracks[found].last != frame-1 {
			if 2*len(r.tracks) >= len(r.table) {
				r.rehash(len(r.tracks))
			}
			found, r.tracks = int32(len(r.tracks)), append(r.tracks, track{id: id, first: frame})
			*r.place(id) = found + 1
		}
		r.tracks[found].last = frame
		r.visits = append(r.visits, visit{found, slot})
	})
}

// place returns the table's entry for an id, which is empty if it has none.
func (r *trackIndex) place(id uint64) *int32 {
	// Neighbouring ids share a cache line.
	const line = 3
	mask := uint64(len(r.table) - 1)
	for at := (id>>line*0x9e3779b97f4a7c15)>>32<<line + id&(1<<line-1); ; at += 1<<line + 1 {
		if entry := &r.table[at&mask]; *entry == 0 || r.tracks[*entry-1].id == id {
			return entry
		}
	}
}

func (r *trackIndex) rehash(tracks int) {
	r.table = resized(r.table, 4<<bits.Len(uint(tracks)))
	clear(r.table)
	for i, t := range r.tracks {
		*r.place(t.id) = int32(i + 1)
	}
}
