package kernel

// Quat is a rotation as a unit quaternion.
type Quat struct {
	V Vec3
	W Float
}

// AxisAngle returns the rotation about v by |v| degrees.
func AxisAngle(v Vec3) Quat {
	sin, cos := v.Length().MulConst(1.0 / 720).SinCosTurns()
	return Quat{v.Unit().Scale(sin), cos}
}

// EulerQuat is Euler as a quaternion.
func EulerQuat(degrees Vec3) Quat {
	b := degrees[0].b
	q := Quat{b.Vec(0, 0, 0), b.Const(1)}
	for axis, angle := range degrees {
		about := Quat{V: b.Vec(0, 0, 0)}
		about.V[axis], about.W = angle.Div(b.Const(720)).SinCosTurns()
		q = q.Then(about)
	}
	return q
}

// fromUp returns the least rotation that takes the Y axis to a unit vector.
func fromUp(to Vec3) Quat {
	b := to[0].b
	v, w := b.Vec(0, 1, 0).Cross(to), to[1].AddConst(1)
	length := v.Dot(v).Add(w.Square()).Sqrt()
	opposite := length.Below(1e-6)
	return Quat{opposite.SelectVec(b.Vec(1, 0, 0), v.Scale(length.Inverse())), opposite.Not().Keep(w.Div(length))}
}

// Then returns q followed by r.
func (q Quat) Then(r Quat) Quat {
	return Quat{q.V.Scale(r.W).Add(r.V.Scale(q.W)).Add(r.V.Cross(q.V)), r.W.Mul(q.W).Sub(r.V.Dot(q.V))}
}

// AxisAngle returns the axis scaled by the angle in degrees, which is at most 180.
func (q Quat) AxisAngle() Vec3 {
	degrees := q.V.Length().Atan2(q.W.Abs()).MulConst(2 * degreesPerRadian)
	return q.V.Unit().Scale(q.W.Below(0).Select(degrees.Neg(), degrees))
}

// AboutZ returns the part of the rotation that is about Z, in degrees. It does not jump when the angle wraps.
func (q Quat) AboutZ() Float { return q.V[2].Atan2(q.W).MulConst(2 * degreesPerRadian) }

// Mat3 is a linear map, by columns.
type Mat3 [3]Vec3

// Euler returns the rotation about X, then Y, then Z, in degrees. Quarter turns are exact.
func Euler(degrees Vec3) Mat3 {
	b := degrees[0].b
	m := Mat3{b.Vec(1, 0, 0), b.Vec(0, 1, 0), b.Vec(0, 0, 1)}
	for axis, angle := range degrees {
		sin, cos := angle.Div(b.Const(360)).SinCosTurns()
		i, j := (axis+1)%3, (axis+2)%3
		for c, v := range m {
			m[c][i], m[c][j] = v[i].Mul(cos).Sub(v[j].Mul(sin)), v[i].Mul(sin).Add(v[j].Mul(cos))
		}
	}
	return m
}

// Apply returns m · v.
func (m Mat3) Apply(v Vec3) Vec3 { return m[0].Scale(v[0]).Add(m[1].Scale(v[1])).Add(m[2].Scale(v[2])) }

// Undo returns the transpose of m times v, which reverses a rotation.
func (m Mat3) Undo(v Vec3) Vec3 { return Vec3{m[0].Dot(v), m[1].Dot(v), m[2].Dot(v)} }
