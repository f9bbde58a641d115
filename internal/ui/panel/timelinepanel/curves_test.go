package timelinepanel_test

import (
	"math"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/effect/edit/keys"
	"mote/internal/ui/geom"
	"mote/internal/ui/panel/timelinepanel"
	"mote/internal/ui/uitest"
	"mote/internal/ui/widget"
)

// twoCurves opens the curve editor on two tracks of very different ranges. "flow" is in front.
func twoCurves(t *testing.T) *uitest.Driver {
	t.Helper()
	d := uitest.DriveNodes(t, `
		"flow": {"type": "value.keyframes", "inputs": {"keys": [[0, 0], [1, 100], [2, 40]]}},
		"glow": {"type": "value.keyframes", "inputs": {"keys": [[0.5, 1], [1.5, 0]]}}`)
	goTo(d, 0)
	d.Press(widget.Shift(glfw.KeyC))
	d.Settle()
	return d
}

func keysOf(d *uitest.Driver, node string) []keys.Key {
	return keys.Find(d.Model.Session.Document(), keys.ID{Node: node}).Keys
}

// holdAndMove presses with some modifiers, and drags without letting go.
func holdAndMove(d *uitest.Driver, mods glfw.ModifierKey, from, to geom.Point) {
	d.UI.Input.Move(from)
	d.UI.Input.Button(widget.LeftButton, true, mods)
	d.UI.Input.Move(to)
	d.Settle()
}

func letGo(d *uitest.Driver) {
	d.UI.Input.Button(widget.LeftButton, false, 0)
	d.Settle()
}

func TestATangentIsTurnedBrokenAndMadeAutomatic(t *testing.T) {
	d := twoCurves(t)
	before := d.Model.Session.Document()
	d.Click(onPlot(d, 60, 100))
	d.Stroke(widget.LeftButton, d.Timeline.Knobs()[1], onPlot(d, 80, 60), onPlot(d, 120, 80))
	if shape := keysOf(d, "flow")[1].Shape; len(shape.Out) != 1 || math.Abs(shape.Out[0]+20) > 1.5 || shape.In[0] != shape.Out[0] {
		t.Fatalf("after a drag the shape is %v", shape)
	}
	expectOneStepFrom(d, before)

	joined := d.Model.Session.Document()
	holdAndMove(d, 0, d.Timeline.Knobs()[0], onPlot(d, 50, 20))
	d.Press(widget.Plain(glfw.KeyEscape))
	d.UI.Input.Move(onPlot(d, 40, 30))
	letGo(d)
	if d.Model.Session.Document() != joined || len(d.Timeline.Knobs()) != 2 {
		t.Fatal("Escape did not cancel the drag")
	}

	holdAndMove(d, glfw.ModControl, d.Timeline.Knobs()[1], onPlot(d, 90, 0))
	letGo(d)
	if shape := keysOf(d, "flow")[1].Shape; math.Abs(shape.Out[0]+200) > 5 || math.Abs(shape.In[0]+20) > 1.5 {
		t.Fatalf("after a drag with Ctrl the shape is %v", shape)
	}
	doubleClick(d, d.Timeline.Knobs()[0])
	if shape := keysOf(d, "flow")[1].Shape; shape.In != nil || shape.Out != nil || d.Model.Clock.Frame != 0 {
		t.Errorf("after a double click the shape is %v, and the frame %d", shape, d.Model.Clock.Frame)
	}
}

func TestButtonsShapeTheSelectedKeysOfEveryTrack(t *testing.T) {
	d := twoCurves(t)
	before, sidebar := d.Model.Session.Document(), timelinepanel.DivideSidebar(timelinepanel.Divide(d.Areas().Timeline).Sidebar)
	d.Stroke(widget.LeftButton, onPlot(d, 20, 110), onPlot(d, 70, 90))
	d.Click(widget.Cells(sidebar.Easings, 4, 2)[0].Center())
	d.Expect("flow", "keys", `[[0, 0], [1, 100, {"interpolation": "smooth", "out": -180}], [2, 40, {"in": 0}]]`)
	d.Expect("glow", "keys", `[[0.5, 1, {"interpolation": "smooth", "out": -3}], [1.5, 0, {"in": 0}]]`)
	expectOneStepFrom(d, before)
	d.Click(widget.Cells(sidebar.Interpolation, 3, 2)[2].Center())
	d.Expect("flow", "keys", `[[0, 0], [1, 100, {"interpolation": "step"}], [2, 40]]`)
	d.Click(widget.Cells(sidebar.Easings, 4, 2)[3].Center())
	if got := len(keysOf(d, "glow")); got != 5 {
		t.Errorf("a bounce has %d keys", got)
	}
}

func TestTracksOfDifferentRangesAreEditedTogether(t *testing.T) {
	d := twoCurves(t)
	sidebar := timelinepanel.DivideSidebar(timelinepanel.Divide(d.Areas().Timeline).Sidebar)
	d.Stroke(widget.LeftButton, onPlot(d, 20, 110), onPlot(d, 70, 90))
	d.Stroke(widget.LeftButton, onPlot(d, 60, 100), onPlot(d, 60, 50))
	flow, glow := keysOf(d, "flow")[1].Value[0], keysOf(d, "glow")[0].Value[0]
	if math.Abs(flow-50) > 1 || math.Abs(glow-0.5) > 0.01 {
		t.Errorf("the values are %v and %v", flow, glow)
	}
	d.Click(sidebar.Shared.Center())
	if spans := d.Timeline.Spans(); len(spans) != 2 || spans["flow"] != spans["glow"] {
		t.Errorf("the shared ranges are %v", spans)
	}
	d.Click(sidebar.List.Min.Shift(80, 1.5*timelinepanel.TrackRowHeight))
	if spans := d.Timeline.Spans(); len(spans) != 1 || spans["glow"].High > 1 {
		t.Errorf("after a click on a name the ranges are %v", spans)
	}
	d.Click(sidebar.List.Min.Shift(12, 0.5*timelinepanel.TrackRowHeight))
	if spans := d.Timeline.Spans(); len(spans) != 2 {
		t.Errorf("after a click on a colour the ranges are %v", spans)
	}
}

func TestASelectionIsScaledInTime(t *testing.T) {
	d := twoCurves(t)
	before, top := d.Model.Session.Document(), timelinepanel.Divide(d.Areas().Timeline).Curves.Min.Y+8
	grip := func(frame float64) geom.Point { return geom.Pt(onRuler(d, frame).X+4, top) }
	d.Stroke(widget.LeftButton, onPlot(d, 130, -10), onPlot(d, 20, 110))
	d.Stroke(widget.LeftButton, grip(120), grip(10), grip(75))
	d.Expect("flow", "keys", "[[0, 0], [0.75, 100], [1.25, 40]]")
	d.Expect("glow", "keys", "[[0.5, 1], [1, 0]]")
	expectOneStepFrom(d, before)
}
