package mesh

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
)

// Primitive modes. Those below modeList are points and lines.
const (
	modeList  = 4
	modeStrip = 5
	modeFan   = 6
)

// primitive is a glTF primitive with its accessors open. Only positions is never nil.
type primitive struct {
	gltfSurface
	number, mode, triangles                           int
	vertices                                          int // those that its triangles use, once they have been counted
	attributes                                        map[string]int
	indices, positions, normals, uvs, glowUVs, colors *accessor
}

// openPrimitive returns a primitive of no triangles for what has no surface.
func (r *gltfReader) openPrimitive(spec *gltfPrimitive) (p primitive, err error) {
	p.mode = modeList
	if spec.Mode != nil {
		p.mode = *spec.Mode
	}
	if p.mode < 0 || p.mode > modeFan {
		return p, fmt.Errorf("unknown mode %d", p.mode)
	}
	positions, found := spec.Attributes["POSITION"]
	if p.mode < modeList || !found {
		return p, nil
	}
	p.positions, err = r.accessor(positions, "VEC3")
	if err != nil {
		return p, fmt.Errorf("POSITION: %w", err)
	}
	// Draco is optional only where the file also holds plain data.
	if _, compressed := spec.Extensions[dracoExtension]; compressed && p.positions.dense.data == nil {
		return p, checkExtension(dracoExtension)
	}
	corners := p.positions.count
	if spec.Indices != nil {
		p.indices, err = r.indices(*spec.Indices)
		if err != nil {
			return p, fmt.Errorf("indices: %w", err)
		}
		corners = p.indices.count
	}
	p.triangles = max(corners-2, 0)
	if p.mode == modeList {
		p.triangles = corners / 3
		if corners%3 != 0 {
			r.warn("a triangle list ends in an unfinished triangle, which is skipped")
		}
	}
	p.gltfSurface, p.attributes = r.surface(spec.Material), spec.Attributes
	return p, r.openAttributes(&p)
}

func (r *gltfReader) indices(index int) (*accessor, error) {
	indices, err := r.accessor(index, "SCALAR")
	if err == nil && (indices.normalized || !slices.Contains(indexTypes, r.Accessors[index].ComponentType)) {
		return nil, fmt.Errorf("accessor %d must hold unsigned integers", index)
	}
	return indices, err
}

func (r *gltfReader) openAttributes(p *primitive) (err error) {
	p.normals, err = r.attribute(p, "NORMAL", "VEC3")
	if err != nil {
		return err
	}
	p.uvs, err = r.attribute(p, "TEXCOORD_"+strconv.Itoa(p.baseUVs.set), "VEC2")
	if err != nil {
		return err
	}
	p.glowUVs, err = r.attribute(p, "TEXCOORD_"+strconv.Itoa(p.emissionUVs.set), "VEC2")
	if err != nil {
		return err
	}
	p.colors, err = r.attribute(p, "COLOR_0", "VEC3", "VEC4")
	return err
}

// attribute returns nil for one that the primitive lacks.
func (r *gltfReader) attribute(p *primitive, name string, types ...string) (values *accessor, err error) {
	if index, found := p.attributes[name]; found {
		values, err = r.accessor(index, types...)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		if values.count < p.positions.count {
			return nil, errors.New(name + " has fewer elements than POSITION")
		}
	}
	return values, nil
}

// triangle returns the vertices of one triangle, which may be out of range.
func (p *primitive) triangle(i int) [3]int {
	corners := [3]int{3 * i, 3*i + 1, 3*i + 2}
	switch p.mode {
	case modeStrip:
		corners = [3]int{i, i + 1 + i%2, i + 2 - i%2}
	case modeFan:
		corners = [3]int{i + 1, i + 2, 0}
	}
	if p.indices != nil {
		for n, corner := range corners {
			corners[n] = int(p.indices.at(corner)[0])
		}
	}
	return corners
}
