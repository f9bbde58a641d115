package play

import (
	"cmp"
	"errors"
	"fmt"

	"mote/internal/instance"
	"mote/internal/look"
	"mote/internal/triangles"
)

// Vertex is a corner of a triangle: twelve floats with no gaps.
type Vertex = struct {
	Position [3]float32 // in the game's world
	Normal   [3]float32 // of length 1
	UV       [2]float32 // 0, 0 is the texture's first pixel, at the top left
	Color    [4]float32 // linear and premultiplied, and perhaps above 1; it multiplies the texture's
}

// Blend is how a batch is laid over what is behind it.
//
// The blend of [Premultiplied] is right for the first four. Only the first two write depth, and all test it.
type Blend int

// The blends, of which the first two always come first in a list.
const (
	Opaque        Blend = iota // it replaces what is behind, and writes depth
	CutOut                     // as Opaque, but for the pixels whose alpha is below a half, which are left out
	Premultiplied              // source + destination × (1 - source's alpha)
	Additive                   // source + destination
	Multiply                   // destination × (source + 1 - source's alpha); the destination's alpha stays
	Subtract                   // destination - source; the destination's alpha stays
)

// Batch is what one draw call draws.
type Batch struct {
	// Texture is an ID that [World.Texture] takes. Every batch has one.
	Texture ID
	// Material is an ID that [World.Material] takes, or 0 for the plain shader. It is always 0 without [DrawOptions.Shaders].
	Material ID
	Blend    Blend
	// Lighting and Gloss are 0 unless [DrawOptions.HostLights] is set. They then say how far the batch is to be lit, and how
	// wet it looks, from 0 to 1.
	Lighting, Gloss float32
	// Its triangles are Indices[FirstIndex:][:IndexCount]. They use only Vertices[FirstVertex:][:VertexCount].
	FirstIndex, IndexCount, FirstVertex, VertexCount int
}

// DrawList holds the triangles of one view. It is the game's: keep it from frame to frame, and its memory is reused.
// The zero value is ready for use.
type DrawList struct {
	// Options are the game's to set. A draw fills in the rest.
	Options DrawOptions

	Vertices []Vertex
	// Indices has three for each triangle, counted from the start of Vertices. Every triangle faces the camera: it is
	// anticlockwise in a right-handed game, and clockwise in a left-handed one.
	Indices []uint32
	// Batches are in the order of drawing.
	Batches []Batch
	// Omitted counts the particles, or parts of their models, that were left out for [DrawOptions.MostVertices].
	Omitted int
	// Lamps are the particles' lights that reach into the view, for the game to light its own models with.
	Lamps []Lamp
	// Decals are those in view, the oldest first.
	Decals []Decal

	// Tags and Words are empty without [DrawOptions.Shaders]. Tags has a further attribute for each vertex.
	Tags [][4]float32
	// Words holds what materials read of the particles. Upload it for each draw as the texture moteWords; see [WordsInRow].
	Words []uint32
}

// DrawOptions describe the game's renderer. The zero value suits one that has a depth buffer and blends in linear light.
type DrawOptions struct {
	// NoDepthBuffer sorts solids from back to front with everything else. No batch is then Opaque or CutOut.
	NoDepthBuffer bool
	// GammaBlending is for a renderer that blends sRGB values as they are, as most 2D ones do. Colours are then given in
	// that form. Use textures in the format [Gamma8] with it.
	GammaBlending bool
	// HostLights leaves colours unlit, for a renderer that lights the batches from their normals.
	HostLights bool
	// Shaders gives a material to each batch that needs one to look as in the editor. It cannot go with GammaBlending.
	Shaders bool
	// HostDecals makes no triangles for decals, for a renderer that projects [DrawList.Decals] itself.
	HostDecals bool
	// Light, unless it is nil, lights the colours in place of each effect's own light.
	Light *Light
	// MostVertices bounds a list's memory: no further particle is begun once it has so many. 0 means four million.
	MostVertices int
}

// Light is one distant lamp and a sky.
type Light struct {
	Toward         Vec3       // the way to the lamp
	Color, Ambient [3]float32 // linear
}

// drawing is the memory that a world keeps from one draw to the next.
type drawing struct {
	content  look.Content
	surfaces []triangles.Surface
	batches  []triangles.Batch
	decals   []triangles.Decal
	builder  triangles.Builder
}

// Draw fills a list with the triangles that a camera sees: solids first, and then all else from back to front.
// The instances in view count as seen, for [Budget.SleepUnseen]. Once its memory has grown to fit, it allocates nothing.
func (w *World) Draw(camera Camera, list *DrawList) error {
	return w.draw(&camera, list, nil, true)
}

// DrawOnly is [World.Draw] for some instances, such as those that go in one pass of the game's. It skips any that have ended.
func (w *World) DrawOnly(camera Camera, instances []Instance, list *DrawList) error {
	return w.draw(&camera, list, instances, false)
}

func (w *World) draw(camera *Camera, list *DrawList, only []Instance, all bool) error {
	if w.stepper == nil {
		return ErrClosed
	}
	if list == nil {
		return errors.New("there is no list to draw into")
	}
	view, err := w.space.camera(camera)
	err = cmp.Or(err, list.Options.check())
	if err != nil {
		return err
	}
	w.choose(all)
	for _, handle := range only {
		if in := w.instances[handle.id]; in != nil {
			in.Drawn = true
		}
	}
	w.gatherSurfaces(&view, list.Options.Light)

	d, o := &w.drawing, &list.Options
	axes := &w.space.toMote
	options := triangles.Options{
		NoDepthBuffer: o.NoDepthBuffer, HostLights: o.HostLights, HostDecals: o.HostDecals, Shaders: o.Shaders,
		HostAxes: [4]float32{float32(axes.At(1, 1)), float32(axes.At(2, 1)), float32(axes.At(1, 2)), float32(axes.At(2, 2))},
		HostUnit: float32(1 / w.space.unitsPerMeter), MostVertices: cmp.Or(o.MostVertices, 4_000_000),
	}
	built := triangles.List{
		Vertices: list.Vertices, Indices: list.Indices, Batches: d.batches,
		Lamps: list.Lamps, Decals: d.decals, Tags: list.Tags, Words: list.Words,
	}
	d.builder.Build(&built, &d.content, d.surfaces, &view, options)
	d.batches, d.decals = built.Batches, built.Decals
	list.take(&built, &w.space)

	// Nothing here may keep an effect's textures and models once it is unloaded.
	clear(d.content.Materials)
	clear(d.surfaces)
	clear(d.batches)
	clear(d.decals)
	return nil
}

// gatherSurfaces evaluates the chosen instances, and gives each of their materials its skin and its light.
func (w *World) gatherSurfaces(view *triangles.Camera, light *Light) {
	d, frustum := &w.drawing, view.Frustum()
	inView := func(low, high Vec3) bool {
		a, b := instance.Widen(low), instance.Widen(high)
		center := instance.Narrow(a.Add(b).Mul(0.5))
		// The box of an instance with no particles is a point, and a ball of no size is never seen.
		_, visible := frustum.Sees((*Vec3)(&center), float32(b.Sub(a).Len()/2)+1e-6)
		return visible
	}
	d.surfaces = d.surfaces[:0]
	w.gather(&d.content, inView, func(e *loaded, picture look.Picture) {
		lit, layers := triangles.LightOf(&picture), e.skins().Layers
		if light != nil {
			lit = triangles.NewLight(instance.Narrow(w.space.toMote.Mul3x1(instance.Widen(light.Toward))), light.Color, light.Ambient)
		}
		for i := 0; len(d.surfaces) < len(d.content.Materials); i++ {
			d.surfaces = append(d.surfaces, triangles.Surface{Skin: &layers[i%len(layers)], Light: lit})
		}
	})
}

func (o *DrawOptions) check() error {
	if o.MostVertices < 0 || o.MostVertices > 1<<30 {
		return fmt.Errorf("the most vertices are %d, and must be from 0 to %d", o.MostVertices, 1<<30)
	}
	if o.Shaders && o.GammaBlending {
		return errors.New("materials work in linear light, so a draw cannot have both shaders and gamma blending")
	}
	if l := o.Light; l != nil {
		return cmp.Or(checkFinite("the way to the light", l.Toward[:]...), checkFinite("the light's colour", l.Color[:]...),
			checkFinite("the ambient light", l.Ambient[:]...))
	}
	return nil
}

// take converts triangles to the game's axes, units and colours, in place.
func (l *DrawList) take(built *triangles.List, s *space) {
	l.Vertices, l.Indices, l.Batches, l.Omitted = built.Vertices, built.Indices, l.Batches[:0], built.Omitted
	for _, b := range built.Batches {
		l.Batches = append(l.Batches, Batch{
			Texture: ID(b.Page.ID), Blend: Blend(b.Blend), Lighting: b.Lighting, Gloss: b.Gloss,
			FirstIndex: b.FirstIndex, IndexCount: b.IndexCount, FirstVertex: b.FirstVertex, VertexCount: b.VertexCount,
		})
		if b.Material != nil {
			l.Batches[len(l.Batches)-1].Material = ID(b.Material.ID)
		}
	}
	l.Tags, l.Words = built.Tags, built.Words
	l.takeLamps(built, s)
	l.takeDecals(built, s)
	if !s.same {
		l.convertSpace(s)
	}
	if l.Options.GammaBlending {
		// Neighbouring vertices mostly have one colour.
		var linear, encoded [4]float32
		for i := range l.Vertices {
			v := &l.Vertices[i]
			if v.Color != linear {
				linear, encoded = v.Color, triangles.ForGammaBlending(v.Color)
			}
			v.Color = encoded
		}
	}
}

func (l *DrawList) convertSpace(s *space) {
	// X is the same in every convention, so only Y and Z can swap or turn round.
	yy, yz, zy, zz := float32(s.toGame.At(1, 1)), float32(s.toGame.At(1, 2)), float32(s.toGame.At(2, 1)), float32(s.toGame.At(2, 2))
	units := float32(s.unitsPerMeter)
	for i := range l.Vertices {
		p, n := &l.Vertices[i].Position, &l.Vertices[i].Normal
		p[0], p[1], p[2] = units*p[0], units*(yy*p[1]+yz*p[2]), units*(zy*p[1]+zz*p[2])
		n[1], n[2] = yy*n[1]+yz*n[2], zy*n[1]+zz*n[2]
	}
	if s.toGame.Det() < 0 {
		for i := 0; i < len(l.Indices); i += 3 {
			l.Indices[i+1], l.Indices[i+2] = l.Indices[i+2], l.Indices[i+1]
		}
	}
}
