// Package overlay draws a game's world over the game's own picture, with the editor's renderer. The C library and the
// browser's module both draw through it.
//
// It converts the game's axes and units, and leaves saving and restoring the graphics state to its caller.
package overlay

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/instance"
	"mote/internal/look"
	"mote/internal/render"
	"mote/internal/render/lens"
	"mote/play"
)

// Options describe one draw.
type Options struct {
	// Host is the framebuffer and its depth. Its Lens is made from the next three.
	render.Host
	// View and Projection are the game's, by columns, in its axes and units.
	View, Projection [16]float32
	DepthRange       lens.DepthRange
	// Only, unless it is nil, lists the instances to draw.
	Only []play.Instance
	// Light, unless it is nil, takes the place of the effects' own.
	Light *play.Light
	// Grading, unless it is nil, takes the place of the first effect's.
	Grading *Grading
}

// Grading is how light is turned into a picture.
type Grading struct {
	Exposure                           float32 // in stops, on top of each effect's own
	Bloom, BloomThreshold, BloomSpread float32
	ToneMap                            look.ToneMap
}

// Renderer belongs to the context that was current when it was made. It can draw any world, but is quickest if it keeps to one.
type Renderer struct {
	renderer *render.Renderer
	content  look.Content
	lamps    []play.Lamp
}

// New prepares to draw in the current context.
func New() (*Renderer, error) {
	renderer, err := render.New()
	if err != nil {
		return nil, err
	}
	return &Renderer{renderer: renderer}, nil
}

// Draw draws a world. Its instances in view count as seen. Once its memory has grown to fit, it allocates nothing.
func (r *Renderer) Draw(world *play.World, o *Options) (err error) {
	if err := o.check(); err != nil {
		return err
	}
	host, toGame := o.Host, world.ToGame()
	host.Lens, err = lens.New(widen(&o.View).Mul4(toGame), widen(&o.Projection), o.DepthRange,
		int(o.Viewport[2]), int(o.Viewport[3]))
	if err != nil {
		return err
	}
	frustum := host.Lens.Frustum(0)
	// The distance to which effects are drawn is not known yet, but is nearly always that of the last draw.
	sorter := r.renderer.Expect(&host.Lens, r.content.Picture.Grades[look.Distance])
	err = world.GameContent(&r.content, o.Only, sorter, func(low, high play.Vec3) bool {
		var center [3]float32
		var squared float64
		for axis := range center {
			a, b := float64(low[axis]), float64(high[axis])
			center[axis], squared = float32((a+b)/2), squared+float64((b-a)*(b-a))
		}
		// The box of an instance with no particles is a point, and a ball of no size is never seen.
		_, visible := frustum.Sees(&center, float32(math.Sqrt(squared)/2)+1e-6)
		return visible
	})
	if err != nil {
		return err
	}
	o.adjust(&r.content.Picture, toGame.Mat3())
	if err := r.renderer.DrawFor(&host, &r.content); err != nil {
		return err
	}
	r.lamps = r.lamps[:0]
	units := float32(toGame.Col(0).Len())
	for _, light := range r.renderer.Lamps() {
		lamp := play.Lamp{Position: instance.Narrow(toGame.Mat3().Mul3x1(instance.Widen(light.Position))), Radius: light.Radius * units}
		for channel := range lamp.Color {
			lamp.Color[channel] = light.Color[channel] * units * units
		}
		r.lamps = append(r.lamps, lamp)
	}
	return nil
}

func (o *Options) check() error {
	const mostPixels = 1 << 20
	for _, number := range o.Viewport {
		if number < -mostPixels || number > mostPixels {
			return fmt.Errorf("the viewport holds %d, which is beyond %d pixels", number, mostPixels)
		}
	}
	if l := o.Light; l != nil && (!finite(l.Toward[:]...) || !finite(l.Color[:]...) || !finite(l.Ambient[:]...)) {
		return errors.New("the light holds a number that is not finite")
	}
	if g := o.Grading; g != nil && !finite(g.Exposure, g.Bloom, g.BloomThreshold, g.BloomSpread) {
		return errors.New("the grading holds a number that is not finite")
	}
	if g := o.Grading; g != nil && g.ToneMap > look.Shoulder {
		return fmt.Errorf("there is no tone map numbered %d", g.ToneMap)
	}
	return nil
}

// adjust puts the game's light and grading in place of the effects'.
func (o *Options) adjust(picture *look.Picture, toGame mgl64.Mat3) {
	grades := &picture.Grades
	if l := o.Light; l != nil {
		// Only its direction matters, so the transpose serves as the inverse.
		toward := instance.Narrow(toGame.Transpose().Mul3x1(instance.Widen(l.Toward)))
		copy(grades[look.ToLight:], toward[:])
		copy(grades[look.Light:], l.Color[:])
		copy(grades[look.Ambient:], l.Ambient[:])
	}
	if g := o.Grading; g != nil {
		grades[look.Exposure] += g.Exposure
		grades[look.Bloom], grades[look.BloomThreshold] = g.Bloom, max(g.BloomThreshold, 0)
		grades[look.BloomSpread], picture.ToneMap = min(max(g.BloomSpread, 0), 1), g.ToneMap
	}
}

// Lamps lists the lights that reached into the last draw, in the game's axes and units. It is valid until the next.
func (r *Renderer) Lamps() []play.Lamp { return r.lamps }

// Calls is the number of draw calls that the last draw made.
func (r *Renderer) Calls() int { return r.renderer.Calls() }

// Close frees the GL objects.
func (r *Renderer) Close() { r.renderer.Close() }

func widen(narrow *[16]float32) (wide mgl64.Mat4) {
	for i, number := range narrow {
		wide[i] = float64(number)
	}
	return wide
}

func finite(numbers ...float32) bool {
	for _, number := range numbers {
		if !(math.Abs(float64(number)) <= math.MaxFloat32) {
			return false
		}
	}
	return true
}
