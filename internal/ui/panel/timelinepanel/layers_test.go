package timelinepanel_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/effect"
	"mote/internal/ui/geom"
	"mote/internal/ui/panel/timelinepanel"
	"mote/internal/ui/uitest"
	"mote/internal/ui/widget"
)

// threeLayers has the rows first, second and third, in that order.
const threeLayers = `
	"swell": {"type": "value.keyframes", "inputs": {"keys": [[1, 0.1], [2, 0.2]]}},
	"jet": {"type": "emitter.point", "inputs": {"start": 1, "stop": 2, "lifetime": 1, "size": {"link": "swell"}}},
	"pop": {"type": "emitter.point", "inputs": {"rate": 0, "burst": 5, "start": 0.5, "lifetime": 1}},
	"when": {"type": "value.constant", "inputs": {"value": 3}},
	"late": {"type": "emitter.point", "inputs": {"start": {"link": "when"}}},
	"first": {"type": "system", "inputs": {"emitters": [{"link": "jet"}]}},
	"second": {"type": "system", "inputs": {"emitters": [{"link": "pop"}]}},
	"third": {"type": "system", "inputs": {"emitters": [{"link": "late"}]}}`

func driveLayers(t *testing.T, nodes string) *uitest.Driver {
	t.Helper()
	d := uitest.DriveNodes(t, nodes)
	d.Model.Clock.Step(0)
	d.Settle()
	return d
}

func onLayer(d *uitest.Driver, lane int, frame float64) geom.Point {
	top := timelinepanel.Divide(d.Areas().Timeline).Layers.Min.Y
	return geom.Pt(onRuler(d, frame).X, top+(float32(lane)+0.5)*timelinepanel.BarLaneHeight)
}

// onName is some way in from the right of a row's name, where its switches are.
func onName(d *uitest.Driver, lane int, fromRight float32) geom.Point {
	return geom.Pt(timelinepanel.Divide(d.Areas().Timeline).Names.Max.X-fromRight, onLayer(d, lane, 0).Y)
}

func dragLayer(d *uitest.Driver, lane int, from, to float64) {
	d.Stroke(widget.LeftButton, onLayer(d, lane, from), onLayer(d, lane, (from+to)/2), onLayer(d, lane, to))
}

func TestABarIsShiftedAndTrimmedInSingleSteps(t *testing.T) {
	d := driveLayers(t, threeLayers)
	opened := d.Model.Session.Document()
	dragLayer(d, 0, 90, 120)
	d.Expect("jet", "start", "1.5")
	d.Expect("jet", "stop", "2.5")
	d.Expect("swell", "keys", "[[1.5, 0.1], [2.5, 0.2]]")
	dragLayer(d, 0, 90, 30)
	d.Expect("jet", "start", "0.5")
	dragLayer(d, 0, 150, 180)
	d.Expect("jet", "stop", "3")
	dragLayer(d, 0, 240, 210)
	d.Expect("jet", "lifetime", "0.5")
	for range 4 {
		d.Press(widget.Ctrl(glfw.KeyZ))
	}
	if d.Model.Session.Document() != opened {
		t.Errorf("four undos leave\n%s", d.Model.Session.Document().Marshal())
	}
}

func TestEscapeAndAWireKeepABarWhereItIs(t *testing.T) {
	d := driveLayers(t, threeLayers)
	d.UI.Input.Move(onLayer(d, 0, 90))
	d.UI.Input.Button(widget.LeftButton, true, 0)
	d.UI.Input.Move(onLayer(d, 0, 120))
	d.Settle()
	d.Expect("jet", "start", "1.5")
	d.Press(widget.Plain(glfw.KeyEscape))
	d.UI.Input.Move(onLayer(d, 0, 150))
	d.UI.Input.Button(widget.LeftButton, false, 0)
	dragLayer(d, 2, 220, 250)
	if label, edited := d.Model.Session.History.UndoLabel(); edited {
		t.Errorf("there is %q to undo", label)
	}
}

func TestBarsChosenWithABoxOrShiftMoveTogether(t *testing.T) {
	d := driveLayers(t, threeLayers)
	d.Stroke(widget.LeftButton, onLayer(d, 0, 10), onLayer(d, 1, 40), onLayer(d, 2, 70))
	dragLayer(d, 1, 50, 80)
	d.Expect("jet", "start", "1.5")
	d.Expect("pop", "start", "1")
	d.UI.Input.Move(onLayer(d, 0, 120))
	d.UI.Input.Button(widget.LeftButton, true, glfw.ModShift)
	d.UI.Input.Button(widget.LeftButton, false, glfw.ModShift)
	dragLayer(d, 1, 80, 140)
	d.Expect("jet", "start", "1.5")
	d.Expect("pop", "start", "2")
}

func TestARowIsShownMutedSoloedAndRenamed(t *testing.T) {
	d := driveLayers(t, threeLayers)
	canvas := d.Model.Canvas
	canvas.View.Pan(geom.Pt(5000, 0))
	d.Click(onName(d, 0, 100))
	if len(canvas.Selection()) != 3 || !canvas.IsSelected("swell") || !canvas.View.Area.Contains(d.Header("first")) {
		t.Errorf("%d nodes are selected, and the system is at %v", len(canvas.Selection()), d.Header("first"))
	}
	d.Click(onName(d, 1, 33))
	d.Click(onName(d, 2, 13))
	if nodes := d.Model.Session.Document().Nodes; !nodes["second"].Muted || !nodes["third"].Solo || len(d.Timeline.Bars()) != 3 {
		t.Errorf("with %d bars:\n%s", len(d.Timeline.Bars()), d.Model.Session.Document().Marshal())
	}
	d.UI.Input.Move(onName(d, 0, 100))
	for range 2 {
		d.UI.Input.Button(widget.LeftButton, true, 0)
		d.UI.Input.Button(widget.LeftButton, false, 0)
	}
	d.Settle()
	d.Enter("zest")
	d.Expect("zest", "emitters", `[{"link": "jet"}]`)
	if top := d.Timeline.Bars()[0].Name; top != "jet" {
		t.Errorf("the renamed row has given its place to %s", top)
	}
}

func manyLayers(count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, `"life%03[1]d": {"type": "value.random"}, "size%03[1]d": {"type": "value.keyframes"},
			"look%03[1]d": {"type": "render.billboard"},
			"jet%03[1]d": {"type": "emitter.point", "inputs": {"rate": 0, "burst": 1, "repeat": 0.2, "start": %[2]v, "stop": 4,
				"lifetime": {"link": "life%03[1]d"}, "size": {"link": "size%03[1]d"}}},
			"drops%03[1]d": {"type": "system",
				"inputs": {"emitters": [{"link": "jet%03[1]d"}], "renderers": [{"link": "look%03[1]d"}]}},`, i, float64(i)/50)
	}
	return text.String()
}

func TestOnlyTheLayersInViewAreDrawnAndScrollingReadsNoneAgain(t *testing.T) {
	d := driveLayers(t, manyLayers(20))
	sheet := d.Timeline.Sheet()
	d.UI.Input.Move(onName(d, 0, 100))
	d.UI.Input.Scroll(geom.Pt(0, -100))
	d.Settle()
	if bars := d.Timeline.Bars(); len(bars) > 6 || bars[len(bars)-1].Name != "jet019" || d.Timeline.Sheet() != sheet {
		t.Errorf("the bars are %v, and the rows were kept: %v", bars, d.Timeline.Sheet() == sheet)
	}
}

func TestTheLayersBorderIsDraggedOpenAndShut(t *testing.T) {
	d := driveLayers(t, threeLayers)
	pull := func(by float32) {
		edge := geom.Pt(400, d.Areas().Timeline.Min.Y+2)
		d.Stroke(widget.LeftButton, edge, edge.Shift(0, by/2), edge.Shift(0, by))
	}
	before := d.Areas().Timeline.Height()
	pull(-60)
	if grown := d.Areas().Timeline.Height() - before; grown < 58 || grown > 62 {
		t.Errorf("it grew by %v", grown)
	}
	pull(160)
	if d.Timeline.ShowsLayers() || d.Areas().Timeline.Height() != timelinepanel.Height() {
		t.Errorf("pushed down, it is %v high", d.Areas().Timeline.Height())
	}
	d.Press(widget.Shift(glfw.KeyT))
	if len(d.Timeline.Bars()) == 0 {
		t.Error("the layers did not come back")
	}
}

func TestATailThatRunsOffTheEndIsDraggedByItsArrow(t *testing.T) {
	d := driveLayers(t, strings.Replace(threeLayers, `"lifetime": 1,`, `"lifetime": 60,`, 1))
	arrow := onLayer(d, 0, float64(d.Model.Clock.Last())).Shift(7, 0)
	d.Stroke(widget.LeftButton, arrow, onLayer(d, 0, 200), onLayer(d, 0, 180).Shift(7, 0))
	d.Expect("jet", "lifetime", "1")
	d.Expect("jet", "start", "1")
}

func TestABarThatStartsInThePrewarmShiftsAsFarAsThePointer(t *testing.T) {
	d := driveLayers(t, threeLayers)
	d.Model.Session.History.Do(effect.SetPrewarm(1.5))
	d.Settle()
	dragLayer(d, 0, 15, 21)
	d.Expect("jet", "start", "1.1")
}
