package texture

import (
	"math"
	"slices"
	"strings"
	"sync"
	"testing"
)

func (s *Sheet) alpha(frame, x, y int) float64 { return float64(s.Row(frame, y)[Channels*x+3]) / Full }

func (s *Sheet) frame(index int) []uint16 {
	length := len(s.Pix) / s.Frames
	return s.Pix[index*length:][:length]
}

func (s *Sheet) column(x int) (values []uint16) {
	for y := range s.Height {
		values = append(values, s.Row(0, y)[Channels*x:][:Channels]...)
	}
	return values
}

func difference(a, b []uint16) (sum float64) {
	for i := range a {
		sum += math.Abs(float64(a[i]) - float64(b[i]))
	}
	return sum
}

func TestNames(t *testing.T) {
	if names := Names(); names[0] != "soft" || len(names) != 25 || BuiltIn("soft.png") != nil {
		t.Errorf("the names are %v", names)
	}
}

func TestBuiltInsKeepTheirPromises(t *testing.T) {
	for _, name := range Names() {
		t.Run(name, func(t *testing.T) {
			s := BuiltIn(name)
			side, frames := 256, 1
			if strings.HasSuffix(name, "_animated") {
				side, frames = 128, 64
			}
			if s.Width != side || s.Height != side || s.Frames != frames || len(s.Pix) != 4*side*side*frames {
				t.Fatalf("%d frames of %d by %d", s.Frames, s.Width, s.Height)
			}
			fabric := name == "flag" || name == "plaid" || name == "rope"
			opaque := name == "square" || name == "lava" || fabric || slices.Contains(noises, name)
			if s.Opaque != opaque || slices.Max(s.Pix) < Full*9/10 {
				t.Errorf("Opaque is %v, and the peak is %d", s.Opaque, slices.Max(s.Pix))
			}
			coloured := name == "lava" || name == "bubble" || name == "logo" || fabric
			for p := range slices.Chunk(s.Pix, Channels) {
				if max(p[0], p[1], p[2]) > p[3] || !coloured && (p[0] != p[1] || p[0] != p[2]) {
					t.Fatalf("a pixel is %v", p)
				}
			}
		})
	}
}

func TestBordersAreTransparent(t *testing.T) {
	for _, name := range Names() {
		s := BuiltIn(name)
		if s.Opaque || name == "hexagons" {
			continue
		}
		strongest := 0.0
		for frame := range s.Frames {
			for i := range s.Width {
				strongest = max(strongest, s.alpha(frame, i, 0), s.alpha(frame, i, s.Height-1))
				if name != "beam" && name != "strand" {
					strongest = max(strongest, s.alpha(frame, 0, i), s.alpha(frame, s.Width-1, i))
				}
			}
		}
		if strongest > 0 {
			t.Errorf("%s has an alpha of %g on its border", name, strongest)
		}
	}
}

func TestBandsAreTheSameInEveryColumn(t *testing.T) {
	for _, name := range []string{"beam", "strand"} {
		s := BuiltIn(name)
		for x := range s.Width {
			if !slices.Equal(s.column(x), s.column(0)) || s.alpha(0, x, s.Height/2) != 1 {
				t.Fatalf("column %d of %s differs, or has no solid core", x, name)
			}
		}
	}
}

func TestSoftDotHoldsItsLight(t *testing.T) {
	// With u = r², the dot's integral is π ∫ exp(−2u) (1 − u)³ du, over a square of area 4.
	want := math.Pi * (1 + 3*math.Exp(-2)) / 8 / 4
	pix := BuiltIn("soft").Pix
	if got := difference(pix, make([]uint16, len(pix))) / float64(len(pix)) / Full; math.Abs(got-want) > 1e-5 {
		t.Errorf("the mean is %g, want %g", got, want)
	}
}

func TestAnimationsLoopWithNoJump(t *testing.T) {
	for _, name := range []string{"smoke_animated", "flame_animated"} {
		s := BuiltIn(name)
		steps := make([]float64, s.Frames)
		for i := range steps {
			steps[i] = difference(s.frame(i), s.frame((i+1)%s.Frames))
		}
		seam, others := steps[s.Frames-1], steps[:s.Frames-1]
		if seam > slices.Max(others) || slices.Max(steps) > 2.5*slices.Min(steps) {
			t.Errorf("%s steps by %g to %g, and by %g at the seam", name, slices.Min(others), slices.Max(others), seam)
		}
		if far := difference(s.frame(0), s.frame(s.Frames/2)); far < 2*seam {
			t.Errorf("%s changes by %g in half a loop, and by %g in a frame", name, far, seam)
		}
	}
}

func TestFlamesRise(t *testing.T) {
	s := BuiltIn("flame_animated")
	shift := 2 * Channels * s.Width
	var ifRising, ifSinking float64
	for i := range s.Frames - 1 {
		now, next := s.frame(i), s.frame(i+1)
		ifRising += difference(now[shift:], next[:len(next)-shift])
		ifSinking += difference(next[shift:], now[:len(now)-shift])
	}
	if ifRising > 0.75*ifSinking {
		t.Errorf("frames differ by %g if taken as rising, and by %g as sinking", ifRising, ifSinking)
	}
}

func TestHeavyEnds(t *testing.T) {
	for name, heavyOnTop := range map[string]bool{"raindrop": true, "spark": true, "flame": false} {
		pix := BuiltIn(name).Pix
		dark := make([]uint16, len(pix)/2)
		if top, bottom := difference(dark, pix), difference(dark, pix[len(dark):]); top > bottom != heavyOnTop {
			t.Errorf("%s has %g in its top half and %g below", name, top, bottom)
		}
	}
}

var noises = []string{"cloud", "cells", "streaks"}

func TestPatternsTile(t *testing.T) {
	for _, name := range append([]string{"lava", "hexagons"}, noises...) {
		s := BuiltIn(name)
		for direction, line := range map[string]func(int) []uint16{
			"across": s.column,
			"down":   func(y int) []uint16 { return s.Row(0, y) },
		} {
			last := s.Width - 1
			beside := max(difference(line(0), line(1)), difference(line(last-1), line(last)))
			if seam := difference(line(last), line(0)); seam > 1.3*beside {
				t.Errorf("%s, %s changes by %g at the seam and by %g beside it", direction, name, seam, beside)
			}
		}
	}
}

func TestNoisesUseEveryGrey(t *testing.T) {
	for _, name := range noises {
		var greys []uint16
		for p := range slices.Chunk(BuiltIn(name).Pix, Channels) {
			greys = append(greys, p[0])
		}
		slices.Sort(greys)
		least, median, most := greys[0], greys[len(greys)/2], greys[len(greys)-1]
		if least != 0 || most != Full || median < Full/4 || median > Full*3/4 {
			t.Errorf("%s runs from %d through %d to %d", name, least, median, most)
		}
	}
}

func TestASlashLeadsAtTheRightAndCutsAtTheTop(t *testing.T) {
	s := BuiltIn("slash")
	edge, tail, inside := s.alpha(0, 200, 10), s.alpha(0, 20, 10), s.alpha(0, 200, 200)
	if edge < 0.99 || tail > 0.2 || inside > 0.2 {
		t.Errorf("its edge has an alpha of %g, its tail %g and its inside %g", edge, tail, inside)
	}
}

func TestSnowflakeIsSixFold(t *testing.T) {
	sin, cos := math.Sincos(math.Pi / 3)
	for i := range 1000 {
		x, y := 2*random(i, 0, 0)-1, 2*random(i, 1, 0)-1
		if here, turned := snowflake(x, y)[3], snowflake(cos*x-sin*y, sin*x+cos*y)[3]; math.Abs(here-turned) > 1e-9 {
			t.Fatalf("at (%g, %g) alpha is %g, and a sixth of a turn on %g", x, y, here, turned)
		}
	}
}

func TestPaintingRepeatsAndIsShared(t *testing.T) {
	var sheets [4]*Sheet
	var group sync.WaitGroup
	for i := range sheets {
		group.Go(func() { sheets[i] = BuiltIn("smoke") })
	}
	group.Wait()
	if len(slices.Compact(sheets[:])) != 1 {
		t.Error("smoke was painted more than once")
	}
	if !slices.Equal(sheets[0].Pix, paintStill(smoke()).Pix) {
		t.Error("smoke differs when painted again")
	}
}

func TestPlaceholderIsAChecker(t *testing.T) {
	s := Placeholder()
	near(t, "the first square", s.Row(0, 0)[:Channels], []uint16{Full, 0, Full, Full}, 0)
	near(t, "the next", s.Row(0, s.Height/4)[:Channels], []uint16{0, 0, 0, Full}, Full/20)
}

func TestABlankBuiltInHasThePaintedOnesSize(t *testing.T) {
	for _, name := range []string{"soft", "flame", "flame_animated"} {
		blank, painted := BlankBuiltIn(name), BuiltIn(name)
		if blank.Pix != nil || blank.Width != painted.Width || blank.Height != painted.Height || blank.Frames != painted.Frames {
			t.Errorf("%s is %+v", name, blank)
		}
	}
}
