package mesh

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// placement is one appearance of a mesh.
type placement struct {
	node, mesh int
	transform  mgl64.Mat4
	copies     instances
	copy       int // the one of them that is being placed
}

// placements lists the meshes of the default scene, or failing that of all nodes, or failing that all meshes.
func (d *gltfDocument) placements(parents []int) ([]placement, error) {
	if len(d.Scenes) > 0 {
		scene, err := element(d.Scenes, "scene", d.Scene)
		if err != nil {
			return nil, err
		}
		return d.walk(scene.Nodes)
	}
	if len(d.Nodes) > 0 {
		var roots []int
		for node, parent := range parents {
			if parent == absent {
				roots = append(roots, node)
			}
		}
		return d.walk(roots)
	}
	all := make([]placement, len(d.Meshes))
	for mesh := range all {
		all[mesh] = placement{node: absent, mesh: mesh, transform: mgl64.Ident4()}
	}
	return all, nil
}

// findParents checks that the nodes form trees. Shared children would let a tiny file unfold exponentially.
func (d *gltfDocument) findParents() ([]int, error) {
	parents := make([]int, len(d.Nodes))
	for node := range parents {
		parents[node] = absent
	}
	for node := range d.Nodes {
		for _, child := range d.Nodes[node].Children {
			if _, err := element(d.Nodes, "node", child); err != nil {
				return nil, fmt.Errorf("node %d: %w", node, err)
			}
			if parents[child] != absent {
				return nil, fmt.Errorf("node %d is a child of both node %d and node %d: it is shared, or in a cycle",
					child, parents[child], node)
			}
			parents[child] = node
		}
	}
	climbedFrom := make([]int, len(parents)) // one more than the node, so that zero means never
	for start := range parents {
		node := start
		for ; node != absent && climbedFrom[node] == 0; node = parents[node] {
			climbedFrom[node] = start + 1
		}
		if node != absent && climbedFrom[node] == start+1 {
			return nil, fmt.Errorf("node %d is its own ancestor: the nodes form a cycle", node)
		}
	}
	return parents, nil
}

// walk goes breadth first, so depth costs no stack.
func (d *gltfDocument) walk(roots []int) (placed []placement, err error) {
	var queue []placement
	for _, root := range roots {
		queue = append(queue, placement{node: root, transform: mgl64.Ident4()})
	}
	visited := make([]bool, len(d.Nodes))
	for ; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		node, err := element(d.Nodes, "node", at.node)
		if err != nil {
			return nil, fmt.Errorf("scene %d: %w", d.Scene, err)
		}
		if visited[at.node] {
			return nil, fmt.Errorf("node %d is in scene %d twice", at.node, d.Scene)
		}
		visited[at.node] = true
		if d.hides(node) {
			continue
		}
		local, err := node.transform()
		if err != nil {
			return nil, fmt.Errorf("node %d: %w", at.node, err)
		}
		world := at.transform.Mul4(local)
		if node.Mesh != nil {
			placed = append(placed, placement{node: at.node, mesh: *node.Mesh, transform: world})
		}
		for _, child := range node.Children {
			queue = append(queue, placement{node: child, transform: world})
		}
	}
	return placed, nil
}

// hides reports whether the file insists that a node and its children are left out.
func (d *gltfDocument) hides(node *gltfNode) bool {
	visible := node.Extensions.Visibility.Visible
	return visible != nil && !*visible && slices.Contains(d.ExtensionsRequired, visibilityExtension)
}

func (n *gltfNode) transform() (mgl64.Mat4, error) {
	for _, field := range []struct {
		name      string
		has, want int
	}{{"matrix", len(n.Matrix), 16}, {"translation", len(n.Translation), 3},
		{"rotation", len(n.Rotation), 4}, {"scale", len(n.Scale), 3}} {
		if field.has != 0 && field.has != field.want {
			return mgl64.Mat4{}, fmt.Errorf("its %s has %d numbers, not %d", field.name, field.has, field.want)
		}
	}
	if len(n.Matrix) > 0 {
		return mgl64.Mat4(n.Matrix), nil
	}
	result := mgl64.Ident4()
	if t := n.Translation; len(t) > 0 {
		result = mgl64.Translate3D(t[0], t[1], t[2])
	}
	if q := n.Rotation; len(q) > 0 {
		result = result.Mul4(rotationOf(q))
	}
	if s := n.Scale; len(s) > 0 {
		result = result.Mul4(mgl64.Scale3D(s[0], s[1], s[2]))
	}
	return result, nil
}

func rotationOf(q []float64) mgl64.Mat4 {
	return mgl64.Quat{W: q[3], V: mgl64.Vec3(q[:3])}.Normalize().Mat4()
}

// normalTransform is the inverse transpose up to a positive scale. As cofactors, it exists even for a flattened mesh.
func normalTransform(transform mgl64.Mat4) (normals mgl64.Mat3, mirrored bool) {
	x, y, z := transform.Mat3().Cols()
	normals = mgl64.Mat3FromCols(y.Cross(z), z.Cross(x), x.Cross(y))
	if x.Dot(y.Cross(z)) < 0 {
		return normals.Mul(-1), true
	}
	return normals, false
}
