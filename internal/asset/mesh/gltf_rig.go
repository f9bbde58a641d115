package mesh

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/asset/rig"
	"mote/internal/sysmem"
)

// rigger gathers a file's rig while its vertices are placed.
type rigger struct {
	*rig.Rig
	file   *gltfReader
	boneOf []int            // for each node
	skins  map[int]int      // each skin's first joint
	morphs map[int]rig.Span // the weights of each node whose weights some clip moves

	// These are about the primitive that is being placed.
	firstJoint, firstMorph int
	targets                []morph
}

// The number of a shift or of a vertex must be exact as a float32.
const maxShifts, maxRiggedVertices = 1 << 24, 1 << 24

// newRigger returns nil for a file with neither clips nor skins.
func (r *gltfReader) newRigger() (*rigger, error) {
	if len(r.Animations)+len(r.Skins) == 0 {
		return nil, nil
	}
	if cap(r.mesh.Positions) > maxRiggedVertices {
		r.warn("it has too many vertices to be animated, so its clips and bones are left out")
		return nil, nil
	}
	const vertexSize = 256 // with its influences, and its row in the tables
	if err := sysmem.Check(int64(cap(r.mesh.Positions)) * vertexSize); err != nil {
		return nil, err
	}
	g := &rigger{Rig: &rig.Rig{}, file: r, skins: map[int]int{}, morphs: map[int]rig.Span{}}
	g.Vertices = make([]rig.Vertex, 0, cap(r.mesh.Positions))
	g.readBones()
	g.readClips()
	return g, nil
}

// readBones goes depth first, which lists each limb's bones together.
func (g *rigger) readBones() {
	nodes, parents := g.file.Nodes, g.file.parents
	g.boneOf = make([]int, len(nodes))
	var stack []int
	for node, parent := range slices.Backward(parents) {
		if parent == absent {
			stack = append(stack, node)
		}
	}
	for len(stack) > 0 {
		node := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		bone := nodes[node].bone()
		if parents[node] != absent {
			bone.Parent = g.boneOf[parents[node]]
		}
		g.boneOf[node], g.Bones = len(g.Bones), append(g.Bones, bone)
		for _, child := range slices.Backward(nodes[node].Children) {
			stack = append(stack, child)
		}
	}
}

// bone passes over a part of the wrong length, which is refused elsewhere if the scene uses the node.
func (n *gltfNode) bone() rig.Bone {
	bone := rig.Bone{Name: string(n.Name), Parent: rig.None, Rest: rig.At(mgl64.Vec3{})}
	if len(n.Matrix) == len(mgl64.Mat4{}) {
		bone.Fixed = (*mgl64.Mat4)(n.Matrix)
	}
	copy(bone.Rest.Move[:], n.Translation)
	copy(bone.Rest.Scale[:], n.Scale)
	if q := n.Rotation; len(q) == 4 {
		bone.Rest.Turn = mgl64.Quat{W: q[3], V: mgl64.Vec3(q[:3])}.Normalize()
	}
	return bone
}

// begin readies the rigger for the vertices of one primitive, whose pose has been opened and so checked.
func (g *rigger) begin(p *primitive, at *placement, pose *pose) error {
	if pose.sets != nil {
		g.firstJoint = g.skin(*g.file.Nodes[at.node].Skin)
	} else {
		joint := rig.Joint{Bone: rig.None, Bind: at.copies.transform(mgl64.Ident4(), at.copy)}
		if at.node != absent {
			joint.Bone = g.boneOf[at.node]
		}
		if len(g.Joints) == 0 || g.Joints[len(g.Joints)-1] != joint {
			g.Joints = append(g.Joints, joint)
		}
		g.firstJoint = len(g.Joints) - 1
	}
	weights, targets := g.morphs[at.node], g.file.Meshes[at.mesh].Primitives[p.number].Targets
	g.firstMorph, g.targets = int(weights.First), nil
	for i := range min(len(targets), int(weights.Count)) {
		target, err := g.file.openMorph(p, targets, i)
		if err != nil {
			return err
		}
		g.targets = append(g.targets, target)
	}
	return nil
}

func (g *rigger) skin(index int) int {
	if first, known := g.skins[index]; known {
		return first
	}
	spec := &g.file.Skins[index]
	g.skins[index] = len(g.Joints)
	for i, node := range spec.Joints {
		joint := rig.Joint{Bone: g.boneOf[node], Bind: mgl64.Ident4()}
		if spec.InverseBindMatrices != nil {
			g.file.accessors[*spec.InverseBindMatrices].read(i, joint.Bind[:])
		}
		g.Joints = append(g.Joints, joint)
	}
	return g.skins[index]
}

// add takes a vertex that has just been placed, as it was before its transform.
func (g *rigger) add(vertex int, pose *pose, position, normal mgl64.Vec3) error {
	v := rig.Vertex{Position: narrow(position), Normal: narrow(normal), Influences: g.addInfluences(vertex, pose.sets)}
	if unitNormal(normal) == [3]float32{} {
		v.Normal = [3]float32{}
	}
	v.Shifts.First = uint32(len(g.Shifts))
	for i, target := range g.targets {
		shift := rig.Shift{Position: narrow(vectorAt(target.positions, vertex)), Normal: narrow(vectorAt(target.normals, vertex))}
		if shift == (rig.Shift{}) {
			continue
		}
		if !finite(shift.Position[:]...) || !finite(shift.Normal[:]...) {
			return fmt.Errorf("morph target %d is not finite at vertex %d", i, vertex)
		}
		if len(g.Shifts) == maxShifts {
			return fmt.Errorf("the morph targets move more than %d vertices in all, which is the limit", maxShifts)
		}
		shift.Morph = uint32(g.firstMorph + i)
		g.Shifts = append(g.Shifts, shift)
		v.Shifts.Count++
	}
	g.Vertices = append(g.Vertices, v)
	return nil
}

func (g *rigger) addInfluences(vertex int, sets []influences) rig.Span {
	first, total := len(g.Influences), float32(0)
	for _, set := range sets {
		joints := set.joints.at(vertex)
		for i, weight := range set.weights.at(vertex) {
			if weight > 0 {
				g.Influences = append(g.Influences, rig.Influence{Joint: uint32(g.firstJoint + int(joints[i])), Weight: float32(weight)})
				total += float32(weight)
			}
		}
	}
	if total == 0 {
		g.Influences, total = append(g.Influences, rig.Influence{Joint: uint32(g.firstJoint), Weight: 1}), 1
	}
	own := g.Influences[first:]
	for i := range own {
		own[i].Weight /= total
	}
	slices.SortStableFunc(own, func(a, b rig.Influence) int { return cmp.Compare(b.Weight, a.Weight) })
	return rig.Span{First: uint32(first), Count: uint32(len(own))}
}

// bindMissingNormals hands the rig the normals that were worked out from the rest pose.
func (m *Mesh) bindMissingNormals() {
	if m.Rig == nil {
		return
	}
	rest := m.Rig.Pose(nil, 0)
	for i, normal := range m.Normals {
		if v := &m.Rig.Vertices[i]; v.Normal == [3]float32{} {
			v.Normal = unitNormal(m.Rig.Blend(rest, i).Mat3().Transpose().Mul3x1(widen(normal)))
		}
	}
}
