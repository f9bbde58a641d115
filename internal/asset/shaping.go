package asset

import (
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"mote/internal/asset/mesh"
	"mote/internal/sim/sweep"
)

// Shaping is how a mesh is changed before it is placed.
type Shaping struct {
	Fit     bool // it is centred, and scaled so that its longest side is 1
	Stretch [3]float32
}

// shapings keeps the hierarchies of a mesh's latest shapings, so that a compile does not build them again.
type shapings struct {
	mutex sync.Mutex
	mesh  *mesh.Mesh
	built map[Shaping]*sweep.Hierarchy
}

func (s *shapings) hierarchy(shaping Shaping) *sweep.Hierarchy {
	const mostKept = 32
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.built[shaping] == nil {
		if len(s.built)%mostKept == 0 {
			s.built = map[Shaping]*sweep.Hierarchy{}
		}
		s.built[shaping] = sweep.New(shaping.apply(s.mesh, slices.Clone(s.mesh.Positions)), s.mesh.Triangles)
	}
	return s.built[shaping]
}

// apply changes the positions of one of a mesh's poses, and returns them. What it fits is always the rest pose.
func (s Shaping) apply(m *mesh.Mesh, positions [][3]float32) [][3]float32 {
	center, side := mgl32.Vec3{}, float32(1)
	if s.Fit && len(m.Positions) > 0 {
		low, high := m.Positions[0], m.Positions[0]
		for _, position := range m.Positions {
			for axis, x := range position {
				low[axis], high[axis] = min(low[axis], x), max(high[axis], x)
			}
		}
		size := mgl32.Vec3(high).Sub(low)
		center, side = size.Mul(0.5).Add(low), max(size[0], size[1], size[2], 1e-30)
	}
	for i := range positions {
		for axis, stretch := range s.Stretch {
			positions[i][axis] = (positions[i][axis] - center[axis]) / side * stretch
		}
	}
	return positions
}
