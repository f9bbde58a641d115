package render_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

// drifts wants the same area, in square pixels, wherever within a pixel the effect is.
func (s *stage) drifts(name, text string, want, tolerance float64) {
	s.Helper()
	e := s.compile(text)
	for i := range 12 {
		s.scene.Camera.Target = mgl64.Vec3{float64(i) / 12, math.Mod(0.618*float64(i), 1), 0}.Mul(1.0 / perMetre)
		s.scene.Camera.Position = s.scene.Camera.Target.Add(mgl64.Vec3{0, 0, 10})
		if got := s.drawOn(e, nil).total(3) * perMetre * perMetre; math.Abs(got/want-1) > tolerance {
			s.Errorf("%s covers %.3f pixels at offset %d, want %.3f", name, got, i, want)
		}
	}
}

func TestASolidThinnerThanAPixelDoesNotFlicker(t *testing.T) {
	s := newStage(t)
	s.writeSteps()
	for _, pixels := range []float64{0.4, 0.7, 1.3, 1.99} {
		size, area := fmt.Sprintf(`"size": %v`, pixels/perMetre), pixels*pixels
		s.drifts("a cube", solid(size, ``), area, 0.06)
		s.drifts("a turned cube", solid(size, `"rotation": [0, 30, 20]`), area*(0.5+math.Sqrt(0.75)), 0.2)
		s.drifts("a sphere", solid(size, `"mesh": "sphere"`), area*math.Pi/4, 0.2)
		s.drifts("a model that overlaps itself", solid(size, `"mesh": "steps.obj", "fit": true`), area, 0.3)
		needle := fmt.Sprintf(`"scale": [%[1]v, 2, %[1]v]`, pixels/perMetre)
		s.drifts("a needle", solid(`"size": 1`, needle), 2*perMetre*pixels, 0.06)
		s.drifts("a tube", system("a", "grid", size+`, "counts": [3, 1, 1], "spacing": 1`, "tube", ``), 2*perMetre*pixels, 0.06)
	}
}

func TestAWidePlateStaysThinAndSolid(t *testing.T) {
	plate := solid(`"size": 2`, `"scale": [1, 1, 0.001], "rotation": [0, 60, 0], "lighting": 0`)
	newStage(t).draw(plate).covers(2).has(0, 0, white)
}

func TestATubeThatTapersToAPointStaysSolid(t *testing.T) {
	s := newStage(t)
	for _, tip := range []string{"0", "0.01"} {
		const grid = `"counts": [2, 1, 1], "spacing": 3, "size": {"link": "taper"}`
		s.draw(formula("taper", tip+" + 2 * cell.x")+system("a", "grid", grid, "tube", `"lighting": 0`)).has(-0.5, 0, white)
	}
}

func TestTinySolidsSortAmongWhatIsTransparent(t *testing.T) {
	s := newStage(t)
	speck := system("a", "point", `"size": 0.0625, "color": [1, 0, 0]`, "mesh", `"lighting": 0`)
	s.drawBoth(speck+blueCard(-1, ``)).has(0.01, 0.01, rgba{0.25, 0, 0.75, 1})
	s.drawBoth(speck+blueCard(1, ``)).has(0.01, 0.01, blue)
}

func (s *stage) paintBy(name string, width, height int, at func(x, y int) color.NRGBA) {
	s.Helper()
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			picture.SetNRGBA(x, y, at(x, y))
		}
	}
	var file bytes.Buffer
	s.must(png.Encode(&file, picture))
	s.write(name, file.Bytes())
}

// writeTwig writes a square of stripes. Five sixteenths have the first alpha, and the rest the second.
func (s *stage) writeTwig(name string, needle, gap uint8) string {
	s.paintBy(name+".png", 128, 128, func(x, _ int) color.NRGBA {
		if x%16 < 5 {
			return color.NRGBA{G: 255, A: needle}
		}
		return color.NRGBA{R: 255, A: gap}
	})
	s.write(name+".mtl", []byte("newmtl twig\nKd 1 1 1\nmap_Kd "+name+".png\n"))
	s.write(name+".obj", []byte("mtllib "+name+".mtl\nusemtl twig\nv -.5 -.5 0\nv .5 -.5 0\nv .5 .5 0\nv -.5 .5 0\n"+
		"vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n"))
	return fmt.Sprintf(`"mesh": "%s.obj"`, name)
}

func TestACutOutCoversAsMuchAtAnySize(t *testing.T) {
	s := newStage(t)
	const kept = 5.0 / 16
	for _, twig := range []string{s.writeTwig("hard", 255, 0), s.writeTwig("soft", 150, 100)} {
		for _, across := range []int{1, 4, 12, 30} {
			size := 3 / float64(across)
			grid := fmt.Sprintf(`"counts": [%[1]d, %[1]d, 1], "spacing": %v, "size": %v`, across, 1.3*size, size)
			for _, density := range []float64{1, 0.5} {
				p := s.drawBoth(system("a", "grid", fmt.Sprint(grid, `, "density": `, density), "mesh", twig+`, "lighting": 0`))
				if got := p.total(1) / (9 * kept * density); math.Abs(got-1) > 0.07 || p.total(0) > 0.01 {
					t.Errorf("%d across of %s at a density of %v show %.2f of their green, and %.2f m² of red",
						across, twig, density, got, p.total(0))
				}
			}
		}
		if got := s.draw(node("a", "scene.reference", twig+`, "export": "visible"`)).total(3); math.Abs(got/kept-1) > 0.1 {
			t.Errorf("a reference of %s covers %.3f m², want %.3f", twig, got, kept)
		}
	}
}

func TestSmallCutOutsFillEachOthersGaps(t *testing.T) {
	s := newStage(t)
	p := s.draw(system("a", "grid", `"counts": [7, 7, 3], "spacing": 0.5, "size": 0.5`, "mesh", s.writeTwig("twig", 255, 0)))
	p.covers(3.5 * 3.5 * (1 - 11.0*11*11/(16*16*16)))
}
