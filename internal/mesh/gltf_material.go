package mesh

import (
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
	use := spec.PBRMetallicRoughness.BaseColorTexture
	if use == nil {
		return surface
	}
	surface.uvSet = use.TexCoord
	if transform := use.Extensions.Transform; transform != nil {
		surface.uvTransform = transform.matrix()
		if transform.TexCoord != nil {
			surface.uvSet = *transform.TexCoord
		}
	}
	if surface.texture, err = r.texture(use.Index); err != nil {
		r.warn(fmt.Sprintf("material %d: texture %d: %v", *index, use.Index, err))
	}
	return surface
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
