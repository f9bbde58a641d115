package graph

import (
	"fmt"
	"strings"
	"testing"

	"mote/internal/effect"
	"mote/internal/nodes"
	"mote/internal/ui/geom"
)

const fountain = `
	"life": {"type": "value.random"},
	"jet": {"type": "emitter.point", "inputs": {"rate": 500, "lifetime": {"link": "life"}}},
	"gravity": {"type": "force.gravity"},
	"drag": {"type": "force.drag"},
	"look": {"type": "render.billboard"},
	"drops": {"type": "system", "inputs": {"emitters": [{"link": "jet"}],
		"behaviors": [{"link": "gravity"}, {"link": "drag"}], "renderers": [{"link": "look"}]}},`

func canvasOf(t testing.TB, nodesText string) *Canvas {
	t.Helper()
	doc, err := effect.Parse("test", []byte(`{"format": 1, "nodes": {`+nodesText+`}}`))
	if err != nil {
		t.Fatal(err)
	}
	c := NewCanvas(effect.NewHistory(doc), "")
	c.View.Area = geom.Sized(geom.Pt(10, 20), 1600, 900)
	c.View.Frame(c.Model().Boxes)
	return c
}

func (c *Canvas) value(node, input string) string {
	return c.history.Document().Nodes[node].Inputs[input].String()
}

func (c *Canvas) header(id string) geom.Point { return c.Model().Box(id).Rect.Min.Shift(60, 10) }

func (c *Canvas) out(id string) geom.Point { return c.Model().Box(id).Outputs[0].At }

func (c *Canvas) in(id, input, link string) geom.Point {
	for _, row := range c.Model().Box(id).Rows {
		if row.Socket.Name == input && row.Socket.Link == link {
			return row.Socket.At
		}
	}
	panic("no socket " + input)
}

func (c *Canvas) stroke(from, to geom.Point) *Loose {
	c.Press(c.View.ToScreen(from), false)
	c.Drag(c.View.ToScreen(from.Add(to).Scale(0.5)))
	c.Drag(c.View.ToScreen(to))
	return c.Release()
}

var nowhere = geom.Pt(-500, -500)

func expectApart(t *testing.T, m *Model) {
	t.Helper()
	for i, a := range m.Boxes {
		for _, b := range m.Boxes[:i] {
			if a.Rect.Overlaps(b.Rect) {
				t.Errorf("%s overlaps %s", a.ID, b.ID)
			}
		}
	}
}

func TestLayoutRunsLeftToRightInSocketOrder(t *testing.T) {
	c := canvasOf(t, fountain)
	m := c.Model()
	expectApart(t, m)
	for _, wire := range m.Wires {
		if wire.From.At.X >= wire.To.At.X {
			t.Errorf("the wire from %s to %s runs backwards", wire.From.Node, wire.To.Node)
		}
	}
	if len(m.Wires) != 5 || c.out("jet").Y >= c.out("gravity").Y || c.out("gravity").Y >= c.out("drag").Y {
		t.Errorf("%d wires, or sources out of order", len(m.Wires))
	}
	if c.history.Dirty() {
		t.Error("laying out changed the document")
	}
}

func TestAFaultyGraphIsShownWhole(t *testing.T) {
	m := canvasOf(t, `
		"placed": {"type": "system", "at": [0, 0], "inputs": {"emitters": {"link": "alien.spawn"}, "lmit": 3}},
		"alien": {"type": "from.mars", "inputs": {"parts": [{"link": "a"}, {"link": "missing"}]}},
		"a": {"type": "value.random", "inputs": {"min": {"link": "b"}}},
		"b": {"type": "value.random", "inputs": {"min": {"link": "a"}, "max": {"link": "b"}}}`).Model()
	expectApart(t, m)
	if alien := m.Box("alien"); alien.Known || len(alien.Rows) != 3 || len(m.Wires) != 5 {
		t.Errorf("alien has %d rows; %d wires", len(alien.Rows), len(m.Wires))
	}
	if m.Box("placed").Type.Input("lmit") == nil || nodes.Lookup("system").Input("lmit") != nil {
		t.Error("a stray input must be shown, and must not reach the declaration")
	}
}

func TestMovingIsOneStepAndPinsTheRest(t *testing.T) {
	c := canvasOf(t, fountain)
	jet, look := c.Model().Box("jet").Rect.Min, c.Model().Box("look").Rect.Min
	c.stroke(c.header("jet"), c.header("jet").Shift(30, -40))
	reopened := NewCanvas(effect.NewHistory(c.history.Document()), "").Model()
	if reopened.Box("jet").Rect.Min != jet.Shift(30, -40) || reopened.Box("look").Rect.Min != look {
		t.Errorf("reopened with jet at %v and look at %v", reopened.Box("jet").Rect.Min, reopened.Box("look").Rect.Min)
	}
	c.history.Undo()
	if c.history.Dirty() || c.Model().Box("jet").Rect.Min != jet {
		t.Error("one undo did not take the move back")
	}
	c.Press(c.View.ToScreen(c.header("jet")), false)
	c.Drag(geom.Pt(0, 0))
	c.Cancel()
	if c.history.Dirty() {
		t.Error("a cancelled move stayed")
	}
}

func TestWiresAreLiftedDroppedAndMade(t *testing.T) {
	c := canvasOf(t, fountain)
	c.stroke(c.in("drops", "behaviors", "gravity"), nowhere)
	if got := c.value("drops", "behaviors"); got != `[{"link": "drag"}]` {
		t.Errorf("after dropping a wire: %s", got)
	}
	c.stroke(c.out("gravity"), c.header("drops"))
	if got := c.value("drops", "behaviors"); got != `[{"link": "drag"}, {"link": "gravity"}]` {
		t.Errorf("after wiring to the box: %s", got)
	}
	c.stroke(c.in("jet", "lifetime", "life"), c.in("drag", "coefficient", "").Shift(50, 0))
	if c.value("jet", "lifetime") != "null" || c.value("drag", "coefficient") != `{"link": "life"}` {
		t.Errorf("after moving a wire:\n%s", c.history.Document().Marshal())
	}
}

func TestHiddenInputsAreOfferedToAWire(t *testing.T) {
	c := canvasOf(t, fountain)
	hidden := c.Model().Box("jet").Hidden
	loose := c.stroke(c.out("life"), c.header("jet"))
	if hidden < 10 || loose == nil || len(loose.Options) < 10 {
		t.Fatalf("%d inputs hidden; offered %+v", hidden, loose)
	}
	footer := c.Model().Box("jet").Footer.Center()
	c.stroke(footer, footer)
	if c.Model().Box("jet").Hidden != 0 {
		t.Error("the footer did not show the rest")
	}
}

func TestABadWireSaysWhy(t *testing.T) {
	c := canvasOf(t, fountain+`"more": {"type": "value.random", "inputs": {"min": {"link": "life"}}}`)
	for want, ends := range map[string][2]geom.Point{
		"Emitters takes an emitter, not a behavior": {c.out("gravity"), c.in("drops", "emitters", "")},
		"Nothing here takes a renderer":             {c.out("look"), c.header("gravity")},
		"This would make a loop":                    {c.out("more"), c.in("life", "max", "")},
	} {
		c.Press(c.View.ToScreen(ends[0]), false)
		c.Drag(c.View.ToScreen(ends[1]))
		if got := c.Loose().Refusal; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		if c.Release() != nil || c.history.Dirty() {
			t.Errorf("%s: the wire was made", want)
		}
	}
}

func TestANodeAddedToALooseWireIsJoinedInOneStep(t *testing.T) {
	c := canvasOf(t, fountain)
	loose := c.stroke(c.in("drops", "behaviors", ""), nowhere)
	if c.CanAdd(nodes.Lookup("emitter.point"), loose.Anchor) {
		t.Error("an emitter is offered as a behavior")
	}
	c.Add(nodes.Lookup("force.drag"), loose.End, &loose.Anchor)
	if !strings.HasSuffix(c.value("drops", "behaviors"), `{"link": "drag2"}]`) || c.out("drag2").Distance(nowhere) > 1 {
		t.Errorf("behaviors %s, output at %v", c.value("drops", "behaviors"), c.out("drag2"))
	}
	c.history.Undo()
	if c.history.Dirty() {
		t.Error("one undo did not remove it")
	}
}

func TestDeleteTakesTheSelectedWireOrNodes(t *testing.T) {
	c := canvasOf(t, fountain)
	middle := c.out("life").Add(c.in("jet", "lifetime", "life")).Scale(0.5)
	c.stroke(middle, middle)
	c.Delete()
	if c.value("jet", "lifetime") != "null" || len(c.Model().Boxes) != 6 {
		t.Error("the wire alone should be gone")
	}
	c.stroke(c.Model().Box("gravity").Rect.Min.Shift(-20, -4), c.header("drag"))
	c.Delete()
	if len(c.Model().Boxes) != 4 || c.value("drops", "behaviors") != "null" {
		t.Errorf("after deleting two forces:\n%s", c.history.Document().Marshal())
	}
}

func TestZoomKeepsThePointUnderThePointer(t *testing.T) {
	view, at := canvasOf(t, fountain).View, geom.Pt(300, 200)
	want := view.ToCanvas(at)
	for _, steps := range []int{3, -100, 100} {
		view.ZoomAt(at, steps)
		if view.ToCanvas(at).Distance(want) > 0.01 {
			t.Errorf("%d steps moved %v to %v", steps, want, view.ToCanvas(at))
		}
	}
}

func BenchmarkOpen500Nodes(b *testing.B) {
	var text strings.Builder
	for i := range 500 {
		fmt.Fprintf(&text, `"n%d": {"type": "value.random", "inputs": {"min": {"link": "n%d"}}},`, i, i/2)
	}
	history := canvasOf(b, text.String()).history.History
	for b.Loop() {
		NewCanvas(history, "").Model()
	}
}

func TestLabelsReadAsWords(t *testing.T) {
	for name, want := range map[string]string{"inherit_velocity": "Inherit velocity", "dna": "DNA", "uv_scale": "UV scale", "": ""} {
		if got := Label(name); got != want {
			t.Errorf("%q is labelled %q, not %q", name, got, want)
		}
	}
}
