package sweep

import "math"

// Particles are stopped a skin's width from a surface, so that rounding never puts one on its far side.
// These levels are in skins, and serve every shape. The margins between them keep rounding from causing events.
const (
	TooClose   = 0.9  // a path that gets this near has hit
	Settled    = 0.95 // a resting particle any nearer is eased out to one skin
	Touching   = 1.1  // a particle this near is in contact
	Beside     = 1.5  // the farthest at which a contact is accepted
	OnTheFront = 0.1  // a particle born this close behind a surface counts as in front
	Converged  = 0.02 // a search this near its goal is over
	OverFace   = 0.3  // this little past a triangle's edge counts as over its face
	Sunk       = 3    // a particle that a mesh has sunk into still counts as in front this far behind
)

// The skin is ThinnestSkin metres, or SkinPerMeter of the coordinates' size if that is more.
const (
	ThinnestSkin = 1e-4
	SkinPerMeter = 4e-6
	// MostMisfit bounds the metres that a skin grows by where a shape turns, and a path past it is no parabola.
	// The bound keeps a shape that jumps from throwing off everything near it.
	MostMisfit = 0.02
)

// Squarely is the least cosine at which a triangle meets a particle that the mesh has sunk into. Such a particle
// overlaps edges that lie within the surface, and must not feel them.
const Squarely = 0.95

// MostAdvances bounds the search against one triangle.
const MostAdvances = 12

const never = 2

// path is from + move·s + bend·(s² - s), for s from 0 to 1.
type path struct {
	from, move, bend     point
	radius, skin, behind float32
	reach                float32 // from the centre, within which a triangle matters
}

type contact struct {
	when, gap, touches float32
	normal             point
	side               float32
	order              float32 // when it gets too close, by which contacts are compared
}

func abs(x float32) float32  { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func saturate(x float32) float32 {
	if x > 0 {
		return min(x, 1)
	}
	return 0
}

func (w *path) moved(s float32) point {
	return addScaled(addScaled(point{}, w.move, s), w.bend, float32(s*s)-s)
}

// descent is the height above a plane along a path: gap + (move - bend)·s + bend·s².
type descent struct{ gap, move, bend float32 }

// dipsBelow reports whether the path goes lower than both its start and a level.
func (d descent) dipsBelow(level float32) bool {
	lowest := d.move
	if slope := d.move - d.bend; slope < 0 && d.move+d.bend > 0 {
		lowest = slope * slope / (-4 * d.bend)
	}
	return lowest < 0 && lowest < level-d.gap
}

// reaches returns the share at which a path that dips comes down through a level.
func (d descent) reaches(level float32) float32 {
	slope, drop := d.move-d.bend, max(d.gap-level, 0)
	root := sqrt(max(float32(slope*slope)-float32(4*d.bend*drop), 0))
	if slope < 0 {
		return saturate(2 * drop / (root - slope))
	}
	return saturate((slope + root) / (-2 * d.bend))
}

// meet advances along the path, each time as far as the plane that separates the ball from the triangle
// allows. That is exact at once over the face, and converges as Newton's method does at an edge.
func (w *path) meet(t *[triangleWords]float32, before float32) (contact, bool) {
	face := pointAt(t, 9)
	height := dot(face, w.from.sub(pointAt(t, 0)))
	end, reach := height+dot(face, w.move), w.reach+float32(0.25*abs(dot(face, w.bend)))
	if (height > reach && end > reach) || (height < -reach && end < -reach) {
		return contact{}, false
	}
	var hit contact
	var floor float32
	for advance := range MostAdvances {
		hit.when = hit.order
		moved, left := w.moved(hit.when), 1-hit.when
		hit.gap, hit.normal = w.nearest(t, moved)
		if advance == 0 {
			floor = min(TooClose*w.skin, hit.gap)
		}
		d := descent{hit.gap, dot(hit.normal, w.move.sub(moved)), float32(dot(hit.normal, w.bend) * left * left)}
		if !d.dipsBelow(floor) {
			return contact{}, false
		}
		hit.order += float32(left * d.reaches(floor))
		if hit.order >= before {
			return contact{}, false
		}
		if hit.gap <= floor+float32(Converged*w.skin) {
			break
		}
	}
	// A height to be behind of more than a skin marks a particle that belongs on one side.
	if cosine := dot(hit.normal, face); (w.behind < -w.skin && cosine < Squarely) || (w.behind > w.skin && cosine > -Squarely) {
		return contact{}, false
	}
	if hit.gap < Touching*w.skin {
		hit.touches = 1
	}
	return hit, true
}

// backOff moves a contact back to where the path was one skin away, or to its start if it began in contact.
func (w *path) backOff(hit *contact, t *[triangleWords]float32) {
	d := descent{hit.gap - dot(hit.normal, w.moved(hit.when)), dot(hit.normal, w.move), dot(hit.normal, w.bend)}
	when := min(d.reaches(w.stopLevel(d.gap)), hit.when)
	if gap, _ := w.nearest(t, w.moved(when)); gap < Beside*w.skin {
		hit.when, hit.gap = when, gap
	}
}

// nearest returns the gap between the triangle and the ball when it has moved so far, and the way out.
func (w *path) nearest(t *[triangleWords]float32, moved point) (gap float32, normal point) {
	face := pointAt(t, 9)
	height := dot(face, w.from.sub(pointAt(t, 0)).add(moved))
	var away point
	closest := float32(math.MaxFloat32)
	for i := range 3 {
		corner := pointAt(t, 3*i)
		edge, offset := pointAt(t, (3*i+3)%9).sub(corner), w.from.sub(corner).add(moved)
		if dot(cross(edge, offset), face) >= 0 {
			continue
		}
		offset = addScaled(offset, edge, -saturate(dot(offset, edge)/dot(edge, edge)))
		if squared := dot(offset, offset); squared < closest {
			closest, away = squared, offset
		}
	}
	// Just past an edge the face's normal still serves, so that seams in a flat floor are not felt.
	sideways := addScaled(away, face, -dot(away, face))
	if past := sqrt(dot(sideways, sideways)); past > OverFace*w.skin || past > max(abs(height), -w.behind) {
		distance := sqrt(closest)
		return distance - w.radius, addScaled(point{}, away, 1/distance)
	}
	if height < w.behind {
		return -height - w.radius, point{-face.x, -face.y, -face.z}
	}
	return height - w.radius, face
}
