package kernel

// Apply returns v rotated.
func (q Quat) Apply(v Vec3) Vec3 {
	return v.Add(q.V.Cross(q.V.Cross(v).Add(v.Scale(q.W))).ScaleConst(2))
}

// Inverse returns the rotation that undoes q.
func (q Quat) Inverse() Quat { return Quat{q.V.ScaleConst(-1), q.W} }

// Unit returns q at length 1, which rounding and interpolation wear away.
func (q Quat) Unit() Quat {
	scale := q.V.Dot(q.V).Add(q.W.Square()).Sqrt().Inverse()
	return Quat{q.V.Scale(scale), q.W.Mul(scale)}
}

// Swing returns q followed by the least rotation that takes its Y axis to a unit vector.
func (q Quat) Swing(to Vec3) Quat { return fromUp(q.Inverse().Apply(to)).Then(q) }

// SelectQuat is Select for rotations.
func (m Mask) SelectQuat(yes, no Quat) Quat {
	return Quat{m.SelectVec(yes.V, no.V), m.Select(yes.W, no.W)}
}
