package sweep

// This file sweeps one ball at a time, for colliders that no kernel knows of. The plane and the sphere take the same steps
// as their kernel code in package contact, which gives the reasons.

// Path is a ball's way: From + Move·s + Bend·(s² - s), for a share s from 0 to 1.
type Path struct {
	From, Move, Bend vec
	Radius, Skin     float32
	// Behind is the height below which its start is behind a surface.
	Behind float32
	// Side is 1 or -1 if the surface has sunk into the ball, which belongs in front or behind. Otherwise it is 0.
	Side float32
}

// Hit is where a path first meets a surface.
type Hit struct {
	When      float32 // a share of the path, or more than 1 for none
	Touches   bool    // unset if the search only got closer, and must go on from there
	Normal    vec     // on the ball's side
	Gap       float32
	Curvature float32 // positive in a bowl
	Side      float32 // positive in front of the surface or outside it
}

// Miss is the hit of a path that meets nothing.
var Miss = Hit{When: never}

// keepingSide returns the path, for a ball that keeps its side of a sunken surface until its centre is some depth beyond.
func (p *Path) keepingSide(depth float32) path {
	w := path{from: pointOf(p.From), move: pointOf(p.Move), bend: pointOf(p.Bend), radius: p.Radius, skin: p.Skin, behind: p.Behind}
	if p.Side != 0 {
		w.behind = -p.Side * depth
	}
	w.reach = max(w.radius+w.skin, abs(w.behind))
	return w
}

// Sweep finds where a path first meets the mesh.
func (h *Hierarchy) Sweep(p *Path) Hit {
	w := p.keepingSide(Sunk * p.Skin)
	hit := h.sweep(&w)
	return Hit{When: hit.when, Touches: hit.touches != 0, Normal: hit.normal.array(), Gap: hit.gap, Side: hit.side}
}

// Bounds returns the corners of a box round the mesh. They are the wrong way round if it has no area.
func (h *Hierarchy) Bounds() (low, high vec) { return vec(h.table.Words[:3]), vec(h.table.Words[3:6]) }

// stopLevel is the height at which a ball is stopped: one skin, or where it is if it is in contact.
func (w *path) stopLevel(gap float32) float32 {
	if gap < Touching*w.skin {
		return gap
	}
	return w.skin
}

func (w *path) sideAt(height float32) float32 {
	if height < w.behind {
		return -1
	}
	return 1
}

// Plane finds where a path first meets a plane through the origin, given its unit normal.
func Plane(p *Path, front vec) Hit {
	w := p.keepingSide(0)
	side := p.Side
	if side == 0 {
		side = w.sideAt(dot(pointOf(front), w.from))
	}
	normal := addScaled(point{}, pointOf(front), side)
	d := descent{dot(normal, w.from) - w.radius, dot(normal, w.move), dot(normal, w.bend)}
	if !d.dipsBelow(float32(TooClose * w.skin)) {
		return Miss
	}
	level := w.stopLevel(d.gap)
	return Hit{When: d.reaches(level), Touches: true, Normal: normal.array(), Gap: level, Side: side}
}

// Sphere finds where a path first meets a sphere round the origin, from outside or from within.
func Sphere(p *Path, radius float32) Hit {
	const halvings = 20
	w := p.keepingSide(radius/2 + p.Radius)
	side := w.sideAt(length(w.from) - radius)
	gapAt := func(share float32) float32 { return float32((length(w.at(share))-radius)*side) - w.radius }
	gap := gapAt(0)
	floor := min(gap, TooClose*w.skin)

	nearest := w.nearerToOrigin(0.5, w.move)
	nearest = w.nearerToOrigin(nearest, addScaled(w.move, w.bend, float32(2*nearest)-1))
	high := float32(never)
	if gapAt(nearest) < floor-float32(Converged*w.skin) {
		high = nearest
	}
	for _, share := range [...]float32{0.5, 1} {
		if share < high && gapAt(share) < floor {
			high = share
		}
	}
	if high > 1 {
		return Miss
	}
	pressing := gap < Touching*w.skin && dot(w.from, w.move.sub(w.bend))*side <= 0
	low, level := float32(0), w.stopLevel(gap)
	for i := 0; !pressing && i < halvings; i++ {
		middle := (low + high) / 2
		if gapAt(middle) < level {
			high = middle
		} else {
			low = middle
		}
	}
	at, normal := w.at(low), point{0, side, 0}
	if length(at) > 0 {
		normal = addScaled(point{}, at, side/length(at))
	}
	return Hit{When: low, Touches: true, Normal: normal.array(), Gap: gapAt(low), Curvature: -side / max(length(at), w.skin),
		Side: side}
}

func (w *path) at(share float32) point { return w.from.add(w.moved(share)) }

// nearerToOrigin improves a guess at the share where the path is nearest to the origin, given its heading there.
func (w *path) nearerToOrigin(share float32, heading point) float32 {
	return saturate(share - dot(w.at(share), heading)/dot(heading, heading))
}
