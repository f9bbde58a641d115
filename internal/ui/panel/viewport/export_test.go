package viewport

import (
	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/compile/locate"
	"mote/internal/render"
	"mote/internal/runner"
	"mote/internal/ui/drawthread"
	"mote/internal/ui/geom"
	"mote/internal/ui/gizmo"
	"mote/internal/ui/theme"
)

// What the tests in package viewport_test need of the private state.

const (
	FireKey        = fireKey
	ShotInterval   = shotInterval
	IdleDelay      = idleDelay
	FewestRecords  = fewestRecords
	CompassArm     = compassArm
	GridTool       = gridTool
	SpringsTool    = springsTool
	BackgroundTool = backgroundTool
)

var (
	BackendSwitchArea = backendSwitchArea
	CompassArea       = compassArea
	ViewToolArea      = viewToolArea
	SwatchArea        = swatchArea
	HeatColors        = heatColors
)

func Backgrounds() (colors []theme.Color) {
	for _, b := range backgrounds {
		colors = append(colors, b.color)
	}
	return colors
}

func (v *Panel) Host() *Host                         { return &v.host }
func (v *Panel) Camera() *render.Camera              { return &v.camera.Camera }
func (v *Panel) GizmoView(area geom.Rect) gizmo.View { return v.camera.view(area) }
func (v *Panel) Background() theme.Color             { return v.options.background }
func (v *Panel) HideGrid()                           { v.options.grid = false }
func (v *Panel) Recording() bool                     { return v.Follow.recorded != nil }

func (v *Panel) Handles() []gizmo.Handle         { return v.handles.list }
func (v *Panel) HeldPose() locate.Pose           { return v.handles.active.Pose }
func (v *Panel) ObserverHandles() []gizmo.Handle { return v.observer.list }

func (v *Panel) ForceArrows() ([]mgl64.Vec3, []locate.FieldSample) {
	return v.forces.points, v.forces.samples
}

func (v *Panel) StepCaption() string { return v.Backend.stepCaption() }
func (v *Panel) BackendNote() string { return v.Backend.note().text }
func (v *Panel) GPUChosen() bool     { return v.Backend.gpuChosen() }

func (v *Panel) Note() string           { return v.Picture.note().text }
func (v *Panel) WantedStride() int      { return v.Picture.wanted.stride }
func (v *Panel) WantedSerial() uint64   { return v.Picture.wanted.serial }
func (v *Panel) ShownStride() int       { return v.Picture.shown.stride }
func (v *Panel) ShownScale() float32    { return v.Picture.scale }
func (v *Panel) ForgetShown()           { v.Picture.shown = pictureKey{} }
func (v *Panel) Afford(records float64) { v.Picture.budget.affordable = records }

var SeedCells, SeedsButtonArea = seedCells, seedsButtonArea

func (v *Panel) Framing() bool      { return v.framing.work.Busy() }
func (v *Panel) SeedTextures() bool { return v.rendering.thread.Textures()[1] != 0 }

// SeedsShown returns each picture's seed and frame, or nothing while any is on its way.
func (v *Panel) SeedsShown() (seeds []int64, frames []*runner.Frame) {
	if v.Seeds.compiling.Busy() || v.Seeds.Pending() || v.model.Status.Pending || !v.Seeds.takeFrames() {
		return nil, nil
	}
	for i, picture := range v.Seeds.pictures() {
		seed, _ := v.Seeds.describe(i)
		seeds, frames = append(seeds, seed), append(frames, picture.Frame)
	}
	return seeds, frames
}

// HoldThread has the drawing thread begin the wanted picture, and stop half-way until release is called.
func (v *Panel) HoldThread() (release func()) {
	gate, scene := make(chan struct{}), v.Picture.begin(1)
	v.rendering.underWay, v.rendering.began = []*Picture{&v.Picture}, v.ui.Now
	v.rendering.thread.Start([]drawthread.Order{{Scene: func() render.Scene { <-gate; return scene() }}})
	return func() { close(gate) }
}
