package graph

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"mote/internal/effect"
	"mote/internal/effect/edit/rework"
	"mote/internal/nodes"
	"mote/internal/ui/geom"
)

// framed has four tight frames: one in the middle, and one to its left, to its right and below it.
func framed(t *testing.T) *Canvas {
	t.Helper()
	c := canvasOf(t, `
		"far": {"type": "value.constant", "at": [-270, 0]}, "still": {"type": "value.constant", "at": [-270, 80]},
		"life": {"type": "value.random", "at": [0, 0]},
		"jet": {"type": "emitter.point", "at": [250, 0], "inputs": {"lifetime": {"link": "life"}}},
		"drops": {"type": "system", "at": [520, 0], "inputs": {"emitters": [{"link": "jet"}]}},
		"wind": {"type": "force.wind", "at": [520, 260]},
		"look": {"type": "render.billboard", "at": [250, 260]},
		"sum": {"type": "value.math", "at": [0, -400]}`)
	for title, ids := range map[string][]string{
		"left": {"far", "still"}, "middle": {"life", "jet"}, "right": {"drops", "wind"}, "below": {"look"},
	} {
		c.Select(ids...)
		c.AddFrame(geom.Point{})
		c.ChangeFrame(c.SelectedFrame().Index, "", func(f *effect.Frame) { f.Title = title })
	}
	c.Select()
	c.history.MarkSaved()
	expectFrames(t, c, nil)
	return c
}

// expectFrames checks that the frames are apart, and that each wholly holds what it did, but for some changes.
func expectFrames(t *testing.T, c *Canvas, changes map[string]string) {
	t.Helper()
	want := map[string]string{"left": "far still", "middle": "jet life", "right": "drops wind", "below": "look"}
	maps.Copy(want, changes)
	maps.DeleteFunc(want, func(_, ids string) bool { return ids == "gone" })
	m, got := c.Model(), map[string]string{}
	for i, f := range m.Frames {
		var ids []string
		for _, box := range m.Boxes {
			if f.Rect.Union(box.Rect) == f.Rect {
				ids = append(ids, box.ID)
			} else if f.Rect.Overlaps(box.Rect) {
				t.Errorf("%s lies across the edge of %s", box.ID, f.Title)
			}
		}
		got[f.Title] = strings.Join(ids, " ")
		if slices.ContainsFunc(m.Frames[:i], func(o *Frame) bool { return o.Rect.Overlaps(f.Rect) }) {
			t.Errorf("%s overlaps another frame", f.Title)
		}
	}
	if !maps.Equal(got, want) {
		t.Errorf("the frames hold %q, not %q", got, want)
	}
	expectApart(t, m)
}

func expectOneStep(t *testing.T, c *Canvas) {
	t.Helper()
	c.history.Undo()
	if c.history.Dirty() {
		t.Error("one undo did not take it back")
	}
}

func (c *Canvas) toggle(id string) {
	footer := c.Model().Box(id).Footer.Center()
	c.stroke(footer, footer)
}

func TestInsertingKeepsNodesInTheirFrames(t *testing.T) {
	c := framed(t)
	drop := c.wireMiddle("life")
	c.stroke(c.header("sum"), drop)
	expectFrames(t, c, map[string]string{"middle": "jet life sum"})
	if c.header("sum").Distance(drop) > 1 {
		t.Errorf("it was dropped at %v, and is at %v", drop, c.header("sum"))
	}
	expectOneStep(t, c)
}

func TestANodeAddedInAFrameIsHeldByIt(t *testing.T) {
	c := framed(t)
	loose := c.Model().Box("life").Rows[0].Socket
	c.Add(nodes.Lookup("value.curve"), loose.At.Shift(-12, 0), &loose)
	expectFrames(t, c, map[string]string{"middle": "curve jet life"})
	expectOneStep(t, c)
}

func TestKeysJoinTheFrameOfTheirNode(t *testing.T) {
	c := framed(t)
	c.history.Do(c.Feed("drops", "position", "keys", effect.Node{Type: "value.keyframes"}))
	expectFrames(t, c, map[string]string{"right": "drops keys wind"})
	expectOneStep(t, c)
}

func TestAFrameGrowsWithItsNodeUntilThatShrinks(t *testing.T) {
	c := framed(t)
	look := c.Model().Box("look").Rect
	c.toggle("jet")
	expectFrames(t, c, nil)
	c.toggle("jet")
	if c.Model().Box("look").Rect != look || c.history.Dirty() {
		t.Error("the frame below did not go back, or the document changed")
	}
}

func TestACopyStaysInTheFrameWhereItIsPut(t *testing.T) {
	c := framed(t)
	edit, ids := rework.Graph{Document: c.Pinned()}.Duplicate([2]float64{0, 24}, "jet")
	c.AddInFreeSpace("Duplicate", edit, ids)
	expectFrames(t, c, map[string]string{"middle": "jet jet2 life"})
	expectOneStep(t, c)
	edit, ids = rework.Graph{Document: c.Pinned()}.Duplicate([2]float64{0, 330}, "sum")
	c.AddInFreeSpace("Paste", edit, ids)
	expectFrames(t, c, nil)
}

func TestNothingElseMovesDuringADrag(t *testing.T) {
	pushing := canvasOf(t, fountain+`"sum": {"type": "value.math"}`)
	covered := pushing.header("life")
	pushing.Press(pushing.View.ToScreen(pushing.header("sum")), false)
	pushing.Drag(pushing.View.ToScreen(covered.Shift(-150, -20)))
	pushing.Release()
	growing := framed(t)
	growing.toggle("jet")
	for id, c := range map[string]*Canvas{"sum": pushing, "jet": growing} {
		others := func() (rects []geom.Rect) {
			for _, box := range c.Model().Boxes {
				if box.ID != id {
					rects = append(rects, box.Rect)
				}
			}
			frames := make([]geom.Rect, len(c.Model().Frames))
			for _, f := range c.Model().Frames {
				frames[f.Index] = f.Rect
			}
			return append(rects, frames...)
		}
		before, doc, from := others(), c.history.Document(), c.header(id)
		c.Press(c.View.ToScreen(from), false)
		for step := range 12 {
			c.Drag(c.View.ToScreen(from.Shift(float32(step*30), float32(step*40))))
			if !slices.Equal(others(), before) {
				t.Fatalf("dragging %s moved %v to %v", id, before, others())
			}
		}
		c.Cancel()
		if c.history.Document() != doc {
			t.Error("a cancelled drag stayed")
		}
	}
}

func TestGroupingLeavesNoEmptyFrameAndUngroupingRefillsIt(t *testing.T) {
	for _, test := range []struct {
		ids     []string
		grouped map[string]string
		inside  int
	}{
		{[]string{"life", "jet"}, map[string]string{"middle": "g"}, 0},
		{[]string{"life", "jet", "far", "still"}, map[string]string{"middle": "gone", "left": "gone"}, 2},
	} {
		c := framed(t)
		edit, err := rework.Graph{Document: c.Pinned()}.Group("g", test.ids...)
		if err != nil {
			t.Fatal(err)
		}
		c.history.Do(c.Grouped(edit, "g"))
		expectFrames(t, c, test.grouped)
		if inside := c.history.Document().Groups["g"].Frames; len(inside) != test.inside {
			t.Errorf("the group has the frames %v", inside)
		}
		expectOneStep(t, c)
		c.history.Redo()
		c.history.MarkSaved()
		edit, ids, err := rework.Graph{Document: c.Pinned()}.Ungroup("g")
		if err != nil {
			t.Fatal(err)
		}
		c.history.Do(c.Ungrouped(edit, "g", ids))
		expectFrames(t, c, nil)
		expectOneStep(t, c)
	}
}

func TestAReadyMadeGroupIsUngroupedWithinItsFrame(t *testing.T) {
	c := framed(t)
	c.AddPreset(Preset{Name: "sparks"}, "", c.header("look").Shift(0, 60))
	edit, ids, err := rework.Graph{Document: c.Pinned()}.Ungroup("sparks")
	if err != nil {
		t.Fatal(err)
	}
	// The group's own frames would nest, which expectFrames takes for a fault.
	edit = effect.Together("", edit, effect.SetFrames("", c.Pinned().Frames))
	c.history.Do(c.Ungrouped(edit, "sparks", ids))
	expectFrames(t, c, map[string]string{"below": strings.Join(slices.Sorted(slices.Values(append(ids, "look"))), " ")})
}
