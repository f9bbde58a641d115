// Package look says how an effect is drawn, as plain data.
//
// A look's inputs are kernels that run on a finished frame. Changing a look therefore never re-simulates.
package look

import (
	"strings"

	"mote/internal/kernel"
)

// Look is everything that is drawn of an effect.
type Look struct {
	Billboards []Billboard
	Guides     []Guide
}

// Billboard draws one system's particles as sprites.
type Billboard struct {
	Type   int // the system's index in the plan
	Style  Style
	Kernel *kernel.Kernel // writes SpritePorts
}

// SpritePorts are the floats of a Sprite, in the order of its fields.
var SpritePorts = [9]string{
	"@sprite.x", "@sprite.y", "@sprite.z", "@sprite.size",
	"@sprite.r", "@sprite.g", "@sprite.b", "@sprite.a", "@sprite.roll",
}

// SpriteCode is a Sprite in a kernel under construction.
type SpriteCode struct {
	Position   kernel.Vec3
	Size, Roll kernel.Float
	Color      [4]kernel.Float
}

// NewBillboard finishes the kernel that the sprite's values belong to.
func NewBillboard(typeIndex int, style Style, s SpriteCode) Billboard {
	b := s.Size.Builder()
	for i, x := range []kernel.Float{s.Position[0], s.Position[1], s.Position[2], s.Size, s.Color[0], s.Color[1], s.Color[2], s.Color[3], s.Roll} {
		b.Store(SpritePorts[i], x)
	}
	return Billboard{typeIndex, style, b.Finish(func(port string) bool { return strings.HasPrefix(port, "@sprite.") })}
}
