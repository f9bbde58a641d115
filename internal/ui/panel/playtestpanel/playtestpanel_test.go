package playtestpanel_test

import (
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/effect"
	"mote/internal/instance"
	"mote/internal/render"
	"mote/internal/ui"
	"mote/internal/ui/geom"
	"mote/internal/ui/gizmo"
	"mote/internal/ui/panel/playtestpanel"
	"mote/internal/ui/panel/viewport"
	"mote/internal/ui/playtest"
	"mote/internal/ui/uitest"
	"mote/internal/ui/widget"
)

// jet leaves particles that stand still for a second, as many as the parameter "flow" says.
const jet = `"flow": {"type": "value.parameter", "inputs": {"name": "flow"}},
	"most": {"type": "value.parameter", "inputs": {"name": "most"}},
	"jet": {"type": "emitter.point", "inputs": {"rate": {"link": "flow"}, "lifetime": 1}},
	"look": {"type": "render.billboard", "inputs": {"size": 0.4, "color": [0, 1, 0, 1]}},
	"drops": {"type": "system", "inputs": {"emitters": [{"link": "jet"}], "renderers": [{"link": "look"}],
		"limit": {"link": "most"}}}`

// gun fires shots that report the trigger's first value where they hit a wall, whose face is at z = -1.5.
const gun = `"gun": {"type": "emitter.pushed", "inputs": {"rate": 0, "speed": 20, "size": {"link": "sent"}}},
	"sent": {"type": "value.formula", "inputs": {"formula": "trigger.x"}},
	"size": {"type": "value.attribute", "inputs": {"name": "size"}},
	"world": {"type": "shape.world"}, "end": {"type": "action.kill"},
	"tell": {"type": "action.notify", "inputs": {"name": "thud", "value": {"link": "size"}}},
	"hit": {"type": "event.collision", "inputs": {"shape": {"link": "world"}, "actions": [{"link": "tell"}, {"link": "end"}]}},
	"wall": {"type": "scene.reference", "inputs": {"position": [0, 0, -2], "size": 2, "scale": [0.5, 9, 9], "rotation": [0, 90, 0]}},
	"look": {"type": "render.billboard"},
	"shots": {"type": "system", "inputs": {"emitters": [{"link": "gun"}], "behaviors": [{"link": "hit"}],
		"renderers": [{"link": "look"}]}}`

// tester is an editor in a play-test.
type tester struct {
	*uitest.Driver
	*playtest.Test
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func start(t *testing.T, nodes string, edits bool) tester {
	t.Helper()
	doc := uitest.DocumentOf(t, nodes)
	doc = effect.SetParameter("most", effect.NumberOf(500)).Apply(effect.SetParameter("flow", effect.NumberOf(20)).Apply(doc))
	return open(t, doc, edits)
}

// open presses F5, and fails the test at its end if the document was changed, unless edits is set.
func open(t *testing.T, doc *effect.Document, edits bool) tester {
	t.Helper()
	d := uitest.Drive(t, ui.Options{Document: doc, Threads: 1})
	d.Press(widget.Plain(glfw.KeyF5))
	t.Cleanup(func() {
		if !edits && d.Model.Session.Document() != doc {
			t.Errorf("the document became\n%s", d.Model.Session.Document().Marshal())
		}
	})
	p := tester{d, d.Model.PlayTest}
	p.Until("the effect to load", func() bool { return p.Status.State == playtest.Playing })
	return p
}

// play lets some of the effect's time pass.
func (p tester) play(seconds float64) {
	p.T.Helper()
	p.idle()
	until := p.Status.Clock + seconds
	p.Until("time to pass", func() bool { return p.Status.Clock >= until })
}

// idle waits for the picture that is under way, which may have been begun before the last input.
func (p tester) idle() {
	p.T.Helper()
	serial := p.Frame.Serial
	p.Until("a picture", func() bool {
		_, busy := p.BusySince()
		return !busy || p.Frame.Serial > serial
	})
}

func (p tester) push(name string) {
	p.T.Helper()
	area, found := p.PlayTestPage.Places[name]
	if !found {
		area, found = p.PlayTestBar.Places[name]
	}
	if !found {
		p.T.Fatalf("there is no button %q", name)
	}
	p.Click(area.Center())
}

func (p tester) field(label string) (geom.Rect, bool) {
	for _, f := range p.UI.Fields.Drawn {
		if strings.HasPrefix(f.Key, playtestpanel.FieldKey(label)) {
			return f.Area, true
		}
	}
	return geom.Rect{}, false
}

func (p tester) typeIn(label, text string) {
	p.T.Helper()
	area, found := p.field(label)
	if !found {
		p.T.Fatalf("there is no field %q", label)
	}
	p.Click(area.Center())
	p.Enter(text)
}

func (p tester) view() gizmo.View {
	area := p.Areas().Viewport
	camera := render.NewCamera(p.Model.Session.Document().Camera.Values())
	return gizmo.View{Camera: viewport.Lens(camera, geom.Pt(area.Width(), area.Height())), Area: area}
}

func (p tester) places() (places []mgl64.Vec3) {
	for _, r := range p.Frame.Records {
		places = append(places, instance.Widen(r.Position))
	}
	return places
}

func (p tester) expectParticles(want int) {
	p.T.Helper()
	if got := p.Status.Particles; math.Abs(float64(got-want)) > float64(want)/20 {
		p.T.Errorf("there are %d particles, and not about %d", got, want)
	}
}

func TestAPlayTestShowsTheEffectAndGivesTheTimelineBack(t *testing.T) {
	p := start(t, jet, false)
	frame := p.Model.Clock.Frame
	p.play(1.5)
	p.expectParticles(20)
	p.Press(widget.Plain(glfw.KeyG)) // the handles are green too
	p.push("Pause")
	p.idle()
	p.idle()
	paused := p.Status.Time
	if p.Count(p.Middle(), uitest.IsGreen) == 0 {
		t.Error("the viewport shows no particle")
	}
	p.idle()
	if p.Status.Time != paused || p.Model.Clock.Frame != frame {
		t.Errorf("the instance went on to %v s, and the timeline to frame %d", p.Status.Time, p.Model.Clock.Frame)
	}
	p.Press(widget.Plain(glfw.KeyF5))
	p.Model.Clock.Playing = false
	p.Model.Clock.Seek(90)
	p.Simulate()
	if p.Model.PlayTest != nil || p.Viewport.Picture.Frame.Particles == 0 {
		t.Error("the timeline does not play again")
	}
}

func TestDraggingTheInstanceMovesItsEmitter(t *testing.T) {
	p := start(t, jet, false)
	view := p.view()
	handles := gizmo.Mover(view, mgl64.Vec3{}, gizmo.World)
	arrow := handles[slices.IndexFunc(handles, func(h gizmo.Handle) bool { return h.Shape == gizmo.Arrow && h.Axis == 0 })]
	grip, _ := view.Ray(arrow.Outline[1]).OnLine(mgl64.Vec3{}, arrow.Direction)
	to, _ := view.Project(grip.Add(mgl64.Vec3{-1.5, 0, 0}))
	p.Stroke(widget.LeftButton, arrow.Outline[1], to.Shift(9, 9), to)
	p.play(1.5)
	p.expectParticles(20)
	for _, at := range p.places() {
		if at.Sub(mgl64.Vec3{-1.5, 0, 0}).Len() > 0.05 {
			t.Fatalf("a particle is at %v, and the instance at %v", at, p.Position)
		}
	}
}

func TestCirclingLeavesATrailRoundThePosition(t *testing.T) {
	p := start(t, jet, false)
	p.typeIn("Radius", "2")
	p.push("Circle")
	p.play(2.5)
	p.expectParticles(20)
	places := p.places()
	for i, at := range places {
		if math.Abs(at.Len()-2) > 0.02 || slices.Contains(places[:i], at) {
			t.Fatalf("a particle is at %v, which is off the circle or on another", at)
		}
	}
}

func TestAParameterIsSetLiveAndReset(t *testing.T) {
	p := start(t, jet, false)
	p.typeIn("parameter flow", "100")
	p.play(1.5)
	p.expectParticles(100)
	p.push("Reset flow")
	p.play(1.5)
	p.expectParticles(20)
	if _, found := p.field("parameter most"); found || p.Status.Time < 3 {
		t.Errorf("the system's limit can be set, or the instance started again and is at %v s", p.Status.Time)
	}
}

func TestATriggerHitsAReferenceMeshAndIsLogged(t *testing.T) {
	p := start(t, gun, false)
	p.typeIn("Values", "0.25")
	p.push("Fire gun")
	p.Click(p.Areas().Viewport.Center().Shift(-90, -40))
	p.play(1.5)
	if p.Log.Total != 2 || p.Status.Particles != 0 {
		t.Fatalf("the events are %v, and the status is %+v", p.Log.Events, p.Status)
	}
	for i, e := range p.Log.Events {
		aside := e.Position[0] < -0.5
		if e.Name != "thud" || e.Value[0] != 0.25 || e.Copy != 1 || math.Abs(float64(e.Position[2])+1.5) > 0.01 || aside != (i == 1) {
			t.Errorf("event %d is %+v", i, e)
		}
	}
}

func TestTheTorchFlaresAsTheObserverComesNear(t *testing.T) {
	p := open(t, must(effect.Parse("torch.mote", must(os.ReadFile("../../../../assets/examples/torch.mote")))), false)
	p.play(1)
	far := p.Status.Particles
	p.typeIn("Stands at", "0.5")
	p.play(2)
	if near := p.Status.Particles; near < far+60 {
		t.Errorf("it has %d particles with the observer near, and %d otherwise", near, far)
	}
}

func TestStopPlaysOutAndPlayAgainStartsAnew(t *testing.T) {
	p := start(t, jet, false)
	p.play(1.25)
	p.push("Stop")
	p.Until("it to stop", func() bool { return p.Status.State != playtest.Playing })
	if p.Status.State != playtest.Stopping || p.Status.Particles == 0 {
		t.Errorf("it did not play out: %+v", p.Status)
	}
	p.Until("its end", func() bool { return p.Status.State == playtest.Ended })
	p.push("Play again")
	p.Until("it to play", func() bool { return p.Status.Particles > 0 })
	p.push("Kill")
	p.Until("its end", func() bool { return p.Status.State != playtest.Playing })
	if p.Status.State != playtest.Ended || len(p.places()) != 0 {
		t.Errorf("it was not killed: %+v", p.Status)
	}
}

func TestAHundredCopiesStandApartAndHaveACost(t *testing.T) {
	p := start(t, jet, false)
	p.push("100")
	p.Until("the copies", func() bool { return p.Status.Instances == 100 })
	p.play(1.25)
	p.expectParticles(2000)
	spots := map[mgl64.Vec3]bool{}
	for _, at := range p.places() {
		spots[at] = true
	}
	if len(spots) != 100 {
		t.Errorf("the copies stand in %d places", len(spots))
	}
	p.Until("their cost", func() bool { return p.Status.Cost.Update > 0 && p.Status.Cost.Draw > 0 })
	p.typeIn("Quality", "50")
	p.play(1.5)
	p.expectParticles(1000)
	if p.Status.Failure != nil {
		t.Error(p.Status.Failure)
	}
}

func TestAnEditReloadsAndAFaultyOneLeavesTheLastVersion(t *testing.T) {
	p := start(t, jet, true)
	p.Model.Edit(effect.SetInput("jet", "lifetime", effect.NumberOf(0.5)))
	p.Until("the reload", func() bool { return !p.Updating() })
	p.play(1.5)
	p.expectParticles(10)
	p.Model.Edit(effect.SetInput("jet", "lifetime", effect.NumberOf(-1)))
	p.Until("the problem", func() bool { return p.Model.Problems().Fatal() })
	p.play(1)
	p.expectParticles(10)
}

func TestNoKeyOrButtonOfThePlayTestEditsTheDocument(t *testing.T) {
	p := start(t, jet, false)
	p.UI.Input.Move(p.Areas().Viewport.Center().Shift(60, 90))
	p.Press(widget.Plain(glfw.KeyT), widget.Plain(glfw.KeyV), widget.Ctrl(glfw.KeyR), widget.Plain(glfw.KeyL))
	if p.Position == (mgl64.Vec3{}) || p.Loop || !p.Follows {
		t.Errorf("the keys left the settings as %+v", p.Settings)
	}
	p.push("10")
	p.Viewport.KeepViewAsCamera()
	for _, label := range []string{"Rotation", "Scale", "Speed", "Spacing", "Pace"} {
		p.typeIn(label, "2")
	}
	p.push("Aside")
	p.push("Home")
	p.play(0.5)
	p.Press(widget.Plain(glfw.KeyF5))
}
