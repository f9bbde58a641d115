// Package meshtest makes an animated model for tests.
package meshtest

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"math"
	"strings"
)

// Column returns a .gltf file of a closed square column, 1 wide and 2 high, that stands on the origin. It is skinned to a bone at
// its foot and one at its middle, and has these clips:
//
//   - "slide" moves it 4 along X in 2 seconds, and so jumps as it loops.
//   - "sway" bends its top to and fro about Z while it twists to and fro about Y, once a second.
//   - "swell" doubles its width and depth in 2 seconds, by a morph target.
func Column(withNormals bool) []byte {
	var positions, normals, swelling, weights []float32
	var joints, indices []uint16
	const rings = 9
	for i := range 4 * rings {
		x, y, z := float32((i+1)/2%2)-0.5, float32(i/4)/4, 0.5-float32(i/2%2)
		positions, normals = append(positions, x, y, z), append(normals, x*math.Sqrt2, 0, z*math.Sqrt2)
		swelling, weights, joints = append(swelling, x, 0, z), append(weights, 1-y/2, y/2, 0, 0), append(joints, 0, 1, 0, 0)
		if this, next := uint16(i), uint16(i/4*4+(i+1)%4); i < 4*(rings-1) {
			indices = append(indices, this, next, next+4, this, next+4, this+4)
		}
	}
	const top = 4 * (rings - 1)
	indices = append(indices, 0, 2, 1, 0, 3, 2, top, top+1, top+2, top, top+2, top+3)

	var f file
	normal := ""
	if withNormals {
		normal = fmt.Sprintf(`"NORMAL": %d, `, add(&f, "VEC3", 3, normals))
	}
	primitive := fmt.Sprintf(`{"attributes": {%s"POSITION": %d, "JOINTS_0": %d, "WEIGHTS_0": %d}, "indices": %d,
		"targets": [{"POSITION": %d}]}`, normal, add(&f, "VEC3", 3, positions), add(&f, "VEC4", 4, joints), add(&f, "VEC4", 4, weights),
		add(&f, "SCALAR", 1, indices), add(&f, "VEC3", 3, swelling))
	ends, quarters := add(&f, "SCALAR", 1, []float32{0, 2}), add(&f, "SCALAR", 1, []float32{0, 0.25, 0.75, 1})
	animations := fmt.Sprintf(`
		{"name": "slide", "samplers": [{"input": %[1]d, "output": %[3]d}],
			"channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}]},
		{"name": "sway", "samplers": [{"input": %[2]d, "output": %[4]d}, {"input": %[2]d, "output": %[5]d}], "channels": [
			{"sampler": 0, "target": {"node": 2, "path": "rotation"}}, {"sampler": 1, "target": {"node": 1, "path": "rotation"}}]},
		{"name": "swell", "samplers": [{"input": %[1]d, "output": %[6]d}],
			"channels": [{"sampler": 0, "target": {"node": 0, "path": "weights"}}]}`,
		ends, quarters, add(&f, "VEC3", 3, []float32{0, 0, 0, 4, 0, 0}),
		add(&f, "VEC4", 4, []float32{0, 0, 0, 1, 0, 0, 0.6, 0.8, 0, 0, -0.6, 0.8, 0, 0, 0, 1}),
		add(&f, "VEC4", 4, []float32{0, 0, 0, 1, 0, 0.28, 0, 0.96, 0, -0.28, 0, 0.96, 0, 0, 0, 1}),
		add(&f, "SCALAR", 1, []float32{0, 1}))
	binds := add(&f, "MAT4", 16, []float32{
		1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1,
		1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1,
	})
	return fmt.Appendf(nil, `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}],
		"nodes": [{"mesh": 0, "skin": 0}, {"name": "foot", "children": [2]}, {"name": "middle", "translation": [0, 1, 0]}],
		"meshes": [{"primitives": [%s]}], "skins": [{"joints": [1, 2], "inverseBindMatrices": %d}], "animations": [%s],
		"accessors": [%s], "bufferViews": [%s], "buffers": [{"byteLength": %d, "uri": "data:application/octet-stream;base64,%s"}]}`,
		primitive, binds, animations, strings.Join(f.accessors, ","), strings.Join(f.views, ","),
		len(f.data), base64.StdEncoding.EncodeToString(f.data))
}

// file gathers the accessors of one buffer.
type file struct {
	data             []byte
	accessors, views []string
}

// add returns the number of a new accessor, whose elements have so many components.
func add[T float32 | uint16](f *file, kind string, components int, values []T) int {
	const float, short = 5126, 5123
	number, start, component := len(f.views), len(f.data), float
	if binary.Size(values[0]) == 2 {
		component = short
	}
	f.data, _ = binary.Append(f.data, binary.LittleEndian, values) // it takes any slice of numbers
	f.views = append(f.views, fmt.Sprintf(`{"buffer": 0, "byteOffset": %d, "byteLength": %d}`, start, len(f.data)-start))
	f.accessors = append(f.accessors, fmt.Sprintf(`{"bufferView": %d, "componentType": %d, "type": %q, "count": %d}`,
		number, component, kind, len(values)/components))
	return number
}
