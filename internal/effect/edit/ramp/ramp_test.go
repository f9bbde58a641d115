package ramp

import (
	"math"
	"slices"
	"testing"

	"mote/internal/effect"
)

func parse(t *testing.T, text string, width int) (Keys, bool) {
	t.Helper()
	value, err := effect.ParseValue(text)
	if err != nil {
		t.Fatal(err)
	}
	return Parse(value, width)
}

func TestKeysStayInOrder(t *testing.T) {
	keys, _ := parse(t, "[[0, 1], [1, 0]]", 1)
	keys, i := keys.Insert(Key{X: 0.5, Y: []float64{3}})
	moved := keys.Set(i, Key{X: 7, Y: []float64{2}})
	if got := moved.Value().String(); got != "[[0, 1], [0.999, 2], [1, 0]]" || keys[i].X != 0.5 {
		t.Errorf("got %s from %v", got, keys)
	}
	if left := keys.Remove(0).Remove(0).Remove(0); len(left) != 1 {
		t.Errorf("%d keys left", len(left))
	}
	if low, high := keys.Range(); low != 0 || high != 5 {
		t.Errorf("range %v to %v", low, high)
	}
}

func TestGradientsTakeShortColors(t *testing.T) {
	keys, ok := parse(t, "[[0.25, 1], [0.75, [3, 0, 0]]]", 4)
	curve := keys.Tangents("linear")
	if !ok || !slices.Equal(curve.At(0.5), []float64{2, 0.5, 0.5, 1}) || curve.At(0)[1] != 1 || curve.At(1)[0] != 3 {
		t.Errorf("%v, %v", keys, ok)
	}
}

func TestMalformedKeysAreRefused(t *testing.T) {
	for _, text := range []string{"[]", "3", "[1, 2]", "[[1, 0], [0, 0]]", "[[2, 0]]", `[[0, "a"]]`, "[[0, [1, 2]]]"} {
		if keys, ok := parse(t, text, 1); ok {
			t.Errorf("%s read as %v", text, keys)
		}
	}
}

func TestAnHDRColorSurvivesThePicker(t *testing.T) {
	want := []float64{6, 1.3, 0.002, 0.5}
	srgb, intensity := SplitColor(want)
	if got := JoinColor(srgb, intensity); !slices.Equal(got, want) || intensity != 6 || math.Abs(float64(srgb[1])-0.5) > 0.01 {
		t.Errorf("got %v by way of %v times %v", got, srgb, intensity)
	}
}

func TestRoundKeepsWhatAStepCanReach(t *testing.T) {
	for _, c := range [][3]float64{{0.1 + 0.2, 0.01, 0.3}, {1234.56, 20, 1235}, {0.12345, 0.004, 0.123}, {1e308, 0.001, 1e308}} {
		if got := Round(c[0], c[1]); got != c[2] {
			t.Errorf("Round(%v, %v) = %v", c[0], c[1], got)
		}
	}
}
