package timeaxis

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"mote/internal/timeline"
)

func TestZoomKeepsTheTimeUnderThePointer(t *testing.T) {
	var v View
	v.SetLast(100_000)
	about := v.Across(10, 1010).At(310)
	for range 50 {
		v.Zoom(about, 1.3)
		if math.Abs(float64(v.Across(10, 1010).X(about)-310)) > 0.01 {
			t.Fatalf("it moved to %v", v.Across(10, 1010).X(about))
		}
	}
	if from, to := v.Range(); math.Abs(to-from-leastSpan) > 1e-6 {
		t.Errorf("the closest view is %v to %v", from, to)
	}
	v.Zoom(about, 1e-9)
	if v.Zoomed() {
		t.Error("zooming out does not reach the whole")
	}
}

func TestTheViewNeverLeavesTheEffect(t *testing.T) {
	random, v, last := rand.New(rand.NewPCG(1, 2)), View{}, 0
	for range 5000 {
		frame := float64(random.IntN(last + 1))
		switch random.IntN(4) {
		case 0:
			last = random.IntN(1 << random.IntN(18))
			v.SetLast(last)
		case 1:
			v.Zoom(frame, math.Exp(3*random.NormFloat64()))
		case 2:
			v.Pan(1000 * random.NormFloat64())
		default:
			v.Reveal(frame)
			if !v.Shows(frame) {
				t.Fatalf("%+v does not show %v", v, frame)
			}
		}
		if from, to := v.Range(); from < 0 || to <= from || to > float64(max(last, 1))+1e-6 {
			t.Fatalf("%v to %v of %d frames", from, to, last)
		}
	}
}

func TestMarksAreRoundAndApart(t *testing.T) {
	for _, c := range []struct {
		marks []Mark
		want  []string
		last  float64
	}{
		{Axis{0, 300, 0, 400}.FrameMarks(70), []string{"0", "100", "200", "300"}, 300},
		{Axis{99_997.5, 100_000, 0, 900}.FrameMarks(70), []string{"99997", "99998", "99999", "100000"}, 100_000},
		{Axis{7, 24, 0, 300}.SecondMarks(70, 60), []string{"0.1 s", "0.2 s", "0.3 s", "0.4 s"}, 24},
	} {
		var labels []string
		for _, mark := range c.marks {
			if mark.Label != "" {
				labels = append(labels, mark.Label)
			}
		}
		if last := c.marks[len(c.marks)-1].Frame; !slices.Equal(labels, c.want) || math.Abs(last-c.last) > 1e-9 {
			t.Errorf("%q up to frame %v, not %q", labels, last, c.want)
		}
	}
}

func TestTheProfileJoinsStretchesAndLeavesGaps(t *testing.T) {
	var p Profile
	cached := []timeline.Stretch{{First: 0, Counts: []int{0, 4}}, {First: 1, Counts: []int{4, 2}}, {First: 4, Counts: []int{9}}}
	p.Update(cached, Axis{0, 4, 0, 8})
	want := []float64{0, 2, 4, 3, 2, Uncached, Uncached, Uncached, 9}
	if !slices.Equal(p.Runs, []Run{{0, 2}, {4, 4}}) || p.Frames != 4 || p.Peak != 9 || !slices.Equal(p.Columns, want) {
		t.Errorf("%+v", p)
	}
	p.Update(nil, Axis{0, 4, 0, 8})
	if len(p.Runs) != 0 || slices.Max(p.Columns) != Uncached {
		t.Errorf("with nothing cached: %+v", p)
	}
}

func longCache() (cached []timeline.Stretch) {
	for first := 0; first < 100_000; first += 16 {
		cached = append(cached, timeline.Stretch{First: first, Counts: make([]int, 17)})
	}
	return cached
}

func TestABurstOfOneFrameShowsInALongEffect(t *testing.T) {
	var p Profile
	cached := longCache()
	cached[3125].Counts[7] = 500
	p.Update(cached, Axis{0, 100_000, 0, 1000})
	if p.Columns[500] != 500 || slices.Min(p.Columns) != 0 {
		t.Errorf("the columns around it are %v", p.Columns[498:503])
	}
}

func BenchmarkPanningALongProfile(b *testing.B) {
	var p Profile
	cached, axis := longCache(), Axis{0, 100_000, 0, 1200}
	for b.Loop() {
		axis.From = 1 - axis.From
		p.Update(cached, axis)
	}
}
