package tangent

import (
	"math"
	"slices"
	"testing"

	"mote/internal/compile/schema"
)

// through takes an x and a value for each key.
func through(interpolation string, numbers ...float64) Curve {
	c := Curve{Interpolation: interpolation}
	for pair := range slices.Chunk(numbers, 2) {
		c.Keys = append(c.Keys, schema.Key{X: pair[0], Value: pair[1:]})
	}
	return c
}

func expectSlopes(t *testing.T, c Curve, key int, in, out float64) {
	t.Helper()
	gotIn, _ := c.Slope(Tangent{key, In, 0})
	gotOut, _ := c.Slope(Tangent{key, Out, 0})
	if gotIn != in || gotOut != out {
		t.Errorf("key %d has the slopes %v and %v, not %v and %v", key, gotIn, gotOut, in, out)
	}
}

func TestTangentsTurnTogetherUntilTheyAreBroken(t *testing.T) {
	peak, out := through("linear", 0, 0, 1, 2, 3, 0), Tangent{1, Out, 0}
	joined := peak.WithSlope(out, 0.123456789, false)
	expectSlopes(t, joined, 1, 0.12345, 0.12345)
	expectSlopes(t, joined, 0, 0, 2) // the far ends stay as they were
	expectSlopes(t, joined, 2, -1, 0)
	broken := joined.WithSlope(out, -4, true).WithSlope(out, -5, false)
	expectSlopes(t, broken, 1, 0.12345, -5)
	expectSlopes(t, broken.Automatic(1), 1, 0, 0)
	expectSlopes(t, broken.WithInterpolation("linear", 0), 1, 2, -5)
	expectSlopes(t, peak, 1, 2, -1)
	if _, exists := peak.WithInterpolation("step", 1).Slope(out); exists {
		t.Error("a step has a tangent")
	}
}

func TestTurningOneComponentLeavesTheOthers(t *testing.T) {
	c := Curve{Keys: []schema.Key{{Value: []float64{0, 0, 0}}, {X: 2, Value: []float64{2, 4, 6}}}, Interpolation: "linear"}
	turned := c.WithSlope(Tangent{0, Out, 1}, 10, false)
	if got := turned.At(1); !slices.Equal(got, []float64{1, 4, 3}) {
		t.Errorf("halfway it is %v, with the slopes %v", got, turned.Keys[0].Shape.Out)
	}
}

func TestEasingsHaveTheirShapes(t *testing.T) {
	for _, c := range []struct {
		easing        Easing
		halfway, peak float64
	}{{FastOut, 0.875, 1}, {SlowIn, 0.125, 1}, {Overshoot, 1.0875, 1.1}, {Bounce, 0.7656, 1}} {
		low, high := c.easing.Sample().Extent(0)
		if got := c.easing.Sample().At(0.5)[0]; math.Abs(got-c.halfway) > 1e-3 || low != 0 || math.Abs(high-c.peak) > 1e-3 {
			t.Errorf("%s is %v halfway, and runs from %v to %v", c.easing.Name, got, low, high)
		}
	}
	fading := through("step", 0, 1, 0.3, 0).Eased(FastOut, math.Round, 0)
	if low, _ := fading.Extent(0); low < 0 || fading.After(0) != "smooth" {
		t.Errorf("a fade is %s, and goes down to %v", fading.After(0), low)
	}
}

func TestABounceAddsOnlyTheKeysThatFit(t *testing.T) {
	var places []float64
	for _, key := range through("linear", 0, 1, 3, 0, 4, 1, 26, 0, 40, 0).Eased(Bounce, math.Round, 0, 1, 2, 3).Keys {
		places = append(places, key.X)
	}
	if !slices.Equal(places, []float64{0, 1, 2, 3, 4, 12, 20, 24, 26, 40}) {
		t.Errorf("the keys are at %v", places)
	}
}

func TestASelectionStandsForSegments(t *testing.T) {
	c := through("linear", 0, 0, 1, 1, 2, 0, 3, 1)
	if !slices.Equal(c.SegmentsBetween(0, 1), []int{0}) || !slices.Equal(c.SegmentsBetween(1, 3), []int{1, 2}) ||
		!slices.Equal(c.SegmentsAfter(2, 3), []int{2}) || through("linear", 0, 0).SegmentsBetween(0) != nil {
		t.Error("the segments are others")
	}
}
