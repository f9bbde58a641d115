package timelinepanel_test

import (
	"slices"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/compile"
	"mote/internal/diag"
	"mote/internal/effect"
	"mote/internal/effect/edit/keys"
	"mote/internal/nodes"
	"mote/internal/ui"
	"mote/internal/ui/geom"
	"mote/internal/ui/panel/timelinepanel"
	"mote/internal/ui/theme"
	"mote/internal/ui/uitest"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
)

// diamond returns the place of the key diamond before an input's first field.
func diamond(d *uitest.Driver, node, input, part string) geom.Point {
	d.T.Helper()
	for _, f := range d.UI.Fields.Drawn {
		if f.Key == control.InputKey(node, input)+part {
			return control.DiamondCell(f.Area).Center()
		}
	}
	d.T.Fatalf("the inspector has no field for %s.%s", node, input)
	return geom.Point{}
}

func goTo(d *uitest.Driver, frame int) {
	d.Model.Clock.Step(frame - d.Model.Clock.Frame)
	d.Settle()
}

func onKeyLane(d *uitest.Driver, frame float64) geom.Point {
	return geom.Pt(
		onRuler(d, frame).X,
		timelinepanel.Divide(d.Areas().Timeline).Lanes.Min.Y+timelinepanel.CacheLaneHeight+timelinepanel.KeyLaneHeight/2,
	)
}

func onPlot(d *uitest.Driver, frame, value float64) geom.Point {
	_, span := d.Timeline.Curve()
	plot := timelinepanel.CurvePlot{Area: timelinepanel.Divide(d.Areas().Timeline).Curves, Span: span}
	return geom.Pt(onRuler(d, frame).X, plot.Y(value)).Round()
}

func doubleClick(d *uitest.Driver, at geom.Point) {
	d.UI.Input.Move(at)
	for range 2 {
		d.UI.Input.Button(widget.LeftButton, true, 0)
		d.UI.Input.Button(widget.LeftButton, false, 0)
	}
	d.Settle()
}

func shiftStroke(d *uitest.Driver, from, to geom.Point) {
	d.UI.Input.Move(from)
	d.UI.Input.Button(widget.LeftButton, true, glfw.ModShift)
	d.UI.Input.Move(to)
	d.UI.Input.Button(widget.LeftButton, false, glfw.ModShift)
	d.Settle()
}

func expectOneStepFrom(d *uitest.Driver, before *effect.Document) {
	d.T.Helper()
	d.Press(widget.Ctrl(glfw.KeyZ))
	if d.Model.Session.Document() != before {
		d.T.Fatalf("one step back is\n%s", d.Model.Session.Document().Marshal())
	}
	d.Press(widget.Ctrl(glfw.KeyY))
}

func keyedJet(t *testing.T) *uitest.Driver {
	t.Helper()
	d := uitest.DriveNodes(t, `
		"flow": {"type": "value.keyframes", "inputs": {"keys": [[0, 10], [1, 50], [2, 30]]}},
		"path": {"type": "value.keyframes", "inputs": {"keys": [[1, [0, 2, 4]], [3, [1, 3, 6]]]}},
		"jet": {"type": "emitter.point", "inputs": {"rate": {"link": "flow"}, "position": {"link": "path"}}}`)
	goTo(d, 0)
	return d
}

func TestOneClickKeysAnInputAndTheLastKeyRestoresIt(t *testing.T) {
	d := uitest.DriveNodes(t, uitest.Fountain)
	opened := d.Model.Session.Document()
	goTo(d, 30)
	d.Click(d.Header("jet"))
	diamond := diamond(d, "jet", "rate", "")
	yellow := func() int {
		return d.Count(geom.Rect{Min: diamond, Max: diamond}.Inset(-2, -2), uitest.Exactly(theme.Key))
	}
	d.Click(diamond)
	d.Expect("jet", "rate", `{"link": "jet_rate"}`)
	d.Expect("jet_rate", "keys", "[[0.5, 500]]")
	if yellow() < 12 {
		t.Error("the diamond is not filled on its key")
	}
	expectOneStepFrom(d, opened)
	model := d.Model.Canvas.Model()
	added := model.Box("jet_rate")
	if at := d.Model.Session.Document().Nodes["jet_rate"].At; added.Rect.Max.X >= model.Box("jet").Rect.Min.X ||
		float32(at[1]) != added.Rect.Min.Y {
		t.Errorf("the new node was put at %v and lies at %v", *at, added.Rect)
	}

	goTo(d, 90)
	if yellow() > 0 {
		t.Error("the diamond is filled away from its key")
	}
	d.Click(d.Field("jet", "rate", ""))
	d.Enter("100")
	goTo(d, 60)
	d.Click(diamond)
	d.Expect("jet_rate", "keys", "[[0.5, 500], [1, 300], [1.5, 100]]")
	for _, frame := range []int{30, 90, 60} {
		goTo(d, frame)
		d.Click(diamond)
	}
	d.Expect("jet", "rate", "300")
	if d.Model.Session.Document().Nodes["jet_rate"] != nil {
		t.Error("the node was left behind")
	}
}

func TestDraggingAKeyedFieldPausesAndSetsOneKey(t *testing.T) {
	d := keyedJet(t)
	d.Click(d.Header("jet"))
	goTo(d, 240)
	d.Model.Clock.Play(false)
	before, at := d.Model.Session.Document(), d.Field("jet", "position", "y")
	d.Stroke(widget.LeftButton, at, at.Shift(10, 0), at.Shift(20, 0))
	track := keys.Find(d.Model.Session.Document(), keys.ID{Node: "path"})
	if last := track.Keys[len(track.Keys)-1]; d.Model.Clock.Playing || len(track.Keys) != 3 || last.Time != 4 ||
		last.Value[1] <= 3 ||
		last.Value[2] != 6 {
		t.Fatalf("playing: %v, with the keys %s", d.Model.Clock.Playing, track.Value())
	}
	expectOneStepFrom(d, before)
}

// A diamond that led to an error would be a trap.
func TestEveryValueInputTakesAKey(t *testing.T) {
	for _, declared := range nodes.Types() {
		doc := effect.AddNode("n", effect.Node{Type: declared.Name}).Apply(effect.New())
		for _, input := range declared.Inputs {
			if !input.Kind.IsValue() || input.Fixed {
				continue
			}
			track := control.FirstKey(doc, "n", input, input.Default, 0)
			if len(track.Keys) != 1 {
				t.Errorf("%s.%s cannot be keyed", declared.Name, input.Name)
				continue
			}
			edit := effect.Together("", effect.AddNode(track.ID.Node, track.Node()), effect.Connect("n", input.Name, track.ID.Node))
			keyed := edit.Apply(doc)
			_, problems := compile.Compile(nodes.All, keyed, compile.Options{Placeholders: true})
			if slices.ContainsFunc(
				problems,
				func(p diag.Problem) bool { return !p.Warning && (p.Input == input.Name || p.Node == track.ID.Node) },
			) {
				t.Errorf("%s.%s: %v", declared.Name, input.Name, problems)
			}
		}
	}
}

func TestKeysAreDraggedAlongTheLane(t *testing.T) {
	d := keyedJet(t)
	before := d.Model.Session.Document()
	// It rests on another key on its way, which must survive.
	d.Stroke(widget.LeftButton, onKeyLane(d, 0), onKeyLane(d, 60), onKeyLane(d, 90).Shift(0.4, 30))
	d.Expect("flow", "keys", "[[1, 50], [1.5, 10], [2, 30]]")
	expectOneStepFrom(d, before)

	d.Stroke(widget.LeftButton, onKeyLane(d, 40), onKeyLane(d, 100))
	d.Stroke(widget.LeftButton, onKeyLane(d, 90), onKeyLane(d, 0))
	d.Expect("flow", "keys", "[[0, 50], [0.5, 10], [2, 30]]")
	d.Expect("path", "keys", "[[0, [0, 2, 4]], [3, [1, 3, 6]]]")
	if d.Model.Clock.Frame != 0 {
		t.Errorf("the playhead went to %d", d.Model.Clock.Frame)
	}
}

func TestDeleteTakesTheKeysOrTheNodesThatWereLastPicked(t *testing.T) {
	d := keyedJet(t)
	d.Click(d.Header("flow"))
	d.Click(onKeyLane(d, 60))
	shiftStroke(d, onKeyLane(d, 120), onKeyLane(d, 120))
	d.Press(widget.Plain(glfw.KeyDelete))
	d.Expect("flow", "keys", "[[0, 10]]")
	d.Expect("path", "keys", "[[1, [0, 2, 4]], [3, [1, 3, 6]]]")

	d.Click(onKeyLane(d, 180))
	d.Click(d.Header("flow"))
	d.Press(widget.Plain(glfw.KeyDelete))
	if d.Model.Session.Document().Nodes["flow"] != nil {
		t.Error("the node is still there")
	}
	d.Expect("path", "keys", "[[1, [0, 2, 4]], [3, [1, 3, 6]]]")
}

func TestThePlayheadJumpsBetweenKeys(t *testing.T) {
	d := keyedJet(t)
	next, previous := widget.Plain(glfw.KeyPeriod), widget.Plain(glfw.KeyComma)
	var visited []int
	for _, key := range []widget.Chord{next, next, next, next, previous} {
		d.Press(key)
		visited = append(visited, d.Model.Clock.Frame)
	}
	d.Click(d.Header("path"))
	d.Press(previous, previous)
	visited = append(visited, d.Model.Clock.Frame)
	if !slices.Equal(visited, []int{60, 120, 180, 180, 120, 60}) {
		t.Errorf("it went to %v", visited)
	}
}

func TestTheCurveEditorShapesATrack(t *testing.T) {
	d := keyedJet(t)
	d.Press(widget.Shift(glfw.KeyC))
	d.Settle()
	before, sidebar := d.Model.Session.Document(), timelinepanel.DivideSidebar(timelinepanel.Divide(d.Areas().Timeline).Sidebar)
	flow := func() keys.Track { return keys.Find(d.Model.Session.Document(), keys.ID{Node: "flow"}) }
	near := func(got, want float64) bool { return got > want-0.5 && got < want+0.5 }

	d.Stroke(widget.LeftButton, onPlot(d, 60, 50), onPlot(d, 70, 40), onPlot(d, 90, 20))
	if key := flow().Keys[1]; key.Time != 1.5 || !near(key.Value[0], 20) {
		t.Fatalf("after a drag: %s", flow().Value())
	}
	expectOneStepFrom(d, before)
	doubleClick(d, onPlot(d, 240, 45))
	if track := flow(); len(track.Keys) != 4 || track.Keys[3].Time != 4 || !near(track.Keys[3].Value[0], 45) {
		t.Fatalf("after a double click: %s", track.Value())
	}
	d.Press(widget.Plain(glfw.KeyDelete))
	d.Stroke(widget.LeftButton, onPlot(d, 90, 20), onPlot(d, 90, -20))
	d.Expect("flow", "keys", "[[0, 10], [1.5, 0], [2, 30]]") // a rate stops at 0
	d.Click(widget.Cells(sidebar.Interpolation, 3, 2)[1].Center())
	d.Expect("flow", "keys", `[[0, 10], [1.5, 0, {"interpolation": "smooth"}], [2, 30]]`)
	d.Click(onPlot(d, 200, 15)) // with no key selected, it is the whole track's
	d.Click(widget.Cells(sidebar.Interpolation, 3, 2)[1].Center())
	d.Expect("flow", "keys", "[[0, 10], [1.5, 0], [2, 30]]")
	d.Expect("flow", "interpolation", `"smooth"`)
	d.Click(sidebar.Fit.Center())
	if _, span := d.Timeline.Curve(); span != (keys.Span{Low: -4.5, High: 34.5}) {
		t.Errorf("the fitted range is %v", span)
	}
}

func TestTheCurveEditorDragsOneComponent(t *testing.T) {
	d := keyedJet(t)
	d.Press(widget.Shift(glfw.KeyC))
	a := timelinepanel.Divide(d.Areas().Timeline)
	d.Click(timelinepanel.DivideSidebar(a.Sidebar).List.Min.Shift(60, 1.5*timelinepanel.TrackRowHeight))
	for axis, ink := range theme.AxisColors[:3] {
		if d.Count(a.Curves, uitest.Exactly(ink)) < 30 {
			t.Errorf("component %d is not drawn", axis)
		}
	}
	shiftStroke(d, onPlot(d, 180, 3), onPlot(d, 184, 5))
	key := keys.Find(d.Model.Session.Document(), keys.ID{Node: "path"}).Keys[1]
	if key.Time != 3 || key.Value[0] != 1 || key.Value[1] < 4.9 || key.Value[1] > 5.1 || key.Value[2] != 6 {
		t.Errorf("the key is %v", key)
	}
	d.Click(d.Header("flow"))
	if track, _ := d.Timeline.Curve(); track.Node != "flow" {
		t.Errorf("the curves of %v are shown for another node", track)
	}
}

func TestAParametersKeysStayInItsRange(t *testing.T) {
	doc, err := effect.Parse(
		"test",
		[]byte(`{"format": 1, "parameters": {"power": {"min": 0, "max": 8, "keys": [[0, 2], [1, 7]]}}, "nodes": {}}`),
	)
	if err != nil {
		t.Fatal(err)
	}
	d := uitest.Drive(t, ui.Options{Document: doc})
	d.Press(widget.Shift(glfw.KeyC))
	d.Stroke(widget.LeftButton, onPlot(d, 60, 7), onPlot(d, 120, 10))
	if got := d.Model.Session.Document().Parameters["power"].Keys.String(); got != "[[0, 2], [2, 8]]" {
		t.Errorf("the keys are %s", got)
	}
}

func TestAKeyframesNodeListsItsKeys(t *testing.T) {
	d := keyedJet(t)
	d.Click(d.Header("flow"))
	d.Click(d.Field("flow", "keys", "1value"))
	d.Enter("75")
	d.Click(d.Field("flow", "keys", "0time"))
	d.Enter("2.5")
	d.Expect("flow", "keys", "[[1, 75], [2, 30], [2.5, 10]]")
	at := d.Field("flow", "keys", "1time")
	d.Stroke(widget.LeftButton, at, at.Shift(20, 0), at.Shift(150, 0))
	d.ClickBeside(control.InputKey("flow", "keys")+"0value", 12, 12)
	d.Expect("flow", "keys", "[[2.4833333333333334, 30], [2.5, 10]]")
}

func TestALongRecordingIsDrawnAndMovedWhole(t *testing.T) {
	var recorded []effect.Key
	for frame := range 3000 {
		recorded = append(
			recorded,
			effect.Key{Time: float64(frame) / 60, Value: effect.NumbersOf(float64(frame%97), float64(frame%89), float64(frame%83))},
		)
	}
	doc := effect.Together("", effect.SetTiming(60, 100), effect.SetParameterKeys("observer", effect.KeysOf(recorded...), "")).Apply(
		effect.New(),
	)
	d := uitest.Drive(t, ui.Options{Document: doc})
	d.Press(widget.Shift(glfw.KeyC))
	a := timelinepanel.Divide(d.Areas().Timeline)
	if d.Count(a.Curves, uitest.Exactly(theme.AxisColors[0])) < 1000 || d.Count(a.Lanes, uitest.Exactly(theme.Key)) < 300 {
		t.Error("the keys are not drawn")
	}
	d.Stroke(widget.LeftButton, onKeyLane(d, 4000), onKeyLane(d, 0).Shift(-5, 0))
	d.Stroke(widget.LeftButton, onKeyLane(d, 1000), onKeyLane(d, 6000))
	track := keys.Find(d.Model.Session.Document(), keys.ID{Parameter: "observer"})
	if len(track.Keys) != 3000 || track.Keys[2999].Time != 100 {
		t.Errorf("%d keys end at %v", len(track.Keys), track.Keys[len(track.Keys)-1])
	}
}
