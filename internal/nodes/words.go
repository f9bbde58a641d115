package nodes

import (
	"mote/internal/compile/lower"
	"mote/internal/compile/schema"
	"mote/internal/compile/wire"
)

// Nearly every line of a declaration uses one of these, so they go without their package's name.
type (
	definition = lower.Definition
	particle   = lower.Particle
	behavior   = lower.Behavior
	value      = wire.Value
	xyz        = lower.XYZ
)

var (
	unit       = schema.Unit
	atLeast    = schema.AtLeast
	between    = schema.Between
	slider     = schema.Slider
	optional   = schema.Optional
	onlyWith   = schema.OnlyWith
	suggesting = schema.Suggesting
)
