package triangles

import "math"

// vec is a struct and not an array, because Go keeps only structs in registers. That makes a billboard several times faster.
type vec struct{ x, y, z float32 }

func vecOf(a [3]float32) vec { return vec{a[0], a[1], a[2]} }

func (a vec) array() [3]float32 { return [3]float32{a.x, a.y, a.z} }

func (a vec) add(b vec) vec       { return vec{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vec) sub(b vec) vec       { return vec{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vec) mul(b vec) vec       { return vec{a.x * b.x, a.y * b.y, a.z * b.z} }
func (a vec) scale(s float32) vec { return vec{a.x * s, a.y * s, a.z * s} }
func (a vec) dot(b vec) float32   { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vec) length() float32     { return sqrt(a.dot(a)) }
func (a vec) cross(b vec) vec     { return vec{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x} }

// mix gives just a for a share of 0, and just b for 1, so that what meets there leaves no crack.
func (a vec) mix(b vec, share float32) vec { return a.scale(1 - share).add(b.scale(share)) }

// across is the part of a vector that is at right angles to a unit one.
func (a vec) across(unit vec) vec { return a.sub(unit.scale(a.dot(unit))) }

func (a vec) unitOr(fallback vec) vec {
	if squared := a.dot(a); squared > 1e-20 {
		return a.scale(1 / sqrt(squared))
	}
	return fallback
}

// color is linear and premultiplied.
type color struct {
	rgb   vec
	alpha float32
}

func colorOf(c *[4]float32) color { return color{vec{c[0], c[1], c[2]}, c[3]} }

func (c color) array() [4]float32 { return [4]float32{c.rgb.x, c.rgb.y, c.rgb.z, c.alpha} }

func (c color) scale(s float32) color { return color{c.rgb.scale(s), c.alpha * s} }

func (c color) mix(d color, share float32) color {
	return color{c.rgb.mix(d.rgb, share), c.alpha*(1-share) + d.alpha*share}
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// saturate brings a number within 0 to 1, and takes NaN as 0.
func saturate(x float32) float32 {
	switch {
	case x >= 1:
		return 1
	case x > 0:
		return x
	}
	return 0
}

// sincos takes an angle in turns.
func sincos(turns float32) (sin, cos float32) {
	s, c := math.Sincos(2 * math.Pi * float64(turns))
	return float32(s), float32(c)
}
