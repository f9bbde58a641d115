package nodes

import (
	"mote/internal/compile/lower"
	"mote/internal/compile/scatter"
	"mote/internal/kernel"
)

// meshSkin finds the places of a mesh emitter as its clip moves them.
type meshSkin struct {
	file  meshInput
	parts *scatter.MeshInputs
	clip  clipInputs
	scale lower.FloatInput
}

func (s meshSkin) shape() lower.EmitterShape {
	return lower.EmitterShape{
		Place: func(p *particle, _ kernel.Int) (kernel.Vec3, kernel.Vec3) { return s.at(p, s.mark(p)) },
		Skin:  &lower.Skin{Mark: s.mark, At: s.at, Bends: s.plays},
	}
}

func (s meshSkin) plays(p *particle) bool { return s.clip.track(p, s.file.At(p)) != nil }

// mark holds, while a clip plays, the vertices of a triangle and their shares. Inside a volume it holds those of two.
func (s meshSkin) mark(p *particle) lower.Mark {
	spot, ok := pickSpotAmong(p, s.file, s.parts)
	switch {
	case !ok:
		return lower.RigidMark(p.B.Vec(0, 0, 0), p.B.Vec(0, 1, 0))
	case !s.plays(p):
		return lower.RigidMark(spot.placed(meshSpot.atRest))
	case spot.far == nil:
		return lower.Mark{spot.vertices(), spot.weights(), p.B.Vec(0, 0, 0), p.B.Vec(0, 0, 0)}
	}
	far := spot.far
	return lower.Mark{spot.vertices(), spot.weights().Scale(spot.depth.OneMinus()), far.vertices(), far.weights().Scale(spot.depth)}
}

func (s meshSpot) vertices() (vertices kernel.Vec3) {
	for i := range vertices {
		vertices[i] = s.out.Builder().Gather(s.mesh.RigCorners(), s.triangle().MulConst(3).AddConst(uint32(i)))
	}
	return vertices
}

func (s meshSkin) at(p *particle, mark lower.Mark) (point, normal kernel.Vec3) {
	spot, ok := pickSpotAmong(p, s.file, s.parts) // only its kind matters here
	if !ok || !s.plays(p) {
		return mark[0].Scale(s.scale.At(p)), mark[1]
	}
	moment := s.clip.moment(p, s.clip.track(p, spot.mesh))
	posed := func(vertices kernel.Vec3) (corners kernel.Mat3) {
		for i, vertex := range vertices {
			corners[i], _ = moment.Vertex(spot.mesh.Mesh.Rig.Packed(), vertex.ToInt())
		}
		return corners
	}
	corners := posed(mark[0])
	point, normal = corners.Apply(mark[1]), corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0]))
	if spot.far != nil {
		point = point.Add(posed(mark[2]).Apply(mark[3]))
	}
	return point.Scale(s.scale.At(p)), normal.UnitOr(p.B.Vec(0, 1, 0))
}
