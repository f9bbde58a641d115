package mesh

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"
)

// morph is a target that has some weight. Either accessor may be nil.
type morph struct {
	weight             float64
	positions, normals *accessor
}

// openMorphs takes the weights of the node, or else those of the mesh.
func (r *gltfReader) openMorphs(p *primitive, at *placement) (morphs []morph, err error) {
	weights := r.Meshes[at.mesh].Weights
	if at.node != absent && len(r.Nodes[at.node].Weights) > 0 {
		weights = r.Nodes[at.node].Weights
	}
	for i, attributes := range r.Meshes[at.mesh].Primitives[p.number].Targets {
		if i >= len(weights) || weights[i] == 0 {
			continue
		}
		target, m := primitive{attributes: attributes, positions: p.positions}, morph{weight: weights[i]}
		m.positions, err = r.attribute(&target, "POSITION", "VEC3")
		if err == nil {
			m.normals, err = r.attribute(&target, "NORMAL", "VEC3")
		}
		if err != nil {
			return nil, fmt.Errorf("morph target %d: %w", i, err)
		}
		morphs = append(morphs, m)
	}
	return morphs, nil
}

// morphed returns a vertex's position and normal before any transform. The normal is zero if there is none.
func (p *primitive) morphed(vertex int, morphs []morph) (position, normal mgl64.Vec3) {
	position, normal = vectorAt(p.positions, vertex), vectorAt(p.normals, vertex)
	for _, m := range morphs {
		position = position.Add(vectorAt(m.positions, vertex).Mul(m.weight))
		normal = normal.Add(vectorAt(m.normals, vertex).Mul(m.weight))
	}
	return position, normal
}

func vectorAt(values *accessor, index int) (v mgl64.Vec3) {
	if values != nil {
		values.read(index, v[:])
	}
	return v
}
