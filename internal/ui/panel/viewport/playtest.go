package viewport

import (
	"math"
	"slices"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/instance"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/gizmo"
	"mote/internal/ui/playtest"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
	"mote/play"
)

// showPlayTest is Show while there is a play-test. Its instance has the handles, and the nodes have none.
func (v *Panel) showPlayTest(area geom.Rect, test *playtest.Test) {
	v.Picture.Frame = test.Frame
	v.framing.collect()
	button, tools := v.sensePlayTestButton(area), v.toolbar.sense(area)
	v.compass.sense(area)
	v.instance.sense(area)
	v.observer.sense(area)
	t := widget.SenseButtons("viewport", area, widget.AnyButton)
	v.camera.steer(t, area, v.ui.Input.Holding(glfw.ModShift))
	teleports := v.trigger.clicked(t) && v.ui.Input.Holding(glfw.ModControl)
	v.trigger.work(t, area, teleports)
	if teleports {
		v.TeleportToPointer()
	}
	test.View, test.Follows = v.gameCamera(area), v.Follow.on

	v.paintPicture(area)
	v.ui.Paint().Clipped(area, func() {
		v.paintEventMarks(v.camera.view(area), test)
		v.instance.paint(area)
	})
	v.observer.paint(area)
	v.markPlayTest(area, test)
	v.framing.mark(area)
	v.captions(area.Inset(theme.Padding, 10), t.Hovered && !t.Held)
	v.paintPlayTestButton(button)
	v.toolbar.paint(tools)
	v.compass.paint()
	v.toolbar.backgroundPopup(area)
}

// gameCamera is the viewport's, as a game would describe it.
func (v *Panel) gameCamera(area geom.Rect) play.Camera {
	lens := v.camera.lens()
	axes := lens.View().Mat3()
	return play.Camera{
		Position: narrow(lens.Position), Forward: narrow(axes.Row(2).Mul(-1)), Up: narrow(axes.Row(1)),
		FOV: float32(lens.FOV), Ortho: float32(lens.Ortho), Width: max(int(area.Width()), 1), Height: max(int(area.Height()), 1),
	}
}

// captionRoom is the width that buttons leave for the count of particles.
const captionRoom = 150

// playTestButtonArea lies beside the switch between the CPU and the GPU, and takes its place too during a play-test.
// It is empty where it would cover the count of particles.
func playTestButtonArea(viewport geom.Rect, testing bool) geom.Rect {
	const width, gap = 88, 6
	backend := backendSwitchArea(viewport)
	area := geom.Sized(backend.Min.Shift(-width-gap, 0), width, backend.Height())
	switch fits := area.Min.X >= viewport.Min.X+captionRoom; {
	case testing && fits:
		return area.Union(backend)
	case testing:
		return backend
	case fits:
		return area
	}
	return geom.Rect{}
}

func (v *Panel) sensePlayTestButton(viewport geom.Rect) (button viewTool) {
	button = senseButton("play-test", playTestButtonArea(viewport, v.model.PlayTest != nil))
	if button.touch.Clicked {
		v.host.TogglePlayTest()
	}
	return button
}

func (v *Panel) paintPlayTestButton(button viewTool) {
	if button.area == (geom.Rect{}) {
		return
	}
	p, help := v.ui.Paint(), "Play the effect as a game would (F5)"
	v.ui.WithMedium(theme.SmallText, func() {
		if v.model.PlayTest == nil {
			symbol, label := button.area.CutLeft(24)
			at := symbol.Center().Shift(2, 0).Round()
			p.Fill(button.area, button.touch.Shade(theme.Panel), theme.Rounding+1)
			p.Triangle(at.Shift(-4, -5), at.Shift(5, 0), at.Shift(-4, 5), theme.PlayTest)
			p.Text(label, widget.AlignLeft, theme.Text, "Play-test")
			return
		}
		help = "Go back to the timeline (F5)"
		label := "Leave the play-test"
		if v.ui.TextWidth(label) > button.area.Width() {
			label = "Leave"
		}
		p.Fill(button.area, button.touch.Shade(theme.PlayTest), theme.Rounding+1)
		p.Text(button.area, widget.AlignCenter, theme.Shadow, label)
	})
	if button.touch.Hovered {
		v.ui.Tooltip(help)
	}
}

// markPlayTest frames the picture, and says why it stands still if it does.
func (v *Panel) markPlayTest(area geom.Rect, test *playtest.Test) {
	const slow = 500 * time.Millisecond
	v.ui.Paint().Outline(area.Inset(1.5, 1.5), theme.PlayTest, 0, 3)
	began, busy := test.BusySince()
	late := busy && v.ui.Now.Sub(began) >= slow
	if busy && !late {
		v.ui.RedrawBy(began.Add(slow))
	}
	text, ink := "", theme.Warning
	switch {
	case test.Updating() && test.Status.State == playtest.Loading:
		text, ink = "Loading…", theme.PlayTest
	case test.Updating():
		text = "Reloading…"
	case test.Status.Starting:
		text = "Starting copies… " + format.Grouped(test.Status.Instances)
	case late:
		text = "Simulating…"
	case test.Status.State == playtest.Ended:
		text, ink = "Ended  ·  Space plays again", theme.TextSoft
	case test.Paused:
		text, ink = "Paused", theme.TextSoft
	}
	if text != "" {
		v.badge(area, 100, ink, text)
	}
	if v.Follow.on {
		v.badge(area, 68, theme.Observer, "Observer follows the camera")
	}
}

// playTestNotes go under the count of particles.
func (v *Panel) playTestNotes(test *playtest.Test) (notes []caption) {
	if test.Status.Thinned {
		most := format.Grouped(test.Options().MostParticles)
		notes = append(notes, caption{"Emission is thinned to stay below " + most + " particles", theme.Warning})
	}
	for _, err := range []error{v.Picture.failure, test.Status.Failure} {
		if err != nil {
			notes = append(notes, caption{format.Sentence(err.Error()), theme.Error})
		}
	}
	problems := v.model.Problems()
	if !problems.Fatal() {
		return notes
	}
	first, outcome := problems[0], "Playing the last version that worked"
	first.File, first.Line = "", 0 // they mean little once the document has been edited
	if test.Status.State == playtest.Loading {
		outcome = "Nothing can play until this is mended"
	}
	return append(notes, caption{format.Sentence(first.Error()), theme.Error}, caption{outcome, theme.Warning})
}

// paintEventMarks draws a ring that widens and fades where each recent event happened. The newest have their names.
func (v *Panel) paintEventMarks(view gizmo.View, test *playtest.Test) {
	const mostMarks, mostNames = 200, 6
	p, marks, projector := v.ui.Paint(), test.Marks(), view.Projector()
	if !v.options.grid {
		return
	}
	var named []geom.Rect
	for i := len(marks) - 1; i >= max(len(marks)-mostMarks, 0); i-- {
		e := &marks[i]
		place := instance.Widen(e.Position)
		at, _, visible := projector.Segment(place, place)
		if !visible || e.Copy == 0 {
			continue
		}
		age := float32((test.Status.Clock - e.Heard) / playtest.MarkSeconds)
		opacity, radius := 1-age*age, 5+9*float32(math.Sqrt(float64(age)))
		ink, ring := theme.EventColor(e.Name).Alpha(opacity), geom.Rect{Min: at, Max: at}.Inset(-radius, -radius)
		p.Outline(ring, theme.Shadow.Alpha(0.6*opacity), radius, 4)
		p.Outline(ring, ink, radius, 2)
		p.Disc(at, 2, ink)
		v.ui.WithMedium(theme.SmallText, func() {
			name, width := v.ui.Fit(e.Name, 140)
			plate := geom.Sized(at.Shift(17, -9).Round(), width+12, 18)
			if len(named) < mostNames && !slices.ContainsFunc(named, plate.Overlaps) {
				named = append(named, plate)
				p.Fill(plate, theme.Shadow.Alpha(0.75*opacity), theme.Rounding)
				p.Text(plate, widget.AlignCenter, ink, name)
			}
		})
	}
}

// aimedGround is where the line of sight through the pointer meets a level plane. If it misses, as it does above the
// horizon, it is taken to the camera's target instead.
func (g *trigger) aimedGround(height float64) mgl64.Vec3 {
	view := g.camera.view(geom.Rect{Max: g.camera.size})
	ray := view.Ray(view.Area.Center().Add(g.aim))
	if at, meets := ray.OnPlane(mgl64.Vec3{0, height, 0}, gizmo.World[1]); meets {
		at[1] = height
		return at
	}
	at, _ := ray.OnPlane(g.camera.Target, view.Forward())
	return at
}

// fireInPlayTest fires the emitter that is aimed with.
func (g *trigger) fireInPlayTest(test *playtest.Test) {
	push := g.shot(g.aim)
	shot := playtest.Shot{Aim: test.Aim, Position: instance.Widen(push.Position), Direction: instance.Widen(push.Direction)}
	if shot.OnGround {
		shot.Position, shot.Direction = g.aimedGround(0), gizmo.World[1]
	}
	test.Fire(shot)
}

// Fire fires as the key does, but once.
func (v *Panel) Fire() { v.trigger.fire() }

// TeleportToPointer puts a play-test's instance under the pointer, at its present height, or in the middle of the view if
// the pointer is elsewhere.
func (v *Panel) TeleportToPointer() {
	test := v.model.PlayTest
	to := test.Place
	at := v.trigger.aimedGround(to.Position[1])
	to.Position = gizmo.MovedBy(to.Position, at.Sub(to.Position), v.camera.view(geom.Rect{Max: v.camera.size}).PixelSize(at), false)
	test.Teleport(to)
}

// ShowCopies looks down on all of a play-test's copies, or at one as the effect's camera would.
func (v *Panel) ShowCopies() {
	test := v.model.PlayTest
	v.LookThroughCamera()
	middle, width := test.Grid()
	c := &v.camera
	c.Position, c.Target = c.Position.Add(middle), c.Target.Add(middle)
	if test.Copies > 1 {
		const room = math.Sqrt2 / 2 // half the grid's diagonal
		distance := room * width / math.Sin(mgl64.DegToRad(c.FOV)/2)
		c.Position, c.Ortho = c.Target.Add(mgl64.Vec3{0.3, 0.6, 1}.Normalize().Mul(distance)), 0
	}
}

// playTestSign draws the sign that starts the captions, and returns the room below it.
func (v *Panel) playTestSign(area geom.Rect) geom.Rect {
	const text = "PLAY-TEST"
	v.ui.WithMedium(theme.BodyText, func() {
		sign := geom.Sized(area.Min.Shift(-6, -2), v.ui.TextWidth(text)+20, 22)
		v.ui.Paint().Fill(sign, theme.PlayTest, theme.Rounding+1)
		v.ui.Paint().Text(sign, widget.AlignCenter, theme.Shadow, text)
	})
	_, below := area.CutTop(28)
	return below
}
