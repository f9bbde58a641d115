package ui

import (
	"slices"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/compile"
	"mote/internal/diag"
	"mote/internal/effect"
	"mote/internal/effect/edit/keys"
	"mote/internal/nodes"
	"mote/internal/ui/geom"
	"mote/internal/ui/panel/timelinepanel"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
)

// diamond returns the place of the key diamond before an input's first field.
func (d *driver) diamond(node, input, part string) geom.Point {
	d.t.Helper()
	for _, f := range d.ui.Fields.Drawn {
		if f.Key == control.InputKey(node, input)+part {
			return control.DiamondCell(f.Area).Center()
		}
	}
	d.t.Fatalf("the inspector has no field for %s.%s", node, input)
	return geom.Point{}
}

func (d *driver) goTo(frame int) {
	d.model.Clock.Step(frame - d.model.Clock.Frame)
	d.settle()
}

func (d *driver) onKeyLane(frame float64) geom.Point {
	return geom.Pt(
		d.onRuler(frame).X,
		timelinepanel.Divide(d.areas().timeline).Lanes.Min.Y+timelinepanel.CacheLaneHeight+timelinepanel.KeyLaneHeight/2,
	)
}

func (d *driver) onPlot(frame, value float64) geom.Point {
	_, span := d.timeline.Curve()
	plot := timelinepanel.CurvePlot{Area: timelinepanel.Divide(d.areas().timeline).Curves, Span: span}
	return geom.Pt(d.onRuler(frame).X, plot.Y(value)).Round()
}

func (d *driver) doubleClick(at geom.Point) {
	d.ui.Input.Move(at)
	for range 2 {
		d.ui.Input.Button(widget.LeftButton, true, 0)
		d.ui.Input.Button(widget.LeftButton, false, 0)
	}
	d.settle()
}

func (d *driver) shiftStroke(from, to geom.Point) {
	d.ui.Input.Move(from)
	d.ui.Input.Button(widget.LeftButton, true, glfw.ModShift)
	d.ui.Input.Move(to)
	d.ui.Input.Button(widget.LeftButton, false, glfw.ModShift)
	d.settle()
}

func (d *driver) expectOneStepFrom(before *effect.Document) {
	d.t.Helper()
	if d.press(widget.Ctrl(glfw.KeyZ)); d.model.Session.Document() != before {
		d.t.Fatalf("one step back is\n%s", d.model.Session.Document().Marshal())
	}
	d.press(widget.Ctrl(glfw.KeyY))
}

func keyedJet(t *testing.T) *driver {
	t.Helper()
	d := drive(t, Options{Document: documentOf(t, `
		"flow": {"type": "value.keyframes", "inputs": {"keys": [[0, 10], [1, 50], [2, 30]]}},
		"path": {"type": "value.keyframes", "inputs": {"keys": [[1, [0, 2, 4]], [3, [1, 3, 6]]]}},
		"jet": {"type": "emitter.point", "inputs": {"rate": {"link": "flow"}, "position": {"link": "path"}}}`)})
	d.goTo(0)
	return d
}

func TestOneClickKeysAnInputAndTheLastKeyRestoresIt(t *testing.T) {
	d := drive(t, Options{Document: documentOf(t, fountain)})
	opened := d.model.Session.Document()
	d.goTo(30)
	d.click(d.header("jet"))
	diamond := d.diamond("jet", "rate", "")
	yellow := func() int { return d.count(geom.Rect{Min: diamond, Max: diamond}.Inset(-2, -2), exactly(theme.Key)) }
	d.click(diamond)
	d.expect("jet", "rate", `{"link": "jet_rate"}`)
	d.expect("jet_rate", "keys", "[[0.5, 500]]")
	if yellow() < 12 {
		t.Error("the diamond is not filled on its key")
	}
	d.expectOneStepFrom(opened)
	model := d.model.Canvas.Model()
	added := model.Box("jet_rate")
	if at := d.model.Session.Document().Nodes["jet_rate"].At; added.Rect.Max.X >= model.Box("jet").Rect.Min.X ||
		float32(at[1]) != added.Rect.Min.Y {
		t.Errorf("the new node was put at %v and lies at %v", *at, added.Rect)
	}

	if d.goTo(90); yellow() > 0 {
		t.Error("the diamond is filled away from its key")
	}
	d.click(d.field("jet", "rate", ""))
	d.enter("100")
	d.goTo(60)
	d.click(diamond)
	d.expect("jet_rate", "keys", "[[0.5, 500], [1, 300], [1.5, 100]]")
	for _, frame := range []int{30, 90, 60} {
		d.goTo(frame)
		d.click(diamond)
	}
	if d.expect("jet", "rate", "300"); d.model.Session.Document().Nodes["jet_rate"] != nil {
		t.Error("the node was left behind")
	}
}

func TestDraggingAKeyedFieldPausesAndSetsOneKey(t *testing.T) {
	d := keyedJet(t)
	d.click(d.header("jet"))
	d.goTo(240)
	d.model.Clock.Play(false)
	before, at := d.model.Session.Document(), d.field("jet", "position", "y")
	d.stroke(widget.LeftButton, at, at.Shift(10, 0), at.Shift(20, 0))
	track := keys.Find(d.model.Session.Document(), keys.ID{Node: "path"})
	if last := track.Keys[len(track.Keys)-1]; d.model.Clock.Playing || len(track.Keys) != 3 || last.Time != 4 ||
		last.Value[1] <= 3 ||
		last.Value[2] != 6 {
		t.Fatalf("playing: %v, with the keys %s", d.model.Clock.Playing, track.Value())
	}
	d.expectOneStepFrom(before)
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
			keyed := effect.Together(
				"",
				effect.AddNode(track.ID.Node, track.Node()),
				effect.Connect("n", input.Name, track.ID.Node),
			).Apply(
				doc,
			)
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
	before := d.model.Session.Document()
	// It rests on another key on its way, which must survive.
	d.stroke(widget.LeftButton, d.onKeyLane(0), d.onKeyLane(60), d.onKeyLane(90).Shift(0.4, 30))
	d.expect("flow", "keys", "[[1, 50], [1.5, 10], [2, 30]]")
	d.expectOneStepFrom(before)

	d.stroke(widget.LeftButton, d.onKeyLane(40), d.onKeyLane(100))
	d.stroke(widget.LeftButton, d.onKeyLane(90), d.onKeyLane(0))
	d.expect("flow", "keys", "[[0, 50], [0.5, 10], [2, 30]]")
	if d.expect("path", "keys", "[[0, [0, 2, 4]], [3, [1, 3, 6]]]"); d.model.Clock.Frame != 0 {
		t.Errorf("the playhead went to %d", d.model.Clock.Frame)
	}
}

func TestDeleteTakesTheKeysOrTheNodesThatWereLastPicked(t *testing.T) {
	d := keyedJet(t)
	d.click(d.header("flow"))
	d.click(d.onKeyLane(60))
	d.shiftStroke(d.onKeyLane(120), d.onKeyLane(120))
	d.press(widget.Plain(glfw.KeyDelete))
	d.expect("flow", "keys", "[[0, 10]]")
	d.expect("path", "keys", "[[1, [0, 2, 4]], [3, [1, 3, 6]]]")

	d.click(d.onKeyLane(180))
	d.click(d.header("flow"))
	if d.press(widget.Plain(glfw.KeyDelete)); d.model.Session.Document().Nodes["flow"] != nil {
		t.Error("the node is still there")
	}
	d.expect("path", "keys", "[[1, [0, 2, 4]], [3, [1, 3, 6]]]")
}

func TestThePlayheadJumpsBetweenKeys(t *testing.T) {
	d := keyedJet(t)
	next, previous := widget.Plain(glfw.KeyPeriod), widget.Plain(glfw.KeyComma)
	var visited []int
	for _, key := range []widget.Chord{next, next, next, next, previous} {
		d.press(key)
		visited = append(visited, d.model.Clock.Frame)
	}
	d.click(d.header("path"))
	d.press(previous, previous)
	if visited = append(visited, d.model.Clock.Frame); !slices.Equal(visited, []int{60, 120, 180, 180, 120, 60}) {
		t.Errorf("it went to %v", visited)
	}
}

func TestTheCurveEditorShapesATrack(t *testing.T) {
	d := keyedJet(t)
	d.press(widget.Shift(glfw.KeyC))
	d.settle()
	before, sidebar := d.model.Session.Document(), timelinepanel.DivideSidebar(timelinepanel.Divide(d.areas().timeline).Sidebar)
	flow := func() keys.Track { return keys.Find(d.model.Session.Document(), keys.ID{Node: "flow"}) }
	near := func(got, want float64) bool { return got > want-0.5 && got < want+0.5 }

	d.stroke(widget.LeftButton, d.onPlot(60, 50), d.onPlot(70, 40), d.onPlot(90, 20))
	if key := flow().Keys[1]; key.Time != 1.5 || !near(key.Value[0], 20) {
		t.Fatalf("after a drag: %s", flow().Value())
	}
	d.expectOneStepFrom(before)
	d.doubleClick(d.onPlot(240, 45))
	if track := flow(); len(track.Keys) != 4 || track.Keys[3].Time != 4 || !near(track.Keys[3].Value[0], 45) {
		t.Fatalf("after a double click: %s", track.Value())
	}
	d.press(widget.Plain(glfw.KeyDelete))
	d.stroke(widget.LeftButton, d.onPlot(90, 20), d.onPlot(90, -20))
	d.expect("flow", "keys", "[[0, 10], [1.5, 0], [2, 30]]") // a rate stops at 0
	d.click(widget.Cells(sidebar.Interpolation, 3, 2)[1].Center())
	d.expect("flow", "interpolation", `"smooth"`)
	d.click(sidebar.Fit.Center())
	if _, span := d.timeline.Curve(); span != (keys.Span{Low: -4.5, High: 34.5}) {
		t.Errorf("the fitted range is %v", span)
	}
}

func TestTheCurveEditorDragsOneComponent(t *testing.T) {
	d := keyedJet(t)
	d.press(widget.Shift(glfw.KeyC))
	a := timelinepanel.Divide(d.areas().timeline)
	d.click(timelinepanel.DivideSidebar(a.Sidebar).List.Min.Shift(60, 1.5*timelinepanel.TrackRowHeight))
	for axis, ink := range theme.AxisColors[:3] {
		if d.count(a.Curves, exactly(ink)) < 30 {
			t.Errorf("component %d is not drawn", axis)
		}
	}
	d.shiftStroke(d.onPlot(180, 3), d.onPlot(184, 5))
	key := keys.Find(d.model.Session.Document(), keys.ID{Node: "path"}).Keys[1]
	if key.Time != 3 || key.Value[0] != 1 || key.Value[1] < 4.9 || key.Value[1] > 5.1 || key.Value[2] != 6 {
		t.Errorf("the key is %v", key)
	}
	d.click(d.header("flow"))
	if track, _ := d.timeline.Curve(); track.Node != "flow" {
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
	d := drive(t, Options{Document: doc})
	d.press(widget.Shift(glfw.KeyC))
	d.stroke(widget.LeftButton, d.onPlot(60, 7), d.onPlot(120, 10))
	if got := d.model.Session.Document().Parameters["power"].Keys.String(); got != "[[0, 2], [2, 8]]" {
		t.Errorf("the keys are %s", got)
	}
}

func TestAKeyframesNodeListsItsKeys(t *testing.T) {
	d := keyedJet(t)
	d.click(d.header("flow"))
	d.click(d.field("flow", "keys", "1value"))
	d.enter("75")
	d.click(d.field("flow", "keys", "0time"))
	d.enter("2.5")
	d.expect("flow", "keys", "[[1, 75], [2, 30], [2.5, 10]]")
	at := d.field("flow", "keys", "1time")
	d.stroke(widget.LeftButton, at, at.Shift(20, 0), at.Shift(150, 0))
	d.clickBeside(control.InputKey("flow", "keys")+"0value", 12, 12)
	d.expect("flow", "keys", "[[2.4833333333333334, 30], [2.5, 10]]")
}

func TestALongRecordingIsDrawnAndMovedWhole(t *testing.T) {
	var recorded []effect.Key
	for frame := range 3000 {
		recorded = append(
			recorded,
			effect.Key{Time: float64(frame) / 60, Value: effect.NumbersOf(float64(frame%97), float64(frame%89), float64(frame%83))},
		)
	}
	doc := effect.Together(
		"",
		effect.SetTiming(60, 100),
		effect.SetParameterKeys("observer", effect.KeysOf(recorded...), ""),
	).Apply(
		effect.New(),
	)
	d := drive(t, Options{Document: doc})
	d.press(widget.Shift(glfw.KeyC))
	if a := timelinepanel.Divide(
		d.areas().timeline,
	); d.count(a.Curves, exactly(theme.AxisColors[0])) < 1000 ||
		d.count(a.Lanes, exactly(theme.Key)) < 300 {
		t.Error("the keys are not drawn")
	}
	d.stroke(widget.LeftButton, d.onKeyLane(4000), d.onKeyLane(0).Shift(-5, 0))
	d.stroke(widget.LeftButton, d.onKeyLane(1000), d.onKeyLane(6000))
	if track := keys.Find(
		d.model.Session.Document(),
		keys.ID{Parameter: "observer"},
	); len(track.Keys) != 3000 ||
		track.Keys[2999].Time != 100 {
		t.Errorf("%d keys end at %v", len(track.Keys), track.Keys[len(track.Keys)-1])
	}
}
