package graph

import (
	"slices"
	"strings"
	"testing"

	"mote/internal/effect"
	"mote/internal/nodes"
)

// In ring, a feeds c, c feeds b, and b feeds a again.
const ring = `
	"to_c": {"type": "modifier.trace", "inputs": {"system": "c"}},
	"to_b": {"type": "modifier.trace", "inputs": {"system": "b"}},
	"to_a": {"type": "modifier.trace", "inputs": {"system": "a"}},
	"a": {"type": "system", "inputs": {"behaviors": [{"link": "to_c"}]}},
	"b": {"type": "system", "inputs": {"behaviors": [{"link": "to_a"}]}},
	"c": {"type": "system", "inputs": {"behaviors": [{"link": "to_b"}]}},`

func TestAWireOfBirthsIsDraggedFromSystemToSystem(t *testing.T) {
	c := canvasOf(t, ring+`"fall": {"type": "force.gravity"}`)
	wire := func() Wire {
		return c.Model().Births[slices.IndexFunc(c.Model().Births, func(w Wire) bool { return w.From.Node == "to_c" })]
	}
	expect := func(step, want string) {
		t.Helper()
		if got := c.value("to_c", "system"); got != want {
			t.Fatalf("%s: the system is %s", step, got)
		}
	}
	outlet := wire().From.At
	c.stroke(wire().To.At, c.header("b"))
	expect("from the intake", `"b"`)
	if m := c.Model(); len(m.Feeders("c")) != 0 || !slices.Equal(m.Feeders("b"), []string{"to_b", "to_c"}) {
		t.Errorf("b is fed by %v, and c by %v", m.Feeders("b"), m.Feeders("c"))
	}
	c.history.Undo()
	expect("one undo", `"c"`)
	c.stroke(outlet, c.header("fall"))
	expect("to a force", `"c"`)
	c.stroke(outlet, c.header("a"))
	expect("to its own system", `"a"`)
	c.SelectWire(wire())
	c.Delete()
	expect("deleted", "null")
	intake, _ := c.Model().Box("c").Intake()
	c.stroke(intake.At, c.header("to_c"))
	expect("backwards", `"c"`)
	c.stroke(intake.At, nowhere)
	expect("pulled off", "null")
	loose := c.stroke(outlet, nowhere)
	if c.CanAdd(nodes.All["force.gravity"], loose.Anchor) {
		t.Error("a force is offered")
	}
	c.Add(nodes.All["system"], nowhere, &loose.Anchor)
	expect("to a new system", `"system"`)
}

func TestBirthsReachIntoGroupsAndOutOfThem(t *testing.T) {
	doc, err := effect.Parse("test", []byte(`{"format": 1, "groups": {
		"pair": {"nodes": {"x": {"type": "system"}, "y": {"type": "system"}, "again": {"type": "group", "inputs": {"of": "pair"}},
			"in": {"type": "modifier.trace", "inputs": {"system": "x"}}, "out": {"type": "modifier.trace", "inputs": {"system": "top"}}}}},
		"nodes": {"g": {"type": "group", "inputs": {"of": "pair"}}, "top": {"type": "system"},
			"trace": {"type": "modifier.trace", "inputs": {"system": "g/y"}},
			"lost": {"type": "modifier.trace", "inputs": {"system": "g/z"}}}}`))
	if err != nil {
		t.Fatal(err)
	}
	c := NewCanvas(effect.NewHistory(doc), "")
	births := c.Model().Births
	if len(births) != 2 || !births[0].IsInner() || births[0].To.Node != "top" || births[1].To.Node != "g" {
		t.Fatalf("the wires are %+v", births)
	}
	if births[1].From.At.X >= births[1].To.At.X || births[0].From.At.X >= births[0].To.At.X {
		t.Error("a wire runs backwards")
	}
	if loose := c.stroke(births[1].From.At, c.header("g")); loose == nil || len(loose.Options) != 2 {
		t.Errorf("the group's two systems are not offered: %+v", loose)
	}
}

func TestArrangingPutsASystemAfterItsFeeder(t *testing.T) {
	c := canvasOf(t, ring)
	c.Arrange()
	m := c.Model()
	expectApart(t, m)
	if a, b, c := m.Box("a").Rect.Min, m.Box("b").Rect.Min, m.Box("c").Rect.Min; a.Y >= c.Y || c.Y >= b.Y {
		t.Errorf("a, c and b are at %v, %v and %v", a, c, b)
	}
	for _, wire := range slices.Concat(m.Wires, m.Births) {
		if wire.From.At.X >= wire.To.At.X {
			t.Errorf("the wire from %s runs backwards", wire.From.Node)
		}
	}
}

func TestACommentIsWrappedAboveTheRows(t *testing.T) {
	c := canvasOf(t, fountain)
	c.history.Do(effect.SetComment("jet", "A jet of water that rises from the middle of the basin.\n\n  Fast."))
	box := c.Model().Box("jet")
	if len(box.Comment) != 4 || box.Comment[3] != "  Fast." || box.Rows[0].Rect.Overlaps(box.CommentRect()) {
		t.Errorf("the lines are %q", box.Comment)
	}
	expectApart(t, c.Model())
	if lines := wrapComment(strings.Repeat("炎", 5000)); len(lines) != mostCommentLines || !strings.HasSuffix(lines[7], "…") {
		t.Errorf("a long comment is %q", lines)
	}
}
