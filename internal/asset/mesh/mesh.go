// Package mesh reads triangle meshes from OBJ and glTF 2.0 files.
package mesh

import (
	"slices"

	"mote/internal/asset/rig"
	"mote/internal/asset/texture"
	"mote/internal/asset/vfs"
)

// MaxTriangles is the most triangles that a file may hold.
const MaxTriangles = 20_000_000

// maxVertices is enough for the largest mesh even if its triangles share nothing.
const maxVertices = 3 * MaxTriangles

// Mesh is everything in one file, as indexed triangles in the file's own coordinates.
// Normals, UVs, GlowUVs and Colors are each nil, or hold one finite value for every position.
type Mesh struct {
	// Positions are finite, and each belongs to a triangle.
	Positions [][3]float32
	// Triangles wind anticlockwise, seen from the front. Some may have no area.
	Triangles [][3]uint32
	// Normals have unit length.
	Normals [][3]float32
	// UVs put (0, 0) at the image's top left and (1, 1) at its bottom right, in both formats.
	UVs [][2]float32
	// GlowUVs are for the parts' GlowTextures. They are nil if UVs serve for those too.
	GlowUVs [][2]float32
	// Colors are linear, with straight alpha.
	Colors [][4]float32
	// Parts cover Triangles in order, without gaps.
	Parts []Part
	// Rig moves the vertices. It is nil for a model with neither clips nor skins.
	Rig *rig.Rig
	// Files lists every file that the mesh was read from, its own first. Textures are not read, so are not listed.
	Files []vfs.File
}

// Part is the run Triangles[First : First+Count], which shares a material.
type Part struct {
	First, Count int
	// Color is the base colour factor: linear, with straight alpha.
	Color [4]float32
	// Texture is the base-colour image, or nil. Parts with the same image share the pointer.
	Texture *Texture
	Finish
}

// Finish is what a file says of a material beyond its base colour.
type Finish struct {
	Alpha   AlphaMode
	Cutoff  float32         // for Masked
	Sampler texture.Sampler // of the base-colour image
	Tiling  Tiling          // of the base-colour image
	Unlit   bool            // it shows its base colour, whatever the light

	Glow        [3]float32 // the linear light that it gives off
	GlowTexture *Texture   // multiplies Glow, or is nil
	GlowSampler texture.Sampler
	GlowTiling  Tiling

	Mask        *Texture // multiplies alpha, or is nil
	MaskSampler texture.Sampler
	MaskTiling  Tiling
}

// Tiling scales and then shifts UVs before an image is read. The zero value leaves them alone.
type Tiling struct {
	Growth [2]float32 // the scale, less 1
	Offset [2]float32
}

// Apply returns where the image is read.
func (t Tiling) Apply(uv [2]float32) [2]float32 {
	return usableUV(uv[0]*(1+t.Growth[0])+t.Offset[0], uv[1]*(1+t.Growth[1])+t.Offset[1])
}

// Textures lists the images of all parts, each once.
func (m *Mesh) Textures() []*Texture {
	var textures []*Texture
	for i := range m.Parts {
		for _, t := range [...]*Texture{m.Parts[i].Texture, m.Parts[i].GlowTexture, m.Parts[i].Mask} {
			if t != nil && !slices.Contains(textures, t) {
				textures = append(textures, t)
			}
		}
	}
	return textures
}

// AlphaMode is what a part's alpha means.
type AlphaMode uint8

// The alpha modes.
const (
	Unstated AlphaMode = iota
	Opaque             // it is ignored
	Masked             // the part is solid where alpha reaches the cutoff, and absent elsewhere
	Blended
)

// Texture is an image that has not been decoded. Exactly one of File and Data is set.
type Texture struct {
	// File existed when the mesh was read.
	File vfs.File
	// Data is an image embedded in the mesh's file.
	Data []byte
	// MIME is the type of Data, such as "image/png", if the file gave one.
	MIME string
}

// brightest is the most light that a half float holds.
const brightest = 65504

// material is what the triangles of a part share.
type material struct {
	color   [4]float32
	texture *Texture
	finish  Finish
}

var (
	white         = [4]float32{1, 1, 1, 1}
	plainMaterial = material{color: white}
)

// cover gives the next count triangles a material, and lengthens the last part if it has the same one.
func (m *Mesh) cover(count int, with material) {
	if count == 0 {
		return
	}
	first := 0
	if len(m.Parts) > 0 {
		last := &m.Parts[len(m.Parts)-1]
		if last.Color == with.color && last.Texture == with.texture && last.Finish == with.finish {
			last.Count += count
			return
		}
		first = last.First + last.Count
	}
	m.Parts = append(m.Parts, Part{First: first, Count: count, Color: with.color, Texture: with.texture, Finish: with.finish})
}
