package sweep

// Sliver is the sine of the narrowest corner that a moving triangle may have. Any thinner has no normal to speak of in float32,
// and its neighbours cover it.
const Sliver = 1e-4

// movingTriangle has corners that each run straight, by their moves, while a ball follows its path.
type movingTriangle struct{ corners, moves [3]point }

// posedTriangle is a moving triangle at one moment.
type posedTriangle struct {
	words         [triangleWords]float32
	first, second point   // the edges from its first corner
	inverse       float32 // of twice its area; 0 for a sliver
}

func (t *movingTriangle) at(share float32) (p posedTriangle) {
	a, b := addScaled(t.corners[0], t.moves[0], share), addScaled(t.corners[1], t.moves[1], share)
	c := addScaled(t.corners[2], t.moves[2], share)
	p.first, p.second = b.sub(a), c.sub(a)
	across := cross(p.first, p.second)
	if size := length(across); size > Sliver*length(p.first)*length(p.second) {
		p.inverse = 1 / size
	}
	face := scaled(across, p.inverse)
	p.words = [triangleWords]float32{a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z, face.x, face.y, face.z}
	return p
}

// turning returns the linear and the square term of the triangle's normal, through a share of the path from a pose on.
// That normal has unit length only at first.
func (t *movingTriangle) turning(p *posedTriangle, share float32) (linear, square point) {
	first, second := scaled(t.moves[1].sub(t.moves[0]), share), scaled(t.moves[2].sub(t.moves[0]), share)
	return scaled(cross(p.first, second).add(cross(first, p.second)), p.inverse), scaled(cross(first, second), p.inverse)
}

// meet is path.meet for a moving triangle. Each advance goes as far as either of two planes proves safe. One stands still and
// separates the ball from all three corners. The other is the triangle's own, which lets a ball slide on a face that turns.
func (t *movingTriangle) meet(w *path, before float32) (contact, bool) {
	var hit contact
	var floor float32
	for advance := range MostAdvances {
		hit.when = hit.order
		p, moved, left := t.at(hit.when), w.moved(hit.when), 1-hit.when
		if p.inverse == 0 {
			return contact{}, false
		}
		hit.gap, hit.normal = w.nearest(&p.words, moved)
		hit.side = dot(hit.normal, pointAt(&p.words, 9))
		if advance == 0 {
			floor = min(TooClose*w.skin, hit.gap)
		}
		rest, bend, safe := w.move.sub(moved), scaled(w.bend, left*left), float32(never)
		for i := range 3 {
			gap := dot(hit.normal, w.from.sub(pointAt(&p.words, 3*i)).add(moved)) - w.radius
			d := descent{max(gap, hit.gap), dot(hit.normal, addScaled(rest, t.moves[i], -left)), dot(hit.normal, bend)}
			safe = min(safe, d.staysAbove(floor))
		}
		if safe == never {
			return contact{}, false
		}
		if d := t.overPlane(w, &p, &hit, floor); d.gap >= floor {
			safe = max(safe, d.staysAbove(floor))
		}
		hit.order += float32(left * safe)
		if safe == never || !(hit.order < before) {
			return contact{}, false
		}
		if hit.gap <= floor+float32(Converged*w.skin) {
			break
		}
	}
	if (w.behind < -w.skin && hit.side < Squarely) || (w.behind > w.skin && hit.side > -Squarely) {
		return contact{}, false
	}
	if hit.gap < Touching*w.skin {
		hit.touches = 1
	}
	return hit, true
}

// staysAbove returns the share for which a path keeps above a level, or never if it does so throughout.
func (d descent) staysAbove(level float32) float32 {
	if d.dipsBelow(level) {
		return d.reaches(level)
	}
	return never
}

// overPlane returns a parabola that comes down to the floor no later than the ball's height above the triangle's plane does,
// through the rest of the path. The height times the normal's length is a quartic, whose last two terms are taken at their worst.
func (t *movingTriangle) overPlane(w *path, p *posedTriangle, hit *contact, floor float32) descent {
	face, moved, left, side := pointAt(&p.words, 9), w.moved(hit.when), 1-hit.when, float32(1)
	if hit.side < 0 {
		side = -1
	}
	linear, square := t.turning(p, left)
	offset, bend := w.from.sub(pointAt(&p.words, 0)).add(moved), scaled(w.bend, left*left)
	velocity := addScaled(w.move.sub(moved), t.moves[0], -left).sub(bend)
	level := max(w.radius+floor, 0)
	slope := float32(side*(dot(face, velocity)+dot(linear, offset))) - float32(level*dot(face, linear))
	doubt := abs(dot(linear, bend)+dot(square, velocity)) + abs(dot(square, bend)) +
		float32(level*(float32(0.5*dot(linear, linear))+length(square)))
	curve := float32(side*(dot(face, bend)+dot(linear, velocity)+dot(square, offset))) - doubt
	return descent{float32(side*dot(face, offset)) - w.radius, slope + curve, curve}
}

// finish backs a contact off as path.backOff does, and returns how the surface moves there.
func (t *movingTriangle) finish(w *path, hit *contact) (velocity, acceleration point) {
	p, moved := t.at(hit.when), w.moved(hit.when)
	face := pointAt(&p.words, 9)
	touched := addScaled(w.from.sub(pointAt(&p.words, 0)).add(moved), hit.normal, -(hit.gap + w.radius))
	u, v := saturate(dot(face, cross(touched, p.second))*p.inverse), saturate(dot(face, cross(p.first, touched))*p.inverse)
	velocity = addScaled(addScaled(t.moves[0], t.moves[1].sub(t.moves[0]), u), t.moves[2].sub(t.moves[0]), v)
	if abs(hit.side) > Squarely {
		// A face that turns rises to meet a ball that slides along it.
		linear, _ := t.turning(&p, 1)
		sliding := addScaled(w.move.sub(velocity), w.bend, float32(2*hit.when)-1)
		acceleration = scaled(face, -2*dot(linear, addScaled(sliding, face, -dot(sliding, face))))
	}
	if hit.touches == 0 {
		return velocity, acceleration
	}
	d := descent{
		hit.gap - dot(hit.normal, addScaled(moved, velocity, -hit.when)),
		dot(hit.normal, w.move.sub(velocity)), dot(hit.normal, w.bend),
	}
	when := min(d.reaches(w.stopLevel(d.gap)), hit.when)
	p = t.at(when)
	if gap, _ := w.nearest(&p.words, w.moved(when)); p.inverse != 0 && gap < Beside*w.skin {
		hit.when, hit.gap = when, gap
	}
	return velocity, acceleration
}
