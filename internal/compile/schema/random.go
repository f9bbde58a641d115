package schema

import (
	"mote/internal/effect"
)

// RandomType is the node that a random range stands for.
const RandomType = "value.random"

// The inputs by which every renderer changes over a particle's life.
const (
	SizeOverLife  = "size_over_life"
	ColorOverLife = "color_over_life"
)

// CheckWritten is CheckLiteral for the places where a random range may stand too.
func CheckWritten(in *Input, v effect.Value) string {
	if !v.IsRange() {
		if v.Kind == effect.Object && len(v.Fields) > 0 && in.Kind.IsValue() {
			return CheckLiteral(in, v) + Suggestion(v.Fields[0].Name, []string{"random"})
		}
		return CheckLiteral(in, v)
	}
	if cause := in.RefusesRange(); cause != "" {
		return cause
	}
	r, err := effect.ReadRange(v)
	if err != nil {
		return err.Error()
	}
	for i, name := range []string{"first", "second"} {
		cause := CheckLiteral(in, r.Ends[i])
		if r.Ends[i].Kind == effect.Bool {
			cause = "true and false have nothing between them"
		}
		if cause != "" {
			return "the " + name + " end of its random range: " + cause
		}
	}
	return ""
}

// RefusesRange says why the input cannot have a random range, or returns "".
func (in *Input) RefusesRange() string {
	switch {
	case !in.Kind.IsValue() || in.Kind == Bool:
		return "only a number, a vector or a colour can have a random range"
	case in.Fixed:
		return "it cannot have a random range, as it must be the same for all particles"
	}
	return ""
}

// EndsFor returns the `min` and `max` of the random node that a checked range stands for. They have one width. For whole
// numbers, which are then rounded down, the greater is raised so that it comes up as often as any other.
func EndsFor(kind Kind, r effect.Range) [2]effect.Value {
	ends := r.Ends
	for i, end := range ends {
		if numbers, _ := ColorOf(end); r.Width() > 1 {
			ends[i] = effect.NumbersOf(numbers[:r.Width()]...)
		}
	}
	if kind == Int {
		const nearlyOne = 0.999
		low, high := min(ends[0].Number, ends[1].Number), max(ends[0].Number, ends[1].Number)
		return [2]effect.Value{effect.NumberOf(low), effect.NumberOf(high + nearlyOne)}
	}
	return ends
}
