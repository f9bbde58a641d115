package nodes_test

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
)

var (
	redPixel, bluePixel    = color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 0, 255, 255}
	whitePixel, blackPixel = color.NRGBA{255, 255, 255, 255}, color.NRGBA{0, 0, 0, 255}
)

// pngOf takes its pixels row by row.
func pngOf(t testing.TB, width int, pixels ...color.NRGBA) string {
	t.Helper()
	picture := image.NewNRGBA(image.Rect(0, 0, width, len(pixels)/width))
	for i, pixel := range pixels {
		picture.SetNRGBA(i%width, i/width, pixel)
	}
	var data bytes.Buffer
	if err := png.Encode(&data, picture); err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func pictureFile(t testing.TB, width int, pixels ...color.NRGBA) string {
	t.Helper()
	return written(t, "picture.png", pngOf(t, width, pixels...))
}

func rewrite(t testing.TB, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestAnImageEmitsByItsAlphaInItsColours(t *testing.T) {
	path := pictureFile(t, 3,
		redPixel, redPixel, color.NRGBA{},
		color.NRGBA{}, color.NRGBA{0, 255, 0, 51}, color.NRGBA{0, 0, 255, 204})
	all := rows(t, file(system(shaped("image", 30000, in{
		"texture": path, "extent": vec{6, 2, 0}, "color": vec{0.5, 1, 1, 0.25}, "speed": 2,
	}))), 0)
	tints := map[[2]int]vec{{0, 0}: {0.5, 0, 0, 0.25}, {1, 0}: {0.5, 0, 0, 0.25}, {1, 1}: {0, 1, 0, 0.25}, {2, 1}: {0, 0, 1, 0.25}}
	for _, r := range all {
		uv := r["uv"]
		near(t, "the position", r["position"], 1e-5, 6*uv[0]-3, 1-2*uv[1], 0)
		near(t, "the velocity", r["velocity"], 0, 0, 0, 2)
		if tint := tints[[2]int{int(3 * uv[0]), int(2 * uv[1])}]; tint == nil || r["color"].minus(tint).length() > 1e-4 {
			t.Fatalf("a particle at %v has the colour %v", uv, r["color"])
		}
	}
	near(t, "the green share", share(all, func(r row) bool { return r["color"][1] > 0 }), 0.005, 0.2/3)
	near(t, "the blue share", share(all, func(r row) bool { return r["color"][2] > 0 }), 0.01, 0.8/3)
	corner := func(r row) bool { return r["uv"][0] < 1.0/6 && r["uv"][1] < 0.25 }
	near(t, "the share of a quarter of a pixel", share(all, corner), 0.005, 1.0/12)
}

func TestWhatHasNowhereToEmitFromWarnsAndEmitsNothing(t *testing.T) {
	invisible := n("emitter.image", in{"texture": pictureFile(t, 1, color.NRGBA{255, 255, 255, 0})})
	masked := shaped("mesh", 5, in{"mesh": "cube", "mask": pictureFile(t, 1, blackPixel)})
	for _, text := range []string{
		file(system(invisible)), file(system(masked)), file(system(shaped("mesh", 5, in{"mesh": "disc", "from": "volume"}))),
		file(system(burst(0), atAge(0, spawn("child", invisible))), empty("child")),
	} {
		compiled, problems := tryCompile(t, text)
		if compiled == nil || len(problems) != 1 || !strings.Contains(problems.Error(), "nothing is emitted") {
			t.Fatalf("want one warning, got: %v", problems)
		}
		if born := finish(t, startOn(t, nil, compiled), 0.5).count(); born > 0 {
			t.Errorf("%d particles were born", born)
		}
	}
}

// paintedSquare lies from 0 to 2 in X and Y. Its vertices are black on the left and white on the right, and its material is
// half green, with a texture beside it.
func paintedSquare(t testing.TB, texture string) string {
	t.Helper()
	path := written(t, "square.obj", "mtllib square.mtl\nv 0 0 0 0 0 0\nv 2 0 0 1 1 1\nv 2 2 0 1 1 1\nv 0 2 0 0 0 0\n"+
		"vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl paint\nf 1/1 2/2 3/3 4/4\n")
	rewrite(t, filepath.Join(filepath.Dir(path), "square.mtl"), "newmtl paint\nKd 1 0.5 1\nmap_Kd paint.png\n")
	rewrite(t, filepath.Join(filepath.Dir(path), "paint.png"), texture)
	return path
}

func TestAMeshHandsOnItsUVNormalAndColours(t *testing.T) {
	path := paintedSquare(t, pngOf(t, 4, redPixel, redPixel, bluePixel, bluePixel))
	from := func(inputs in) []row {
		return rows(t, file(system(shaped("mesh", 500, in{"mesh": path}).with(inputs))), 0)
	}
	plain := from(in{})
	if plain[0]["uv"] != nil || plain[0]["normal"] != nil {
		t.Error("it hands on what was not asked for")
	}
	for i, r := range from(in{"keep_uv": true, "texture_color": true}) {
		x, y := r["position"][0], r["position"][1]
		near(t, "the position", r["position"], 0, plain[i]["position"]...)
		near(t, "the UV", r["uv"], 1e-6, x/2, 1-y/2, 0)
		// The texture repeats, and blends between the middles of its pixels.
		blue := min(max(2*(0.75-math.Abs(math.Mod(x+1.5, 2)-1)), 0), 1)
		near(t, "the texture's colour", r["color"], 1e-4, 1-blue, 0, blue, 1)
	}
	greys := column(from(in{"vertex_color": true}), "color", 1)
	near(t, "the vertices' colours", vec{greys[0], greys[250], greys[499]}, 0.06, 0, 0.5, 1)
	near(t, "the normal", from(in{"keep_normal": true, "rotation": vec{0, 90, 0}})[0]["normal"], 1e-6, 1, 0, 0)
}

func TestEachMaterialOfAMeshGivesItsOwnColour(t *testing.T) {
	// Each triangle lies at its own Z, and has one UV, which is beyond the texture's right edge.
	obj, colors := "mtllib parts.mtl\nvt 1.25 0.5\n", []vec{{1, 0, 0, 1}, {0, 0, 1, 1}, {0, 0.25, 0, 1}, {1, 1, 1, 1}}
	for z := range colors {
		obj += fmt.Sprintf("v 0 0 %d\nv 1 0 %[1]d\nv 0 1 %[1]d\nusemtl m%[1]d\nf -3/1 -2/1 -1/1\n", z)
	}
	path := written(t, "parts.obj", obj)
	for name, text := range map[string]string{
		"parts.mtl": "newmtl m0\nmap_Kd two.png\nnewmtl m1\nmap_Kd -clamp on two.png\nnewmtl m2\nKd 0 0.25 0\n" +
			"newmtl m3\nmap_Kd broken.png\n",
		"two.png": pngOf(t, 2, redPixel, bluePixel), "broken.png": "no picture",
	} {
		rewrite(t, filepath.Join(filepath.Dir(path), name), text)
	}
	compiled, problems := tryCompile(t, file(system(shaped("mesh", 50, in{"mesh": path, "texture_color": true}))))
	if compiled == nil || !strings.Contains(problems.Error(), "broken.png") {
		t.Fatalf("want a warning, got: %v", problems)
	}
	seen := map[int]bool{}
	for _, system := range finish(t, startOn(t, nil, compiled), 0).systems {
		for _, r := range system {
			z := int(r["position"][2])
			seen[z] = true
			near(t, fmt.Sprint("the colour of part ", z), r["color"], 1e-6, colors[z]...)
		}
	}
	if len(seen) != len(colors) {
		t.Errorf("only the parts %v emit", seen)
	}
}

func TestAMaskWeighsAMeshsSurfaceAndVertices(t *testing.T) {
	square := paintedSquare(t, pngOf(t, 1, whitePixel))
	mask := pictureFile(t, 2, whitePixel, blackPixel, color.NRGBA{}, color.NRGBA{255, 255, 255, 85})
	for _, from := range []string{"surface", "vertices"} {
		all := rows(t, file(system(shaped("mesh", 20000, in{"mesh": square, "mask": mask, "from": from}))), 0)
		within := func(left, bottom float64) vec {
			return share(all, func(r row) bool {
				return math.Abs(r["position"][0]-left-0.5) < 0.505 && math.Abs(r["position"][1]-bottom-0.5) < 0.505
			})
		}
		near(t, from+": the white share", within(0, 1), 0.01, 0.75)
		near(t, from+": the faint share", within(1, 0), 0.01, 0.25)
		near(t, from+": both", vec{within(0, 1)[0] + within(1, 0)[0]}, 1e-3, 1)
	}
	refused(t, file(system(shaped("mesh", 1, in{"mesh": cubeMesh(t), "mask": mask}))), "cube.obj", "no UVs")
}

func TestEachVertexEmitsAlike(t *testing.T) {
	counts := map[[3]float64]int{}
	for _, r := range rows(t, file(system(shaped("mesh", 8000, in{"mesh": cubeMesh(t), "from": "vertices", "speed": 1}))), 0) {
		counts[[3]float64(r["position"])]++
		if r["velocity"].minus(r["position"]).length() > 0.9 {
			t.Fatalf("the normal at %v is %v", r["position"], r["velocity"])
		}
	}
	for corner, count := range counts {
		if len(counts) != 8 || count < 900 || count > 1100 {
			t.Errorf("of %d places, %v has %d particles", len(counts), corner, count)
		}
	}
}

// prisms writes a closed solid from 0 to 1 in Z for each outline, which is given as pairs of X and Y.
func prisms(t testing.TB, outlines ...[]int) string {
	t.Helper()
	var obj strings.Builder
	first := 1
	for _, outline := range outlines {
		count, front, back := len(outline)/2, "", ""
		for i := range count {
			fmt.Fprintf(&obj, "v %d %d 0\nv %[1]d %[2]d 1\n", outline[2*i], outline[2*i+1])
			front, back = fmt.Sprint(front, " ", first+2*i+1), fmt.Sprint(" ", first+2*i, back)
		}
		for i := range count {
			a, b := first+2*i, first+2*((i+1)%count)
			fmt.Fprintf(&obj, "f %d %d %d %d\n", a, b, b+1, a+1)
		}
		obj.WriteString("f" + front + "\nf" + back + "\n")
		first += 2 * count
	}
	return written(t, "prisms.obj", obj.String())
}

func TestAVolumeIsFilledEvenlyThoughItIsConcaveOrItsPartsOverlap(t *testing.T) {
	// Both make a U of five unit cubes.
	for _, path := range []string{
		prisms(t, []int{0, 0, 3, 0, 3, 2, 2, 2, 2, 1, 1, 1, 1, 2, 0, 2}),
		prisms(t, []int{0, 0, 3, 0, 3, 1, 0, 1}, []int{0, 0, 1, 0, 1, 2, 0, 2}, []int{2, 0, 3, 0, 3, 2, 2, 2}),
	} {
		all := rows(t, file(system(shaped("mesh", 30000, in{"mesh": path, "from": "volume"}))), 0)
		for cell, want := range []float64{0.2, 0.2, 0.2, 0.2, 0, 0.2} {
			inCell := func(r row) bool { return int(r["position"][0])+3*int(r["position"][1]) == cell }
			near(t, fmt.Sprint("the share of cell ", cell), share(all, inCell), want/20, want)
		}
		near(t, "the depths", column(all, "position", 2).ends(), 0.001, 0, 1)
		near(t, "the share near the back", share(all, func(r row) bool { return r["position"][2] < 0.1 }), 0.01, 0.1)
	}
}

func TestAVolumeWithHolesGivesAWarning(t *testing.T) {
	path := cubeMesh(t)
	closed, _ := os.ReadFile(path)
	rewrite(t, path, strings.Replace(string(closed), "f 5 6 7 8\n", "", 1))
	compiled, problems := tryCompile(t, file(system(shaped("mesh", 1, in{"mesh": path, "from": "volume"}))))
	if compiled == nil || !strings.Contains(problems.Error(), "not closed") {
		t.Errorf("want a warning, got: %v", problems)
	}
}

func TestARecipeFollowsThePixelsThatItsSystemReads(t *testing.T) {
	square := paintedSquare(t, pngOf(t, 1, redPixel))
	path := filepath.Join(filepath.Dir(square), "paint.png")
	read := n("value.texture", in{"texture": path, "uv": vec{0.5, 0.5, 0}})
	cases := []struct {
		system  *node
		matters bool
	}{
		{system(shaped("image", 1, in{"texture": path})), true},
		{system(shaped("mesh", 1, in{"mesh": "cube", "mask": path})), true},
		{system(shaped("mesh", 1, in{"mesh": square, "texture_color": true})), true},
		{system(burst(1), n("force.gravity", in{"acceleration": read})), true},
		{system(shaped("mesh", 1, in{"mesh": square, "keep_uv": true})), false},
		{system(burst(1)).with(in{"renderers": n("render.billboard", in{"color": read})}), false},
	}
	for i, c := range cases {
		text := file(c.system)
		rewrite(t, path, pngOf(t, 1, redPixel))
		before := recipesOf(mustCompile(t, text))
		rewrite(t, path, pngOf(t, 2, redPixel, bluePixel))
		if same := slices.Equal(before, recipesOf(mustCompile(t, text))); same == c.matters {
			t.Errorf("case %d: after its picture is changed, the same recipe is %v", i, same)
		}
	}
}

func TestPicturesDriveTheSameParticlesOnTheGPU(t *testing.T) {
	square := paintedSquare(t, pngOf(t, 2, redPixel, bluePixel))
	flow := n("value.texture", in{"texture": pictureFile(t, 2, redPixel, bluePixel), "uv": attribute("position"), "data": true})
	text := file(system(list{
		shaped("image", 200),
		shaped("mesh", 200, in{"mesh": square, "mask": "ring", "texture_color": true, "vertex_color": true, "keep_uv": true}),
		shaped("mesh", 200, in{"mesh": "sphere", "from": "volume", "keep_normal": true}),
	}, n("force.gravity", in{"acceleration": flow})))
	agree(t, finish(t, startOn(t, openGPU(t), mustCompile(t, text)), 0.2), simulate(t, text, 0.2))
}
