package mesh

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"
)

// gltfReader flattens a document into one mesh. Its maps hold the elements that have been opened, by index.
type gltfReader struct {
	*source
	gltfDocument
	chunk   []byte // a .glb file's own buffer
	parents []int

	buffers    map[int][]byte
	accessors  map[int]*accessor
	images     map[int]*Texture
	primitives map[int][]primitive
	skins      map[int][]mgl64.Mat4
	worlds     map[int]mgl64.Mat4 // of joints and their ancestors

	mesh   Mesh
	rigger *rigger // nil if the file has no rig
	// copied holds, for a primitive's vertex, one more than its index in the mesh.
	// What earlier primitives left is too small to be mistaken for that, so it is never cleared.
	copied   []uint32
	mirrored []bool // for each vertex of the primitive being placed
	counted  uint32 // primitives whose vertices have been counted
}

func parseGLTF(from *source, data []byte) (*Mesh, error) {
	text, chunk, err := splitGLB(data)
	if err != nil {
		return nil, err
	}
	r := gltfReader{
		source: from, chunk: chunk, buffers: map[int][]byte{}, accessors: map[int]*accessor{},
		images: map[int]*Texture{}, primitives: map[int][]primitive{},
		skins: map[int][]mgl64.Mat4{}, worlds: map[int]mgl64.Mat4{},
	}
	if err := r.decode(text); err != nil {
		return nil, err
	}
	r.parents, err = r.findParents()
	if err != nil {
		return nil, err
	}
	placements, err := r.placements(r.parents)
	if err != nil {
		return nil, err
	}
	if err := r.reserve(placements); err != nil {
		return nil, err
	}
	r.rigger, err = r.newRigger()
	if err != nil {
		return nil, err
	}
	for _, at := range placements {
		if err := r.placeCopies(at); err != nil {
			return nil, at.blame(err)
		}
	}
	m := r.mesh // a copy, so that the mesh does not keep the whole file alive
	if r.rigger != nil {
		m.Rig = r.rigger.Rig
	}
	return &m, nil
}

func (p *placement) blame(err error) error {
	if p.node == absent {
		return err
	}
	return fmt.Errorf("node %d: %w", p.node, err)
}

func (p *primitive) blame(mesh int, err error) error {
	return fmt.Errorf("mesh %d, primitive %d: %w", mesh, p.number, err)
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
		p.number = number
		if p.triangles > 0 {
			primitives = append(primitives, p)
		}
	}
	r.primitives[index] = primitives
	return nil
}

func (r *gltfReader) placeCopies(at placement) error {
	primitives, node := r.primitives[at.mesh], at.transform
	if len(primitives) == 0 {
		return nil
	}
	for index := range at.copies.count {
		at.transform, at.copy = at.copies.transform(node, index), index
		for i := range primitives {
			if err := r.place(&primitives[i], &at); err != nil {
				return primitives[i].blame(at.mesh, err)
			}
		}
	}
	return nil
}

// place adds a primitive's triangles, and the vertices that they use.
func (r *gltfReader) place(p *primitive, at *placement) error {
	pose, err := r.poseOf(p, at)
	if err == nil && r.rigger != nil {
		err = r.rigger.begin(p, at, &pose)
	}
	if err != nil {
		return err
	}
	first := uint32(len(r.mesh.Positions))
	r.mirrored = r.mirrored[:0]
	for i := range p.triangles {
		var triangle [3]uint32
		for corner, vertex := range p.triangle(i) {
			if r.copied[vertex] <= first {
				if err := r.copyVertex(p, vertex, &pose); err != nil {
					return err
				}
				r.copied[vertex] = uint32(len(r.mesh.Positions))
			}
			triangle[corner] = r.copied[vertex] - 1
		}
		if r.mirrored[triangle[0]-first] {
			triangle[1], triangle[2] = triangle[2], triangle[1]
		}
		r.mesh.Triangles = append(r.mesh.Triangles, triangle)
	}
	r.mesh.cover(p.triangles, p.material)
	return nil
}

func (r *gltfReader) copyVertex(p *primitive, vertex int, pose *pose) error {
	m := &r.mesh
	transform, err := pose.at(vertex)
	if err != nil {
		return err
	}
	point, direction := p.morphed(vertex, pose.morphs)
	position := narrow(transform.positions.Mul4x1(point.Vec4(1)).Vec3())
	if !finite(position[:]...) {
		return fmt.Errorf("the position of vertex %d is not finite", vertex)
	}
	normal, color := [3]float32{}, white
	if p.normals != nil {
		normal = unitNormal(transform.normals.Mul3x1(direction))
	}
	if p.colors != nil {
		for i, channel := range p.colors.at(vertex) {
			color[i] = float32(channel)
		}
		if !finite(color[:]...) {
			return fmt.Errorf("the colour of vertex %d is not finite", vertex)
		}
	}
	m.Positions, r.mirrored = append(m.Positions, position), append(r.mirrored, transform.mirrored)
	if m.Normals != nil {
		m.Normals = append(m.Normals, normal)
	}
	if m.UVs != nil {
		m.UVs = append(m.UVs, p.baseUVs.at(p.uvs, vertex))
	}
	if m.GlowUVs != nil {
		m.GlowUVs = append(m.GlowUVs, p.emissionUVs.at(p.glowUVs, vertex))
	}
	if m.Colors != nil {
		m.Colors = append(m.Colors, color)
	}
	if r.rigger != nil {
		return r.rigger.add(vertex, pose, point, direction)
	}
	return nil
}
