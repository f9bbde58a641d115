package mesh

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"
)

// gltfSurface is a material, with the UVs that its texture reads.
type gltfSurface struct {
	material
	uvSet       int
	uvTransform mgl64.Mat3
}

// surface reports faults as warnings, since the shape is usable without its material.
func (r *gltfReader) surface(index *int) gltfSurface {
	surface := gltfSurface{material: plainMaterial, uvTransform: mgl64.Ident3()}
	surface.finish.Alpha = Opaque
	if index == nil {
		return surface
	}
	spec, err := element(r.Materials, "material", *index)
	if err != nil {
		r.warn(err.Error())
		return surface
	}
	if color := spec.PBRMetallicRoughness.BaseColorFactor; color != nil {
		surface.color = *color
	}
	finish := &surface.finish
	finish.Unlit = spec.Extensions.Unlit != nil
	if finish.Alpha, finish.Cutoff, err = spec.alpha(); err != nil {
		r.warn(fmt.Sprintf("material %d: %v", *index, err))
	}
	open := func(use *gltfTextureUse) (*Texture, Sampler) {
		surface.readUVsOf(use)
		image, imageFault := r.texture(use.Index)
		sampler, samplerFault := r.sampler(use.Index)
		if fault := cmp.Or(imageFault, samplerFault); fault != nil {
			r.warn(fmt.Sprintf("material %d: texture %d: %v", *index, use.Index, fault))
		}
		return image, sampler
	}
	if finish.Glow = spec.glow(); spec.EmissiveTexture != nil && finish.Glow != [3]float32{} {
		// The factor is usually white, and without its image would flood the whole part.
		if finish.GlowTexture, finish.GlowSampler = open(spec.EmissiveTexture); finish.GlowTexture == nil {
			finish.Glow = [3]float32{}
		}
	}
	// A vertex keeps one pair of UVs, and the base colour has the last word on it.
	if use := spec.PBRMetallicRoughness.BaseColorTexture; use != nil {
		surface.texture, finish.Sampler = open(use)
	}
	return surface
}

func (m *gltfMaterial) alpha() (mode AlphaMode, cutoff float32, err error) {
	switch m.AlphaMode {
	case "", "OPAQUE":
		return Opaque, 0, nil
	case "BLEND":
		return Blended, 0, nil
	case "MASK":
		if cutoff = 0.5; m.AlphaCutoff != nil {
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
	const brightest = 65504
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

func (s *gltfSurface) readUVsOf(use *gltfTextureUse) {
	s.uvSet, s.uvTransform = use.TexCoord, mgl64.Ident3()
	if transform := use.Extensions.Transform; transform != nil {
		s.uvTransform = transform.matrix()
		if transform.TexCoord != nil {
			s.uvSet = *transform.TexCoord
		}
	}
}

// glTF gives a sampler's settings as OpenGL's numbers.
const nearestFilter = 9728

var gltfWraps = map[int]Wrap{33071: Clamp, 33648: Mirror}

func (r *gltfReader) sampler(textureIndex int) (Sampler, error) {
	texture, err := element(r.Textures, "texture", textureIndex)
	if err != nil || texture.Sampler == nil {
		return Sampler{}, err
	}
	spec, err := element(r.Samplers, "sampler", *texture.Sampler)
	if err != nil {
		return Sampler{}, err
	}
	return Sampler{WrapU: gltfWraps[spec.WrapS], WrapV: gltfWraps[spec.WrapT], Nearest: spec.MagFilter == nearestFilter}, nil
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
	if texture.Source == nil {
		return nil, errors.New("it has no PNG or JPEG image")
	}
	// A failure is remembered as nil, and reported only once.
	image, tried := r.images[*texture.Source]
	if !tried {
		image, err = r.image(*texture.Source)
		r.images[*texture.Source] = image
	}
	return image, err
}

func (r *gltfReader) image(index int) (*Texture, error) {
	image, err := element(r.Images, "image", index)
	if err != nil {
		return nil, err
	}
	var texture Texture
	switch {
	case isDataURI(image.URI):
		texture.Data, texture.MIME, err = decodeDataURI(image.URI)
	case image.URI != "":
		texture.Path, err = r.locateURI(image.URI)
	case image.BufferView != nil:
		texture.MIME = image.MIMEType
		texture.Data, _, err = r.view(*image.BufferView)
	}
	if err != nil {
		return nil, fmt.Errorf("image %d: %w", index, err)
	}
	if texture.Path == "" && len(texture.Data) == 0 {
		return nil, fmt.Errorf("image %d is empty", index)
	}
	return &texture, nil
}
