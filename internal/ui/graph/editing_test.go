package graph

import (
	"testing"

	"mote/internal/effect"
	"mote/internal/ui/geom"
)

func (c *Canvas) wireMiddle(from string) geom.Point {
	for _, wire := range c.Model().Wires {
		if wire.From.Node == from {
			return wire.From.At.Add(wire.To.At).Scale(0.5)
		}
	}
	panic("no wire from " + from)
}

func TestANodeDroppedOnAWireIsInserted(t *testing.T) {
	c := canvasOf(t, fountain+`"sum": {"type": "value.math"}, "wind": {"type": "force.wind"}, "spare": {"type": "shape.box"}`)
	c.stroke(c.header("sum"), c.wireMiddle("life"))
	if c.value("sum", "a") != `{"link": "life"}` || c.value("jet", "lifetime") != `{"link": "sum"}` {
		t.Fatalf("not inserted:\n%s", c.history.Document().Marshal())
	}
	for _, wire := range c.Model().Wires {
		if wire.From.At.X >= wire.To.At.X {
			t.Errorf("no room was made between %s and %s", wire.From.Node, wire.To.Node)
		}
	}
	c.history.Undo()
	if c.history.Dirty() {
		t.Error("one undo did not take it back")
	}
	c.stroke(c.header("spare"), c.wireMiddle("life"))
	if len(c.Model().Wires) != 5 || c.value("jet", "lifetime") != `{"link": "life"}` {
		t.Error("a node that does not fit was wired")
	}
	c.history.Undo()
	c.stroke(c.header("wind"), c.wireMiddle("drag"))
	if got := c.value("drops", "behaviors"); got != `[{"link": "gravity"}, {"link": "wind"}, {"link": "drag"}]` {
		t.Errorf("after dropping a force on a list's wire: %s", got)
	}
}

func TestAListIsReorderedByDragging(t *testing.T) {
	c := canvasOf(t, fountain)
	first := c.in("drops", "behaviors", "gravity").Shift(80, 0)
	c.stroke(first, first.Shift(0, 300))
	if got := c.value("drops", "behaviors"); got != `[{"link": "drag"}, {"link": "gravity"}]` {
		t.Errorf("after dragging down: %s", got)
	}
	c.history.Undo()
	c.Press(c.View.ToScreen(first.Shift(0, RowHeight)), false)
	c.Drag(c.View.ToScreen(first.Shift(0, -200)))
	if !c.history.Dirty() {
		t.Error("dragging up changed nothing")
	}
	c.Cancel()
	if c.history.Dirty() {
		t.Error("a cancelled drag stayed")
	}
}

func TestAFrameCarriesItsNodesAndIsResized(t *testing.T) {
	c := canvasOf(t, fountain)
	opened := c.history.Document()
	c.Select("gravity", "drag")
	c.AddFrame(geom.Point{})
	frame, drag, drops := c.SelectedFrame().Rect, c.Model().Box("drag").Rect, c.Model().Box("drops").Rect
	title := frame.Min.Shift(9, 12)
	c.stroke(title, title.Shift(-20, 900))
	if c.Model().Box("drag").Rect.Min != drag.Min.Shift(-20, 900) || c.Model().Box("drops").Rect != drops {
		t.Errorf("drag is at %v and drops at %v", c.Model().Box("drag").Rect, c.Model().Box("drops").Rect)
	}
	corner := c.SelectedFrame().Rect.Max
	c.stroke(corner, corner.Shift(50, 30))
	if c.SelectedFrame().Rect.Size() != frame.Size().Shift(50, 30) {
		t.Errorf("resized from %v to %v", frame, c.SelectedFrame().Rect)
	}
	c.Arrange()
	expectApart(t, c.Model())
	if len(c.Model().Within(c.SelectedFrame())) != 2 {
		t.Error("arranging changed what the frame holds")
	}
	if !c.history.Document().SameParticles(opened) {
		t.Error("a frame changed the particles")
	}
	c.Delete()
	if len(c.Model().Frames) != 0 || len(c.Model().Boxes) != 6 {
		t.Error("the frame alone should be gone")
	}
}

func TestAGroupHasFramesOfItsOwn(t *testing.T) {
	doc, err := effect.Parse(
		"test",
		[]byte(`{"format": 1, "nodes": {}, "frames": [{"title": "outer"}], "groups": {"g": {"nodes": {}}}}`),
	)
	if err != nil {
		t.Fatal(err)
	}
	history := effect.NewHistory(doc)
	history.Enter("g")
	NewCanvas(history, "").AddFrame(geom.Point{})
	doc = history.Document()
	if len(doc.Frames) != 1 || doc.Frames[0].Title != "outer" || len(doc.Groups["g"].Frames) != 1 {
		t.Errorf("frames went astray in\n%s", doc.Marshal())
	}
}

func TestAGlideKeepsThePointUnderThePointer(t *testing.T) {
	from, at := canvasOf(t, fountain).View, geom.Pt(300, 200)
	to := from
	to.ZoomAt(at, -6)
	half := from.Toward(to, 0.5)
	if half.ToCanvas(at).Distance(from.ToCanvas(at)) > 0.01 || half.Zoom() <= to.Zoom() || half.Zoom() >= from.Zoom() {
		t.Errorf("half way, the zoom is %v and the point %v", half.Zoom(), half.ToCanvas(at))
	}
}

func TestAHugeGraphOpensWholeAndHasAMinimapFromCloser(t *testing.T) {
	c := canvasOf(t, `"a": {"type": "value.random", "at": [0, 0]}, "z": {"type": "system", "at": [40000, 9000]}`)
	c.View.Open(c.Model())
	last, seen := c.Model().Box("z").Rect, c.View.Visible()
	if seen.Union(c.Model().Extent()) != seen || seen.Width() > 44000 {
		t.Errorf("opened on %v", seen)
	}
	c.View.ZoomAt(geom.Pt(300, 200), -1)
	if c.View.Visible() != seen {
		t.Errorf("zooming out went from %v to %v", seen, c.View.Visible())
	}
	c.View.ZoomAt(geom.Pt(300, 200), 3)
	if c.View.Zoom() != 4.0/TextSize {
		t.Errorf("zooming in went to %v", c.View.Zoom())
	}
	if minimap, shown := c.Minimap(); !shown || minimap.ToCanvas(minimap.ToScreen(last).Min).Distance(last.Min) > 1 {
		t.Error("the minimap is hidden, or does not lead back to the canvas")
	}
}
