package overlay

import (
	"fmt"
	"image"
	"math"
	"testing"

	"github.com/go-gl/gl/all-core/gl"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/compile"
	"mote/internal/effect"
	"mote/internal/glutil"
	"mote/internal/nodes"
	"mote/internal/platform/gltest"
	"mote/internal/playfile"
	"mote/internal/render"
	"mote/internal/render/lens"
	"mote/internal/runner"
	"mote/play"
)

const (
	width, height = 96, 64
	seconds       = 0.5
)

var camera = render.Camera{Position: mgl64.Vec3{0, 2, 5}, Target: mgl64.Vec3{0, 0.5, 0}, FOV: 45}

// background is the colour that a host clears to, in sRGB.
var background = [3]float32{0.4, 0.6, 0.8}

// game is a host with a framebuffer of its own.
type game struct {
	*testing.T
	renderer *Renderer
	world    *play.World
	options  Options
	floor    uint32 // a program
}

// framebuffer says how a game's is made.
type framebuffer struct {
	color, depth uint32
	samples      int32
}

var plain = framebuffer{color: gl.RGBA8, depth: gl.DEPTH_COMPONENT24}

func newGame(t *testing.T, settings play.Settings) *game {
	t.Helper()
	gltest.Open(t)
	g := &game{T: t}
	var err error
	g.renderer, err = New()
	g.must(err)
	t.Cleanup(g.renderer.Close)
	settings.Threads = 1
	g.world, err = play.NewWorld(settings)
	g.must(err)
	t.Cleanup(g.world.Close)
	g.floor, err = glutil.Program("floor", glutil.Vertex(`#version 330 core
		uniform mat4 toClip;
		void main() { gl_Position = toClip * vec4(6 * (gl_VertexID & 1) - 3, 0, 6 * (gl_VertexID >> 1) - 3, 1); }`),
		glutil.Fragment("#version 330 core\nvoid main() {}"))
	g.must(err)
	g.options = Options{View: narrow(camera.View()), Projection: mgl32.Perspective(math.Pi/4, float32(width)/height, 0.1, 100)}
	g.options.Viewport = [4]int32{0, 0, width, height}
	g.use(plain)
	return g
}

func (g *game) must(err error) {
	g.Helper()
	if err != nil {
		g.Fatal(err)
	}
}

func narrow(wide mgl64.Mat4) (matrix mgl32.Mat4) {
	for i, number := range wide {
		matrix[i] = float32(number)
	}
	return matrix
}

// use makes a framebuffer with room for any viewport of these tests.
func (g *game) use(f framebuffer) {
	gl.GenFramebuffers(1, &g.options.Framebuffer)
	gl.BindFramebuffer(gl.FRAMEBUFFER, g.options.Framebuffer)
	for attachment, format := range map[uint32]uint32{gl.COLOR_ATTACHMENT0: f.color, gl.DEPTH_ATTACHMENT: f.depth} {
		var buffer uint32
		gl.GenRenderbuffers(1, &buffer)
		gl.BindRenderbuffer(gl.RENDERBUFFER, buffer)
		gl.RenderbufferStorageMultisample(gl.RENDERBUFFER, f.samples, format, 2*width, 2*height)
		gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, buffer)
	}
}

func (g *game) parse(text string) *effect.Document {
	g.Helper()
	document, err := effect.Parse("test.mote", []byte(`{"format": 1, "fps": 20, "nodes": {`+text+`}}`))
	g.must(err)
	return document
}

func (g *game) load(text string) play.Effect {
	g.Helper()
	playable, problems := compile.Playable(nodes.All, g.parse(text), compile.Options{})
	if playable == nil {
		g.Fatal(problems)
	}
	data, err := playfile.Encode(playable)
	g.must(err)
	loaded, err := g.world.Load(data)
	g.must(err)
	return loaded
}

func (g *game) play(e play.Effect, at play.Transform) play.Instance {
	g.Helper()
	instance, err := e.Play(at, play.FileSeed)
	g.must(err)
	g.must(instance.Seek(seconds))
	return instance
}

// clear leaves the background, and the depth of a floor if there is to be one.
func (g *game) clear(floor bool) {
	o := &g.options
	gl.BindFramebuffer(gl.FRAMEBUFFER, o.Framebuffer)
	gl.Viewport(o.Viewport[0], o.Viewport[1], o.Viewport[2], o.Viewport[3])
	gl.ClearColor(background[0], background[1], background[2], 1)
	gl.ClearDepth(1)
	if o.DepthRange == lens.ReversedDepth {
		gl.ClearDepth(0)
	}
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
	if !floor {
		return
	}
	var vertexArray uint32
	gl.GenVertexArrays(1, &vertexArray)
	gl.BindVertexArray(vertexArray)
	gl.UseProgram(g.floor)
	toClip := mgl32.Mat4(o.Projection).Mul4(o.View).Mul4(narrow(g.world.ToGame()))
	if o.DepthRange != lens.UsualDepth {
		// This stands in for clip control, which a driver may lack.
		toClip.SetRow(2, toClip.Row(2).Mul(2).Sub(toClip.Row(3)))
	}
	gl.UniformMatrix4fv(gl.GetUniformLocation(g.floor, gl.Str("toClip\x00")), 1, false, &toClip[0])
	gl.Enable(gl.DEPTH_TEST)
	gl.DepthFunc(gl.ALWAYS)
	gl.ColorMask(false, false, false, false)
	gl.DrawArrays(gl.TRIANGLE_STRIP, 0, 4)
	gl.ColorMask(true, true, true, true)
}

// shoot draws a frame, and returns the viewport with its top row first.
func (g *game) shoot(floor bool) *image.NRGBA {
	g.Helper()
	g.clear(floor)
	g.must(g.renderer.Draw(g.world, &g.options))
	hosts, box := g.options.Framebuffer, g.options.Viewport
	g.use(plain)
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, hosts)
	gl.BlitFramebuffer(0, 0, 2*width, 2*height, 0, 0, 2*width, 2*height, gl.COLOR_BUFFER_BIT, gl.NEAREST)
	gl.BindFramebuffer(gl.FRAMEBUFFER, g.options.Framebuffer)
	g.options.Framebuffer = hosts
	picture := image.NewNRGBA(image.Rect(0, 0, int(box[2]), int(box[3])))
	for y := range box[3] {
		gl.ReadPixels(box[0], box[1]+box[3]-1-y, box[2], 1, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(picture.Pix[int(y)*picture.Stride:]))
	}
	return picture
}

// editors is the picture that "mote render" makes over the same background.
func (g *game) editors(text string, through render.Camera) *image.NRGBA {
	g.Helper()
	e, problems := compile.Compile(nodes.All, g.parse(text), compile.Options{})
	if e == nil {
		g.Fatal(problems)
	}
	simulation := runner.NewSimulation(e.Program, 1)
	defer simulation.Close()
	var frame runner.Frame
	g.must(simulation.RunTo(seconds))
	g.must(simulation.Draw(&frame))
	scene := render.Scene{Content: frame.Content, Camera: through, Width: width, Height: height, Background: [4]float32{3: 1}}
	for i, level := range background {
		scene.Background[i] = float32(math.Pow((float64(level)+0.055)/1.055, 2.4))
	}
	renderer, err := render.New()
	g.must(err)
	defer renderer.Close()
	g.must(renderer.Draw(scene))
	picture, err := renderer.Image()
	g.must(err)
	return picture
}

// unlike counts the pixels of got that differ from those of want, which lie where a function says.
func unlike(got, want *image.NRGBA, by int, where func(x, y int) (int, int)) (count int) {
	for y := range got.Rect.Dy() {
		for x := range got.Rect.Dx() {
			a, b := got.Pix[got.PixOffset(x, y):], want.Pix[want.PixOffset(where(x, y)):]
			most := 0
			for channel := range 4 {
				most = max(most, int(a[channel])-int(b[channel]), int(b[channel])-int(a[channel]))
			}
			if most > by {
				count++
			}
		}
	}
	return count
}

func inPlace(x, y int) (int, int) { return x, y }

// system makes particles in a ball, and draws them with one renderer.
func system(id, place, renderer, draws string) string {
	return fmt.Sprintf(`"%[1]s_emit": {"type": "emitter.point", "inputs": {"rate": 30, "position": %[2]s,
			"velocity": [0, 2, 0], "spread": 40}},
		"%[1]s_draw": {"type": "render.%[3]s", "inputs": {%[4]s}},
		"%[1]s": {"type": "system", "inputs": {"emitters": [{"link": "%[1]s_emit"}], "renderers": [{"link": "%[1]s_draw"}]}}`,
		id, place, renderer, draws)
}
