package play_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"mote/assets"
	"mote/play"
)

// front shows x and y from -5 to 5, at a hundred pixels to a metre.
var front = play.Camera{Position: play.Vec3{0, 0, 10}, Forward: play.Vec3{0, 0, -1}, Ortho: 10, Width: 1000, Height: 1000}

// slant is in perspective, and along no axis.
var slant = play.Camera{Position: play.Vec3{3, 4, 9}, Forward: play.Vec3{-3, -3, -9}, FOV: 50, Near: 0.1, Width: 800, Height: 600}

// drawnAs is an effect of one emitter and one renderer.
func drawnAs(emitter, renderer, inputs string) string {
	return source("", strings.Replace(system(emitter), `"render.billboard"`, `"render.`+renderer+`", "inputs": {`+inputs+`}`, 1))
}

// lattice emits particles that stand still, a metre apart.
func lattice(x, y, z int) string {
	return fmt.Sprintf(`"emitter.grid", "inputs": {"rate": 0, "burst": 1, "lifetime": 100, "velocity": [0, 0, 0],
		"counts": [%d, %d, %d], "spacing": [1, 1, 1]}`, x, y, z)
}

var kinds = []string{"billboard", "ribbon", "tube", "faces", "mesh", "metaballs"}

func drawn(t testing.TB, w *play.World, camera play.Camera, options play.DrawOptions) *play.DrawList {
	t.Helper()
	list := &play.DrawList{Options: options}
	check(t, w.Draw(camera, list))
	return list
}

func cornersOf(list *play.DrawList, first int) (a, b, c mgl32.Vec3) {
	at := func(i int) mgl32.Vec3 { return list.Vertices[list.Indices[first+i]].Position }
	return at(0), at(1), at(2)
}

// areaOf is what the triangles cover from the front. One that faces away counts against it.
func areaOf(list *play.DrawList) (area float32) {
	for i := 0; i < len(list.Indices); i += 3 {
		a, b, c := cornersOf(list, i)
		area += b.Sub(a).Cross(c.Sub(a))[2] / 2
	}
	return area
}

func boxOf(list *play.DrawList) (low, high play.Vec3) {
	low, high = list.Vertices[0].Position, list.Vertices[0].Position
	for _, v := range list.Vertices {
		for axis, x := range v.Position {
			low[axis], high[axis] = min(low[axis], x), max(high[axis], x)
		}
	}
	return low, high
}

func TestEachKindCoversWhatItShould(t *testing.T) {
	one, row := lattice(1, 1, 1), lattice(4, 1, 1)
	for _, c := range []struct {
		name, emitter, renderer, inputs string
		area                            float32
		low, high                       play.Vec3
	}{
		{"a billboard", one, "billboard", `"size": 2, "aspect": 0.5`, 2, play.Vec3{-1, -0.5, 0}, play.Vec3{1, 0.5, 0}},
		{"one that turns on its foot", one, "billboard", `"size": 1, "aspect": 2, "pivot": [0, -0.5, 0], "rotation": 90`,
			2, play.Vec3{-2, -0.5, 0}, play.Vec3{0, 0.5, 0}},
		{"one on the ground", one, "billboard", `"size": 2, "facing": "flat"`, 0, play.Vec3{-1, 0, -1}, play.Vec3{1, 0, 1}},
		{"a ribbon, with two halves of an octagon", row, "ribbon", `"size": 1`,
			3 + math.Sqrt2/2, play.Vec3{-2, -0.5, 0}, play.Vec3{2, 0.5, 0}},
		{"a cube", one, "mesh", `"size": 1, "scale": [1, 2, 3], "rotation": [0, 90, 0]`,
			6, play.Vec3{-1.5, -1, 0.5}, play.Vec3{1.5, 1, 0.5}},
		{"a mirrored cube", one, "mesh", `"size": 1, "scale": [-2, 1, 1]`, 2, play.Vec3{-1, -0.5, 0.5}, play.Vec3{1, 0.5, 0.5}},
		{"a sheet", lattice(4, 3, 1), "faces", ``, 6, play.Vec3{-1.5, -1, 0}, play.Vec3{1.5, 1, 0}},
		{"the near half of a tube", row, "tube", `"size": 1`, 3, play.Vec3{-1.5, -0.5, 0}, play.Vec3{1.5, 0.5, 0.5}},
	} {
		w, _ := start(t, drawnAs(c.emitter, c.renderer, c.inputs))
		run(t, w, 3, 60)
		list := drawn(t, w, front, play.DrawOptions{})
		if area := areaOf(list); !(math.Abs(float64(area-c.area)) < 1e-3) {
			t.Errorf("%s covers %v square metres, want %v", c.name, area, c.area)
			continue
		}
		low, high := boxOf(list)
		if c.renderer == "mesh" || c.renderer == "tube" {
			low[2] = c.low[2] // faces that are seen edge on may be kept
		}
		expectNear(t, "the low corner of "+c.name, low, c.low, 1e-3)
		expectNear(t, "the high corner of "+c.name, high, c.high, 1e-3)
	}
}

func TestStrandsStopAtTheirLongestLinkAndAtTheirInstance(t *testing.T) {
	for inputs, want := range map[string]float32{`"size": 0.5`: 2 * (1.5 + math.Sqrt2/8), `"size": 0.5, "longest": 0.9`: 0} {
		w := newWorld(t, play.Settings{})
		e := load(t, w, drawnAs(lattice(4, 1, 1), "ribbon", inputs))
		must(e.Play(play.At(0, 2, 0), 1))
		must(e.Play(play.At(0, -2, 0), 1))
		run(t, w, 3, 60)
		if area := areaOf(drawn(t, w, front, play.DrawOptions{})); math.Abs(float64(area-want)) > 1e-3 {
			t.Errorf("two ribbons with %s cover %v square metres, want %v", inputs, area, want)
		}
	}
}

// expectSound holds a list to what DrawList and Vertex promise.
func expectSound(t *testing.T, w *play.World, list *play.DrawList, eye mgl32.Vec3) {
	t.Helper()
	indices, vertices, blended := 0, 0, false
	for _, b := range list.Batches {
		must(w.Texture(b.Texture))
		if b.FirstIndex != indices || b.FirstVertex != vertices || b.IndexCount%3 != 0 || blended && b.Blend <= play.CutOut {
			t.Fatalf("the batch %+v is out of place among %+v", b, list.Batches)
		}
		indices, vertices, blended = indices+b.IndexCount, vertices+b.VertexCount, b.Blend > play.CutOut
		if own := list.Indices[b.FirstIndex:indices]; int(slices.Min(own)) < b.FirstVertex || int(slices.Max(own)) >= vertices {
			t.Fatalf("the batch %+v uses another's vertices", b)
		}
	}
	if indices != len(list.Indices) || vertices != len(list.Vertices) {
		t.Fatalf("the batches have %d indices and %d vertices, of %d and %d", indices, vertices, len(list.Indices), len(list.Vertices))
	}
	for _, v := range list.Vertices {
		sum := mgl32.Vec3(v.Position).Len() + mgl32.Vec4(v.Color).Len() + mgl32.Vec2(v.UV).Len()
		if !(sum <= math.MaxFloat32) || !(math.Abs(float64(mgl32.Vec3(v.Normal).Len()-1)) < 0.01) {
			t.Fatalf("a vertex is %+v", v)
		}
	}
	for i := 0; i < len(list.Indices); i += 3 {
		a, b, c := cornersOf(list, i)
		if facing := b.Sub(a).Cross(c.Sub(a)).Dot(eye.Sub(a).Normalize()); facing < -1e-5 {
			t.Fatalf("the triangle %v, %v, %v faces away", a, b, c)
		}
	}
}

func TestExamplesDrawSoundTriangles(t *testing.T) {
	for _, name := range []string{"campfire", "lightning", "flag", "jello", "grenades", "magic_portal", "rope"} {
		t.Run(name, func(t *testing.T) {
			data, _ := assets.Example(name)
			w, _ := start(t, string(data))
			vertices := 0
			for _, options := range []play.DrawOptions{{}, {NoDepthBuffer: true, GammaBlending: true}, {HostLights: true}} {
				run(t, w, 1, 5)
				list := drawn(t, w, slant, options)
				expectSound(t, w, list, slant.Position)
				vertices += len(list.Vertices)
			}
			if vertices == 0 {
				t.Error("it draws nothing")
			}
		})
	}
}

func TestSolidsComeFirstAndTheRestFromBackToFront(t *testing.T) {
	w := newWorld(t, play.Settings{})
	sprite := load(t, w, drawnAs(lattice(1, 1, 1), "billboard", ``))
	cube := load(t, w, drawnAs(lattice(1, 1, 1), "mesh", `"size": 0.2`))
	band := load(t, w, drawnAs(lattice(2, 1, 1), "ribbon", `"size": 0.5`))
	for z, e := range map[float32]play.Effect{1: sprite, 2: band, 3: cube, 4: sprite, 5: band} {
		must(e.Play(play.At(0, 0, z), 1))
	}
	run(t, w, 3, 60)
	for options, want := range map[play.DrawOptions][]int{{}: {3, 1, 2, 4, 5}, {NoDepthBuffer: true}: {1, 2, 3, 4, 5}} {
		list := drawn(t, w, front, options)
		var depths []int
		for _, index := range list.Indices {
			depths = append(depths, int(list.Vertices[index].Position[2]+0.5))
		}
		if depths = slices.Compact(depths); !slices.Equal(depths, want) {
			t.Errorf("with %+v the order is %v, want %v", options, depths, want)
		}
		if solid := list.Batches[0].Blend == play.Opaque; solid == options.NoDepthBuffer {
			t.Errorf("with %+v the batches are %+v", options, list.Batches)
		}
	}
}

func TestInstancesOfOneEffectShareABatch(t *testing.T) {
	w, camera := crowd(t, 1)
	if list := drawn(t, w, camera, play.DrawOptions{}); len(list.Batches) != 1 || len(list.Vertices) < 4*500*40 {
		t.Errorf("500 fountains make %d batches of %d vertices", len(list.Batches), len(list.Vertices))
	}
	for _, kind := range kinds {
		w, camera := crowdOf(t, kind)
		// Solids that are too far away to be seen clearly are blended, in a second batch.
		batches := drawn(t, w, camera, play.DrawOptions{}).Batches
		if len(batches) != 1 && (len(batches) != 2 || batches[0].Blend == batches[1].Blend) {
			t.Errorf("500 instances with a %s make the batches %+v", kind, batches)
		}
	}
}

func TestTrianglesAreInTheGamesAxesAndUnits(t *testing.T) {
	toGame := map[play.Axes]func(v play.Vec3) mgl32.Vec3{
		play.RightHandedYUp: func(v play.Vec3) mgl32.Vec3 { return v },
		play.LeftHandedYUp:  func(v play.Vec3) mgl32.Vec3 { return mgl32.Vec3{v[0], v[1], -v[2]} },
		play.RightHandedZUp: func(v play.Vec3) mgl32.Vec3 { return mgl32.Vec3{v[0], -v[2], v[1]} },
		play.LeftHandedZUp:  func(v play.Vec3) mgl32.Vec3 { return mgl32.Vec3{v[0], v[2], v[1]} },
	}
	for _, kind := range kinds {
		file := exported(t, drawnAs(lattice(2, 2, 2), kind, ``))
		draw := func(axes play.Axes, units float32) *play.DrawList {
			w, camera := newWorld(t, play.Settings{Axes: axes, UnitsPerMeter: float64(units)}), slant
			place := toGame[axes](play.Vec3{1, 0.5, -2}).Mul(units)
			must(must(w.Load(file)).Play(play.At(place.Elem()), 1))
			run(t, w, 3, 60)
			camera.Position, camera.Forward, camera.Near = toGame[axes](slant.Position).Mul(units), toGame[axes](slant.Forward), 0.1*units
			return drawn(t, w, camera, play.DrawOptions{})
		}
		want := draw(play.RightHandedYUp, 1)
		for axes, convert := range toGame {
			got, what := draw(axes, 100), fmt.Sprintf("a corner of a %s in axes %d", kind, axes)
			if len(got.Indices) != len(want.Indices) || len(got.Indices) == 0 {
				t.Fatalf("a %s has %d indices in axes %d, want %d", kind, len(got.Indices), axes, len(want.Indices))
			}
			for i, index := range want.Indices {
				if axes == play.LeftHandedYUp || axes == play.LeftHandedZUp {
					i += []int{0, 1, -1}[i%3]
				}
				v, plain := got.Vertices[got.Indices[i]], want.Vertices[index]
				expectNear(t, what, v.Position, convert(plain.Position).Mul(100), 0.01)
				expectNear(t, "the normal at "+what, v.Normal, convert(plain.Normal), 1e-4)
			}
		}
	}
}

func TestAModelTurnsAndGrowsWithItsInstance(t *testing.T) {
	w := newWorld(t, play.Settings{})
	e := load(t, w, drawnAs(lattice(1, 1, 1), "mesh", `"size": 1, "scale": [1, 2, 1], "rotation": [0, 90, 0]`))
	must(e.Play(placed(1, 0, 0, 90, 2), 1))
	run(t, w, 3, 60)
	_, high := boxOf(drawn(t, w, front, play.DrawOptions{}))
	expectNear(t, "its high corner", high, play.Vec3{3, 1, 1}, 1e-3)
}

func TestTintHideAndDrawOnly(t *testing.T) {
	for _, kind := range kinds {
		w := newWorld(t, play.Settings{})
		e := load(t, w, drawnAs(lattice(2, 2, 1), kind, ``))
		left, right := must(e.Play(play.At(-3, 0, 0), 1)), must(e.Play(play.At(3, 0, 0), 1))
		check(t, right.SetTint([4]float32{1, 0.5, 0, 0.5}))
		run(t, w, 3, 60)
		list := drawn(t, w, front, play.DrawOptions{HostLights: true})
		expect := func(what string, want ...[4]float32) {
			var got [][4]float32
			for _, v := range list.Vertices {
				got = append(got, v.Color)
			}
			slices.SortFunc(got, func(a, b [4]float32) int { return slices.Compare(a[:], b[:]) })
			if got = slices.Compact(got); !slices.Equal(got, want) {
				t.Errorf("the colours of a %s %s are %v, want %v", kind, what, got, want)
			}
		}
		tinted, white := [4]float32{0.5, 0.25, 0, 0.5}, [4]float32{1, 1, 1, 1}
		expect("that is tinted", tinted, white)
		check(t, w.DrawOnly(front, []play.Instance{right}, list))
		expect("that is drawn alone", tinted)
		check(t, right.Hide(true))
		check(t, w.Draw(front, list))
		expect("beside a hidden one", white)
		check(t, left.Kill())
		check(t, w.DrawOnly(front, []play.Instance{left, right}, list))
		expect("that is dead or hidden")
	}
}

func TestWhatIsOutOfViewOrOverTheLimitIsLeftOut(t *testing.T) {
	for _, kind := range kinds {
		w, in := start(t, drawnAs(lattice(5, 5, 1), kind, ``))
		run(t, w, 3, 60)
		all, some := drawn(t, w, front, play.DrawOptions{}), drawn(t, w, front, play.DrawOptions{MostVertices: 8})
		if all.Omitted != 0 || some.Omitted == 0 || len(some.Vertices) == 0 || len(some.Vertices) > len(all.Vertices)/4 {
			t.Errorf("a %s keeps %d of %d vertices, and omits %d", kind, len(some.Vertices), len(all.Vertices), some.Omitted)
		}
		away := front
		away.Position[0] = 30
		if list := drawn(t, w, away, play.DrawOptions{}); len(list.Vertices) > 0 || !in.Alive() {
			t.Errorf("a %s that is out of view has %d vertices", kind, len(list.Vertices))
		}
	}
}

func TestASteadyUpdateAndDrawAllocatesNothing(t *testing.T) {
	w := newWorld(t, play.Settings{Axes: play.LeftHandedYUp})
	jet := point(`"rate": 30, "lifetime": 0.5, "velocity": [0, 3, 0], "spread": 30`)
	for i, kind := range kinds {
		emitter := jet
		if kind == "faces" {
			emitter = lattice(3, 3, 3)
		}
		e := load(t, w, drawnAs(emitter, kind, ``))
		must(e.Play(play.At(float32(i-3), 0, 0), 1))
		check(t, must(e.Play(play.At(float32(i-3), -2, 0), 2)).SetTint([4]float32{1, 1, 1, 0.5}))
	}
	list := play.DrawList{Options: play.DrawOptions{GammaBlending: true}}
	frames := func() {
		for range 120 {
			check(t, w.Update(1.0/60))
			check(t, w.Draw(slant, &list))
		}
	}
	frames()
	// It counts whole runs, as an average over frames would round a rare allocation away.
	if allocations := testing.AllocsPerRun(1, frames); allocations != 0 || len(list.Batches) < len(kinds) {
		t.Errorf("120 frames of %d batches allocate %v times", len(list.Batches), allocations)
	}
}

func TestBadCamerasAndOptionsAreRefused(t *testing.T) {
	w, _ := start(t, fountain(50))
	run(t, w, 30, 60)
	nan := float32(math.NaN())
	for want, spoil := range map[string]func(c *play.Camera, o *play.DrawOptions){
		"position":            func(c *play.Camera, _ *play.DrawOptions) { c.Position[1] = nan },
		"no direction":        func(c *play.Camera, _ *play.DrawOptions) { c.Forward = play.Vec3{} },
		"looks along its up":  func(c *play.Camera, _ *play.DrawOptions) { c.Forward = play.Vec3{0, -1, 0} },
		"field of view is 0":  func(c *play.Camera, _ *play.DrawOptions) { c.FOV = 0 },
		"view is NaN":         func(c *play.Camera, _ *play.DrawOptions) { c.FOV = nan },
		"orthographic height": func(c *play.Camera, _ *play.DrawOptions) { c.Ortho = -1 },
		"beyond its near":     func(c *play.Camera, _ *play.DrawOptions) { c.Far = 0.05 },
		"0 by 600 pixels":     func(c *play.Camera, _ *play.DrawOptions) { c.Width = 0 },
		"most vertices":       func(_ *play.Camera, o *play.DrawOptions) { o.MostVertices = -1 },
		"way to the light":    func(_ *play.Camera, o *play.DrawOptions) { o.Light = &play.Light{Toward: play.Vec3{nan}} },
	} {
		camera, list := slant, drawn(t, w, slant, play.DrawOptions{})
		before := len(list.Vertices)
		spoil(&camera, &list.Options)
		if err := w.Draw(camera, list); err == nil || !strings.Contains(err.Error(), want) || len(list.Vertices) != before {
			t.Errorf("the error is %v, want one about %q and the list as it was", err, want)
		}
	}
	if w.Draw(slant, nil) == nil {
		t.Error("it draws into no list")
	}
	w.Close()
	if err := w.Draw(slant, &play.DrawList{}); !errors.Is(err, play.ErrClosed) {
		t.Errorf("a closed world draws with the error %v", err)
	}
}

func TestTexturesLastAsLongAsTheirEffect(t *testing.T) {
	w := newWorld(t, play.Settings{})
	e := load(t, w, drawnAs(lattice(1, 1, 1), "billboard", `"texture": "square"`))
	must(e.Play(origin, 1))
	run(t, w, 3, 60)
	list, texture := drawn(t, w, front, play.DrawOptions{}), must(e.Textures())[0]
	if list.Batches[0].Texture != texture.ID {
		t.Fatalf("the batch has texture %v, and the effect lists %+v", list.Batches[0].Texture, texture)
	}
	for format, size := range map[play.PixelFormat]int{play.SRGB8: 4, play.Gamma8: 4, play.Linear16: 8} {
		pixels, uv := must(w.Pixels(nil, texture.ID, format)), list.Vertices[0].UV
		at := int(uv[1]*float32(texture.Height))*texture.Width + int(uv[0]*float32(texture.Width))
		if len(pixels) != size*texture.Width*texture.Height || slices.Min(pixels[size*at:][:size]) != 255 {
			t.Errorf("format %d has %d bytes, and a white square's corner is %v", format, len(pixels), pixels[size*at:][:size])
		}
	}
	check(t, e.Unload())
	if _, err := w.Pixels(nil, texture.ID, play.SRGB8); !errors.Is(err, play.ErrNoTexture) {
		t.Errorf("an unloaded effect's texture gives the error %v", err)
	}
}
