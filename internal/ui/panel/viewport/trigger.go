package viewport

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

// How shots are fired.
const (
	FireKey = glfw.KeyB
	// ShotInterval paces a held key, since the desktop's own repeat starts late and differs between users.
	ShotInterval = 100 * time.Millisecond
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

func (v *Panel) canFire() bool {
	return v.model.Session.Effect != nil && v.model.Session.Effect.TakesPushes()
}

// workTrigger follows the pointer over the viewport. From anywhere else, the key fires at its middle.
func (v *Panel) workTrigger(t widget.Touch, viewport geom.Rect) {
	g := &v.trigger
	g.aim = (geom.Point{})
	if t.Hovered {
		g.aim = widget.Pointer().Sub(viewport.Center())
	}
	if t.Pressed {
		g.clicking, g.pressed = imgui.IsMouseDown(widget.LeftButton), widget.Pointer()
	}
	slip := widget.Pointer().Sub(g.pressed)
	g.clicking = g.clicking && slip.X*slip.X+slip.Y*slip.Y <= clickSlack*clickSlack
	if t.Clicked && g.clicking && v.Gizmos.pointed == nil {
		v.fire()
	}

	g.keyHeld = g.keyHeld && imgui.IsKeyDown(int(FireKey)) && v.ui.Dialog == nil && v.canFire()
	if g.keyHeld {
		if !v.ui.Now.Before(g.nextShot) {
			v.fire()
		}
		v.ui.RedrawBy(g.nextShot)
	}
}

// pullTrigger is the key's command. It ignores the desktop's repeats.
func (v *Panel) pullTrigger() {
	if !v.trigger.keyHeld {
		v.fire()
		v.trigger.keyHeld = true
	}
}

func (v *Panel) fire() {
	if !v.canFire() {
		return
	}
	if !v.model.Clock.Playing || v.model.Clock.Reverse {
		v.model.Clock.Play(false)
		v.host.SyncPlayer() // playing from the end goes back to the start, which would forget this push
	}
	v.model.Player.Push(v.shot(v.trigger.aim))
	v.trigger.nextShot = v.ui.Now.Add(ShotInterval)
}

// shot goes along the line of sight through a point, given in pixels from the viewport's middle.
func (v *Panel) shot(aim geom.Point) plan.Push {
	camera, height := Lens(v.Camera, v.size), float64(max(v.size.Y, 1))
	origin, along := camera.Ray(float64(aim.X)/height, -float64(aim.Y)/height)
	muzzle := origin.Add(along.Mul(muzzleShare * camera.Target.Sub(camera.Position).Len()))
	return plan.Push{Position: narrow(muzzle), Direction: narrow(along)}
}

func narrow(v mgl64.Vec3) [3]float32 { return [3]float32{float32(v[0]), float32(v[1]), float32(v[2])} }

// firingCaption stands at the foot of an area.
func (v *Panel) firingCaption(area geom.Rect) {
	if !v.canFire() {
		return
	}
	const lineHeight = theme.SmallText + 4
	warning := "Fired particles are a live preview, and are not saved"
	if v.model.Status.Pushed > 0 {
		warning = format.Counted(v.model.Status.Pushed, "shot") + "  ·  " + warning
	}
	lines, width := v.ui.Wrap(warning, area.Width()), float32(0)
	for _, line := range lines {
		width = max(width, v.ui.TextWidth(line))
	}
	foot, _ := area.CutBottom(20 + float32(len(lines))*lineHeight + 4)
	captionPlate(v.ui, geom.Sized(foot.Min, width, foot.Height()-4))
	col := widget.Column{Rest: foot}
	v.ui.WithMedium(
		theme.BodyText,
		func() { v.ui.Paint().Text(col.Take(20), widget.AlignLeft, theme.Text, "Click to fire, or hold B") },
	)
	v.ui.Paragraph(&col, warning, theme.TextSoft)
}
