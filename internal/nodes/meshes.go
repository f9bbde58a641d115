package nodes

import (
	"mote/internal/asset"
	"mote/internal/asset/mesh"
	"mote/internal/compile/contact"
	"mote/internal/compile/lower"
	"mote/internal/compile/obstacle"
	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/sim/sweep"
)

var _ = declare("shape.mesh", "Mesh", "The surface of an OBJ or glTF file. It need not be closed. "+
	"With a clip, it pushes particles as it moves.", func(n *definition) {
	n.SearchWords = "collider model geometry terrain"
	n.Gizmo = &lower.Gizmo{Place: "position", Turn: "rotation", Size: "scale"}
	file := meshSocket(n, "")
	position := n.Vector("position", xyz{}, "Where its origin is.", unit("m"))
	rotation := n.Vector("rotation", xyz{}, "Turns it about X, then Y, then Z.", unit("°"))
	scale := n.Float("scale", 1, "Enlarges it about its origin.", atLeast(1e-9), slider(0.01, 5))
	clip, unchanged := clipSockets(n), asset.Shaping{Stretch: [3]float32{1, 1, 1}}
	obstacle.Define(n, obstacle.Shape{
		Frame: obstacle.Turned(position.At, rotation.At, func(p *particle) kernel.Vec3 { return scale.At(p).Splat() }),
		Sweep: func(p *particle, w contact.Path) contact.Hit {
			if clip.plays(p) {
				return clip.sweep(p, w, file.At(p), unchanged, scale.At(p))
			}
			var hierarchy *sweep.Hierarchy
			if m := file.withRoom(p, func(m *asset.Mesh) error { return m.HierarchyFits() }); m != nil {
				hierarchy = m.Hierarchy()
			}
			return obstacle.SweepMesh(p, w, hierarchy, scale.At(p))
		},
		Deforms: clip.plays,
		Outline: func(p *particle) (look.Outline, kernel.Mat3) {
			linear := kernel.Euler(rotation.At(p))
			for i := range linear {
				linear[i] = linear[i].Scale(scale.At(p))
			}
			return clip.outline(p, file.At(p), unchanged), linear
		},
	})
})

type meshInput struct{ lower.Socket }

func meshSocket(n *definition, fallback string) meshInput {
	help := "A built-in shape, or an .obj, .gltf or .glb file relative to the effect's own."
	options := []schema.Option{suggesting(mesh.BuiltInNames()...)}
	return meshInput{n.AddInput("mesh", schema.MeshPath, effect.TextOf(fallback), help, options)}
}

// At returns the mesh, or nil after reporting that there is none.
func (in meshInput) At(p *particle) *asset.Mesh {
	if bound := p.Node.Inputs[in.Input]; bound != nil && bound.Mesh != nil {
		return bound.Mesh
	}
	if in.Default.Text != "" {
		return asset.BuiltInMesh(in.Default.Text)
	}
	p.Fail(in.Input, "no mesh file is given")
	return nil
}

// withRoom is At for a use that takes much memory. It returns nil too after reporting that there is too little.
func (in meshInput) withRoom(p *particle, fits func(*asset.Mesh) error) *asset.Mesh {
	m := in.At(p)
	if m == nil {
		return nil
	}
	if err := fits(m); err != nil {
		p.Fail(in.Input, p.Node.Inputs[in.Input].Literal.Text+": "+err.Error())
		return nil
	}
	return m
}

// model returns the mesh as it is drawn, or with no triangles after reporting why it cannot be.
func (in meshInput) model(p *particle, asset *asset.Mesh) *look.Model {
	prepared := asset.Models[p.Compiler.Settings.Purpose]
	if err := prepared.Prepare(); err != nil {
		cannotDraw(p, in.Input, err)
		return asset.BlankModel()
	}
	for _, warning := range prepared.Warnings {
		p.Compiler.Warn(p.Node, in.Name, 0, warning)
	}
	return prepared.Model
}
