package triangles

import "mote/internal/look"

// Lamp is a light on a particle. It has no name of its own, as Vertex has none.
type Lamp = struct {
	Position [3]float32
	Radius   float32
	Color    [3]float32
}

// lampFinder lists the lamps in view, and sums the light of those that reach the piece being drawn.
type lampFinder struct {
	*drawing
	near []int32 // those that reach the piece
}

// add lists a record if its light reaches into the view.
func (lf *lampFinder) add(r *look.Record) {
	const most = 1e18 // anything more would overflow when it is squared
	_, visible := lf.view.frustum.Sees(&r.Position, r.Radius)
	if visible && r.Size > 0 && r.Size < most && abs(r.Color[0])+abs(r.Color[1])+abs(r.Color[2]) < most {
		lf.list.Lamps = append(lf.list.Lamps, Lamp{r.Position, r.Size, [3]float32(r.Color[:])})
	}
}

// find keeps those that reach a piece, if it is lit.
func (lf *lampFinder) find(p *piece) {
	lf.near = lf.near[:0]
	m := p.material
	lit := m.Settings[look.Lighting] > 0 || m.Settings[look.Gloss] > 0 || p.shaded && m.Maps != look.Maps{}
	if !lit || p.part.unlit || lf.options.HostLights || m.Kind == look.Ribbon {
		return
	}
	center := vecOf(p.Position)
	for i := range lf.list.Lamps {
		lamp := &lf.list.Lamps[i]
		if way, reach := vecOf(lamp.Position).sub(center), lamp.Radius+p.Radius; way.dot(way) < reach*reach {
			lf.near = append(lf.near, int32(i))
		}
	}
}

// arriving follows nextLamp in lamps.glsl. The way is shorter than 1 for a lamp that is within the blur.
func arriving(lamp *Lamp, place vec, blur float32) (light, way vec) {
	way = vecOf(lamp.Position).sub(place)
	share, nearest := min(way.dot(way)/(lamp.Radius*lamp.Radius), 1), look.NearestToLight(lamp.Radius)
	window, squared := 1-share*share, way.dot(way)+blur*blur
	return vecOf(lamp.Color).scale(window * window / max(squared, nearest*nearest, 1e-20)), way.scale(1 / sqrt(max(squared, 1e-20)))
}

// on sums the light that falls on a point of the piece.
func (lf *lampFinder) on(place, normal vec) (sum vec) {
	for _, i := range lf.near {
		light, way := arriving(&lf.list.Lamps[i], place, 0)
		sum = sum.add(light.scale(max(normal.dot(way), 0)))
	}
	return sum
}

// onCloud adds light to a billboard's corners, with more on the side of each lamp. A sprite is dense round its middle,
// so each corner takes the light that arrives part of the way out to it.
func (lf *lampFinder) onCloud(colors *[4]color, own, center, x, y vec) {
	const part = 0.3
	toEye, blur := lf.view.towardsEye(center), 0.5*min(x.length(), y.length())
	for corner, way := range [4]vec{x.add(y).scale(-1), x.sub(y), y.sub(x), x.add(y)} {
		place, leaning := center.add(way.scale(part)), toEye.scale(0.45).add(way.unitOr(vec{}).scale(0.45))
		for _, i := range lf.near {
			light, towards := arriving(&lf.list.Lamps[i], place, blur)
			colors[corner].rgb = colors[corner].rgb.add(own.mul(light).scale(max(0.5+leaning.dot(towards), 0)))
		}
	}
}
