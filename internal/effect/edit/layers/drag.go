package layers

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/effect"
)

// Grip is the part of a bar that is dragged.
type Grip int

// The grips.
const (
	Whole Grip = iota // shifts it
	Start
	Stop
	Tail // sets the lifetime
)

// Drag is a change to some bars that is under way. Its edits all start from the sheet's document.
type Drag struct {
	sheet *Sheet
	grip  Grip
	held  *Bar
	bars  []*Bar
	keys  []*resolve.Node // the keyframes nodes that go along
}

// Locked says why a part of a bar cannot be dragged, or returns nil.
func (s *Sheet) Locked(b *Bar, grip Grip) error {
	var cause string
	switch {
	case grip == Tail && b.lifetime.random != nil && b.Life.High < never:
		cause = s.sharedRandom(b)
	case grip == Tail:
		cause = b.lifetime.locked
	case b.feeder != nil:
		cause = fmt.Sprintf("its particles are born from those of “%s”, and move with them", b.Parent)
	case grip == Stop:
		cause = b.stop.locked
	case grip == Whole && b.stop.set:
		cause = cmp.Or(b.start.locked, b.stop.locked)
	default:
		cause = b.start.locked
	}
	if cause == "" {
		return nil
	}
	return fmt.Errorf("cannot drag “%s”: %s", b.Name, cause)
}

// sharedRandom refuses a Random node that is more than one emitter's range of lifetimes.
func (s *Sheet) sharedRandom(b *Bar) string {
	random, uses := b.lifetime.random, 0
	for _, n := range s.shown.Resolved {
		if n == nil {
			continue
		}
		for _, in := range n.Type.Inputs {
			if slices.Contains(n.AsWritten(in.Name).Links(), random.OwnID()) {
				uses++
			}
		}
		for _, bound := range n.Attributes {
			if len(bound.Links) > 0 && bound.Links[0].Node == random {
				uses++
			}
		}
	}
	if uses > 1 || s.script(random, "min") != "" || s.script(random, "max") != "" {
		return b.lifetime.locked
	}
	return ""
}

// Begin starts a drag of one bar, which takes some others along. A shift is refused if any of them is locked, since the
// effect would fall out of step. A trim leaves those out.
func (s *Sheet) Begin(held *Bar, grip Grip, others []*Bar) (*Drag, error) {
	if err := s.Locked(held, grip); err != nil {
		return nil, err
	}
	d := &Drag{sheet: s, grip: grip, held: held, bars: []*Bar{held}}
	for _, b := range others {
		if b != held && d.takes(b) {
			d.bars = append(d.bars, b)
		}
	}
	if grip != Whole {
		return d, nil
	}
	d.addFollowers()
	for _, b := range d.bars {
		if err := s.Locked(b, Whole); err != nil {
			return nil, err
		}
	}
	d.keys = d.ownKeys()
	return d, nil
}

func (d *Drag) takes(b *Bar) bool {
	switch {
	case d.grip == Whole:
		return b.feeder == nil
	case d.sheet.Locked(b, d.grip) != nil:
		return false
	case d.grip == Tail:
		return !b.Idle()
	}
	return b.Lasts() && (d.grip == Start || b.stop.set || !d.held.stop.set)
}

// addFollowers adds the bars whose start is written where a dragged one's is: the same emitter in another system,
// its instances, and the other emitters that read the same input of a group.
func (d *Drag) addFollowers() {
	all := d.sheet.Bars()
	for i := 0; i < len(d.bars); i++ {
		leader := d.bars[i]
		for _, b := range all {
			follows := b.feeder == nil && b.start.locked == "" && (b.start.from == leader.start.at || b.start.at == leader.start.at)
			if follows && !slices.Contains(d.bars, b) {
				d.bars = append(d.bars, b)
			}
		}
	}
}

// ownKeys returns the keyframes nodes that feed only what moves: the emitters, and the systems that move whole.
func (d *Drag) ownKeys() (keys []*resolve.Node) {
	moved, all := map[*Bar]bool{}, d.sheet.Bars()
	for _, b := range d.bars {
		moved[b] = true
	}
	stays := func(b *Bar) bool { return !moved[b] }
	for grew := true; grew; {
		grew = false
		for _, b := range all {
			if stays(b) && b.feeder != nil && !slices.ContainsFunc(b.parents, stays) {
				moved[b], grew = true, true
			}
		}
	}
	var going []*resolve.Node
	emitters, staying := map[*resolve.Node]bool{}, slices.Clone(d.sheet.graph.SceneNodes)
	for _, b := range d.bars {
		emitters[b.emitter], going = true, append(going, b.emitter)
	}
	for _, row := range d.sheet.Rows {
		if len(row.Bars) == 0 || slices.ContainsFunc(row.Bars, stays) {
			staying = append(staying, row.system)
		} else {
			going = append(going, row.system)
		}
	}
	shared := upstream(staying, emitters)
	for n := range upstream(going, nil) {
		if n.Type.Name == schema.KeyframesType && !shared[n] && n.Space == d.sheet.shown && n.AsWritten("keys").Kind != effect.Link {
			keys = append(keys, n)
		}
	}
	return keys
}

// From returns the time of the grip before the drag. An end that lies off the timeline is gripped at the timeline's edge.
func (d *Drag) From() float64 {
	switch {
	case d.grip == Start:
		return max(d.held.Start, 0)
	case d.grip == Stop:
		return d.stopOf(d.held)
	case d.grip == Tail && d.sheet.TailIsCut(d.held):
		return d.sheet.graph.Doc.Duration
	case d.grip == Tail:
		return d.held.End()
	}
	return d.held.Start
}

// TailIsCut reports whether a bar's tail begins before the effect's end, and ends some time after it.
func (s *Sheet) TailIsCut(b *Bar) bool {
	end := s.graph.Doc.Duration
	return !b.Idle() && b.Last < end && end < b.End() && b.End() < never
}

func (d *Drag) stopOf(b *Bar) float64 { return min(b.Stop, d.sheet.graph.Doc.Duration) }

// To returns the edit that takes the grip to a frame, or as near as the bars can go.
// A stop that is taken past the effect's last frame is removed, so that the emitter never stops.
// A start that is taken before the first frame goes to the start of the prewarm.
func (d *Drag) To(frame int) effect.Edit {
	doc := d.sheet.graph.Doc
	by := float64(frame)/doc.FPS - d.From()
	w := writer{Sheet: d.sheet, values: map[place]effect.Value{}, follows: map[place]place{}}
	switch d.grip {
	case Whole:
		return d.shift(&w, by)
	case Start:
		for _, b := range d.bars {
			w.moveStart(b, max(b.Start, 0)+by)
		}
	case Stop:
		for _, b := range d.bars {
			if frame > doc.LastFrame() && d.stopOf(b) >= d.From() {
				w.values[b.stop.at] = effect.Value{}
			} else {
				w.moveStop(b, max(d.stopOf(b)+by, b.Start+d.sheet.frame()))
			}
		}
	case Tail:
		if by < 0 { // a cut tail comes to the grip
			by -= d.held.End() - d.From()
		}
		for _, b := range d.bars {
			w.setLife(b, max(b.Life.High+by, min(b.Life.High, d.sheet.frame())))
		}
		return w.edit("Set lifetime")
	}
	return w.edit("Trim layer")
}

func (d *Drag) shift(w *writer, by float64) effect.Edit {
	var settings []setting
	for _, b := range d.bars {
		settings = append(settings, b.start)
		if b.stop.set {
			settings = append(settings, b.stop)
		}
	}
	for _, set := range settings {
		by = min(max(by, set.room().Low), set.room().High)
	}
	if math.Abs(by) < 1e-9 {
		return w.edit("Shift layer")
	}
	for _, set := range settings {
		w.add(set, by)
	}
	for _, n := range d.keys {
		keys, err := effect.ReadKeys(literal(n, "keys"))
		if err != nil {
			continue
		}
		for i := range keys {
			keys[i].Time = w.tidy(keys[i].Time + by)
		}
		w.values[place{n.OwnID(), "keys"}] = effect.KeysOf(keys...)
	}
	return w.edit("Shift layer")
}
