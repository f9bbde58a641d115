package sweep

// point is a struct because Go keeps those in registers, and arrays in memory.
type point struct{ x, y, z float32 }

func pointAt(t *[triangleWords]float32, word int) point { return point{t[word], t[word+1], t[word+2]} }

func (a point) add(b point) point { return point{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a point) sub(b point) point { return point{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a point) array() vec        { return vec{a.x, a.y, a.z} }

// Products are converted wherever they are added, which stops Go from fusing them on some processors.
func dot(a, b point) float32 { return float32(a.x*b.x) + float32(a.y*b.y) + float32(a.z*b.z) }

func addScaled(a, b point, s float32) point {
	return point{a.x + float32(b.x*s), a.y + float32(b.y*s), a.z + float32(b.z*s)}
}

func scaled(a point, s float32) point {
	return point{float32(a.x * s), float32(a.y * s), float32(a.z * s)}
}

func cross(a, b point) point {
	return point{float32(a.y*b.z) - float32(a.z*b.y), float32(a.z*b.x) - float32(a.x*b.z), float32(a.x*b.y) - float32(a.y*b.x)}
}

func pointOf(v vec) point    { return point{v[0], v[1], v[2]} }
func length(a point) float32 { return sqrt(dot(a, a)) }
