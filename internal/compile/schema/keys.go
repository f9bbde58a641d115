package schema

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"mote/internal/effect"
	"mote/internal/program"
)

// Key is one point of a curve, a gradient or an animation.
type Key struct {
	X     float64
	Value []float64
	Shape effect.Shape
}

// ReadKeys returns the keys in order, or what is wrong with them.
func ReadKeys(v effect.Value, kind Kind) ([]Key, string) {
	form := "[x, value]"
	if kind == Gradient {
		form = "[x, [r, g, b, a]]"
	}
	if v.Kind != effect.List || len(v.Items) == 0 {
		return nil, "expected a list of keys, each " + form + ", not " + v.Brief()
	}
	keys := make([]Key, len(v.Items))
	for i, item := range v.Items {
		ok := effect.IsKey(item)
		if ok {
			keys[i].X = item.Items[0].Number
			if kind == Gradient {
				keys[i].Value, ok = ColorOf(item.Items[1])
			} else {
				keys[i].Value = []float64{item.Items[1].Number}
				ok = item.Items[1].Kind == effect.Number
			}
		}
		if !ok {
			return nil, fmt.Sprintf("key %d should be %s, not %s", i+1, form, item.Brief())
		}
		if cause := checkRange(AttributeInput(""), append([]float64{keys[i].X}, keys[i].Value...)); cause != "" {
			return nil, cause
		}
		shape, err := effect.ReadShape(item, min(len(keys[i].Value), 3), len(keys[i].Value))
		if err != nil {
			return nil, fmt.Sprintf("key %d: %v", i+1, err)
		}
		keys[i].Shape = shape
	}
	slices.SortStableFunc(keys, func(a, b Key) int { return cmp.Compare(a.X, b.X) })
	return keys, ""
}

// KeySlack is the seconds within which a key counts as on a frame, so that 0.33333 serves for a third.
const KeySlack = program.KeySlack

// Keyframes are sorted keys of one width, with x in seconds of the timeline.
type Keyframes struct {
	Keys          []Key
	Interpolation string
	boolean       bool // every key is true or false
}

// ReadKeyframes reads an animation's keys. Faulty ones, which CheckKeyframes has reported, give a constant 0.
func ReadKeyframes(v effect.Value, interpolation string) Keyframes {
	read, err := effect.ReadKeys(v)
	if err != nil {
		read = []effect.Key{{Value: effect.NumberOf(0)}}
	}
	k := Keyframes{Interpolation: cmp.Or(interpolation, effect.Interpolations[0]), boolean: true}
	width := 1
	for _, each := range read {
		width = max(width, len(each.Value.Items))
		k.boolean = k.boolean && each.Value.Kind == effect.Bool
	}
	if k.boolean {
		k.Interpolation = "step"
	}
	for _, each := range read {
		if each.Value.Kind == effect.Bool {
			each.Value = effect.NumberOf(map[bool]float64{true: 1}[each.Value.Bool])
		}
		if k.boolean {
			each.Shape = effect.Shape{}
		}
		numbers, _ := ColorOf(each.Value)
		k.Keys = append(k.Keys, Key{each.Time, numbers[:width], each.Shape})
	}
	return k
}

// CheckKeyframes returns what is wrong with an animation's keys, or "".
func CheckKeyframes(v effect.Value) string {
	keys, err := effect.ReadKeys(v)
	if err != nil {
		return err.Error()
	}
	for _, each := range keys {
		if cause := CheckLiteral(AttributeInput(""), each.Value); cause != "" {
			return cause
		}
	}
	return ""
}

// Reached counts the keys at or before a time.
func (k Keyframes) Reached(seconds float64) int {
	return sort.Search(len(k.Keys), func(i int) bool { return k.Keys[i].X > seconds+KeySlack })
}

// Steps reports whether the value changes only by jumps: the animation steps, and no key says otherwise.
func (k Keyframes) Steps() bool {
	for i := range len(k.Keys) - 1 {
		if InterpolationAfter(k.Keys, k.Interpolation, i) != "step" {
			return false
		}
	}
	return k.Interpolation == "step"
}

// At returns the value at a time.
func (k Keyframes) At(seconds float64) []float64 {
	i, share := max(k.Reached(seconds)-1, 0), 0.0
	if i+1 < len(k.Keys) && seconds > k.Keys[i].X {
		share = (seconds - k.Keys[i].X) / (k.Keys[i+1].X - k.Keys[i].X)
	}
	result := make([]float64, len(k.Keys[i].Value))
	for c := range result {
		for _, term := range slices.Backward(Segment(k.Keys, k.Interpolation, i, c)) {
			result[c] = float64(result[c]*share) + term
		}
	}
	return result
}

// ParameterOverTime returns a parameter's value, keyed or not, as a function of the timeline's time.
func ParameterOverTime(parameter effect.Parameter) func(seconds float64) effect.Value {
	if !parameter.IsKeyed() {
		return func(float64) effect.Value { return parameter.Value }
	}
	k := ReadKeyframes(parameter.Keys, parameter.Interpolation)
	return func(seconds float64) effect.Value {
		switch numbers := k.At(seconds); {
		case k.boolean:
			return effect.BoolOf(numbers[0] != 0)
		case len(numbers) == 1:
			return effect.NumberOf(numbers[0])
		default:
			return effect.NumbersOf(numbers...)
		}
	}
}
