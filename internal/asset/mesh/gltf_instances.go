package mesh

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"
)

// instances are the copies of a node's mesh that EXT_mesh_gpu_instancing asks for. Any accessor may be nil.
type instances struct {
	count                           int
	translations, rotations, scales *accessor
}

// openInstances gives a node without the extension one copy, where the node is.
func (r *gltfReader) openInstances(node int) (instances, error) {
	var copies instances
	if node == absent {
		return instances{count: 1}, nil
	}
	opened := false
	for _, attribute := range []struct {
		name, kind string
		into       **accessor
	}{{"TRANSLATION", "VEC3", &copies.translations}, {"ROTATION", "VEC4", &copies.rotations}, {"SCALE", "VEC3", &copies.scales}} {
		index, found := r.Nodes[node].Extensions.Instancing.Attributes[attribute.name]
		if !found {
			continue
		}
		values, err := r.accessor(index, attribute.kind)
		if err != nil {
			return copies, fmt.Errorf("its instances' %s: %w", attribute.name, err)
		}
		if opened && values.count != copies.count {
			return copies, errors.New("its instances' attributes differ in length")
		}
		*attribute.into, copies.count, opened = values, values.count, true
	}
	if !opened {
		copies.count = 1
	}
	return copies, nil
}

// transform places one copy. Its own transform comes before the node's.
func (c *instances) transform(node mgl64.Mat4, index int) mgl64.Mat4 {
	if c.translations != nil {
		t := c.translations.at(index)
		node = node.Mul4(mgl64.Translate3D(t[0], t[1], t[2]))
	}
	if c.rotations != nil {
		q := c.rotations.at(index)
		node = node.Mul4(rotationOf(q[:]))
	}
	if c.scales != nil {
		s := c.scales.at(index)
		node = node.Mul4(mgl64.Scale3D(s[0], s[1], s[2]))
	}
	return node
}
