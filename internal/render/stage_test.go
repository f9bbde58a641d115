package render_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/compile"
	"mote/internal/effect"
	"mote/internal/glutil"
	"mote/internal/nodes"
	"mote/internal/platform/gltest"
	"mote/internal/render"
	"mote/internal/runner"
	"mote/internal/sim/gpu"
)

// rgba is linear and premultiplied.
type rgba [4]float64

var (
	empty = rgba{}
	white = rgba{1, 1, 1, 1}
	black = rgba{0, 0, 0, 1}
	red   = rgba{1, 0, 0, 1}
	green = rgba{0, 1, 0, 1}
	blue  = rgba{0, 0, 1, 1}
)

func grey(level float64) rgba { return rgba{level, level, level, 1} }

// whiteAt is white with an alpha.
func whiteAt(alpha float64) rgba { return rgba{alpha, alpha, alpha, alpha} }

// perMetre is the pixels in a metre of the stage, which shows x and y from -2 to 2.
const perMetre = 16

// stage draws effects that are given as the text of their nodes.
type stage struct {
	testing.TB
	renderer *render.Renderer
	device   *gpu.Device // nil before OpenGL 4.3
	folder   string

	scene   render.Scene // all but the content
	seconds float64
}

func newStage(tb testing.TB) *stage {
	tb.Helper()
	gltest.Open(tb)
	renderer, err := render.New()
	s := &stage{
		TB: tb, renderer: renderer, folder: tb.TempDir(), seconds: 0.1,
		scene: render.Scene{Camera: render.Camera{Position: mgl64.Vec3{0, 0, 10}, Ortho: 4},
			Width: 4 * perMetre, Height: 4 * perMetre},
	}
	s.must(err)
	tb.Cleanup(renderer.Close)
	if gpu.Unavailable(glutil.CurrentInfo()) == nil {
		s.device, err = gpu.Open(nil)
		s.must(err)
		tb.Cleanup(s.device.Close)
	}
	return s
}

func (s *stage) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func node(id, kind, inputs string) string {
	return fmt.Sprintf(`%q: {"type": %q, "inputs": {%s}},`, id, kind, inputs)
}

func formula(id, text string) string {
	return node(id, "value.formula", fmt.Sprintf(`"formula": %q`, text))
}

// system has an emitter, which emits once unless it is given a rate, and a renderer.
func system(id, emitter, emits, renderer, draws string) string {
	if !strings.Contains(emits, `"rate"`) {
		emits = `"rate": 0, "burst": 1, ` + emits
	}
	return node(id+"_from", "emitter."+emitter, emits) + node(id+"_look", "render."+renderer, draws) +
		node(id, "system", fmt.Sprintf(`"emitters": [{"link": "%[1]s_from"}], "renderers": [{"link": "%[1]s_look"}]`, id))
}

// card is one plain square.
func card(id, emits, draws string) string {
	return system(id, "point", emits, "billboard", `"texture": "square", `+draws)
}

// headlight makes a lit surface's brightness the cosine of its tilt from the camera.
var headlight = node("picture", "scene.picture", `"light_direction": [0, 0, 1], "light": [1, 1, 1], "ambient": [0, 0, 0]`)

func (s *stage) compile(text string) *compile.Effect {
	s.Helper()
	doc, err := effect.Parse("test.mote", []byte(`{"format": 1, "fps": 20, "nodes": {`+text+`}}`))
	s.must(err)
	return s.compileDocument(doc)
}

func (s *stage) compileDocument(doc *effect.Document) *compile.Effect {
	s.Helper()
	e, problems := compile.Compile(nodes.All, doc, compile.Options{File: filepath.Join(s.folder, "test.mote")})
	if e == nil {
		s.Fatal(problems)
	}
	return e
}

// simulate returns a scene that is valid until the simulation is closed.
func (s *stage) simulate(e *compile.Effect, device *gpu.Device) (render.Scene, *runner.Simulation) {
	s.Helper()
	simulation := runner.NewSimulation(e.Program, 1)
	if device != nil {
		s.must(simulation.StartOn(device))
	}
	var frame runner.Frame
	s.must(simulation.RunTo(s.seconds))
	s.must(simulation.Draw(&frame))
	scene := s.scene
	scene.Content = frame.Content
	return scene, simulation
}

func (s *stage) shoot(scene render.Scene) shot {
	s.Helper()
	s.must(s.renderer.Draw(scene))
	picture, err := s.renderer.Image()
	s.must(err)
	return shot{picture, s.TB}
}

func (s *stage) drawOn(e *compile.Effect, device *gpu.Device) shot {
	s.Helper()
	scene, simulation := s.simulate(e, device)
	defer simulation.Close()
	return s.shoot(scene)
}

// draw simulates on the CPU.
func (s *stage) draw(text string) shot {
	s.Helper()
	return s.drawOn(s.compile(text), nil)
}

// drawBoth also holds the GPU's back end to the same picture.
func (s *stage) drawBoth(text string) shot {
	s.Helper()
	e := s.compile(text)
	want := s.drawOn(e, nil)
	if s.device != nil {
		if unlike := s.drawOn(e, s.device).unlike(want); unlike > 0 {
			s.Errorf("%d pixels differ between the back ends", unlike)
		}
	}
	return want
}

func (s *stage) write(name string, data []byte) {
	s.Helper()
	s.must(os.WriteFile(filepath.Join(s.folder, name), data, 0o600))
}

// paint writes a PNG of square blocks, given row by row.
func (s *stage) paint(name string, columns int, blocks ...color.NRGBA) {
	s.Helper()
	const side = 16
	picture := image.NewNRGBA(image.Rect(0, 0, columns*side, len(blocks)/columns*side))
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			picture.SetNRGBA(x, y, blocks[y/side*columns+x/side])
		}
	}
	var file bytes.Buffer
	s.must(png.Encode(&file, picture))
	s.write(name, file.Bytes())
}

// paintQuarters writes q.png, which is red and green above, and blue and white below.
func (s *stage) paintQuarters() {
	s.Helper()
	s.paint("q.png", 2, color.NRGBA{R: 255, A: 255}, color.NRGBA{G: 255, A: 255}, color.NRGBA{B: 255, A: 255},
		color.NRGBA{R: 255, G: 255, B: 255, A: 255})
}

// shot is a picture that is probed in the stage's metres.
type shot struct {
	*image.NRGBA
	tb testing.TB
}

func (p shot) pixel(x, y int) (c rgba) {
	encoded := p.Pix[p.PixOffset(x, y):]
	c[3] = float64(encoded[3]) / 255
	for i := range 3 {
		if value := float64(encoded[i]) / 255; value <= 0.04045 {
			c[i] = value / 12.92 * c[3]
		} else {
			c[i] = math.Pow((value+0.055)/1.055, 2.4) * c[3]
		}
	}
	return c
}

func (p shot) at(x, y float64) rgba {
	return p.pixel(int(float64(p.Rect.Dx())/2+x*perMetre), int(float64(p.Rect.Dy())/2-y*perMetre))
}

// middle is the middle of the pixel that a coordinate off the pixels' borders lies in.
func middle(metres float64) float64 { return (math.Floor(metres*perMetre) + 0.5) / perMetre }

func near(a, b rgba, tolerance float64) bool {
	return slices.EqualFunc(a[:], b[:], func(x, y float64) bool { return math.Abs(x-y) <= tolerance })
}

func (p shot) has(x, y float64, want rgba) shot {
	p.tb.Helper()
	if got := p.at(x, y); !near(got, want, 0.02) {
		p.tb.Errorf("at %v, %v there is %.3f, want %.3f", x, y, got, want)
	}
	return p
}

// hasQuarters wants the picture of paintQuarters, upright, so far from the middle.
func (p shot) hasQuarters(offset float64) shot {
	p.tb.Helper()
	return p.has(-offset, offset, red).has(offset, offset, green).has(-offset, -offset, blue).has(offset, -offset, white)
}

// total sums a channel over the picture, in square metres.
func (p shot) total(channel int) (sum float64) {
	for y := range p.Rect.Dy() {
		for x := range p.Rect.Dx() {
			sum += p.pixel(x, y)[channel]
		}
	}
	return sum / (perMetre * perMetre)
}

// covers wants an area in square metres, to within 3%.
func (p shot) covers(want float64) shot {
	p.tb.Helper()
	if got := p.total(3); math.Abs(got-want) > 0.03*want {
		p.tb.Errorf("it covers %.3f m², want %.3f", got, want)
	}
	return p
}

func (p shot) count(matches func(x, y int) bool) (count int) {
	for y := range p.Rect.Dy() {
		for x := range p.Rect.Dx() {
			if matches(x, y) {
				count++
			}
		}
	}
	return count
}

// unlike counts the pixels that differ by more than rounding.
func (p shot) unlike(other shot) int {
	return p.count(func(x, y int) bool { return !near(p.pixel(x, y), other.pixel(x, y), 0.02) })
}
