package nodes

import (
	"mote/internal/asset"
	"mote/internal/compile/lower"
	"mote/internal/compile/scatter"
	"mote/internal/compile/schema"
	"mote/internal/kernel"
)

var _ = declare("emitter.mesh", "Mesh emitter", "Emits uniformly from a mesh's surface, its vertices or its volume. "+
	"The normal is the triangle's.", func(n *definition) {
	n.SearchWords = "spawn source model surface geometry vertex volume mask character animated skinned"
	n.Gizmo = &lower.Gizmo{Size: "scale"}
	file := meshSocket(n, "")
	clip, byGame := clipSockets(n), gameSwitch(n)
	scale := n.Float("scale", 1, "Enlarges the mesh about its origin.", atLeast(0), slider(0, 5), schema.Places)
	parts := scatter.DeclareMeshInputs(n, file.Socket)
	emitsFromMesh(n, file, parts, meshSkin{file, parts, clip, scale, byGame}.shape())
})

// meshSpot is a place on one of a mesh's triangles.
type meshSpot struct {
	mesh *asset.Mesh
	row  []kernel.Float // as in asset.Mesh.Surface
	// The spot lies `out` of the way from the first corner to the far side, and `across` of the way along that side.
	out, across kernel.Float
	// Inside a volume, the particle is `depth` of the way from this spot to a farther one.
	far   *meshSpot
	depth kernel.Float
}

// pickSpot chooses a spot uniformly by area. It returns false after reporting why it cannot.
func pickSpot(p *particle, file meshInput) (meshSpot, bool) {
	m := file.withRoom(p, func(m *asset.Mesh) error { return m.SurfaceFits() })
	if m == nil {
		return meshSpot{}, false
	}
	if len(m.Surface().Table.Words) == 0 {
		p.Fail(file.Input, "the mesh has no area to emit from")
		return meshSpot{}, false
	}
	row := m.Surface().Find(p.Node.ID+".mesh", p.Random(shapeDraws))
	// The square root spreads the points evenly from the corner to the far side.
	return meshSpot{mesh: m, row: row, across: p.Random(shapeDraws + 1), out: p.Random(shapeDraws + 2).Sqrt()}, true
}

// triangle is the spot's index in the mesh's Triangles.
func (s meshSpot) triangle() kernel.Int {
	return s.row[13].Bits().And(s.out.Builder().Int(asset.TriangleBits))
}

// weights are the shares of the triangle's three corners.
func (s meshSpot) weights() kernel.Vec3 {
	return kernel.Vec3{s.out.OneMinus(), s.out.Mul(s.across.OneMinus()), s.out.Mul(s.across)}
}

// atRest returns the spot's position and normal in the mesh as it is stored.
func (s meshSpot) atRest() (point, normal kernel.Vec3) {
	corner, first, second := kernel.Vec3(s.row[1:4]), kernel.Vec3(s.row[4:7]), kernel.Vec3(s.row[7:10])
	return corner.Add(first.Lerp(second, s.across).Scale(s.out)), kernel.Vec3(s.row[10:13])
}

// pickSpotAmong is pickSpot for the part of the mesh that an emitter asks for.
func pickSpotAmong(p *particle, file meshInput, parts *scatter.MeshInputs) (meshSpot, bool) {
	spot, ok := pickSpot(p, file)
	if !ok {
		return spot, false
	}
	if over := parts.Over(p, spot.mesh); over != nil && !over.Empty() {
		place := over.Pick(p, shapeDraws)
		spot.row, spot.out, spot.across, spot.depth = place.Row, place.Out, place.Across, place.Depth
		if far := place.Far; far != nil {
			spot.far = &meshSpot{mesh: spot.mesh, row: far.Row, out: far.Out, across: far.Across}
		}
	}
	return spot, true
}

// placed returns the particle's position and normal, given a way to read those of a spot on the surface.
func (s meshSpot) placed(read func(meshSpot) (point, normal kernel.Vec3)) (point, normal kernel.Vec3) {
	point, normal = read(s)
	if s.far != nil {
		far, _ := read(*s.far)
		point = point.Lerp(far, s.depth)
	}
	return point, normal
}

// emitsFromMesh is n.Emits for a shape that hands on what the mesh has at each spot.
func emitsFromMesh(n *definition, file meshInput, parts *scatter.MeshInputs, shape lower.EmitterShape) {
	n.Emits(parts.Complete(shape, func(p *particle) scatter.Located {
		spot, ok := pickSpotAmong(p, file, parts)
		if !ok {
			return scatter.Located{}
		}
		return scatter.Located{Mesh: spot.mesh, Triangle: spot.triangle(), Weights: spot.weights()}
	}))
}
