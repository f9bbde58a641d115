package look

import (
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"mote/internal/asset/texture"
)

// Model is a mesh made ready for drawing. It is never changed.
type Model struct {
	Name        string           // of its file, for messages
	Vertices    []Vertex         // three for each triangle
	Textures    []*texture.Sheet // the first is plain white
	Low, High   mgl32.Vec3
	Radius      float64 // about the origin
	Closed      bool    // its back faces are never seen
	Overlaps    bool    // one of the faces that are seen can hide another
	Translucent bool    // some part of it is not opaque

	Sources []uint32 // for each of Vertices, its place in a pose; nil for a mesh with no rig
	Poses   *Poses   // nil unless it plays a clip
}

// Vertex is laid out as the shaders read it.
type Vertex struct {
	Position mgl32.Vec3
	U        float32
	Normal   mgl32.Vec3
	V        float32
	Color    [4]float32 // premultiplied

	Image, GlowImage ImageCode
	GlowU, GlowV     float32
	Glow             [3]float32
	Cutoff           float32 // the least alpha that is drawn, and as solid; 0 if alpha blends
}

// ImageCode is a whole number, kept as a float for the shaders. From the lowest bit up, it has two bits for each wrap,
// one for the filter, one that is set if the part is unlit, and then an index into Model.Textures.
type ImageCode float32

const (
	nearestBit = 1 << 4
	unlitBit   = 1 << 5
	slotShift  = 6
)

// NewImageCode packs an index into Model.Textures with how that texture is read.
func NewImageCode(slot int, s texture.Sampler, unlit bool) ImageCode {
	code := slot<<slotShift | int(s.WrapU|s.WrapV<<2)
	if s.Nearest {
		code |= nearestBit
	}
	if unlit {
		code |= unlitBit
	}
	return ImageCode(code)
}

// Texture is the index into Model.Textures.
func (c ImageCode) Texture() int { return int(c) >> slotShift }

// Sampler is how the texture is read.
func (c ImageCode) Sampler() texture.Sampler {
	wrap := func(bits int) texture.Wrap { return min(texture.Wrap(bits&3), texture.Mirror) }
	return texture.Sampler{WrapU: wrap(int(c)), WrapV: wrap(int(c) >> 2), Nearest: int(c)&nearestBit != 0}
}

// Unlit reports whether the part keeps its colour in any light.
func (c ImageCode) Unlit() bool { return int(c)&unlitBit != 0 }

// Texture is the index of the vertex's colour texture in Model.Textures.
func (v *Vertex) Texture() int { return v.Image.Texture() }

// grids keeps the latest, so that a renderer sees the same model after an edit.
var (
	grids      = map[[2]int]*Model{}
	gridsMutex sync.Mutex
)

// Grid returns a white model of so many quads across and down its UV, for a Shader to shape. Its box is from -1 to 1.
func Grid(columns, rows int) *Model {
	const mostKept = 32
	gridsMutex.Lock()
	defer gridsMutex.Unlock()
	if known := grids[[2]int{columns, rows}]; known != nil {
		return known
	}
	m := &Model{Textures: []*texture.Sheet{texture.BuiltIn("square")}, Low: mgl32.Vec3{-1, -1, -1}, High: mgl32.Vec3{1, 1, 1},
		Radius: 2}
	for i := range columns * rows {
		for _, corner := range [...][2]int{{0, 1}, {1, 1}, {0, 0}, {0, 0}, {1, 1}, {1, 0}} {
			m.Vertices = append(m.Vertices, Vertex{
				U: float32(i/rows+corner[0]) / float32(columns), V: float32(i%rows+corner[1]) / float32(rows),
				Normal: mgl32.Vec3{0, 1, 0}, Color: [4]float32{1, 1, 1, 1},
			})
		}
	}
	if len(grids) == mostKept {
		clear(grids)
	}
	grids[[2]int{columns, rows}] = m
	return m
}
