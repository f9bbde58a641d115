package flipbook

import (
	"bytes"
	"fmt"
	"math"
	"slices"

	"mote/internal/look"
	"mote/internal/runner"
	"mote/internal/sim"
)

const (
	// LongestLife is how many seconds past the range a particle is followed.
	LongestLife = 20
	// leastLaps are always recorded, since a particle that outlives the loop is blended between two laps.
	leastLaps = 2
	// birthSlack, in frames, puts a birth that is on the range's edge but for rounding after that edge.
	birthSlack = 1e-3
	// lapStride is taken from an id for each lap, so that a particle's copies differ and the older sorts first.
	lapStride = 1 << 32
)

// loop shows the effect as if what is born within the range were born again in every lap of that length.
// A cell holds those particles at its own time, and at that time in each later lap until all have died.
// What a particle spawns counts as born with it, so that a rocket keeps its trail and its burst.
//
// A lasting particle, which is there before and after all this, is shown once. It eases from its second
// lap's state to its first's, and so ends where it began.
type loop struct {
	*Layout
	recording *recording // lap after lap
	lasting   map[identity]bool
	early     map[identity]bool // born before the range, but recorded in case they outlive it
	orphans   map[identity]int  // born within the range to ancestors from before it, with their types
	rooted    map[int]bool      // the types that have ancestors within the range, and so show no orphans
	cut       bool              // some particles outlive the last lap
}

// loopRecorder sorts the particles while the laps are simulated.
type loopRecorder struct {
	*loop
	frame   runner.Frame
	present map[particle]bool // at the start; true for one that would outlive every lap
	emits   map[int]bool      // the types that have births after the start, in the first lap
	born    bool              // some particle is born within the range
}

type particle struct {
	typeIndex int
	id        uint64
}

func (l *Layout) mostLaps() int { return 1 + int(math.Ceil(LongestLife*l.FPS/float64(l.span()))) }

// LeastReach is the last frame that is always read, however soon the particles die.
func (l *Layout) LeastReach() int {
	if l.Loop {
		return l.First + leastLaps*l.span()
	}
	return l.Last
}

// Horizon is the latest frame that may be simulated.
func (l *Layout) Horizon() int {
	if l.Loop {
		return l.First + l.mostLaps()*l.span()
	}
	return l.Last
}

func (j *Job) recordLoop(frames *recording) (cellContents, []string, error) {
	r := loopRecorder{
		loop: &loop{Layout: &j.Layout, recording: frames, early: map[identity]bool{},
			orphans: map[identity]int{}, rooted: map[int]bool{}},
		present: map[particle]bool{}, emits: map[int]bool{},
	}
	mostLaps := j.mostLaps()
	for lap := 0; ; lap++ {
		for cell := range j.Count {
			finished := false
			err := j.Reader.Visit(j.seconds(cell, lap), func(s runner.Snapshot) error {
				if err := s.CheckRecords(&r.frame); err != nil {
					return err
				}
				if lap+cell == 0 {
					r.notePresent(s, float64(mostLaps*j.span())/j.FPS)
				}
				living := r.keepShown(s, lap)
				finished = lap >= leastLaps && living == 0
				if finished {
					return nil
				}
				finished = lap == mostLaps
				if finished {
					r.cut = true
					return nil
				}
				return frames.add(r.frame.Content)
			})
			if err != nil && lap > 0 {
				err = fmt.Errorf("%w (a loop follows its particles past the range)", err)
			}
			if err != nil {
				return nil, nil, err
			}
			if finished {
				return r.loop, r.warnings(), nil
			}
			// The number of laps is not known, so each takes half of what is left.
			if err := j.advance(recorded-math.Ldexp(recorded, -lap), recorded-math.Ldexp(recorded, -lap-1), cell); err != nil {
				return nil, nil, err
			}
		}
	}
}

func (r *loopRecorder) notePresent(s runner.Snapshot, horizon float64) {
	for typeIndex := range s.Program.Plan.Types {
		table := s.Table(typeIndex)
		lifetime := slices.IndexFunc(table.Columns, func(c runner.Column) bool { return c.Name == sim.Lifetime })
		for row, id := range table.IDs {
			r.present[particle{typeIndex, id}] = lifetime < 0 || !(table.Columns[lifetime].Float(row, 0) < horizon)
		}
	}
}

// keepShown leaves in the frame the records that the loop may show, and notes which of them last so far.
// It returns how many others there are.
func (r *loopRecorder) keepShown(s runner.Snapshot, lap int) (living int) {
	s.Draw(&r.frame)
	rest, kept := r.frame.Records, r.frame.Records[:0]
	r.lasting = map[identity]bool{}
	for _, layer := range s.Program.Look.Layers {
		births, origins := s.Births(layer.Type), s.AncestorBirths(layer.Type)
		if layer.Head {
			kept, rest = append(kept, rest[:len(births)]...), rest[len(births):]
			continue
		}
		for at, record := range rest[:len(births)*layer.Span()] {
			i := at / layer.Span()
			birth := births[i]
			endless, present := r.present[particle{layer.Type, idOf(&record)}]
			inRange := r.belongs(identityOf(&record), layer.Type, birth, origins[i])
			r.born = r.born || inRange
			if inRange && !present {
				r.emits[layer.Type] = true
			}
			switch {
			// Nothing would take the place of an early particle whose system has stopped emitting.
			case present && (endless || (!inRange && (lap == 0 || !r.emits[layer.Type]))):
				r.lasting[identityOf(&record)] = true
				if !inRange {
					r.early[identityOf(&record)] = true
				}
			case inRange:
				living++
			default:
				continue
			}
			kept = append(kept, record)
		}
		rest = rest[len(births)*layer.Span():]
	}
	r.frame.Records = kept
	return living
}

// belongs reports whether a particle is one of those that every lap repeats.
func (r *loopRecorder) belongs(who identity, typeIndex int, birth, origin float64) bool {
	within := func(frame float64) bool {
		return frame >= float64(r.First)-birthSlack && frame < float64(r.Last+1)-birthSlack
	}
	switch {
	case within(origin):
		r.rooted[typeIndex] = true
	case within(birth) && !r.rooted[typeIndex]:
		r.orphans[who] = typeIndex // it is shown unless others turn up to take its place
	default:
		return false
	}
	return true
}

// replaced is true for an orphan whose place is taken by the children of a later lap.
func (l *loop) replaced(who identity) bool {
	typeIndex, orphaned := l.orphans[who]
	return orphaned && l.rooted[typeIndex]
}

func (r *loopRecorder) warnings() (warnings []string) {
	if r.cut {
		warnings = append(warnings,
			fmt.Sprintf("some particles live over %d s past the range, so the loop shrinks them away", LongestLife))
	}
	if !r.born && len(r.lasting) == 0 {
		warnings = append(warnings, "the loop is empty: no particle is born within its frames")
	}
	return warnings
}

func (l *loop) content(cell int) (look.Content, error) { return l.contentFor(cell, false) }

// twin returns a cell with what its pixels read in the second lap, and the share of the picture that is to be its.
// That is 0 if it would look the same, and for pixel art.
func (l *loop) twin(cell int, own *look.Content) (twin look.Content, share float32, err error) {
	shades := func(m look.Material) bool { return m.Shader.Has(look.Shading) }
	if own.Picture.Aliased || !slices.ContainsFunc(own.Materials, shades) {
		return twin, 0, nil
	}
	twin, err = l.contentFor(cell, true)
	alike := func(a, b look.Material) bool { return slices.Equal(a.Shared, b.Shared) }
	same := slices.EqualFunc(own.Materials, twin.Materials, alike) && bytes.Equal(bytesOf(own.Records), bytesOf(twin.Records))
	if err != nil || same {
		return twin, 0, err
	}
	return twin, 1 - smooth(float32(cell)/float32(l.Count)), nil
}

func (l *loop) contentFor(cell int, secondPixels bool) (look.Content, error) {
	first, err := l.recording.content(cell)
	if err != nil {
		return first, err
	}
	second, err := l.recording.content(l.Count + cell)
	if err != nil {
		return second, err
	}
	phase := float32(cell) / float32(l.Count)
	records := l.easeLasting(&second, &first, easing{smooth(phase), secondPixels, first.Picture.Aliased})
	for i := cell; i < len(l.recording.frames); i += l.Count {
		c, err := l.recording.content(i)
		if err == nil {
			err = checkRecords(len(records) + len(c.Records))
		}
		if err != nil {
			return c, err
		}
		for _, r := range c.Records {
			if who := identityOf(&r); l.lasting[who] || l.early[who] || l.replaced(who) {
				continue
			}
			if l.cut && r.Part() == 0 && i+l.Count >= len(l.recording.frames) {
				r.Size *= 1 - phase
			}
			setID(&r, idOf(&r)-uint64(i/l.Count)*lapStride)
			records = append(records, r)
		}
	}
	first.Records = records
	for i := range first.Materials {
		first.Materials[i].Count = 0
	}
	for i := range records {
		if records[i].Part() == 0 {
			first.Materials[records[i].Style.Layer()].Count++
		}
	}
	return first, nil
}

// easeLasting returns the lasting records on their way from one frame to another, and moves all that is not
// a particle likewise, in the second.
func (l *loop) easeLasting(from, to *look.Content, e easing) (records []look.Record) {
	share := e.share
	starts := make(map[identity]*look.Record, len(l.lasting))
	for i := range from.Records {
		if who := identityOf(&from.Records[i]); l.lasting[who] {
			starts[who] = &from.Records[i]
		}
	}
	for _, r := range to.Records {
		if start := starts[identityOf(&r)]; start != nil {
			records = append(records, blend(start, r, &to.Materials[r.Style.Layer()], e))
		}
	}
	for i := range to.Materials {
		mixInto(to.Materials[i].Settings[:], from.Materials[i].Settings[:], share)
		if m := &to.Materials[i]; m.Shader != nil {
			m.Shared = slices.Clone(m.Shared)
			for word, isNumber := range m.Shader.Shared {
				e.word(&m.Shared[word], from.Materials[i].Shared[word], m.Shader, look.SharedPrefix, word, isNumber)
			}
		}
	}
	for i := range to.Props {
		prop := &to.Props[i]
		mixInto(prop.Material.Settings[:], from.Props[i].Material.Settings[:], share)
		prop.Record = blend(&from.Props[i].Record, prop.Record, &prop.Material, e)
	}
	if !e.keepsColours {
		mixInto(to.Picture.Grades[:], from.Picture.Grades[:], share)
	}
	to.Seconds = from.Seconds + (to.Seconds-from.Seconds)*float64(share)
	return records
}
