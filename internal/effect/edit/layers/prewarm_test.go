package layers

import (
	"testing"

	"mote/internal/effect"
)

func TestBarsLieWhereTheirParticlesAreAfterAPrewarm(t *testing.T) {
	const swell = `"swell": {"type": "value.keyframes", "inputs": {"keys": [[1, 0], [2, 50], [3, 0]]}},`
	for inputs, want := range map[string]string{
		`"start": 3, "stop": 4`: "1 2 4",
		`"rate": 0, "burst": 1`: "-2 -2 0",
		`"rate": "@swell"`:      "1 3 5",
	} {
		doc := effect.SetPrewarm(1.95).Apply(parse(t, swell+jet(inputs)))
		if got := times(barOf(t, read(t, doc), "jet")); got != want {
			t.Errorf("%s gives %s, not %s", inputs, got, want)
		}
	}
}

func TestAGripLandsOnItsFrameAfterAPrewarm(t *testing.T) {
	for _, c := range []struct {
		inputs string
		grip   Grip
		frame  int
		want   string
	}{
		{`"start": 3, "stop": 4`, Whole, 20, "2 3 5"},
		{`"stop": 4`, Whole, -15, "-1.5 2.5 4.5"},
		{`"stop": 4`, Start, 10, "1 2 4"},
		{`"stop": 4`, Start, 40, "1.9 2 4"},
		{`"start": 3, "stop": 4`, Start, -1, "-2 2 4"},
		{``, Stop, 10, "-2 1 3"},
		{`"stop": 4`, Tail, 30, "-2 2 3"},
		{`"stop": 4, "lifetime": 9`, Tail, 30, "-2 2 3"},
		{`"stop": 4, "lifetime": 9`, Tail, 55, "-2 2 11.5"},
	} {
		doc := effect.SetPrewarm(2).Apply(parse(t, jet(c.inputs)))
		sheet := read(t, doc)
		drag, err := sheet.Begin(barOf(t, sheet, "jet"), c.grip, nil)
		if err != nil {
			t.Fatal(err)
		}
		if got := times(barOf(t, read(t, drag.To(c.frame).Apply(doc)), "jet")); got != c.want {
			t.Errorf("%+v gives %s", c, got)
		}
	}
}
