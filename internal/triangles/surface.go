package triangles

import (
	"math"
	"slices"

	"mote/internal/look"
	"mote/internal/sim/vm"
	"mote/internal/triangles/atlas"
)

// A piece that has a shader or a material is first drawn with its surface's own UV. Its vertices are then finished: moved by
// its offset, and either tagged for the host's shader, or coloured here and put on their page.

var (
	wholeCell  = []atlas.Cell{{Size: [2]float32{1, 1}}}
	plainPaint = color{vec{1, 1, 1}, 1}
)

// mark is a place in a list.
type mark struct{ vertex, index int }

func (l *List) end() mark { return mark{len(l.Vertices), len(l.Indices)} }

func (b *Builder) drawSurface(p *piece) {
	b.bare, b.whole = *p.part, p.shaded || p.part.source.Alone || p.part.source.Sheet == white
	b.bare.cells, p.picture, p.part = wholeCell, p.part, &b.bare
	start := b.list.end()
	b.drawShape(p)
	switch kind := p.material.Kind; {
	case kind.Strand():
		b.finishSurface(p, start, []int32{p.index, b.joints[p.index].next[0]})
	case kind != look.Faces: // each of those is finished as it is made
		b.finishSurface(p, start, []int32{p.index})
	}
}

// finishSurface takes the vertices from a mark on, which lie between one, two or four records.
func (b *Builder) finishSurface(p *piece, start mark, between []int32) {
	if len(b.list.Indices) == start.index {
		b.list.Vertices = b.list.Vertices[:start.vertex]
		return
	}
	shader := p.material.Shader
	b.takePoints(p, b.list.Vertices[start.vertex:], between)
	if shader.Has(look.Displacing) && p.material.Kind != look.Mesh && p.material.Kind != look.Decal {
		b.displaceVertices(p, start, between)
	}
	if p.shaded {
		b.tag(p, start, between)
		return
	}
	if shader.Has(look.Shading) {
		b.refine(p, start)
		b.shadeVertices(p, b.list.Vertices[start.vertex:], between)
	}
	cell, repeats := p.picture.cell(p.Record), p.picture.source.Alone
	for i := start.vertex; i < len(b.list.Vertices); i++ {
		uv := &b.list.Vertices[i].UV
		if !repeats {
			*uv = cell.At(saturate(uv[0]), saturate(uv[1]))
		}
	}
}

// takePoints describes vertices, and finds where each lies between the records.
func (b *Builder) takePoints(p *piece, vertices []Vertex, between []int32) {
	b.points = slices.Grow(b.points[:0], len(vertices))[:len(vertices)]
	for i := range vertices {
		v := &vertices[i]
		at := point{place: vecOf(v.Position), normal: vecOf(v.Normal), u: v.UV[0], v: v.UV[1], paint: plainPaint}
		switch len(between) {
		case 2:
			at.shares[0] = b.shareOfLink(p, &at, &b.records[between[1]])
		case 4:
			corner := slices.IndexFunc(between, func(index int32) bool { return b.records[index].Position == v.Position })
			at.shares = [2]float32{float32(corner & 1), float32(corner >> 1 & 1)}
		}
		b.points[i] = at
	}
}

// shareOfLink goes by the texture's u where it can, so that two links agree on the vertices where they meet.
func (b *Builder) shareOfLink(p *piece, at *point, next *look.Record) float32 {
	if from, to := p.Shape[0], p.material.Strand.NextU(p.Shape[0], next.Shape[0]); b.whole && abs(to-from) > 1e-4*abs(from) {
		return saturate((at.u - from) / (to - from))
	}
	chord := vecOf(next.Position).sub(vecOf(p.Position))
	return saturate(at.place.sub(vecOf(p.Position)).dot(chord) / chord.dot(chord))
}

// eachPoint runs a stage on the builder's points, and gives each one's index and lane to a function.
func (b *Builder) eachPoint(p *piece, stage look.Stage, between []int32, take func(s *stageRunner, index, lane int)) {
	for first := 0; first < len(b.points); first += vm.Width {
		some := b.points[first:min(first+vm.Width, len(b.points))]
		s := b.run(p, stage, some, between)
		for lane := range some {
			take(s, first+lane, lane)
		}
	}
}

func (b *Builder) pointsOfCorners(p *piece, corners []corner) {
	b.points = slices.Grow(b.points[:0], len(corners))[:len(corners)]
	for i := range corners {
		c := &corners[i]
		b.points[i] = point{place: c.place, normal: c.normal, u: c.u, v: c.v, paint: p.part.corners[i].color}
	}
}

// shapeCorners replaces those of a model by what its shader makes of their UV.
func (b *Builder) shapeCorners(p *piece, corners []corner) {
	b.pointsOfCorners(p, corners)
	b.eachPoint(p, look.Shaping, []int32{p.index}, func(s *stageRunner, i, lane int) {
		c := &corners[i]
		c.place, c.normal = s.vector(look.ShadePoint, lane), s.vector(look.ShadeNormal, lane).unitOr(vec{0, 1, 0})
		c.u, c.v = s.result(look.ShadeUV, lane), s.result(look.ShadeUV+1, lane)
	})
}

// displaceCorners moves those of a model before it is known which of its faces are seen.
func (b *Builder) displaceCorners(p *piece, corners []corner) {
	b.pointsOfCorners(p, corners)
	b.eachPoint(p, look.Displacing, []int32{p.index}, func(s *stageRunner, i, lane int) {
		corners[i].place = corners[i].place.add(s.vector(look.ShadePoint, lane))
	})
}

func (b *Builder) displaceVertices(p *piece, start mark, between []int32) {
	vertices := b.list.Vertices
	b.eachPoint(p, look.Displacing, between, func(s *stageRunner, i, lane int) {
		b.points[i].place = b.points[i].place.add(s.vector(look.ShadePoint, lane))
		vertices[start.vertex+i].Position = b.points[i].place.array()
	})
	for i := start.index; i < len(b.list.Indices); i += 3 {
		t := b.list.Indices[i:]
		if !b.view.seesFront(vecOf(vertices[t[0]].Position), vecOf(vertices[t[1]].Position), vecOf(vertices[t[2]].Position)) {
			t[1], t[2] = t[2], t[1]
		}
	}
}

// displaceDecal moves a decal's record as a whole, by the offset at its middle.
func (b *Builder) displaceDecal(index int32) {
	r := &b.records[index]
	p := piece{Record: r, index: index, material: b.materialOf(r), surface: &b.surfaces[r.Style.Layer()]}
	b.points = append(b.points[:0], point{place: vecOf(r.Position), normal: axesOf(&r.Shape).y, u: 0.5, v: 0.5, paint: plainPaint})
	r.Position = b.points[0].place.add(b.run(&p, look.Displacing, b.points, []int32{index}).vector(look.ShadePoint, 0)).array()
}

// cutsOf is into how many parts the sides of a piece's triangles are cut, so that its vertices can show its material.
func (b *Builder) cutsOf(p *piece, indices []uint32) int {
	const acrossPicture, mostTriangles = 48, 2048
	longest := float32(0)
	for t := range slices.Chunk(indices, 3) {
		placeOf := func(corner int) vec { return vecOf(b.list.Vertices[t[corner]].Position) }
		first, second := placeOf(1).sub(placeOf(0)), placeOf(2).sub(placeOf(0))
		longest = max(longest, first.dot(first), second.dot(second))
	}
	f := &b.view.frustum
	share := saturate(sqrt(longest) / (2 * (f.HalfSize[1] + abs(b.view.depth(vecOf(p.Position)))*f.Spread[1])))
	cuts := int(min(share*acrossPicture, sqrt(3*mostTriangles/float32(len(indices)))))
	// A mask is often 0 all round a sprite's edge, so there must be a vertex in the middle.
	if kind := p.material.Kind; kind == look.Billboard || kind == look.Decal || kind == look.Ribbon || len(indices) <= 6 {
		return max(cuts&^1, 2)
	}
	return cuts
}

// refine cuts up the triangles from a mark on, and their points with them.
func (b *Builder) refine(p *piece, start mark) {
	cuts := b.cutsOf(p, b.list.Indices[start.index:])
	if cuts < 2 {
		return
	}
	// The coarse triangles are set aside, and the fine ones take their place.
	b.coarse = b.coarse[:0]
	firstPoint := len(b.points)
	for _, index := range b.list.Indices[start.index:] {
		b.coarse, b.points = append(b.coarse, b.list.Vertices[index]), append(b.points, b.points[int(index)-start.vertex])
	}
	b.list.Vertices, b.list.Indices = b.list.Vertices[:start.vertex], b.list.Indices[:start.index]
	fine := len(b.points)
	for i := 0; i < len(b.coarse); i += 3 {
		b.cutTriangle(b.coarse[i:], [3]point(b.points[firstPoint+i:]), cuts)
	}
	b.points = append(b.points[:0], b.points[fine:]...)
}

func (b *Builder) cutTriangle(vertices []Vertex, points [3]point, cuts int) {
	for row := range cuts + 1 {
		length := cuts + 1 - row
		made, first := b.list.addVertices(length)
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
			b.points = append(b.points, at)
		}
		for i, above := first, first+uint32(length); i+1 < first+uint32(length); i, above = i+1, above+1 {
			b.list.Indices = append(b.list.Indices, i, i+1, above)
			if i+2 < first+uint32(length) {
				b.list.Indices = append(b.list.Indices, above, i+1, above+1)
			}
		}
	}
}

// shadeVertices does for the builder's points what the editor does for each pixel.
func (b *Builder) shadeVertices(p *piece, vertices []Vertex, between []int32) {
	m := p.material
	erodes := p.surface.Skin.erosion != nil && m.Shader.Writes(look.Shading, look.ShadeErosion)
	// A frame of a flipbook cannot repeat.
	takesUV := p.picture.source.Alone && !p.picture.glows
	b.eachPoint(p, look.Shading, between, func(s *stageRunner, i, lane int) {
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
