package overlay

import (
	"image"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/gl/all-core/gl"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/render"
	"mote/internal/render/lens"
	"mote/play"
)

var (
	// flat has every blend, and nothing that needs several samples for a pixel.
	flat = strings.Join([]string{
		system("glow", "[-1.5, 0, 0]", "billboard", `"size": 0.5, "color": [4, 1, 0.2, 1], "blend": "add"`),
		system("smoke", "[-0.5, 0, 0]", "billboard", `"size": 0.6, "color": [0.1, 0.1, 0.1, 0.5], "texture": "smoke", "lighting": 1`),
		system("stain", "[0.5, 0, 0]", "billboard", `"size": 0.5, "color": [1, 0.2, 0.2, 1], "blend": "multiply"`),
		system("dark", "[1.5, 0, 0]", "billboard", `"size": 0.5, "color": [0.1, 0.3, 0.1, 1], "blend": "subtract"`),
		system("line", "[0, 1, 0]", "ribbon", `"size": 0.1, "color": [0, 1, 0, 1]`),
	}, ",")
	graded = `,"picture": {"type": "scene.picture", "inputs": {"bloom": 0.3, "tone_map": "filmic", "exposure": 0.5}}`

	// grounded needs the depth of a floor.
	grounded = strings.Join([]string{
		system("soft", "[-1.5, -0.5, 0]", "billboard", `"size": 0.8, "color": [1, 0, 0, 1], "softness": 0.4`),
		system("mark", "[0, -0.5, 1]", "decal", `"size": 1, "depth": 2, "color": [0, 1, 0, 1]`),
		system("rock", "[1.5, -0.5, 0]", "mesh", `"size": 0.3`),
		system("drop", "[0, 0.5, -1]", "metaballs", `"size": 0.2`),
		system("lamp", "[1.5, 0.5, 0.5]", "light", `"radius": 2`),
		system("haze", "[-1.5, 0, 1]", "billboard", `"size": 0.5, "blend": "distort"`),
	}, ",")
	holdout = `,"floor": {"type": "scene.reference",
		"inputs": {"mesh": "quad", "rotation": [-90, 0, 0], "size": 6, "export": "holdout"}}`
)

var origin = play.At(0, 0, 0)

func TestOverAPlainBackgroundItIsTheEditorsPicture(t *testing.T) {
	g := newGame(t, play.Settings{})
	g.play(g.load(flat+graded), origin)
	want := g.editors(flat+graded, camera)
	for name, f := range map[string]framebuffer{
		"plain": plain, "sRGB": {gl.SRGB8_ALPHA8, gl.DEPTH24_STENCIL8, 0}, "no alpha": {gl.RGB8, gl.DEPTH_COMPONENT16, 0},
		"multisampled": {gl.RGBA8, gl.DEPTH24_STENCIL8, 4}, "floats": {gl.RGBA16F, gl.DEPTH32F_STENCIL8, 0},
	} {
		g.use(f)
		g.options.Viewport = [4]int32{7, 11, width, height}
		// A driver decodes sRGB roughly, which shows where nearly all light is subtracted.
		if count := unlike(g.shoot(false), want, 2, inPlace); count > 0 && (name != "sRGB" || count > 4) {
			t.Errorf("%s: %d pixels differ", name, count)
		}
	}
}

// Outlines differ a little, since the host gives one depth for a pixel.
const fewPixels = width * height / 100

func TestTheHostsDepthServesAsAHoldout(t *testing.T) {
	g := newGame(t, play.Settings{})
	g.play(g.load(grounded), origin)
	want := g.editors(grounded+holdout, camera)
	if count := unlike(g.shoot(false), want, 24, inPlace); count < 3*fewPixels {
		t.Fatalf("the floor changes only %d pixels", count)
	}
	same := func(name string, want *image.NRGBA) {
		if count := unlike(g.shoot(true), want, 24, inPlace); count > fewPixels {
			t.Errorf("%s: %d pixels differ", name, count)
		}
	}
	same("the framebuffer's", want)
	g.use(framebuffer{gl.RGBA8, gl.DEPTH24_STENCIL8, 4})
	same("multisampled", want)

	// The texture is attached too, and has filters that make it incomplete.
	g.use(plain)
	gl.GenTextures(1, &g.options.DepthTexture)
	gl.BindTexture(gl.TEXTURE_2D, g.options.DepthTexture)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.DEPTH_COMPONENT32F, 2*width, 2*height, 0, gl.DEPTH_COMPONENT, gl.FLOAT, nil)
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, g.options.DepthTexture, 0)
	g.options.Depth = render.TextureDepth
	same("a texture", want)

	g.options.DepthRange = lens.ReversedDepth
	g.options.Projection[10], g.options.Projection[14] = 0, 0.1
	same("reversed, with no far plane", want)

	g.options.DepthRange, g.options.Projection = lens.UsualDepth, mgl32.Ortho(-3, 3, -2, 2, -20, 20)
	ortho := camera
	ortho.Ortho = 4
	same("orthographic", g.editors(grounded+holdout, ortho))
}

func TestAnyProjectionShowsTheSameScene(t *testing.T) {
	g := newGame(t, play.Settings{})
	g.play(g.load(flat+","+strings.Replace(grounded, "distort", "alpha", 1)), origin)
	want, whole := g.shoot(true), mgl32.Mat4(g.options.Projection)
	same := func(name string, projection mgl32.Mat4, most int, where func(x, y int) (int, int)) {
		g.options.Projection = projection
		if count := unlike(g.shoot(true), want, 24, where); count > most {
			t.Errorf("%s: %d pixels differ", name, count)
		}
	}
	same("upside down", mgl32.Scale3D(1, -1, 1).Mul4(whole), 2, func(x, y int) (int, int) { return x, height - 1 - y })
	same("mirrored", mgl32.Scale3D(-1, 1, 1).Mul4(whole), 2, func(x, y int) (int, int) { return width - 1 - x, y })
	g.options.Viewport = [4]int32{0, 0, width / 2, height * 3 / 4}
	corner := mgl32.Translate3D(-1, 1.0/3, 0).Mul4(mgl32.Scale3D(2, 4.0/3, 1))
	same("off centre", corner.Mul4(whole), 8, func(x, y int) (int, int) { return x + width/2, y + height/4 })
	g.options.Viewport = [4]int32{0, 0, width / 3, height}
	same("wide pixels", whole, 2, func(x, y int) (int, int) { return 3*x + 1, y })
}

func TestACameraCanRoll(t *testing.T) {
	g := newGame(t, play.Settings{})
	g.play(g.load(system("spark", "[1, 0, 0]", "billboard", `"size": 0.3`)), origin)
	want := g.shoot(true)
	g.options.View = mgl32.HomogRotate3DZ(math.Pi).Mul4(g.options.View)
	if count := unlike(g.shoot(true), want, 4, func(x, y int) (int, int) { return width - 1 - x, height - 1 - y }); count > 2 {
		t.Errorf("%d pixels differ", count)
	}
}

func TestAGameHasItsOwnAxesAndUnits(t *testing.T) {
	g := newGame(t, play.Settings{Axes: play.LeftHandedZUp, UnitsPerMeter: 100})
	g.play(g.load(grounded), origin)
	// The view is left-handed too, and looks along its Z.
	g.options.View = narrow(mgl64.Scale3D(100, 100, -100).Mul4(camera.View()).Mul4(g.world.ToGame().Inv()))
	g.options.Projection = mgl32.Perspective(math.Pi/4, float32(width)/height, 10, 1e4).Mul4(mgl32.Scale3D(1, 1, -1))
	if count := unlike(g.shoot(true), g.editors(grounded+holdout, camera), 24, inPlace); count > fewPixels {
		t.Errorf("%d pixels differ", count)
	}
	lamps := g.renderer.Lamps()
	if len(lamps) == 0 || lamps[0].Radius != 200 || lamps[0].Position[2] < 50 {
		t.Errorf("the lamps are %v", lamps)
	}
}

func (g *game) depthAtMiddle() (depth float32) {
	gl.BindFramebuffer(gl.FRAMEBUFFER, g.options.Framebuffer)
	gl.ReadPixels(width/2, height/2, 1, 1, gl.DEPTH_COMPONENT, gl.FLOAT, gl.Ptr(&depth))
	return depth
}

// block is a cube whose front is at a Z of 1.
const block = `"emit": {"type": "emitter.point", "inputs": {"velocity": [0, 0, 0]}},
	"draw": {"type": "render.mesh", "inputs": {"size": 2}},
	"main": {"type": "system", "inputs": {"emitters": [{"link": "emit"}], "renderers": [{"link": "draw"}]}}`

func TestOpaqueParticlesCanWriteDepth(t *testing.T) {
	g := newGame(t, play.Settings{})
	g.play(g.load(block), origin)
	g.options.View = mgl32.Translate3D(0, 0, -5)
	if g.shoot(false); g.depthAtMiddle() != 1 {
		t.Error("depth was written unasked")
	}
	g.options.WriteDepth = true
	front := mgl32.Mat4(g.options.Projection).Mul4x1(mgl32.Vec4{0, 0, -4, 1})
	if g.shoot(false); math.Abs(float64(g.depthAtMiddle()-0.5-0.5*front[2]/front[3])) > 1e-5 {
		t.Errorf("the depth is %v for a clip position of %v", g.depthAtMiddle(), front)
	}
}

func TestAloneItKeepsItsAlpha(t *testing.T) {
	g := newGame(t, play.Settings{})
	instance := g.play(g.load(block), origin)
	g.options.Alone = true
	if p := g.shoot(false); p.NRGBAAt(0, 0).A != 0 || p.NRGBAAt(0, 0).B != 0 || p.NRGBAAt(width/2, height/2).A != 255 {
		t.Errorf("the corner is %v, and the middle %v", p.At(0, 0), p.At(width/2, height/2))
	}
	g.options.Only = []play.Instance{}
	if p := g.shoot(false); p.NRGBAAt(width/2, height/2).A != 0 {
		t.Error("an instance was drawn that was not chosen")
	}
	g.options.Only = append(g.options.Only, instance)
	if p := g.shoot(false); p.NRGBAAt(width/2, height/2).A != 255 {
		t.Error("the chosen instance was not drawn")
	}
}

func TestLinearLightHasEachEffectsExposureAndNoLimit(t *testing.T) {
	g := newGame(t, play.Settings{})
	bright := strings.Replace(block, `"size": 2`, `"size": 2, "lighting": 0, "color": [3, 3, 3, 1]`, 1)
	g.play(g.load(bright+graded), play.At(0, 0, -10))
	g.play(g.load(bright+`,"picture": {"type": "scene.picture", "inputs": {"exposure": 2}}`), origin)
	g.use(framebuffer{color: gl.RGBA32F, depth: gl.DEPTH_COMPONENT24})
	g.options.Output = render.LinearLight
	g.shoot(false)
	var light [4]float32
	gl.BindFramebuffer(gl.FRAMEBUFFER, g.options.Framebuffer)
	gl.ReadPixels(width/2, height/2, 1, 1, gl.RGBA, gl.FLOAT, gl.Ptr(&light[0]))
	if math.Abs(float64(light[0])-12) > 0.01 {
		t.Errorf("the light is %v", light)
	}
}

func TestManyInstancesTakeNoMoreCallsAndNoMemory(t *testing.T) {
	g := newGame(t, play.Settings{})
	text := grounded + "," + system("pipe", "[0, 0, 0]", "tube", `"size": 0.4`)
	e := g.load(strings.ReplaceAll(text, `"rate": 30`, `"rate": 5`))
	g.play(e, origin)
	g.shoot(true)
	one := g.renderer.Calls()
	for i := range 499 {
		// A scale changes an instance's settings. Most are out of view, which keeps the test quick.
		size := 1 + float32(i%7)/10
		g.play(e, mgl32.Translate3D(float32(i), 0, 0).Mul4(mgl32.Scale3D(size, size, size)))
	}
	if g.shoot(true); one == 0 || g.renderer.Calls() > one {
		t.Errorf("one takes %d calls, and 500 take %d", one, g.renderer.Calls())
	}
	if count := testing.AllocsPerRun(2, func() { g.must(g.renderer.Draw(g.world, &g.options)) }); count > 0 {
		t.Errorf("a frame makes %v allocations", count)
	}
}

func programCount() (count int) {
	for name := range uint32(1000) {
		if gl.IsProgram(name) {
			count++
		}
	}
	return count
}

func TestNothingIsCompiledAsEffectsComeAndGo(t *testing.T) {
	g := newGame(t, play.Settings{})
	ghost := system("ghost", "[0, 0, 0]", "metaballs", `"size": 0.3, "color": [1, 1, 1, 0.5]`) + "," +
		system("pipe", "[0, 0, 0]", "tube", `"size": 0.4`)
	effects := []play.Effect{g.load(flat + graded), g.load(grounded), g.load(ghost)}
	g.options.Rehearse, g.options.WriteDepth = true, true
	empty := g.shoot(true)
	g.options.Rehearse = false
	compiled := programCount()
	for _, e := range effects {
		instance := g.play(e, origin)
		if unlike(g.shoot(true), empty, 2, inPlace) == 0 {
			t.Error("an effect was not drawn")
		}
		g.must(instance.Kill())
	}
	if g.shoot(true); programCount() != compiled || g.renderer.Calls() != 0 {
		t.Errorf("%d programs became %d, and an empty world takes %d calls", compiled, programCount(), g.renderer.Calls())
	}
}

func TestMistakesAreNamed(t *testing.T) {
	g := newGame(t, play.Settings{})
	g.play(g.load(block), origin)
	for words, spoil := range map[string]func(o *Options){
		"not finite":      func(o *Options) { o.View[0] = float32(math.NaN()) },
		"make no picture": func(o *Options) { o.Projection = [16]float32{} },
		"depth range":     func(o *Options) { o.DepthRange = lens.ReversedDepth },
		"shear":           func(o *Options) { o.Projection[4] = 1 },
		"viewport is 0":   func(o *Options) { o.Viewport[2] = 0 },
		"none is given":   func(o *Options) { o.Depth = render.TextureDepth },
		"no output":       func(o *Options) { o.Output = 9 },
		"no tone map":     func(o *Options) { o.Grading = &Grading{ToneMap: 9} },
		"not complete":    func(o *Options) { gl.GenFramebuffers(1, &o.Framebuffer) },
	} {
		options := g.options
		spoil(&options)
		if err := g.renderer.Draw(g.world, &options); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("wanted %q, and got %v", words, err)
		}
	}
}
