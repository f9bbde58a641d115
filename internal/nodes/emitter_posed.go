package nodes

import (
	"fmt"

	"mote/internal/asset/rig"
	"mote/internal/compile/lower"
	"mote/internal/compile/scatter"
	"mote/internal/compile/skin"
	"mote/internal/kernel"
)

// meshSkin finds the places of a mesh emitter as its clip moves them.
type meshSkin struct {
	file   meshInput
	parts  *scatter.MeshInputs
	clip   clipInputs
	scale  lower.FloatInput
	byGame func(p *particle) bool
}

func (s meshSkin) shape() lower.EmitterShape {
	return lower.EmitterShape{
		Place: func(p *particle, _ kernel.Int) (kernel.Vec3, kernel.Vec3) { return s.at(p, s.mark(p)) },
		Skin:  &lower.Skin{Mark: s.mark, At: s.at, Bends: s.plays},
	}
}

func (s meshSkin) plays(p *particle) bool { return s.track(p) != nil }

// track is nil for a mesh that nothing moves, or after reporting why its clip cannot be played.
func (s meshSkin) track(p *particle) *rig.Track {
	m := s.file.At(p)
	clip := s.clip.clip(p, m)
	if m == nil || m.Mesh.Rig == nil || clip == nil && !s.byGame(p) {
		return nil
	}
	if joints := len(m.Mesh.Rig.Joints); joints > skin.MostGameJoints && s.byGame(p) {
		p.Fail(s.file.Input, fmt.Sprintf("it has %d joints, and a game can pose at most %d", joints, skin.MostGameJoints))
		return nil
	}
	track, err := m.Mesh.Rig.Track(clip)
	if err != nil {
		p.Fail(s.clip.name.Input, err.Error())
	}
	return track
}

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
	moment := s.clip.moment(p, s.track(p))
	if s.byGame(p) {
		moment = moment.PosedBy(p.Compiler.Options.Live, spot.mesh.Mesh.Rig, p.Phase)
	}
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
