package render_test

import (
	"fmt"
	"image/color"
	"testing"
)

// manySizes has unseen layers, whose textures have a dozen sizes.
func (s *stage) manySizes() (text string) {
	for i := range 12 {
		name := fmt.Sprint("a", i)
		s.paintBy(name+".png", 2+i, 3, func(int, int) color.NRGBA { return color.NRGBA{} })
		text += system(name, "point", `"size": 1`, "billboard", fmt.Sprintf(`"texture": "%s.png"`, name))
	}
	return text
}

func TestATextureLooksTheSameBesideAnyNumberOfSizes(t *testing.T) {
	s := newStage(t)
	others := s.manySizes()
	s.paintBy("fine.png", 96, 40, func(x, y int) color.NRGBA {
		return color.NRGBA{R: uint8(255 * ((x + y) % 2)), G: uint8(255 * (x / 5 % 2)), B: uint8(6 * y), A: 255}
	})
	for _, text := range []string{
		system("z", "point", `"size": 6`, "billboard", `"texture": "fine.png"`),
		system("z", "point", `"size": 1.1`, "billboard", `"texture": "fine.png"`),
		system("z", "point", `"size": 0.1`, "billboard", `"texture": "fine.png"`),
		system("z", "point", `"size": 3`, "billboard", `"texture": "fine.png", "columns": 3, "rows": 2, "frame": 4.5`),
		system("z", "point", `"size": 1`, "mesh", s.writeTwig("twig", 150, 100)),
	} {
		want, got := s.draw(text), s.drawBoth(others+text)
		if unlike := got.count(func(x, y int) bool { return !near(got.pixel(x, y), want.pixel(x, y), 0.04) }); unlike > 0 {
			t.Errorf("%d pixels differ for %s", unlike, text)
		}
	}
}

func TestAFlipbookMayHaveMoreFramesThanAnArrayHasLayers(t *testing.T) {
	s := newStage(t)
	s.paintBy("long.png", 128, 128, func(x, y int) color.NRGBA {
		if x/2 == 62 && y/2 == 63 {
			return color.NRGBA{R: 255, A: 255}
		}
		return color.NRGBA{G: 255, A: 255}
	})
	const draws = `"texture": "long.png", "columns": 64, "rows": 64, "frame": 4094`
	s.draw(system("a", "point", `"size": 2`, "billboard", draws)).has(0, 0, red)
}
