package layers

import (
	"slices"

	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
)

const traceType, subEmitterType = "modifier.trace", "modifier.sub_emitter"

// feeding works out the bars of particles that are born from other particles.
type feeding struct {
	*Sheet
	rows    map[string]*Row        // by id
	bars    map[*resolve.Node]*Bar // by the trace, spawn or sub-emitter
	changed []*Bar                 // in this round
	endless bool                   // whatever still grows is taken to feed itself for ever
}

// addFedBars follows the generations until no bar grows any more.
func (s *Sheet) addFedBars() {
	const mostGenerations = 16
	f := feeding{Sheet: s, rows: map[string]*Row{}, bars: map[*resolve.Node]*Bar{}, changed: s.Bars()}
	for _, row := range s.Rows {
		f.rows[row.ID] = row
	}
	for generation := 0; len(f.changed) > 0; generation++ {
		parents := f.changed
		f.changed, f.endless = nil, generation >= mostGenerations
		for _, parent := range parents {
			for _, behavior := range slices.Concat(linked(parent.row.system, "behaviors"), linked(parent.emitter, "behaviors")) {
				f.follow(parent, behavior, f.agesOf(behavior, parent), false, map[*resolve.Node]bool{})
			}
			for _, action := range linked(parent.emitter, "initializers") {
				f.follow(parent, action, Span{}, false, map[*resolve.Node]bool{})
			}
		}
	}
}

// agesOf returns the ages of a parent at which a behaviour can act.
func (f *feeding) agesOf(behavior *resolve.Node, parent *Bar) Span {
	whole := Span{0, parent.Life.High}
	switch behavior.Type.Name {
	case "event.death":
		return parent.Life
	case "event.age":
		age := f.guess(behavior, "age").or(whole)
		return Span{age.Low, min(age.High, whole.High)}
	}
	return whole
}

// follow looks through a behaviour or an action for what gives birth.
func (f *feeding) follow(parent *Bar, n *resolve.Node, ages Span, muted bool, seen map[*resolve.Node]bool) {
	if seen[n] {
		return
	}
	seen[n], muted = true, muted || n.Muted
	if row := f.target(n); row != nil {
		f.feed(parent, n, row, ages, muted)
	}
	for _, in := range n.Type.Inputs {
		if in.Kind == schema.Action || in.Kind == schema.Behavior {
			for _, part := range linked(n, in.Name) {
				f.follow(parent, part, ages, muted, seen)
			}
		}
	}
}

// target returns the row that a node gives birth into, or nil. Within a group, the group's own systems come first.
func (f *feeding) target(n *resolve.Node) *Row {
	bound := n.Inputs[n.Type.Input("system")]
	if bound == nil || n.Type.Name != traceType && len(linked(n, "emitter")) == 0 {
		return nil
	}
	for space := bound.Space; space != nil; space = space.Outer {
		if row := f.rows[space.Prefix+bound.Literal.Text]; row != nil {
			return row
		}
	}
	return nil
}

// feed makes a feeder's bar, or widens it, for the births from one parent.
func (f *feeding) feed(parent *Bar, feeder *resolve.Node, row *Row, ages Span, muted bool) {
	emitter := feeder
	if feeder.Type.Name != traceType {
		emitter = linked(feeder, "emitter")[0]
	} else if parent.feeder == feeder {
		return // copies in their own system leave none
	}
	if feeder.Type.Name == subEmitterType {
		own := f.emitterBar(row, emitter)
		ages = Span{own.First, min(own.Last, ages.High)}
	}
	muted = muted || emitter.Muted || parent.Muted || parent.row.system.Muted
	b := f.bars[feeder]
	if b == nil {
		b = f.newBar(row, emitter)
		b.feeder, b.Parent, b.Streams, b.Muted = feeder, f.Name(parent.row), true, true
		b.First, b.Last = never, -never
		f.bars[feeder], row.Bars = b, append(row.Bars, b)
		f.changed = append(f.changed, b)
	}
	if parent != b && !slices.Contains(b.parents, parent) {
		b.parents = append(b.parents, parent)
	}
	was, wasMuted := Span{b.First, b.Last}, b.Muted
	if !parent.Idle() && ages.Low <= ages.High && ages.Low < never {
		b.First, b.Last = min(b.First, parent.First+ages.Low), max(b.Last, parent.Last+ages.High)
	}
	if f.endless && b.Last > was.High && was.Low <= was.High {
		b.Last = never
	}
	b.Start, b.Stop, b.Muted = b.First, b.Last, b.Muted && muted
	if (was != Span{b.First, b.Last} || wasMuted != b.Muted) && !slices.Contains(f.changed, b) {
		f.changed = append(f.changed, b)
	}
}
