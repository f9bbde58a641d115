// Package triangles turns a frame's records into sorted batches of plain triangles, for hosts without Mote's shaders.
//
// It follows the shaders in shaders/draw, and does for each vertex what they do for each pixel. Losses lists what it cannot.
package triangles

import (
	"slices"

	"mote/internal/look"
	"mote/internal/sorting"
	"mote/internal/triangles/atlas"
)

// Vertex has no name of its own, so that package play can declare the same type with its documentation.
type Vertex = struct {
	Position [3]float32
	Normal   [3]float32
	UV       [2]float32
	Color    [4]float32
}

// Blend is how a batch is laid over what is behind it.
type Blend uint8

// The blends. The first two write depth.
const (
	Opaque Blend = iota
	CutOut
	Premultiplied
	Additive
	Multiply
	Subtract
)

// State is what a host sets before it draws a batch.
type State struct {
	Page            *atlas.Page
	Material        *Material // nil for the plain shader
	Blend           Blend
	Lighting, Gloss float32 // 0 unless the host lights it
}

// Batch is a run of triangles, and the run of vertices that they use.
type Batch struct {
	State
	FirstIndex, IndexCount, FirstVertex, VertexCount int
}

// List is a frame's triangles. All face the camera, anticlockwise.
type List struct {
	Vertices []Vertex
	Indices  []uint32
	Batches  []Batch
	Omitted  int // the records, or parts of models, that there was no room for
	Lamps    []Lamp
	Decals   []Decal // the oldest first

	// These are only for a host with shaders; see shaders/host/material.glsl.
	Tags  [][4]float32 // by vertex
	Words []uint32
}

// Surface is what a material needs besides itself.
type Surface struct {
	Skin  *Skin
	Light Light
}

// Options say what the host can do.
type Options struct {
	NoDepthBuffer bool // solids are sorted with the rest
	HostLights    bool // colours are left unlit
	HostDecals    bool // decals are only listed
	Shaders       bool // the host draws with each batch's material
	// HostAxes, for those shaders, are the host's Y and then its Z, each as Mote's Y and Z. HostUnit is its unit in metres.
	HostAxes     [4]float32
	HostUnit     float32
	MostVertices int // no further record is begun once there are so many
}

// drawing is what one call of Build reads and writes. The builder shares it with its parts.
type drawing struct {
	list      List
	view      view
	options   Options
	records   []look.Record
	materials []look.Material
	surfaces  []Surface
}

func (d *drawing) materialOf(r *look.Record) *look.Material { return &d.materials[r.Style.Layer()] }

// Builder keeps the memory that making triangles takes. Its zero value is ready for use.
type Builder struct {
	drawing
	network  network
	lamps    lampFinder
	finisher finisher
	words    wordWriter

	sorter   sorting.Sorter
	rules    []sorting.Rule
	commands []sorting.Command
	batcher  batcher
	fetched  uint32 // only keeps the compiler from removing fetch

	// These hold for one piece.
	bare      part // its part, with a cell that leaves the surface's UV as it is
	stretched []stretch
	corners   []corner
	keys      []uint64
	sorted    []triangle
}

// piece is one part of one record, with all that its shape is made from.
type piece struct {
	*look.Record
	index    int32
	material *look.Material
	surface  *Surface
	part     *part
	solid    bool  // it is drawn with the depth buffer, and so in any order
	shaded   bool  // the host's shader colours and lights it
	whole    bool  // its strand is not cut where the texture repeats
	picture  *part // the one that it was queued with, if its vertices need finishing; see surface.go
}

// Build replaces a list's triangles, and reuses its memory. There is a surface for each material. It changes the records.
func (b *Builder) Build(list *List, c *look.Content, surfaces []Surface, camera *Camera, options Options) {
	b.list = List{
		Vertices: list.Vertices[:0], Indices: list.Indices[:0], Batches: list.Batches[:0],
		Lamps: list.Lamps[:0], Decals: list.Decals[:0], Tags: list.Tags[:0], Words: list.Words[:0],
	}
	b.view, b.options, b.records, b.materials, b.surfaces = viewOf(camera), options, c.Records, c.Materials, surfaces
	d := &b.drawing
	b.network.drawing, b.lamps.drawing, b.finisher.drawing, b.words.drawing = d, d, d, d
	b.restyle()
	if len(b.network.linked) > 0 {
		b.network.join(c)
	}

	b.rules = sorting.AppendRules(b.rules[:0], c.Materials)
	b.commands = slices.Grow(b.commands[:0], 1+len(c.Materials))[:1+len(c.Materials)]
	clear(b.commands)
	b.sorter.AnyOrder = true
	order := b.sorter.InOrder(c.Records, &b.view.frustum, b.rules, b.commands)
	b.queue(order[b.commands[look.Blended].Instances:], order[:b.commands[look.Blended].Instances])
	if options.Shaders {
		b.words.begin()
	}
	b.draw()
	if options.Shaders {
		b.words.end()
	}

	*list = b.list
	b.bare = part{}
	b.list, b.records, b.materials, b.surfaces = List{}, nil, nil, nil
}

// restyle decides which records are solid, and lists lamps and those that join others. A file from elsewhere can give a record
// any style, so this also hides those that have no material.
func (b *Builder) restyle() {
	b.network.linked = b.network.linked[:0]
	for i := range b.records {
		r := &b.records[i]
		layer := r.Style.Layer()
		if r.Radius < 0 && layer < len(b.materials) {
			r.Style = look.Style(layer)
			continue // it holds carried words
		}
		if layer < len(b.materials) && b.materials[layer].Kind == look.Lamp {
			b.lamps.add(r)
		}
		if layer >= len(b.materials) || len(b.surfaces[layer].Skin.parts) == 0 {
			r.Radius, r.Style = 0, 0
			continue
		}
		kind := b.materials[layer].Kind
		solid := r.Style.Batch() != look.Blended && r.Color[3] > look.SolidAlpha && !b.options.NoDepthBuffer
		r.Style = look.Style(layer)
		// Decals have a batch of their own, in which they are sorted by age.
		if solid || kind == look.Decal {
			r.Style |= look.Style(layer+1) << 16
		}
		if kind.Linked() && r.Radius > 0 {
			b.network.linked = append(b.network.linked, int32(i))
		}
	}
}

// queue hands the batcher every piece in the order of drawing.
func (b *Builder) queue(solid, blended []sorting.Entry) {
	b.batcher.reset()
	b.queueParts(solid, true, func(p *part, m *look.Material) bool { return !p.glows && m.Kind != look.Decal })
	b.batcher.endSolids()
	// A solid's own light lies on its surface, so whatever else is seen there is in front of it.
	b.queueParts(solid, true, func(p *part, _ *look.Material) bool { return p.glows })
	if slices.ContainsFunc(b.rules, func(r sorting.Rule) bool { return r.Flat }) {
		b.listDecals(solid)
		b.queueParts(solid, false, func(_ *part, m *look.Material) bool { return m.Kind == look.Decal && !b.options.HostDecals })
	}
	b.queueParts(blended, false, nil)
}

// queueParts takes the parts that are wanted, or with no function all.
func (b *Builder) queueParts(order []sorting.Entry, solid bool, wanted func(p *part, m *look.Material) bool) {
	for at, entry := range order {
		if at%fetchedTogether == 0 {
			for _, later := range order[at:min(at+fetchedTogether, len(order))] {
				b.fetch(int32(later.Index()))
			}
		}
		index := int32(entry.Index())
		r := &b.records[index]
		center, radius := vecOf(r.Position), r.Radius
		m, parts := &b.materials[r.Style.Layer()], b.surfaces[r.Style.Layer()].Skin.parts
		for i := range parts {
			p := &parts[i]
			if wanted != nil && !wanted(p, m) {
				continue
			}
			state := b.stateOf(index, m, p, solid)
			b.batcher.add(queued{record: index, part: int32(i), solid: solid}, state, &b.view, center, radius)
		}
	}
}

func (b *Builder) stateOf(index int32, m *look.Material, p *part, solid bool) State {
	r := &b.records[index]
	state := State{Page: p.cell(r).Page, Blend: Opaque}
	if material := b.surfaces[r.Style.Layer()].Skin.Material; b.options.Shaders && material != nil {
		frame, _, _ := p.framesOf(r)
		state.Page, state.Material = p.uncut[frame].Page, material
	}
	switch {
	case m.Blend != look.Over && !p.glows:
		state.Blend = [...]Blend{look.Multiply: Multiply, look.Subtract: Subtract}[m.Blend]
	case p.glows || b.onlyAddsLight(index, m.Kind):
		state.Blend = Additive
	case !solid:
		state.Blend = Premultiplied
	case p.source.Cutoff > 0 || m.Settings[look.Cutoff] > 0:
		state.Blend = CutOut
	}
	if b.options.HostLights && !p.unlit {
		state.Lighting, state.Gloss = m.Settings[look.Lighting], m.Settings[look.Gloss]
	}
	return state
}

// onlyAddsLight reports whether a record covers nothing. One that is joined to others takes colours from them too.
func (b *Builder) onlyAddsLight(index int32, kind look.Kind) bool {
	switch {
	case b.records[index].Color[3] != 0 || kind == look.Faces:
		return false
	case kind.Strand():
		return b.records[b.network.joints[index].next[0]].Color[3] == 0
	}
	return true
}

// draw makes the triangles of each batch in turn.
func (b *Builder) draw() {
	pieces, list := b.batcher.inOrder(), &b.list
	for _, group := range b.batcher.groups {
		batch := Batch{State: group.State, FirstIndex: len(list.Indices), FirstVertex: len(list.Vertices)}
		for some := range slices.Chunk(pieces[group.first:][:group.count], fetchedTogether) {
			for _, q := range some {
				b.fetch(q.record)
			}
			for _, q := range some {
				b.drawPiece(q)
			}
		}
		batch.IndexCount, batch.VertexCount = len(list.Indices)-batch.FirstIndex, len(list.Vertices)-batch.FirstVertex
		if batch.IndexCount > 0 {
			list.Batches = append(list.Batches, batch)
		}
	}
}

const fetchedTogether = 64

// fetch brings a record into the processor's cache. Sorted records are scattered, and a tight loop of these waits for
// many at once, where the work on each would wait for them in turn.
func (b *Builder) fetch(index int32) {
	words := b.records[index].Words()
	b.fetched ^= words[0] ^ words[look.RecordWords-1]
}

func (b *Builder) drawPiece(q queued) {
	if len(b.list.Vertices) >= b.options.MostVertices {
		b.list.Omitted++
		return
	}
	r := &b.records[q.record]
	p := piece{Record: r, index: q.record, material: &b.materials[r.Style.Layer()], surface: &b.surfaces[r.Style.Layer()]}
	p.part = &p.surface.Skin.parts[q.part]
	p.solid, p.shaded = q.solid, b.options.Shaders && p.surface.Skin.Material != nil
	if len(b.list.Lamps) > 0 || len(b.lamps.near) > 0 {
		b.lamps.find(&p)
	}
	if p.shaded || p.material.Shader != nil {
		b.drawSurface(&p)
	} else {
		b.drawShape(&p)
	}
}

func (b *Builder) drawShape(p *piece) {
	switch p.material.Kind {
	case look.Billboard:
		b.billboard(p)
	case look.Ribbon:
		b.ribbon(p)
	case look.Tube:
		b.tube(p)
	case look.Faces:
		b.faces(p)
	case look.Mesh:
		b.mesh(p)
	case look.Decal:
		b.decal(p)
	case look.Lamp: // it has no shape
	default:
		b.ball(p)
	}
}

// colorOf is that of one of the piece's layer's records, faded as far as it has eroded, and cut off.
func (p *piece) colorOf(r *look.Record) color {
	c := colorOf(&r.Color)
	if p.shaded {
		return c
	}
	if e := p.surface.Skin.erosion; e != nil && r.Progress.Erosion() > 0 {
		c = c.scale(e.left(r.Progress.Erosion(), p.material.Settings[look.ErosionEdge]))
	}
	if cutoff := p.material.Settings[look.Cutoff]; cutoff > 0 && c.alpha > 0 {
		if c.alpha < cutoff {
			return color{}
		}
		return c.scale(1 / c.alpha)
	}
	return c
}

// lightsVertices reports whether it is for the builder to light a piece.
func (b *Builder) lightsVertices(p *piece) bool {
	return !b.options.HostLights && !p.shaded && !p.part.unlit
}

// addVertices returns so many new ones, and the index of the first.
func (l *List) addVertices(count int) (vertices []Vertex, first uint32) {
	used := len(l.Vertices)
	l.Vertices = slices.Grow(l.Vertices, count)[:used+count]
	return l.Vertices[used:], uint32(used)
}

func setVertex(v *Vertex, position, normal vec, uv [2]float32, c color) {
	v.Position[0], v.Position[1], v.Position[2] = position.x, position.y, position.z
	v.Normal[0], v.Normal[1], v.Normal[2] = normal.x, normal.y, normal.z
	v.UV = uv
	v.Color[0], v.Color[1], v.Color[2], v.Color[3] = c.rgb.x, c.rgb.y, c.rgb.z, c.alpha
}
