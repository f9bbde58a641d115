package mesh

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/sysmem"
)

const triangleSize = 12

// vertexSize is the bytes that a Mesh takes for a vertex.
func vertexSize(normals, uvs, colors bool) int64 {
	size := int64(12)
	if normals {
		size += 12
	}
	if uvs {
		size += 8
	}
	if colors {
		size += 16
	}
	return size
}

func widen(v [3]float32) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

func narrow(v mgl64.Vec3) [3]float32 { return [3]float32{float32(v[0]), float32(v[1]), float32(v[2])} }

func finite(values ...float32) bool {
	for _, v := range values {
		if !(math.Abs(float64(v)) <= math.MaxFloat32) {
			return false
		}
	}
	return true
}

// unitNormal returns zero, which marks a missing normal, for a vector with no direction.
func unitNormal(v mgl64.Vec3) [3]float32 {
	if unit := narrow(v.Normalize()); finite(unit[:]...) {
		return unit
	}
	return [3]float32{}
}

// usableUV forgives the NaNs that exporters write for faces that were never unwrapped.
func usableUV(u, v float32) [2]float32 {
	if !finite(u, v) {
		return [2]float32{}
	}
	return [2]float32{u, v}
}

// fillMissingNormals gives vertices whose normal is zero the area-weighted normal of their triangles.
func (m *Mesh) fillMissingNormals() error {
	var missing [3]float32
	if !slices.Contains(m.Normals, missing) {
		return nil
	}
	const sumSize = 24
	if err := sysmem.Check(int64(len(m.Positions)) * sumSize); err != nil {
		return err
	}
	sums := make([]mgl64.Vec3, len(m.Positions))
	for _, t := range m.Triangles {
		a, b, c := widen(m.Positions[t[0]]), widen(m.Positions[t[1]]), widen(m.Positions[t[2]])
		normal := b.Sub(a).Cross(c.Sub(a))
		for _, vertex := range t {
			sums[vertex] = sums[vertex].Add(normal)
		}
	}
	for i, sum := range sums {
		if m.Normals[i] == missing {
			m.Normals[i] = unitNormal(sum)
		}
		if m.Normals[i] == missing {
			m.Normals[i] = [3]float32{0, 1, 0}
		}
	}
	return nil
}
