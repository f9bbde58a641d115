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
	number, mode, triangles                  int
	indices, positions, normals, uvs, colors *accessor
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
	if p.positions, err = r.accessor(positions, "VEC3"); err != nil {
		return p, fmt.Errorf("POSITION: %w", err)
	}
	// Draco is optional only where the file also holds plain data.
	if _, compressed := spec.Extensions[dracoExtension]; compressed && p.positions.dense.data == nil {
		return p, checkExtension(dracoExtension)
	}
	corners := p.positions.count
	if spec.Indices != nil {
		if p.indices, err = r.indices(*spec.Indices); err != nil {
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
	p.gltfSurface = r.surface(spec.Material)
	return p, r.openAttributes(&p, spec.Attributes)
}

func (r *gltfReader) indices(index int) (*accessor, error) {
	indices, err := r.accessor(index, "SCALAR")
	if err == nil && (indices.normalized || !slices.Contains(indexTypes, r.Accessors[index].ComponentType)) {
		return nil, fmt.Errorf("accessor %d must hold unsigned integers", index)
	}
	return indices, err
}

func (r *gltfReader) openAttributes(p *primitive, attributes map[string]int) error {
	for _, attribute := range []struct {
		name  string
		into  **accessor
		types []string
	}{
		{"NORMAL", &p.normals, []string{"VEC3"}},
		{"TEXCOORD_" + strconv.Itoa(p.uvSet), &p.uvs, []string{"VEC2"}},
		{"COLOR_0", &p.colors, []string{"VEC3", "VEC4"}},
	} {
		index, found := attributes[attribute.name]
		if !found {
			continue
		}
		values, err := r.accessor(index, attribute.types...)
		if err != nil {
			return fmt.Errorf("%s: %w", attribute.name, err)
		}
		if values.count < p.positions.count {
			return errors.New(attribute.name + " has fewer elements than POSITION")
		}
		*attribute.into = values
	}
	return nil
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
