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
	fireKey = glfw.KeyB
	// shotInterval paces a held key, since the desktop's own repeat starts late and differs between users.
	shotInterval = 100 * time.Millisecond
	// clickSlack is how many pixels the pointer may slip before a click becomes a drag.
	clickSlack = 4
	// muzzleShare is how far towards the camera's target a shot starts. At the camera it would fill the view.
	muzzleShare = 0.15
)

// trigger turns clicks in the viewport, and a key, into shots.
type trigger struct {
	*stage

	aim      geom.Point // from the middle of the viewport, in pixels
	clicking bool       // the left button is down and has not dragged
	pressed  geom.Point
	keyHeld  bool
	nextShot time.Time
}

// clicked reports whether the left button has been let go where it was pressed.
func (g *trigger) clicked(t widget.Touch) bool {
	return t.Clicked && g.clicking && widget.Pointer().Distance(g.pressed) <= clickSlack
}

// work aims at the pointer, or at the viewport's middle when the pointer is elsewhere. A click on a node does not fire.
func (g *trigger) work(t widget.Touch, viewport geom.Rect, onNode bool) {
	g.aim = geom.Point{}
	if t.Hovered {
		g.aim = widget.Pointer().Sub(viewport.Center())
	}
	if t.Pressed {
		g.clicking, g.pressed = imgui.IsMouseDown(widget.LeftButton), widget.Pointer()
	}
	slip := widget.Pointer().Sub(g.pressed)
	g.clicking = g.clicking && slip.X*slip.X+slip.Y*slip.Y <= clickSlack*clickSlack
	if t.Clicked && g.clicking && !onNode {
		g.fire()
	}

	g.keyHeld = g.keyHeld && imgui.IsKeyDown(int(fireKey)) && g.ui.Dialog == nil && g.canFire()
	if g.keyHeld {
		if !g.ui.Now.Before(g.nextShot) {
			g.fire()
		}
		g.ui.RedrawBy(g.nextShot)
	}
}

// pull is the key's command. It ignores the desktop's repeats.
func (g *trigger) pull() {
	if !g.keyHeld {
		g.fire()
		g.keyHeld = true
	}
}

func (g *trigger) fire() {
	if !g.canFire() {
		return
	}
	g.nextShot = g.ui.Now.Add(shotInterval)
	if g.model.PlayTest != nil {
		g.fireInPlayTest(g.model.PlayTest)
		return
	}
	if !g.model.Clock.Playing || g.model.Clock.Reverse {
		g.model.Clock.Play(false)
		g.host.SyncPlayer() // playing from the end goes back to the start, which would forget this shot
	}
	g.model.Player.Push(g.shot(g.aim))
}

// shot goes along the line of sight through a point, given in pixels from the viewport's middle.
func (g *trigger) shot(aim geom.Point) plan.Push {
	camera, height := g.camera.lens(), float64(max(g.camera.size.Y, 1))
	origin, along := camera.Ray(float64(aim.X)/height, -float64(aim.Y)/height)
	muzzle := origin.Add(along.Mul(muzzleShare * camera.Target.Sub(camera.Position).Len()))
	return plan.Push{Position: narrow(muzzle), Direction: narrow(along)}
}

func narrow(v mgl64.Vec3) [3]float32 { return [3]float32{float32(v[0]), float32(v[1]), float32(v[2])} }

// caption stands at the foot of an area.
func (g *trigger) caption(area geom.Rect) {
	if !g.canFire() {
		return
	}
	const lineHeight = theme.SmallText + 4
	warning := "Fired particles are a live preview, and are not saved"
	if test := g.model.PlayTest; test != nil {
		warning = "It triggers " + test.Aim.Emitter
	} else if g.model.Status.Pushed > 0 {
		warning = format.Counted(g.model.Status.Pushed, "shot") + "  ·  " + warning
	}
	lines, width := g.ui.Wrap(warning, area.Width()), float32(0)
	for _, line := range lines {
		width = max(width, g.ui.TextWidth(line))
	}
	foot, _ := area.CutBottom(20 + float32(len(lines))*lineHeight + 4)
	captionPlate(g.ui, geom.Sized(foot.Min, width, foot.Height()-4))
	col := widget.Column{Rest: foot}
	g.ui.WithMedium(theme.BodyText, func() {
		g.ui.Paint().Text(col.Take(20), widget.AlignLeft, theme.Text, "Click to fire, or hold B")
	})
	g.ui.Paragraph(&col, warning, theme.TextSoft)
}
