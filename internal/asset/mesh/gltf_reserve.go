package mesh

import (
	"fmt"

	"mote/internal/sysmem"
)

// reserve opens every primitive, checks the total, and only then makes the mesh's arrays.
func (r *gltfReader) reserve(placements []placement) (err error) {
	triangles := 0
	for i := range placements {
		at := &placements[i]
		if err := r.openMesh(at.mesh); err != nil {
			return at.blame(err)
		}
		at.copies, err = r.openInstances(at.node)
		if err != nil {
			return at.blame(err)
		}
		for _, p := range r.primitives[at.mesh] {
			triangles += min(p.triangles, MaxTriangles+1) * at.copies.count
			if triangles > MaxTriangles {
				return errTooManyTriangles
			}
		}
	}
	// An attribute that any primitive has is kept for them all.
	var normals, uvs, glowUVs, colors bool
	vertices := 0
	for _, at := range placements {
		for i := range r.primitives[at.mesh] {
			p := &r.primitives[at.mesh][i]
			if at.copies.count > 0 && p.vertices == 0 {
				if err := r.countVertices(p); err != nil {
					return at.blame(p.blame(at.mesh, err))
				}
			}
			vertices += p.vertices * at.copies.count
			normals, uvs, colors = normals || p.normals != nil, uvs || p.uvs != nil, colors || p.colors != nil
			glowUVs = glowUVs || p.emissionUVs != p.baseUVs
		}
	}
	size := vertexSize(normals, uvs, colors)
	if glowUVs {
		size += 8
	}
	if err := sysmem.Check(int64(vertices)*size + int64(triangles)*triangleSize); err != nil {
		return err
	}
	clear(r.copied)
	r.mesh = Mesh{
		Positions: make([][3]float32, 0, vertices), Triangles: make([][3]uint32, 0, triangles),
		Normals: listIf[[3]float32](normals, vertices), Colors: listIf[[4]float32](colors, vertices),
		UVs: listIf[[2]float32](uvs, vertices), GlowUVs: listIf[[2]float32](glowUVs, vertices),
	}
	return nil
}

func listIf[T any](wanted bool, capacity int) []T {
	if !wanted {
		return nil
	}
	return make([]T, 0, capacity)
}

// countVertices also checks the indices. It leaves marks in copied.
func (r *gltfReader) countVertices(p *primitive) error {
	if len(r.copied) < p.positions.count {
		length := max(p.positions.count, 2*len(r.copied))
		if err := sysmem.Check(4 * int64(length)); err != nil {
			return err
		}
		r.copied = make([]uint32, length)
	}
	r.counted++
	for i := range p.triangles {
		for _, vertex := range p.triangle(i) {
			if vertex >= p.positions.count {
				return fmt.Errorf("index %d is out of range: there are %d vertices", vertex, p.positions.count)
			}
			if r.copied[vertex] != r.counted {
				r.copied[vertex] = r.counted
				p.vertices++
			}
		}
	}
	return nil
}
