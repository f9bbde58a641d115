package mesh

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/asset/texture"
)

// gltfSurface is a material, with the UVs that its textures read.
type gltfSurface struct {
	material
	baseUVs, emissionUVs uvSource
}

type uvSource struct {
	set       int
	transform mgl64.Mat3
}

var firstUVs = uvSource{transform: mgl64.Ident3()}

// at returns a vertex's UV from the set's accessor, which may be nil.
func (s *uvSource) at(uvs *accessor, vertex int) [2]float32 {
	if uvs == nil {
		return [2]float32{}
	}
	stored := uvs.at(vertex)
	moved := narrow(s.transform.Mul3x1(mgl64.Vec3{stored[0], stored[1], 1}))
	return usableUV(moved[0], moved[1])
}

// surface reports faults as warnings, since the shape is usable without its material.
func (r *gltfReader) surface(index *int) gltfSurface {
	surface := gltfSurface{material: plainMaterial, baseUVs: firstUVs, emissionUVs: firstUVs}
	surface.finish.Alpha = Opaque
	if index == nil {
		return surface
	}
	spec, err := element(r.Materials, "material", *index)
	if err != nil {
		r.warn(err.Error())
		return surface
	}
	color, base := spec.baseColor()
	if color != nil {
		surface.color = *color
	}
	finish := &surface.finish
	finish.Unlit = spec.Extensions.Unlit != nil
	finish.Alpha, finish.Cutoff, err = spec.alpha()
	if err != nil {
		r.warn(fmt.Sprintf("material %d: %v", *index, err))
	}
	open := func(use *gltfTextureUse) (*Texture, texture.Sampler) {
		image, imageFault := r.texture(use.Index)
		sampler, samplerFault := r.sampler(use.Index)
		if fault := cmp.Or(imageFault, samplerFault); fault != nil {
			r.warn(fmt.Sprintf("material %d: texture %d: %v", *index, use.Index, fault))
		}
		return image, sampler
	}
	finish.Glow = spec.glow()
	if spec.EmissiveTexture != nil && finish.Glow != [3]float32{} {
		// The factor is usually white, and without its image would flood the whole part.
		finish.GlowTexture, finish.GlowSampler = open(spec.EmissiveTexture)
		if finish.GlowTexture == nil {
			finish.Glow = [3]float32{}
		}
		surface.baseUVs = spec.EmissiveTexture.uvs()
	}
	surface.emissionUVs = surface.baseUVs
	if base != nil {
		surface.texture, finish.Sampler = open(base)
		surface.baseUVs = base.uvs()
	}
	if finish.GlowTexture == nil {
		surface.emissionUVs = surface.baseUVs
	}
	return surface
}

// baseColor may return nil for either.
func (m *gltfMaterial) baseColor() (*[4]float32, *gltfTextureUse) {
	if older := m.Extensions.SpecularGlossiness; older != nil {
		return older.DiffuseFactor, older.DiffuseTexture
	}
	return m.PBRMetallicRoughness.BaseColorFactor, m.PBRMetallicRoughness.BaseColorTexture
}

func (m *gltfMaterial) alpha() (mode AlphaMode, cutoff float32, err error) {
	switch m.AlphaMode {
	case "", "OPAQUE":
		return Opaque, 0, nil
	case "BLEND":
		return Blended, 0, nil
	case "MASK":
		cutoff = 0.5
		if m.AlphaCutoff != nil {
			cutoff = *m.AlphaCutoff
		}
		if cutoff <= 0 {
			return Opaque, 0, nil
		}
		return Masked, cutoff, nil
	}
	return Opaque, 0, fmt.Errorf("alphaMode %.40q is unknown, so it is drawn opaque", m.AlphaMode)
}

func (m *gltfMaterial) glow() (glow [3]float32) {
	if m.Extensions.Unlit != nil {
		return glow // an unlit material's emission is only for programs that lack the extension
	}
	strength := float32(1)
	if given := m.Extensions.Strength.EmissiveStrength; given != nil {
		strength = *given
	}
	for i, factor := range m.EmissiveFactor {
		glow[i] = min(max(factor*strength, 0), brightest)
	}
	return glow
}

func (use *gltfTextureUse) uvs() uvSource {
	source := uvSource{use.TexCoord, mgl64.Ident3()}
	if transform := use.Extensions.Transform; transform != nil {
		source.transform = transform.matrix()
		if transform.TexCoord != nil {
			source.set = *transform.TexCoord
		}
	}
	return source
}

// glTF gives a sampler's settings as OpenGL's numbers.
const nearestFilter = 9728

var gltfWraps = map[int]texture.Wrap{33071: texture.Clamp, 33648: texture.Mirror}

func (r *gltfReader) sampler(textureIndex int) (texture.Sampler, error) {
	entry, err := element(r.Textures, "texture", textureIndex)
	if err != nil || entry.Sampler == nil {
		return texture.Sampler{}, err
	}
	spec, err := element(r.Samplers, "sampler", *entry.Sampler)
	if err != nil {
		return texture.Sampler{}, err
	}
	nearest := spec.MagFilter == nearestFilter
	return texture.Sampler{WrapU: gltfWraps[spec.WrapS], WrapV: gltfWraps[spec.WrapT], Nearest: nearest}, nil
}

func (t *gltfUVTransform) matrix() mgl64.Mat3 {
	// The angle is anticlockwise on the image, where v points down.
	matrix := mgl64.Translate2D(t.Offset[0], t.Offset[1]).Mul3(mgl64.HomogRotate2D(-t.Rotation))
	if t.Scale != nil {
		matrix = matrix.Mul3(mgl64.Scale2D(t.Scale[0], t.Scale[1]))
	}
	return matrix
}

func (r *gltfReader) texture(index int) (*Texture, error) {
	texture, err := element(r.Textures, "texture", index)
	if err != nil {
		return nil, err
	}
	source := cmp.Or(texture.Extensions.WebP.Source, texture.Source)
	if source == nil {
		return nil, errors.New("it has no PNG, JPEG or WebP image")
	}
	image, err := r.imageOnce(*source)
	if image == nil && texture.Source != nil && *texture.Source != *source {
		return r.imageOnce(*texture.Source)
	}
	return image, err
}

// imageOnce remembers a failure as nil, and reports it only the first time.
func (r *gltfReader) imageOnce(index int) (image *Texture, err error) {
	image, tried := r.images[index]
	if !tried {
		image, err = r.image(index)
		r.images[index] = image
	}
	return image, err
}

func (r *gltfReader) image(index int) (*Texture, error) {
	image, err := element(r.Images, "image", index)
	if err != nil {
		return nil, err
	}
	var found Texture
	switch {
	case isDataURI(image.URI):
		found.Data, found.MIME, err = decodeDataURI(image.URI)
	case image.URI != "":
		found.File, err = r.locateURI(image.URI)
	case image.BufferView != nil:
		found.MIME = image.MIMEType
		found.Data, _, err = r.view(*image.BufferView)
	}
	if err != nil {
		return nil, fmt.Errorf("image %d: %w", index, err)
	}
	if found.File.IsZero() && len(found.Data) == 0 {
		return nil, fmt.Errorf("image %d is empty", index)
	}
	return &found, nil
}
