package kernel

// Vec3 is three floats. The IR itself is scalar.
type Vec3 [3]Float

// Axes are the suffixes of a vector's ports.
var Axes = [3]string{".x", ".y", ".z"}

// Vec returns a constant vector.
func (b *Builder) Vec(x, y, z float64) Vec3 { return Vec3{b.Const(x), b.Const(y), b.Const(z)} }

// LoadVec reads the ports name.x, name.y and name.z.
func (b *Builder) LoadVec(name string) Vec3 {
	return Vec3{b.Load(name + Axes[0]), b.Load(name + Axes[1]), b.Load(name + Axes[2])}
}

// StoreVec writes the ports name.x, name.y and name.z.
func (b *Builder) StoreVec(name string, v Vec3) {
	for i, axis := range Axes {
		b.Store(name+axis, v[i])
	}
}

// Splat returns (x, x, x).
func (x Float) Splat() Vec3 { return Vec3{x, x, x} }

// Map applies f to each component.
func (v Vec3) Map(f func(Float) Float) Vec3 { return Vec3{f(v[0]), f(v[1]), f(v[2])} }

// Zip applies f to each pair of components.
func (v Vec3) Zip(w Vec3, f func(Float, Float) Float) Vec3 {
	return Vec3{f(v[0], w[0]), f(v[1], w[1]), f(v[2], w[2])}
}

// Add returns v + w.
func (v Vec3) Add(w Vec3) Vec3 { return v.Zip(w, Float.Add) }

// Sub returns v - w.
func (v Vec3) Sub(w Vec3) Vec3 { return v.Zip(w, Float.Sub) }

// Mul multiplies component by component.
func (v Vec3) Mul(w Vec3) Vec3 { return v.Zip(w, Float.Mul) }

// Scale returns v · s.
func (v Vec3) Scale(s Float) Vec3 { return v.Mul(s.Splat()) }

// ScaleConst returns v · c.
func (v Vec3) ScaleConst(c float64) Vec3 { return v.Scale(v[0].b.Const(c)) }

// Abs returns each component's size.
func (v Vec3) Abs() Vec3 { return v.Map(Float.Abs) }

// Narrow rounds each component to an ordinary Float.
func (v Vec3) Narrow() Vec3 { return v.Map(Float.Narrow) }

// Sum adds the components.
func (v Vec3) Sum() Float { return v[0].Add(v[1]).Add(v[2]) }

// Largest returns the greatest component.
func (v Vec3) Largest() Float { return v[0].Max(v[1]).Max(v[2]) }

// Dot returns v · w.
func (v Vec3) Dot(w Vec3) Float { return v.Mul(w).Sum() }

// Cross returns v × w.
func (v Vec3) Cross(w Vec3) Vec3 {
	return Vec3{
		v[1].Mul(w[2]).Sub(v[2].Mul(w[1])),
		v[2].Mul(w[0]).Sub(v[0].Mul(w[2])),
		v[0].Mul(w[1]).Sub(v[1].Mul(w[0])),
	}
}

// Length returns |v|.
func (v Vec3) Length() Float { return v.Narrow().Dot(v.Narrow()).Sqrt() }

// Unit returns v's direction, or zero if it has none.
func (v Vec3) Unit() Vec3 { return v.Scale(v[0].b.Const(1).DivOr(v.Length(), 0)) }

// UnitOr returns v's direction, or the fallback if it has none.
func (v Vec3) UnitOr(fallback Vec3) Vec3 {
	length := v.Length()
	return length.Above(0).SelectVec(v.Zip(length.Splat(), Float.Div), fallback)
}

// Lerp returns v at t = 0 and w at t = 1.
func (v Vec3) Lerp(w Vec3, t Float) Vec3 { return w.Sub(v).Scale(t).Add(v) }

// Across returns the part of v at right angles to a unit vector.
func (v Vec3) Across(unit Vec3) Vec3 { return v.Sub(unit.Scale(v.Dot(unit))) }

// Basis returns two unit vectors at right angles to each other and to the unit vector v.
func (v Vec3) Basis() (Vec3, Vec3) {
	b := v[0].b
	side := v.Cross(v[0].Abs().Below(0.7).SelectVec(b.Vec(1, 0, 0), b.Vec(0, 1, 0))).Unit()
	return side, v.Cross(side)
}

// SelectVec is Select for vectors.
func (m Mask) SelectVec(yes, no Vec3) Vec3 { return yes.Zip(no, m.Select) }

// KeepVec is Keep for vectors.
func (m Mask) KeepVec(v Vec3) Vec3 { return v.Map(m.Keep) }
