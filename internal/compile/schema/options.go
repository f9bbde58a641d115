package schema

import (
	"mote/internal/effect"
)

// Option adds to an input's declaration.
type Option func(in *Input)

// Unit names what an input is measured in. An angle in degrees also Wraps.
func Unit(name string) Option {
	return func(in *Input) { in.Unit, in.Wraps = name, in.Wraps || name == "°" }
}

// Wraps marks an input that repeats, such as a flipbook's frame. It keeps all the digits of a wide value.
func Wraps(in *Input) { in.Wraps = true }

// Places marks an input that says where an emitter or a system is.
func Places(in *Input) { in.Places = true }

// OnSurface marks a renderer's input that may differ over what is drawn.
func OnSurface(in *Input) { in.OnSurface = true }

// Extra marks an input that takes no room on a node until it is set.
func Extra(in *Input) { in.Extra = true }

// AtLeast gives an input a lower bound.
func AtLeast(least float64) Option { return func(in *Input) { in.Min = least } }

// Slider gives the range that is useful, which the editor's slider covers.
func Slider(low, high float64) Option {
	return func(in *Input) { in.Slider = [2]float64{low, high} }
}

// Suggesting lists texts for the editor to offer.
func Suggesting(names ...string) Option { return func(in *Input) { in.Choices = names } }

// Fixed marks an input that cannot change with time.
func Fixed(in *Input) { in.Fixed = true }

// Between gives an input both bounds, and a slider over them.
func Between(least, most float64) Option {
	return func(in *Input) { in.Min, in.Max, in.Slider = least, most, [2]float64{least, most} }
}

// Optional removes the default, and says what leaving the input out means.
func Optional(meaning string) Option {
	return func(in *Input) { in.Default, in.Unset = effect.Value{}, meaning }
}
