package mesh

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"
)

// gltfReader flattens a document into one mesh. Its maps hold the elements that have been opened, by index.
type gltfReader struct {
	*source
	gltfDocument
	chunk []byte // a .glb file's own buffer

	buffers    map[int][]byte
	accessors  map[int]*accessor
	images     map[int]*Texture
	primitives map[int][]primitive

	mesh Mesh
	// copied holds, for a primitive's vertex, one more than its index in the mesh.
	// What earlier primitives left is too small to be mistaken for that, so it is never cleared.
	copied []uint32
}

func parseGLTF(from *source, data []byte) (*Mesh, error) {
	text, chunk, err := splitGLB(data)
	if err != nil {
		return nil, err
	}
	r := gltfReader{
		source: from, chunk: chunk, buffers: map[int][]byte{}, accessors: map[int]*accessor{},
		images: map[int]*Texture{}, primitives: map[int][]primitive{},
	}
	if err := r.decode(text); err != nil {
		return nil, err
	}
	placements, err := r.placements()
	if err != nil {
		return nil, err
	}
	if err := r.reserve(placements); err != nil {
		return nil, err
	}
	for _, at := range placements {
		for _, p := range r.primitives[at.mesh] {
			if err := r.place(&p, at.transform); err != nil {
				return nil, at.blame(fmt.Errorf("mesh %d, primitive %d: %w", at.mesh, p.number, err))
			}
		}
	}
	m := r.mesh // a copy, so that the mesh does not keep the whole file alive
	return &m, nil
}

func (p *placement) blame(err error) error {
	if p.node == absent {
		return err
	}
	return fmt.Errorf("node %d: %w", p.node, err)
}

// reserve opens every primitive, checks the total, and only then makes the mesh's arrays.
func (r *gltfReader) reserve(placements []placement) error {
	triangles := 0
	for _, at := range placements {
		if err := r.openMesh(at.mesh); err != nil {
			return at.blame(err)
		}
		for _, p := range r.primitives[at.mesh] {
			if triangles += p.triangles; triangles > MaxTriangles {
				return errTooManyTriangles
			}
			// An attribute that any primitive has is kept for them all.
			if p.normals != nil {
				r.mesh.Normals = [][3]float32{}
			}
			if p.uvs != nil {
				r.mesh.UVs = [][2]float32{}
			}
			if p.colors != nil {
				r.mesh.Colors = [][4]float32{}
			}
		}
	}
	r.mesh.Triangles = make([][3]uint32, 0, triangles)
	return nil
}

func (r *gltfReader) openMesh(index int) error {
	if _, open := r.primitives[index]; open {
		return nil
	}
	spec, err := element(r.Meshes, "mesh", index)
	if err != nil {
		return err
	}
	var primitives []primitive
	for number := range spec.Primitives {
		p, err := r.openPrimitive(&spec.Primitives[number])
		if err != nil {
			return fmt.Errorf("mesh %d, primitive %d: %w", index, number, err)
		}
		if p.number = number; p.triangles > 0 {
			primitives = append(primitives, p)
		}
	}
	r.primitives[index] = primitives
	return nil
}

// place adds a primitive's triangles, and the vertices that they use.
func (r *gltfReader) place(p *primitive, transform mgl64.Mat4) error {
	normals, mirrored := normalTransform(transform)
	if len(r.copied) < p.positions.count {
		r.copied = make([]uint32, max(p.positions.count, 2*len(r.copied)))
	}
	first := uint32(len(r.mesh.Positions))
	for i := range p.triangles {
		var triangle [3]uint32
		for corner, vertex := range p.triangle(i) {
			if vertex >= p.positions.count {
				return fmt.Errorf("index %d is out of range: there are %d vertices", vertex, p.positions.count)
			}
			if r.copied[vertex] <= first {
				if err := r.copyVertex(p, vertex, &transform, &normals); err != nil {
					return err
				}
				r.copied[vertex] = uint32(len(r.mesh.Positions))
			}
			triangle[corner] = r.copied[vertex] - 1
		}
		if mirrored {
			triangle[1], triangle[2] = triangle[2], triangle[1]
		}
		r.mesh.Triangles = append(r.mesh.Triangles, triangle)
	}
	r.mesh.cover(p.triangles, p.material)
	return nil
}

func (r *gltfReader) copyVertex(p *primitive, vertex int, transform *mgl64.Mat4, normals *mgl64.Mat3) error {
	m := &r.mesh
	position := narrow(transform.Mul4x1(p.positions.at(vertex)).Vec3())
	if !finite(position[:]...) {
		return fmt.Errorf("the position of vertex %d is not finite", vertex)
	}
	normal, uv, color := [3]float32{}, [2]float32{}, white
	if p.normals != nil {
		normal = unitNormal(normals.Mul3x1(mgl64.Vec4(p.normals.at(vertex)).Vec3()))
	}
	if p.uvs != nil {
		stored := p.uvs.at(vertex)
		moved := narrow(p.uvTransform.Mul3x1(mgl64.Vec3{stored[0], stored[1], 1}))
		uv = usableUV(moved[0], moved[1])
	}
	if p.colors != nil {
		for i, channel := range p.colors.at(vertex) {
			color[i] = float32(channel)
		}
		if !finite(color[:]...) {
			return fmt.Errorf("the colour of vertex %d is not finite", vertex)
		}
	}
	m.Positions = append(m.Positions, position)
	if m.Normals != nil {
		m.Normals = append(m.Normals, normal)
	}
	if m.UVs != nil {
		m.UVs = append(m.UVs, uv)
	}
	if m.Colors != nil {
		m.Colors = append(m.Colors, color)
	}
	return nil
}
