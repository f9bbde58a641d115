package nodes

import "mote/internal/compile/lower"

// Nearly every line of a declaration uses one of these, so they go without their package's name.
type (
	definition = lower.Definition
	particle   = lower.Particle
	behavior   = lower.Behavior
	value      = lower.Value
	xyz        = lower.XYZ
)

var (
	unit       = lower.Unit
	atLeast    = lower.AtLeast
	between    = lower.Between
	slider     = lower.Slider
	optional   = lower.Optional
	suggesting = lower.Suggesting
)
