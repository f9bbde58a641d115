package mesh

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"
)

// morph is a target, with its weight at rest. Either accessor may be nil.
type morph struct {
	weight             float64
	positions, normals *accessor
}

// restWeights are those of the node, or else those of the mesh.
func (r *gltfReader) restWeights(node, mesh int) []float64 {
	if node != absent && len(r.Nodes[node].Weights) > 0 {
		return r.Nodes[node].Weights
	}
	return r.Meshes[mesh].Weights
}

// openMorphs opens the targets that have some weight at rest.
func (r *gltfReader) openMorphs(p *primitive, at *placement) (morphs []morph, err error) {
	weights, targets := r.restWeights(at.node, at.mesh), r.Meshes[at.mesh].Primitives[p.number].Targets
	for i := range min(len(weights), len(targets)) {
		if weights[i] == 0 {
			continue
		}
		m, err := r.openMorph(p, targets, i)
		if err != nil {
			return nil, err
		}
		m.weight = weights[i]
		morphs = append(morphs, m)
	}
	return morphs, nil
}

func (r *gltfReader) openMorph(p *primitive, targets []map[string]int, index int) (m morph, err error) {
	target := primitive{attributes: targets[index], positions: p.positions}
	m.positions, err = r.attribute(&target, "POSITION", "VEC3")
	if err == nil {
		m.normals, err = r.attribute(&target, "NORMAL", "VEC3")
	}
	if err != nil {
		return m, fmt.Errorf("morph target %d: %w", index, err)
	}
	return m, nil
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
