package sorting

import "mote/internal/look"

// early is how far culling has got. Records outgrow the caches, so it pays to cull them as they are written.
type early struct {
	view      Frustum
	records   int // that have been culled
	entries   int // that they have given
	sightings []sighting
}

// Expect starts a frame whose records are given to Sift as they are written. If the next call of InOrder has another view,
// it culls them again. Their positions, radii, biases and ages must not change before then, nor whether they are blended.
func (s *Sorter) Expect(view *Frustum) {
	s.early = early{view: *view, sightings: s.early.sightings[:0]}
}

// Sift takes all the frame's records so far, and culls those that are new.
func (s *Sorter) Sift(records []look.Record) {
	first := s.early.records
	if first == len(records) {
		return
	}
	s.makeRoom(len(records))
	count := len(records) - first
	cull(records[first:], first, &s.early.view, s.entries[s.early.entries:][:count], s.ages[first:][:count], s.beginSighting())
	s.endSighting(count)
}

func (s *Sorter) makeRoom(records int) {
	s.entries, s.ages = atLeast(s.entries, records), atLeast(s.ages, records)
}

func (s *Sorter) beginSighting() *sighting {
	s.early.sightings = append(s.early.sightings, sighting{keys: noKeys})
	return &s.early.sightings[len(s.early.sightings)-1]
}

func (s *Sorter) endSighting(records int) {
	s.early.records += records
	s.early.entries += int(s.early.sightings[len(s.early.sightings)-1].count)
}
