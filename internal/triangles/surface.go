package triangles

import (
	"mote/internal/look"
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
	b.bare, p.whole = *p.part, p.shaded || p.part.source.Alone || p.part.source.Sheet == white
	b.bare.cells, p.picture, p.part = wholeCell, p.part, &b.bare
	start := b.list.end()
	b.drawShape(p)
	switch kind := p.material.Kind; {
	case kind.Strand():
		b.finishSurface(p, start, []int32{p.index, b.network.joints[p.index].next[0]})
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
	b.finisher.takePoints(p, b.list.Vertices[start.vertex:], between)
	if shader.Has(look.Displacing) && p.material.Kind != look.Mesh && p.material.Kind != look.Decal {
		b.finisher.displaceVertices(p, start, between)
	}
	if p.shaded {
		b.words.tag(p, start, between, b.finisher.points, b.lamps.near)
		return
	}
	if shader.Has(look.Shading) {
		b.finisher.refine(p, start)
		b.finisher.shadeVertices(p, b.list.Vertices[start.vertex:], between)
	}
	cell, repeats := p.picture.cell(p.Record), p.picture.source.Alone
	for i := start.vertex; i < len(b.list.Vertices); i++ {
		uv := &b.list.Vertices[i].UV
		if !repeats {
			*uv = cell.At(saturate(uv[0]), saturate(uv[1]))
		}
	}
}
