package graph

import (
	"testing"

	"mote/internal/nodes"
)

func TestAGrowingNodePushesItsNeighboursAsideUntilItShrinks(t *testing.T) {
	c := canvasOf(t, fountain)
	before, gravity := c.history.Document(), c.Model().Box("gravity").Rect
	toggle := func() {
		footer := c.Model().Box("jet").Footer.Center()
		c.stroke(footer, footer)
	}
	toggle()
	expectApart(t, c.Model())
	pushed := c.Model().Box("gravity")
	if pushed.Rect == gravity || pushed.Outputs[0].At != pushed.headerSocket() ||
		!pushed.Rect.Contains(pushed.Rows[0].Rect.Center()) {
		t.Errorf("gravity is now %+v", pushed)
	}
	toggle()
	if c.Model().Box("gravity").Rect != gravity || c.history.Document() != before {
		t.Error("gravity did not go back, or the document changed")
	}
}

func TestANewNodeIsInSightAndShowsItsFirstInputs(t *testing.T) {
	c := canvasOf(t, fountain)
	c.Add(nodes.Lookup("emitter.point"), c.View.ToCanvas(c.View.Area.Max.Shift(-5, -5)), nil)
	box := c.Model().Box("point")
	if shown := c.View.RectToScreen(box.Rect); shown.Union(c.View.Area) != c.View.Area || len(box.Rows) != leadingInputs {
		t.Errorf("%d rows at %v in %v", len(box.Rows), shown, c.View.Area)
	}
}
