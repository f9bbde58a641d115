package feed

import (
	"math"
	"slices"

	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/effect/edit/ramp"
)

// spread is how far a new range reaches to either side, as a share of the value.
const spread = 0.25

// Around returns a random range with a literal in its middle, as far as the input's limits allow.
func Around(in *schema.Input, literal effect.Value) effect.Value {
	middle, _ := ramp.Widen(literal, max(in.Kind.Width(), len(literal.Items), 1))
	reach := spread * max(slices.Max(middle), -slices.Min(middle))
	if reach == 0 {
		reach = usualSize(in) / 10
	}
	if in.Kind == schema.Int {
		reach = max(math.Round(reach), 1)
	}
	halves := make([]float64, len(middle))
	for i, n := range middle {
		halves[i] = reach
		if room := min(n-in.Min, in.Max-n); room > 0 {
			halves[i] = min(reach, room)
		}
	}
	isColor := len(middle) == 4
	if isColor { // darker and brighter, in the same hue
		halves = []float64{spread * middle[0], spread * middle[1], spread * middle[2], 0}
	}
	return effect.Range{Ends: endsAbout(in, middle, halves), Together: isColor}.Value()
}

// usualSize is a value that is large for the input, but not absurd.
func usualSize(in *schema.Input) float64 {
	if in.Slider[1] > 0 {
		return in.Slider[1]
	}
	if in.Unit == "°" {
		return 180
	}
	return 1
}

func endsAbout(in *schema.Input, middle, halves []float64) (ends [2]effect.Value) {
	for end, side := range []float64{-1, 1} {
		numbers := make([]float64, len(middle))
		for i, n := range middle {
			numbers[i] = min(max(tidy(n+side*halves[i]), in.Min, -math.MaxFloat32), in.Max, math.MaxFloat32)
		}
		ends[end] = ramp.Literal(numbers)
	}
	return ends
}

// tidy drops the noise from a number's last digits.
func tidy(n float64) float64 { return ramp.Round(n, 1e-10) }

// Ends returns the numbers of a range's ends, at one width of at least that given. It reports false for any other value.
func Ends(v effect.Value, width int) (ends [2][]float64, ok bool) {
	r, err := effect.ReadRange(v)
	if err != nil {
		return ends, false
	}
	width = max(width, r.Width())
	low, lowFits := ramp.Widen(r.Ends[0], width)
	high, highFits := ramp.Widen(r.Ends[1], width)
	return [2][]float64{low, high}, lowFits && highFits && slices.Contains([]int{1, 3, 4}, width)
}

// WithEnd returns a range with one of its ends replaced.
func WithEnd(v effect.Value, end int, literal effect.Value) effect.Value {
	r, _ := effect.ReadRange(v)
	r.Ends[end] = literal
	return r.Value()
}

// Middle returns the value halfway along a range. Any other value is its own middle.
func Middle(in *schema.Input, v effect.Value) effect.Value {
	ends, ok := Ends(v, 1)
	if !ok {
		return v
	}
	for i := range ends[0] {
		ends[0][i] = tidy((ends[0][i] + ends[1][i]) / 2)
	}
	if in.Kind == schema.Int {
		ends[0][0] = math.Round(ends[0][0])
	}
	return ramp.Literal(ends[0])
}

// Centered moves a range, so that a literal is its middle. Any other value is simply replaced by the literal.
func Centered(in *schema.Input, v, literal effect.Value) effect.Value {
	ends, ok := Ends(v, len(literal.Items))
	middle, fits := ramp.Widen(literal, len(ends[0]))
	if !ok || !fits {
		return literal
	}
	halves := make([]float64, len(middle))
	for i := range halves {
		halves[i] = (ends[1][i] - ends[0][i]) / 2
	}
	r, _ := effect.ReadRange(v)
	r.Ends = endsAbout(in, middle, halves)
	return r.Value()
}
