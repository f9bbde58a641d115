package keys

import (
	"math"
	"testing"

	"mote/internal/effect"
)

func shapedTrack(t *testing.T, keys string) Track {
	t.Helper()
	doc, err := effect.Parse("test", []byte(`{"format": 1, "fps": 10, "nodes": {}, "parameters": {"p": {"keys": `+keys+`}}}`))
	if err != nil {
		t.Fatal(err)
	}
	return Find(doc, ID{Parameter: "p"})
}

func TestEditsKeepAKeysShape(t *testing.T) {
	const shape = `{"interpolation": "smooth", "in": 1, "out": -2}`
	track := shapedTrack(t, `[[0, 1, `+shape+`], [2, 0]]`)
	edited := track.Moved([]int{0}, 5).With(5, effect.NumberOf(3)).Changed([]int{5}, 0, math.Exp2).Widened(3)
	if got := edited.Value().String(); got != `[[0.5, [8, 8, 8], `+shape+`], [2, [0, 0, 0]]]` {
		t.Errorf("the keys are %s", got)
	}
}

func TestSplittingAndStretchingKeepTheCurve(t *testing.T) {
	track := shapedTrack(t, `[[1, 0, {"out": 3}], [2, 1, {"in": 0}]]`)
	split := track.Split(14)
	stretched := split.Stretched([]int{10, 14, 20}, Stretch{Pivot: 10, From: 20, To: 30})
	for x := 0.0; x <= 1; x += 0.05 {
		want, a, b := 1-(1-x)*(1-x)*(1-x), split.Curve()(1 + x)[0], stretched.Curve()(1 + 2*x)[0]
		if math.Abs(a-want) > 1e-4 || math.Abs(b-want) > 1e-4 || len(stretched.Keys) != 3 {
			t.Fatalf("at %v it is %v and %v, not %v: %s", x, a, b, want, stretched.Value())
		}
	}
}

func TestSqueezedKeysKeepTheirEnds(t *testing.T) {
	track := shapedTrack(t, `[[0, 1], [0.1, 2], [0.9, 3], [1, 4], [2, 5]]`)
	squeezed := track.Stretched([]int{0, 1, 9, 10}, Stretch{Pivot: 0, From: 10, To: 1})
	if got := squeezed.Value().String(); got != "[[0, 1], [0.1, 4], [2, 5]]" {
		t.Errorf("the keys are %s", got)
	}
}
