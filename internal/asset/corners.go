package asset

import (
	"mote/internal/asset/mesh"
	"mote/internal/kernel"
)

// cornersOf lists each triangle's three vertices as floats, which are exact for any mesh that has a rig.
func cornersOf(m *mesh.Mesh) *kernel.Table {
	table := &kernel.Table{Words: make([]float32, 0, 3*len(m.Triangles))}
	for _, t := range m.Triangles {
		table.Words = append(table.Words, float32(t[0]), float32(t[1]), float32(t[2]))
	}
	return table
}
