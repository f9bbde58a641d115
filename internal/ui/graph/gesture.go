package graph

import (
	"maps"

	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/ui/geom"
)

// dragThreshold is how many pixels the pointer may slip during a click.
const dragThreshold = 3

type gestureKind int

const (
	idle gestureKind = iota
	moving
	wiring
	banding
	resizing
	reordering
)

// gesture is what the pointer is doing between a press and its release.
type gesture struct {
	kind       gestureKind
	start, now geom.Point // on the canvas
	dragged    bool

	corners map[string]geom.Point // moving: where the nodes were
	clicked string                // moving: the node to select alone if this is only a click
	frames  map[int]geom.Rect     // moving, resizing: where the frames were, by index
	sides   Sides                 // resizing: the edges in hand
	before  map[string]bool       // banding: the selection to add to
	anchor  Socket                // wiring: the end that stays; reordering: the link in hand
	lifted  *Wire                 // wiring: the wire whose input end is in hand
}

// places reports whether the gesture moves nodes or the edges of frames.
func (g *gesture) places() bool { return g.kind == moving || g.kind == resizing }

// Press begins a gesture at a point of the screen. With extend, it adds to the selection.
func (c *Canvas) Press(screen geom.Point, extend bool) {
	p, hit := c.View.ToCanvas(screen), c.HitTest(screen)
	c.gesture = gesture{start: p, now: p}
	switch {
	case hit.Socket != nil && hit.Socket.Kind == Birth:
		c.gesture.pressBirth(*hit.Socket, c.Model().Births, c.IsWireSelected)
	case hit.Socket != nil:
		c.gesture.kind, c.gesture.anchor = wiring, *hit.Socket
		for _, wire := range c.Model().Wires {
			if wire.To == *hit.Socket {
				c.gesture.anchor, c.gesture.lifted = wire.From, &wire
			}
		}
	case hit.Footer:
		c.expanded[hit.Box.ID], c.modelled = !c.expanded[hit.Box.ID], nil
		c.Select(hit.Box.ID)
	case hit.Row != nil && hit.Row.Reorders() && !extend:
		c.Select(hit.Box.ID)
		c.gesture.kind, c.gesture.anchor = reordering, hit.Row.Socket
	case hit.Frame != nil:
		c.pressFrame(hit.Frame, hit.Sides)
	case hit.Box != nil:
		c.pressBox(hit.Box.ID, extend)
	case hit.Wire != nil:
		c.SelectWire(*hit.Wire)
	default:
		if !extend {
			c.Select()
		}
		c.gesture.kind, c.gesture.before = banding, maps.Clone(c.selected)
	}
}

func (c *Canvas) pressBox(id string, extend bool) {
	switch {
	case extend:
		c.selected[id], c.wire, c.frame = !c.selected[id], Socket{}, 0
	case c.selected[id]:
		c.gesture.clicked = id
	default:
		c.Select(id)
	}
	c.gesture.kind, c.gesture.corners, c.gesture.frames = moving, map[string]geom.Point{}, c.Model().filledFrames(c.selected)
	for _, box := range c.Selection() {
		c.gesture.corners[box.ID] = box.Rect.Min
	}
}

// Drag continues the gesture.
func (c *Canvas) Drag(screen geom.Point) {
	g, p := &c.gesture, c.View.ToCanvas(screen)
	if p == g.now {
		return
	}
	g.now = p
	if !g.dragged && p.Distance(g.start)*c.View.Zoom() > dragThreshold {
		if g.places() {
			c.history.Continue(c.pin())
		}
		g.dragged = true
	}
	switch {
	case g.dragged && g.kind == moving:
		corners := maps.Clone(g.corners)
		for id, corner := range corners {
			corners[id] = corner.Add(p.Sub(g.start))
		}
		c.history.Continue(effect.Together("Move", moveTo(corners), c.placeFrames(g.draggedFrames())))
	case g.dragged && g.kind == resizing:
		c.history.Continue(c.placeFrames(g.draggedFrames()))
	case g.dragged && g.kind == reordering:
		c.reorder()
	case g.dragged && g.kind == banding:
		c.selected, c.wire, c.frame = maps.Clone(g.before), Socket{}, 0
		for _, box := range c.Model().Boxes {
			if box.Rect.Overlaps(geom.Between(g.start, p)) {
				c.selected[box.ID] = true
			}
		}
	}
}

// Band returns the selection rectangle on the canvas, and reports whether one is being dragged.
func (c *Canvas) Band() (geom.Rect, bool) {
	return geom.Between(c.gesture.start, c.gesture.now), c.gesture.kind == banding && c.gesture.dragged
}

// Option is one way to finish a wire.
type Option struct {
	Name string
	Kind schema.Kind
	Help string
	Edit effect.Edit
}

// Loose is a wire in hand, and what letting go of it would do.
type Loose struct {
	Anchor  Socket
	End     geom.Point // on the canvas; at a socket if the wire would join it
	Lifted  *Wire      // the wire that it was, if any
	Over    *Box       // nil over empty canvas
	Options []Option   // the sockets that it could join there
	Refusal string     // why there are none
}

// Loose returns the wire in hand, or nil.
func (c *Canvas) Loose() *Loose {
	g := c.gesture
	if g.kind != wiring || !g.dragged {
		return nil
	}
	hit := c.HitTest(c.View.ToScreen(g.now))
	loose := &Loose{Anchor: g.anchor, End: g.now, Lifted: g.lifted, Over: hit.Box}
	if g.anchor.Kind == Birth {
		c.Model().offerBirths(loose)
		return loose
	}
	if hit.Socket != nil && hit.Socket.Kind == Birth { // to a link, it is just a part of the box
		hit.Socket = nil
	}
	if hit.Box == nil || hit.Box.ID == g.anchor.Node {
		return loose
	}
	// A row is as good a target as its socket, and much easier to hit.
	aim := hit.Socket
	if hit.Row != nil {
		aim = &hit.Row.Socket
	}
	if aim != nil && aim.Output != g.anchor.Output {
		c.offer(loose, *aim)
		if len(loose.Options) > 0 {
			loose.End = aim.At
			return loose
		} else if hit.Socket != nil {
			return loose
		}
	}
	c.offerAll(loose, hit.Box)
	return loose
}

// offerAll offers every socket of a box that fits, the hidden ones too.
func (c *Canvas) offerAll(loose *Loose, box *Box) {
	loose.Refusal = "Nothing here takes " + noun(loose.Anchor.Kind)
	if loose.Anchor.Output {
		if c.previewed[loose.Anchor.Node] && loose.Anchor.Kind.IsValue() {
			loose.Refusal = "Nothing here takes a value that depends on the surface"
		}
		values := c.history.Document().Nodes[box.ID].Inputs
		for _, input := range box.Type.Inputs {
			if c.previewed.suits(loose.Anchor, box.Type, input) && box.Type.Uses(input, values) {
				c.offer(loose, Socket{Node: box.ID, Name: input.Name, Kind: input.Kind})
			}
		}
	} else {
		loose.Refusal = "This node has no output"
		for _, output := range box.Outputs {
			c.offer(loose, output)
		}
	}
	if len(loose.Options) > 0 {
		loose.Refusal = ""
	}
}

// offer adds the option of joining a socket, or notes why it cannot be joined.
func (c *Canvas) offer(loose *Loose, end Socket) {
	from, to := loose.Anchor, end
	if end.Output {
		from, to = to, from
	}
	input := c.Model().input(to)
	if input == nil {
		return
	}
	if refusal := c.Model().Refusal(from, to.Node, input); refusal != "" {
		loose.Refusal = refusal
		return
	}
	edit := link(from.Link, to.Node, input)
	if old := loose.Lifted; old != nil && (old.To.Node != to.Node || old.To.Name != to.Name) {
		edit = effect.Together("Reconnect", unlink(*old), edit)
	}
	loose.Options = append(loose.Options, Option{Name: end.Name, Kind: end.Kind, Help: input.Help, Edit: edit})
}

func unlink(w Wire) effect.Edit {
	if w.To.Kind == Birth {
		return unbear(w.To)
	}
	return effect.Disconnect(w.To.Node, w.To.Name, w.To.Link)
}

// Release ends the gesture. It returns a wire if the user must still choose where that goes:
// among several Options or, with no box under it, to a new node.
func (c *Canvas) Release() *Loose {
	g, loose := c.gesture, c.Loose()
	if splice := c.Splice(); splice != nil {
		c.insert(splice)
	}
	c.gesture, c.modelled = gesture{}, nil
	c.history.EndGesture()
	switch {
	case g.clicked != "" && !g.dragged:
		c.Select(g.clicked)
	case loose == nil:
	case len(loose.Options) == 1:
		c.history.Do(loose.Options[0].Edit)
	case loose.Over == nil && loose.Lifted != nil:
		c.history.Do(unlink(*loose.Lifted))
	case loose.Over == nil || len(loose.Options) > 1:
		return loose
	}
	return nil
}

// Cancel abandons the gesture, and puts back what it moved.
func (c *Canvas) Cancel() {
	if kind := c.gesture.kind; kind == moving || kind == resizing || kind == reordering {
		c.history.CancelGesture()
	}
	c.gesture, c.modelled = gesture{}, nil
}
