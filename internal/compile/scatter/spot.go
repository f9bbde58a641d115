package scatter

import (
	"fmt"
	"math"

	"mote/internal/asset"
	"mote/internal/asset/texture"
	"mote/internal/compile/lower"
	"mote/internal/kernel"
	"mote/internal/sysmem"
)

// Spot is a place on one of a mesh's triangles.
type Spot struct {
	Row []kernel.Float // as in asset.Mesh.Surface
	// The spot lies Out of the way from the first corner to the far side, and Across of the way along that side.
	Out, Across kernel.Float
}

// Place is where in a mesh a particle is born.
type Place struct {
	Spot
	// Inside the mesh, the place is Depth of the way from the spot to a farther one.
	Far   *Spot
	Depth kernel.Float
}

// Domain is the part of a mesh that emits.
type Domain uint8

// The domains.
const (
	Surface Domain = iota
	Vertices
	Volume
)

// Mesh is a mesh that is ready to emit from.
type Mesh struct {
	Leaks bool // its volume was asked for, and it is not closed

	mesh   *asset.Mesh
	domain Domain
	places *lottery
}

type meshKey struct {
	mesh   *asset.Mesh
	domain Domain
	mask   *texture.Sheet
}

var meshes memo[meshKey, *Mesh]

// OverMesh lists the places of a mesh that has some area. The mask may be nil, and a volume ignores it.
func OverMesh(m *asset.Mesh, domain Domain, mask *texture.Sheet) (*Mesh, error) {
	return meshes.get(meshKey{m, domain, mask}, func() (*Mesh, error) {
		if err := roomFor(m, 100); err != nil {
			return nil, err
		}
		over := &Mesh{mesh: m, domain: domain}
		switch domain {
		case Surface:
			over.places = piecesOf(m, mask)
		case Vertices:
			over.places = verticesOf(m, mask)
		case Volume:
			over.places, over.Leaks = chordsOf(m)
		}
		return over, nil
	})
}

func roomFor(m *asset.Mesh, triangleSize int64) error {
	if err := sysmem.Check(int64(len(m.Mesh.Triangles)) * triangleSize); err != nil {
		return fmt.Errorf("its %d triangles will not fit: %w", len(m.Mesh.Triangles), err)
	}
	return nil
}

// Empty reports whether there is no place to pick.
func (m *Mesh) Empty() bool { return m.places == nil }

// Pick returns the particle's place. It uses four of its random numbers.
func (m *Mesh) Pick(p *lower.Particle, first uint32) Place {
	row, u, v := m.places.draw(p, first), p.Random(first+2), p.Random(first+3)
	switch m.domain {
	case Vertices:
		spot := m.spotAt(row[0], row[1], row[2])
		copy(spot.Row[normalColumn:], row[3:])
		return Place{Spot: spot}
	case Volume:
		swapped := u.Below(0.5)
		end := func(own, other []kernel.Float) Spot {
			either := swapped.SelectVec(kernel.Vec3(other), kernel.Vec3(own))
			return m.spotAt(either[0], either[1], either[2])
		}
		far := end(row[3:], row[:3])
		return Place{Spot: end(row[:3], row[3:]), Far: &far, Depth: v.MulConst(0.5)}
	}
	out := v.Sqrt().Mul(row[3])
	return Place{Spot: m.spotAt(row[0], row[1].Add(out.Mul(u.OneMinus())), row[2].Add(out.Mul(u)))}
}

// spotAt takes the start of a surface's row, and the weights of the triangle's second and third corners.
func (m *Mesh) spotAt(start, second, third kernel.Float) Spot {
	surface, out := m.mesh.Surface(), second.Add(third)
	return Spot{Row: gather(surface.Table, start.Bits(), surface.Width), Out: out, Across: third.DivOr(out, 0).Saturate()}
}

// The columns of asset.Mesh.Surface.
const normalColumn, triangleColumn = 10, 13

// face is a triangle that has some area.
type face struct {
	start   float32 // of its row in the mesh's surface, as a word
	corners [3]uint32
}

func facesOf(m *asset.Mesh) []face {
	surface := m.Surface()
	faces := make([]face, len(surface.Table.Words)/surface.Width)
	for i := range faces {
		triangle := math.Float32bits(surface.Table.Words[i*surface.Width+triangleColumn]) & asset.TriangleBits
		faces[i] = face{word(i * surface.Width), m.Mesh.Triangles[triangle]}
	}
	return faces
}
