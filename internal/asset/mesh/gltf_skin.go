package mesh

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"
)

// influences are four joints for each vertex, and their weights.
type influences struct{ joints, weights *accessor }

// openInfluences opens JOINTS_0 and WEIGHTS_0, and as many further sets as there are.
func (r *gltfReader) openInfluences(p *primitive) ([]influences, error) {
	var sets []influences
	for {
		number := strconv.Itoa(len(sets))
		joints, jointsFault := r.attribute(p, "JOINTS_"+number, "VEC4")
		weights, weightsFault := r.attribute(p, "WEIGHTS_"+number, "VEC4")
		if err := errors.Join(jointsFault, weightsFault); err != nil || joints == nil || weights == nil {
			return sets, err
		}
		sets = append(sets, influences{joints, weights})
	}
}

// skin returns, for each joint of a skin, the transform from a mesh's stored vertices to the scene.
func (r *gltfReader) skin(index int) ([]mgl64.Mat4, error) {
	if joints, open := r.skins[index]; open {
		return joints, nil
	}
	spec, err := element(r.Skins, "skin", index)
	if err != nil {
		return nil, err
	}
	joints := make([]mgl64.Mat4, len(spec.Joints))
	for i, node := range spec.Joints {
		joints[i], err = r.world(node)
		if err != nil {
			return nil, fmt.Errorf("skin %d: %w", index, err)
		}
	}
	if spec.InverseBindMatrices != nil {
		inverses, err := r.accessor(*spec.InverseBindMatrices, "MAT4")
		if err != nil {
			return nil, fmt.Errorf("skin %d: %w", index, err)
		}
		if inverses.count < len(joints) {
			return nil, fmt.Errorf("skin %d has %d joints, but %d inverse bind matrices", index, len(joints), inverses.count)
		}
		for i := range joints {
			var inverse mgl64.Mat4
			inverses.read(i, inverse[:])
			joints[i] = joints[i].Mul4(inverse)
		}
	}
	r.skins[index] = joints
	return joints, nil
}

// world is a node's transform to the scene. A joint need not be among the scene's nodes, so this climbs from it.
func (r *gltfReader) world(index int) (mgl64.Mat4, error) {
	if _, err := element(r.Nodes, "node", index); err != nil {
		return mgl64.Mat4{}, err
	}
	var below []int
	transform := mgl64.Ident4()
	for node := index; node != absent; node = r.parents[node] {
		if known, found := r.worlds[node]; found {
			transform = known
			break
		}
		below = append(below, node)
	}
	for i := len(below) - 1; i >= 0; i-- {
		local, err := r.Nodes[below[i]].transform()
		if err != nil {
			return mgl64.Mat4{}, fmt.Errorf("node %d: %w", below[i], err)
		}
		transform = transform.Mul4(local)
		r.worlds[below[i]] = transform
	}
	return transform, nil
}

// pose says where each vertex of a primitive goes: by its joints if it has any, and otherwise with its node.
type pose struct {
	current vertexTransform
	joints  []mgl64.Mat4
	sets    []influences
	morphs  []morph
}

type vertexTransform struct {
	positions mgl64.Mat4
	normals   mgl64.Mat3
	mirrored  bool
}

func newVertexTransform(positions mgl64.Mat4) vertexTransform {
	normals, mirrored := normalTransform(positions)
	return vertexTransform{positions, normals, mirrored}
}

func (r *gltfReader) poseOf(p *primitive, at *placement) (result pose, err error) {
	result.current = newVertexTransform(at.transform)
	result.morphs, err = r.openMorphs(p, at)
	if err != nil {
		return result, err
	}
	if at.node == absent || r.Nodes[at.node].Skin == nil {
		return result, nil
	}
	result.sets, err = r.openInfluences(p)
	if err != nil || result.sets == nil {
		return result, err
	}
	result.joints, err = r.skin(*r.Nodes[at.node].Skin)
	return result, err
}

// at blends a vertex's joints. Exporters round weights, so they are scaled to a sum of 1.
// The result lasts until the next call.
func (p *pose) at(vertex int) (*vertexTransform, error) {
	if p.sets == nil {
		return &p.current, nil
	}
	var sum mgl64.Mat4
	total := 0.0
	for _, set := range p.sets {
		joints := set.joints.at(vertex)
		for i, weight := range set.weights.at(vertex) {
			if !(weight > 0) {
				continue
			}
			if !(joints[i] >= 0 && joints[i] < float64(len(p.joints))) {
				return nil, fmt.Errorf("vertex %d names joint %v, and the skin has %d", vertex, joints[i], len(p.joints))
			}
			sum, total = sum.Add(p.joints[int(joints[i])].Mul(weight)), total+weight
		}
	}
	// A vertex with no weights must still take the skeleton's scale and turn.
	if total == 0 && len(p.joints) > 0 {
		sum, total = p.joints[0], 1
	}
	p.current = newVertexTransform(sum.Mul(1 / total))
	return &p.current, nil
}
