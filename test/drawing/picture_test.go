package drawing

import (
	"bytes"
	"cmp"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"mote/internal/compile"
	"mote/internal/effect"
	"mote/internal/instance"
	"mote/internal/look"
	"mote/internal/nodes"
	"mote/internal/platform/gltest"
	"mote/internal/playfile"
	"mote/internal/render"
	"mote/internal/runner"
	"mote/internal/triangles"
	"mote/play"
)

const width, height = 320, 240

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// shot is a moment of an effect, and how unlike the two pictures of it may be.
type shot struct {
	name, text string
	seconds    float64
	most       float64
	options    play.DrawOptions
	// elsewhere plays it moved, turned and scaled, in a game with other axes and units. The camera goes with it.
	elsewhere bool
	// prepare, unless it is nil, is given the instance. The editor then draws the text inEditor.
	prepare  func(in play.Instance) error
	inEditor string
}

// compare draws each shot both ways. The effects' files are in the folder.
func compare(t *testing.T, folder string, shots []shot) {
	docs, wanted := make([]*effect.Document, len(shots)), make([][]float32, len(shots))
	options := compile.Options{File: filepath.Join(folder, "test.mote")}
	// Each renderer has a context of its own, so neither depends on the state that the other leaves.
	t.Run("editor", func(t *testing.T) {
		gltest.Open(t)
		renderer := must(render.New())
		defer renderer.Close()
		for i, s := range shots {
			docs[i] = must(effect.Parse(s.name, []byte(s.text)))
			edited := must(effect.Parse(s.name, []byte(cmp.Or(s.inEditor, s.text))))
			wanted[i] = inEditor(t, renderer, edited, options, s.seconds)
		}
	})
	if t.Failed() {
		return
	}
	gltest.Open(t)
	h := newHost()
	for i, s := range shots {
		got := inGame(t, h, docs[i], options, &s)
		save(t, s.name, wanted[i], got)
		unlike, brightness := difference(wanted[i], got)
		t.Logf("%s differs by %.3f, and is %.3f times as bright", s.name, unlike, brightness)
		if !(unlike <= s.most) || math.Abs(brightness-1) > 0.1 {
			t.Errorf("%s misplaces %.3f of the editor's light, and has %.3f of it in all; want at most %v, and about 1",
				s.name, unlike, brightness, s.most)
		}
	}
}

// inEditor leaves out what is the game's to do: its own models, and the grading of the whole picture.
func inEditor(t *testing.T, renderer *render.Renderer, doc *effect.Document, options compile.Options, seconds float64) []float32 {
	compiled, problems := compile.Compile(nodes.All, doc, options)
	if compiled == nil {
		t.Fatal(problems)
	}
	simulation := runner.NewSimulation(compiled.Program, 1)
	defer simulation.Close()
	var frame runner.Frame
	check(t, simulation.RunTo(seconds))
	check(t, simulation.Draw(&frame))
	scene := render.Scene{
		Content: frame.Content, Camera: render.NewCamera(doc.Camera.Values()), Width: width, Height: height,
		Output: render.UnclampedLight,
	}
	scene.Props, scene.Picture.Grades[look.Bloom], scene.Picture.Grades[look.Exposure] = nil, 0, 0
	check(t, renderer.Draw(scene))
	return must(renderer.Light())
}

func inGame(t *testing.T, h *host, doc *effect.Document, options compile.Options, s *shot) []float32 {
	playable, problems := compile.Playable(nodes.All, doc, options)
	if playable == nil {
		t.Fatal(problems)
	}
	settings, placed, toGame, scale := play.Settings{Threads: 1, LongestUpdate: 60}, mgl32.Ident4(), mgl32.Ident4(), float32(1)
	if s.elsewhere {
		settings.Axes, settings.UnitsPerMeter, scale = play.RightHandedZUp, 100, 250
		axes := mgl32.HomogRotate3DX(math.Pi / 2)
		placed = mgl32.Translate3D(700, -300, 200).Mul4(mgl32.HomogRotate3D(2, mgl32.Vec3{0.6, 0, 0.8}))
		placed = placed.Mul4(mgl32.Scale3D(2.5, 2.5, 2.5))
		toGame = placed.Mul4(axes).Mul4(mgl32.Scale3D(100, 100, 100))
	}
	w := must(play.NewWorld(settings))
	defer w.Close()
	in := must(must(w.Load(must(playfile.Encode(playable)))).Play(placed, play.FileSeed))
	if s.prepare != nil {
		check(t, s.prepare(in))
	}
	check(t, w.Update(s.seconds))

	view, list := render.NewCamera(doc.Camera.Values()), play.DrawList{Options: s.options}
	eye, forward := instance.Narrow(view.Position), instance.Narrow(view.Target.Sub(view.Position))
	camera := play.Camera{
		Position: mgl32.TransformCoordinate(eye, toGame), Forward: mgl32.TransformNormal(forward, toGame),
		Up: mgl32.TransformNormal(mgl32.Vec3{0, 1, 0}, toGame), FOV: float32(view.FOV), Ortho: float32(view.Ortho) * scale,
		Near: 0.1 * scale, Width: width, Height: height,
	}
	check(t, w.Draw(camera, &list))
	projection := mgl32.Perspective(mgl32.DegToRad(camera.FOV), float32(width)/height, camera.Near, 1000*scale)
	if top := camera.Ortho / 2; top > 0 {
		projection = mgl32.Ortho(-top*width/height, top*width/height, -top, top, camera.Near, 1000*scale)
	}
	from := mgl32.Vec3(camera.Position)
	return h.draw(w, &list, projection.Mul4(mgl32.LookAtV(from, from.Add(camera.Forward), camera.Up)), &camera)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// difference gives shares of the light that is wanted, or NaN if there is none: that which is misplaced, and that which is
// there in all. It compares small blocks, as edges are smoothed differently.
func difference(want, got []float32) (misplaced, brightness float64) {
	const block = 4
	var total float64
	for y := 0; y < height; y += block {
		for x := 0; x < width; x += block {
			for channel := range 3 {
				var a, b float64
				for i := range block * block {
					at := 4*((y+i/block)*width+x+i%block) + channel
					a, b = a+float64(want[at]), b+float64(got[at])
				}
				misplaced, brightness, total = misplaced+math.Abs(a-b), brightness+b, total+a
			}
		}
	}
	return misplaced / total, brightness / total
}

func save(t *testing.T, name string, pictures ...[]float32) {
	folder := os.Getenv("MOTE_PICTURES")
	if folder == "" {
		return
	}
	both := image.NewNRGBA(image.Rect(0, 0, len(pictures)*width, height))
	for side, light := range pictures {
		for i, value := range light {
			if i%4 == 3 {
				value = 1
			}
			both.Pix[both.PixOffset(side*width+i/4%width, i/4/width)+i%4] = uint8(255*triangles.ToSRGB(min(value, 1)) + 0.5)
		}
	}
	var encoded bytes.Buffer
	check(t, png.Encode(&encoded, both))
	check(t, os.WriteFile(filepath.Join(folder, name+".png"), encoded.Bytes(), 0o600))
}
