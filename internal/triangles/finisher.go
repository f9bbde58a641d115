package triangles

import (
	"math"
	"slices"

	"mote/internal/look"
	"mote/internal/sim/vm"
)

// finisher runs a piece's shader on its vertices: it shapes, moves and colours them, and cuts triangles finer for that.
type finisher struct {
	*drawing
	stages stageRunner
	points []point  // one for each of the piece's vertices
	coarse []Vertex // the triangles that are being cut up
}

// takePoints describes vertices, and finds where each lies between the records.
func (fin *finisher) takePoints(p *piece, vertices []Vertex, between []int32) {
	fin.points = slices.Grow(fin.points[:0], len(vertices))[:len(vertices)]
	for i := range vertices {
		v := &vertices[i]
		at := point{place: vecOf(v.Position), normal: vecOf(v.Normal), u: v.UV[0], v: v.UV[1], paint: plainPaint}
		switch len(between) {
		case 2:
			at.shares[0] = fin.shareOfLink(p, &at, &fin.records[between[1]])
		case 4:
			corner := slices.IndexFunc(between, func(index int32) bool { return fin.records[index].Position == v.Position })
			at.shares = [2]float32{float32(corner & 1), float32(corner >> 1 & 1)}
		}
		fin.points[i] = at
	}
}

// shareOfLink goes by the texture's u where it can, so that two links agree on the vertices where they meet.
func (fin *finisher) shareOfLink(p *piece, at *point, next *look.Record) float32 {
	if from, to := p.Shape[0], p.material.Strand.NextU(p.Shape[0], next.Shape[0]); p.whole && abs(to-from) > 1e-4*abs(from) {
		return saturate((at.u - from) / (to - from))
	}
	chord := vecOf(next.Position).sub(vecOf(p.Position))
	return saturate(at.place.sub(vecOf(p.Position)).dot(chord) / chord.dot(chord))
}

// eachPoint runs a stage on the points, and gives each one's index and lane to a function.
func (fin *finisher) eachPoint(p *piece, stage look.Stage, between []int32, take func(s *stageRunner, index, lane int)) {
	for first := 0; first < len(fin.points); first += vm.Width {
		some := fin.points[first:min(first+vm.Width, len(fin.points))]
		s := fin.run(p, stage, some, between)
		for lane := range some {
			take(s, first+lane, lane)
		}
	}
}

func (fin *finisher) pointsOfCorners(p *piece, corners []corner) {
	fin.points = slices.Grow(fin.points[:0], len(corners))[:len(corners)]
	for i := range corners {
		c := &corners[i]
		fin.points[i] = point{place: c.place, normal: c.normal, u: c.u, v: c.v, paint: p.part.corners[i].color}
	}
}

// shapeCorners replaces those of a model by what its shader makes of their UV.
func (fin *finisher) shapeCorners(p *piece, corners []corner) {
	fin.pointsOfCorners(p, corners)
	fin.eachPoint(p, look.Shaping, []int32{p.index}, func(s *stageRunner, i, lane int) {
		c := &corners[i]
		c.place, c.normal = s.vector(look.ShadePoint, lane), s.vector(look.ShadeNormal, lane).unitOr(vec{0, 1, 0})
		c.u, c.v = s.result(look.ShadeUV, lane), s.result(look.ShadeUV+1, lane)
	})
}

// displaceCorners moves those of a model before it is known which of its faces are seen.
func (fin *finisher) displaceCorners(p *piece, corners []corner) {
	fin.pointsOfCorners(p, corners)
	fin.eachPoint(p, look.Displacing, []int32{p.index}, func(s *stageRunner, i, lane int) {
		corners[i].place = corners[i].place.add(s.vector(look.ShadePoint, lane))
	})
}

func (fin *finisher) displaceVertices(p *piece, start mark, between []int32) {
	vertices := fin.list.Vertices
	fin.eachPoint(p, look.Displacing, between, func(s *stageRunner, i, lane int) {
		fin.points[i].place = fin.points[i].place.add(s.vector(look.ShadePoint, lane))
		vertices[start.vertex+i].Position = fin.points[i].place.array()
	})
	for i := start.index; i < len(fin.list.Indices); i += 3 {
		t := fin.list.Indices[i:]
		if !fin.view.seesFront(vecOf(vertices[t[0]].Position), vecOf(vertices[t[1]].Position), vecOf(vertices[t[2]].Position)) {
			t[1], t[2] = t[2], t[1]
		}
	}
}

// displaceDecal moves a decal's record as a whole, by the offset at its middle.
func (fin *finisher) displaceDecal(index int32) {
	r := &fin.records[index]
	p := piece{Record: r, index: index, material: fin.materialOf(r), surface: &fin.surfaces[r.Style.Layer()]}
	middle := point{place: vecOf(r.Position), normal: axesOf(&r.Shape).y, u: 0.5, v: 0.5, paint: plainPaint}
	fin.points = append(fin.points[:0], middle)
	r.Position = fin.points[0].place.add(fin.run(&p, look.Displacing, fin.points, []int32{index}).vector(look.ShadePoint, 0)).array()
}

// cutsOf is into how many parts the sides of a piece's triangles are cut, so that its vertices can show its material.
func (fin *finisher) cutsOf(p *piece, indices []uint32) int {
	const acrossPicture, mostTriangles = 48, 2048
	longest := float32(0)
	for t := range slices.Chunk(indices, 3) {
		placeOf := func(corner int) vec { return vecOf(fin.list.Vertices[t[corner]].Position) }
		first, second := placeOf(1).sub(placeOf(0)), placeOf(2).sub(placeOf(0))
		longest = max(longest, first.dot(first), second.dot(second))
	}
	f := &fin.view.frustum
	share := saturate(sqrt(longest) / (2 * (f.HalfSize[1] + abs(fin.view.depth(vecOf(p.Position)))*f.Spread[1])))
	cuts := int(min(share*acrossPicture, sqrt(3*mostTriangles/float32(len(indices)))))
	// A mask is often 0 all round a sprite's edge, so there must be a vertex in the middle.
	if kind := p.material.Kind; kind == look.Billboard || kind == look.Decal || kind == look.Ribbon || len(indices) <= 6 {
		return max(cuts&^1, 2)
	}
	return cuts
}

// refine cuts up the triangles from a mark on, and their points with them.
func (fin *finisher) refine(p *piece, start mark) {
	cuts := fin.cutsOf(p, fin.list.Indices[start.index:])
	if cuts < 2 {
		return
	}
	// The coarse triangles are set aside, and the fine ones take their place.
	fin.coarse = fin.coarse[:0]
	firstPoint := len(fin.points)
	for _, index := range fin.list.Indices[start.index:] {
		fin.coarse, fin.points = append(fin.coarse, fin.list.Vertices[index]), append(fin.points, fin.points[int(index)-start.vertex])
	}
	fin.list.Vertices, fin.list.Indices = fin.list.Vertices[:start.vertex], fin.list.Indices[:start.index]
	fine := len(fin.points)
	for i := 0; i < len(fin.coarse); i += 3 {
		fin.cutTriangle(fin.coarse[i:], [3]point(fin.points[firstPoint+i:]), cuts)
	}
	fin.points = append(fin.points[:0], fin.points[fine:]...)
}

func (fin *finisher) cutTriangle(vertices []Vertex, points [3]point, cuts int) {
	for row := range cuts + 1 {
		length := cuts + 1 - row
		made, first := fin.list.addVertices(length)
		for column := range made {
			at, c := point{paint: plainPaint}, color{}
			for i, count := range [3]int{cuts - row - column, column, row} {
				from, weight, own := &points[i], float32(count)/float32(cuts), colorOf(&vertices[i].Color)
				at.place, at.normal = at.place.add(from.place.scale(weight)), at.normal.add(from.normal.scale(weight))
				at.u, at.v = at.u+from.u*weight, at.v+from.v*weight
				at.shares = [2]float32{at.shares[0] + from.shares[0]*weight, at.shares[1] + from.shares[1]*weight}
				c = color{c.rgb.add(own.rgb.scale(weight)), c.alpha + own.alpha*weight}
			}
			at.normal = at.normal.unitOr(points[0].normal)
			setVertex(&made[column], at.place, at.normal, [2]float32{at.u, at.v}, c)
			fin.points = append(fin.points, at)
		}
		for i, above := first, first+uint32(length); i+1 < first+uint32(length); i, above = i+1, above+1 {
			fin.list.Indices = append(fin.list.Indices, i, i+1, above)
			if i+2 < first+uint32(length) {
				fin.list.Indices = append(fin.list.Indices, above, i+1, above+1)
			}
		}
	}
}

// shadeVertices does for the points what the editor does for each pixel.
func (fin *finisher) shadeVertices(p *piece, vertices []Vertex, between []int32) {
	m := p.material
	erodes := p.surface.Skin.erosion != nil && m.Shader.Writes(look.Shading, look.ShadeErosion)
	// A frame of a flipbook cannot repeat.
	takesUV := p.picture.source.Alone && !p.picture.glows
	fin.eachPoint(p, look.Shading, between, func(s *stageRunner, i, lane int) {
		v, left := &vertices[i], float32(1)
		if threshold := s.result(look.ShadeErosion, lane); erodes && threshold > 0 {
			left = p.surface.Skin.erosion.left(threshold, m.Settings[look.ErosionEdge])
		}
		for channel := range v.Color {
			v.Color[channel] = min(v.Color[channel]*left*max(s.result(look.ShadeColor+channel, lane), 0), math.MaxFloat32)
		}
		if takesUV {
			v.UV = [2]float32{s.result(look.ShadeUV, lane), s.result(look.ShadeUV+1, lane)}
		}
	})
}
