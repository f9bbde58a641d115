package kernel

// corner is one of the four lattice points whose influence reaches a position.
type corner struct {
	offset   Vec3  // from the corner to the position
	falloff  Float // 0.5 - |offset|², and no less than 0
	gradient Vec3
}

// primes spread a lattice point's coordinates over its hash.
var primes = [3]uint32{0x8da6b343, 0xd8163841, 0xcb1ab31f}

// nearOrigin takes a whole number of lattice cells off a wide position, and adds them to the seed. The noise stays the same.
func nearOrigin(position Vec3, seed Int) (Vec3, Int) {
	if position == position.Narrow() {
		return position, seed
	}
	var coarse, fine Vec3
	for axis, x := range position {
		coarse[axis], fine[axis] = x.Parts()
	}
	cells := coarse.Add(coarse.Sum().MulConst(1.0 / 3).Splat()).Map(Float.Floor)
	exactly := func(x Float) Float { return Wide(x, x.b.Const(0)) }
	wideCells := cells.Map(exactly)
	rest := coarse.Map(exactly).Sub(wideCells).Add(wideCells.Sum().MulConst(1.0 / 6).Splat())
	for axis, prime := range primes {
		seed = seed.Add(cells[axis].ToInt().MulConst(prime))
	}
	return fine.Add(rest.Narrow()), seed
}

// simplex finds the tetrahedron of the simplex lattice around a position.
func simplex(position Vec3, seed Int) [4]corner {
	b := seed.b
	position, seed = nearOrigin(position, seed)
	cell := position.Add(position.Sum().MulConst(1.0 / 3).Splat()).Map(Float.Floor)
	origin := position.Sub(cell).Add(cell.Sum().MulConst(1.0 / 6).Splat())
	xy, yz, xz := origin[1].LessEq(origin[0]), origin[2].LessEq(origin[1]), origin[2].LessEq(origin[0])
	no, yes := b.Bool(false), b.Bool(true)
	// The way from the cell's first corner to its last takes the axes in order of the position's size.
	steps := [4][3]Mask{
		{no, no, no},
		{xy.And(xz), yz.AndNot(xy), xz.Or(yz).Not()},
		{xy.Or(xz), yz.Or(xy.Not()), xz.And(yz).Not()},
		{yes, yes, yes},
	}
	base := seed
	for axis, prime := range primes {
		base = base.Add(cell[axis].ToInt().MulConst(prime))
	}
	var corners [4]corner
	for i, step := range steps {
		c, key := &corners[i], base
		for axis, prime := range primes {
			c.offset[axis] = origin[axis].Sub(step[axis].Float()).AddConst(float64(i) / 6)
			key = key.Add(step[axis].SelectInt(b.Int(prime), b.Int(0)))
		}
		key = key.Hash()
		for axis := range 3 {
			c.gradient[axis] = key.ShiftLeft(uint32(10 * axis)).ToFloat().MulConst(1.0 / (1 << 31))
		}
		c.falloff = b.Const(0.5).Sub(c.offset.Dot(c.offset)).AtLeast(0)
	}
	return corners
}

// Noise returns smooth noise from -1 to 1, with features about one unit across.
func Noise(position Vec3, seed Int) Float {
	const scale = 80 // the rare peaks beyond 1 are cut off
	sum := seed.b.Const(0)
	for _, c := range simplex(position, seed) {
		sum = sum.Add(c.falloff.Square().Square().Mul(c.gradient.Dot(c.offset)))
	}
	return sum.MulConst(scale).AtLeast(-1).AtMost(1)
}

// Curl returns a smooth flow with no sources or sinks, whose typical speed is 1. It is the exact curl of the
// sum over corners of falloff⁴ · gradient × offset.
func Curl(position Vec3, seed Int) Vec3 {
	const scale = 26
	sum := seed.b.Vec(0, 0, 0)
	for _, c := range simplex(position, seed) {
		cube := c.falloff.Square().Mul(c.falloff)
		along := c.gradient.Scale(c.falloff.MulConst(2).Sub(c.offset.Dot(c.offset).MulConst(8)))
		sum = sum.Add(along.Add(c.offset.Scale(c.gradient.Dot(c.offset).MulConst(8))).Scale(cube))
	}
	return sum.ScaleConst(scale)
}
