package ui

import (
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/sim/plan"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

const (
	fireKey = glfw.KeyB
	// shotInterval paces a held key, since the desktop's own repeat starts late and differs between users.
	shotInterval = 100 * time.Millisecond
	// clickSlack is how many pixels the pointer may slip before a click becomes a drag.
	clickSlack = 4
	// muzzleShare is how far towards the camera's target a shot starts. At the camera it would fill the view.
	muzzleShare = 0.15
)

// trigger turns clicks in the viewport, and a key, into pushes.
type trigger struct {
	aim      geom.Point // from the middle of the viewport, in pixels
	clicking bool       // the left button is down and has not dragged
	pressed  geom.Point
	keyHeld  bool
	nextShot time.Time
}

func (e *editor) canFire() bool {
	return e.model.Session.Effect != nil && e.model.Session.Effect.TakesPushes()
}

// workTrigger follows the pointer over the viewport. From anywhere else, the key fires at its middle.
func (e *editor) workTrigger(t widget.Touch, viewport geom.Rect) {
	g := &e.trigger
	if g.aim = (geom.Point{}); t.Hovered {
		g.aim = widget.Pointer().Sub(viewport.Center())
	}
	if t.Pressed {
		g.clicking, g.pressed = imgui.IsMouseDown(widget.LeftButton), widget.Pointer()
	}
	slip := widget.Pointer().Sub(g.pressed)
	g.clicking = g.clicking && slip.X*slip.X+slip.Y*slip.Y <= clickSlack*clickSlack
	if t.Clicked && g.clicking && e.viewport.gizmos.pointed == nil {
		e.fire()
	}

	if g.keyHeld = g.keyHeld && imgui.IsKeyDown(int(fireKey)) && e.ui.Dialog == nil && e.canFire(); g.keyHeld {
		if !e.ui.Now.Before(g.nextShot) {
			e.fire()
		}
		e.ui.RedrawBy(g.nextShot)
	}
}

// pullTrigger is the key's command. It ignores the desktop's repeats.
func (e *editor) pullTrigger() {
	if !e.trigger.keyHeld {
		e.fire()
		e.trigger.keyHeld = true
	}
}

func (e *editor) fire() {
	if !e.canFire() {
		return
	}
	if !e.model.Clock.Playing || e.model.Clock.Reverse {
		e.model.Clock.Play(false)
		e.syncPlayer() // playing from the end goes back to the start, which would forget this push
	}
	e.model.Player.Push(e.viewport.shot(e.trigger.aim))
	e.trigger.nextShot = e.ui.Now.Add(shotInterval)
}

// shot goes along the line of sight through a point, given in pixels from the viewport's middle.
func (v *viewport) shot(aim geom.Point) plan.Push {
	camera, height := lens(v.camera, v.size), float64(max(v.size.Y, 1))
	origin, along := camera.Ray(float64(aim.X)/height, -float64(aim.Y)/height)
	muzzle := origin.Add(along.Mul(muzzleShare * camera.Target.Sub(camera.Position).Len()))
	return plan.Push{Position: narrow(muzzle), Direction: narrow(along)}
}

func narrow(v mgl64.Vec3) [3]float32 { return [3]float32{float32(v[0]), float32(v[1]), float32(v[2])} }

// firingCaption stands at the foot of an area.
func (e *editor) firingCaption(area geom.Rect) {
	if !e.canFire() {
		return
	}
	const lineHeight = theme.SmallText + 4
	warning := "Fired particles are a live preview, and are not saved"
	if e.model.Status.Pushed > 0 {
		warning = format.Counted(e.model.Status.Pushed, "shot") + "  ·  " + warning
	}
	lines, width := e.ui.Wrap(warning, area.Width()), float32(0)
	for _, line := range lines {
		width = max(width, e.ui.TextWidth(line))
	}
	foot, _ := area.CutBottom(20 + float32(len(lines))*lineHeight + 4)
	captionPlate(e.ui, geom.Sized(foot.Min, width, foot.Height()-4))
	col := widget.Column{Rest: foot}
	e.ui.WithMedium(theme.BodyText, func() { e.ui.Paint().Text(col.Take(20), widget.AlignLeft, theme.Text, "Click to fire, or hold B") })
	e.ui.Paragraph(&col, warning, theme.TextSoft)
}
