package nodes

import (
	"mote/internal/asset"
	"mote/internal/compile/contact"
	"mote/internal/compile/lower"
	"mote/internal/compile/obstacle"
	"mote/internal/compile/schema"
	"mote/internal/kernel"
	"mote/internal/sim/sweep"
)

var _ = declare("shape.world", "Game world", "The planes, spheres, boxes and meshes that the game registers. "+
	"In the editor it stands for the reference meshes.", func(n *definition) {
	n.SearchWords = "collider level scenery reference ground wall runtime"
	obstacle.DefineWorld(n)
})

// makeSolid lets particles hit a reference mesh, through shape.world.
func makeSolid(n *definition, model modelInputs, position lower.VectorInput, size lower.FloatInput) {
	n.Solid = []*schema.Input{model.mesh.Input, model.fit.Input, model.scale.Input, model.rotation.Input, position.Input, size.Input,
		model.clip.name.Input, model.clip.time.Input}
	frame := obstacle.InWorld(position.At, model.rotation.At, func(p *particle) kernel.Float { return size.At(p).AtLeast(1e-9) })
	n.Shape = obstacle.Shape{Frame: frame, Deforms: model.clip.plays, Sweep: func(p *particle, w contact.Path) contact.Hit {
		var hierarchy *sweep.Hierarchy
		// Particles are balls, so the stretch goes into the triangles and not into the frame.
		stretch, fit := model.scale.At(p), model.fit.At(p).Float()
		fixed, ok := p.B.Constants(stretch[0], stretch[1], stretch[2], fit)
		if !ok {
			p.Fail(model.scale.Input, "particles hit this mesh through shape.world, so only its size can change, and not its scale or fit")
		} else if m := model.mesh.withRoom(p, func(m *asset.Mesh) error { return m.HierarchyFits() }); m != nil {
			shaping := asset.Shaping{Stretch: [3]float32(fixed), Fit: fixed[3] != 0}
			if model.clip.plays(p) {
				return model.clip.sweep(p, w, m, shaping, frame.Size(p)[0])
			}
			hierarchy = m.Shaped(shaping)
		}
		return obstacle.SweepMesh(p, w, hierarchy, frame.Size(p)[0])
	}}
}
