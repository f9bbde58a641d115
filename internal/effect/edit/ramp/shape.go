package ramp

import (
	"mote/internal/compile/schema"
	"mote/internal/effect/edit/tangent"
)

// Tangents returns the keys as a curve, given the interpolation of those that have none of their own.
func (ks Keys) Tangents(interpolation string) tangent.Curve {
	c := tangent.Curve{Keys: make([]schema.Key, len(ks)), Interpolation: interpolation}
	for i, key := range ks {
		c.Keys[i] = schema.Key{X: key.X, Value: key.Y, Shape: key.Shape}
	}
	return c
}

// KeysOf is the reverse of Tangents.
func KeysOf(c tangent.Curve) Keys {
	keys := make(Keys, len(c.Keys))
	for i, key := range c.Keys {
		keys[i] = Key{key.X, key.Value, key.Shape}
	}
	return keys
}
