package scatter

import (
	"cmp"
	"fmt"

	"mote/internal/asset"
	"mote/internal/asset/texture"
	"mote/internal/compile/lower"
	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
)

// The attributes that emitters hand on.
const (
	UVAttribute     = "uv"
	NormalAttribute = "normal"
)

// sheetIn returns the pixels of an input's picture. It returns nil if none is named, or after reporting a fault.
func sheetIn(p *lower.Particle, in lower.Socket) *texture.Sheet {
	bound := p.Node.Inputs[in.Input]
	if bound == nil || bound.Image == nil {
		return texture.BuiltIn(in.Literal(p).Text)
	}
	sheet, err := bound.Image.Whole(false)
	if err != nil {
		p.Fail(in.Input, err.Error())
		return nil
	}
	return sheet
}

func warn(p *lower.Particle, in lower.Socket, cause string) {
	line := 0
	if bound := p.Node.Inputs[in.Input]; bound != nil {
		line = bound.Line
	}
	p.Compiler.Warn(p.Node, in.Name, line, cause)
}

// PictureIn returns the picture of an input, or nil after saying why it cannot emit. With none, it is a white square.
func PictureIn(p *lower.Particle, in lower.Socket) *Picture {
	picture, err := OverPicture(cmp.Or(sheetIn(p, in), texture.BuiltIn("square")))
	if err != nil {
		p.Fail(in.Input, in.Literal(p).Text+": "+err.Error())
	} else if picture == nil {
		warn(p, in, in.Literal(p).Text+" is wholly transparent, so nothing is emitted")
	}
	return picture
}

// MeshInputs say which part of a mesh emits, and what of it the particles take with them.
type MeshInputs struct {
	file, mask                            lower.Socket
	from                                  lower.TextInput
	uv, normal, vertexColor, textureColor lower.BoolInput
}

// DeclareMeshInputs adds those inputs to an emitter, whose mesh is named by file.
func DeclareMeshInputs(n *lower.Definition, file lower.Socket) *MeshInputs {
	in := &MeshInputs{file: file}
	in.from = n.Choice("from", "The part that emits. A volume needs a closed mesh.", "surface", "vertices", "volume")
	in.mask = n.Text("mask", "", "A picture over the mesh's UVs. Each place emits by its brightness times its alpha.",
		schema.Suggesting(texture.Names()...), schema.OnlyWith("from", "surface", "vertices"), schema.Extra).Socket
	in.mask.Kind = schema.ImagePath
	fixedSwitch := func(name, help string) lower.BoolInput {
		declared := n.Boolean(name, false, help)
		declared.Fixed, declared.Extra = true, true
		return declared
	}
	in.vertexColor = fixedSwitch("vertex_color", "Multiplies `color` by the colour of the mesh's vertices.")
	in.textureColor = fixedSwitch("texture_color", "Multiplies `color` by the base colour and the texture of the mesh's material.")
	in.uv = fixedSwitch("keep_uv", "Sets the attribute `uv` to the mesh's.")
	in.normal = fixedSwitch("keep_normal", "Sets the attribute `normal` to the way that the surface faces at birth.")
	n.Reads = in.digest
	return in
}

func isOn(in lower.BoolInput) func(p *lower.Particle) bool {
	return func(p *lower.Particle) bool { return p.Constant(lower.IntInput(in)) != 0 }
}

// digest identifies what a node reads of its mesh besides the shape.
func (in *MeshInputs) digest(n *resolve.Node) (text string) {
	file, mask := n.Inputs[in.file.Input], n.Inputs[in.mask.Input]
	if file == nil || file.Mesh == nil {
		return ""
	}
	mayBeOn := func(s lower.BoolInput) bool {
		bound := n.Inputs[s.Input]
		return bound != nil && (len(bound.Links) > 0 || bound.Literal.Bool || bound.Literal.Number != 0)
	}
	for detail, used := range []bool{
		UV:           mayBeOn(in.uv) || mask != nil && mask.Image != nil,
		VertexColor:  mayBeOn(in.vertexColor),
		TextureColor: mayBeOn(in.textureColor),
	} {
		if !used {
			continue
		}
		paint, err := PaintOf(file.Mesh, Detail(detail))
		if err == nil {
			text += fmt.Sprintf("detail %d %x ", detail, paint.Digest())
		}
	}
	return text
}

// Over returns the places that the inputs ask for. It returns nil for the plain surface, or after reporting a fault.
func (in *MeshInputs) Over(p *lower.Particle, m *asset.Mesh) *Mesh {
	domain, name := Domain(in.from.Index(p)), in.file.Literal(p).Text
	var mask *texture.Sheet
	if domain != Volume {
		mask = sheetIn(p, in.mask)
	}
	if domain == Surface && mask == nil {
		return nil
	}
	if mask != nil && m.Mesh.UVs == nil {
		p.Fail(in.mask.Input, name+" has no UVs to lay a mask over")
		return nil
	}
	over, err := OverMesh(m, domain, mask)
	switch {
	case err != nil:
		p.Fail(in.file.Input, name+": "+err.Error())
	case over.Empty() && domain == Volume:
		warn(p, in.from.Socket, name+" encloses no volume, so nothing is emitted")
	case over.Empty():
		warn(p, in.mask, "the mask is black or transparent all over the mesh, so nothing is emitted")
	case over.Leaks:
		warn(p, in.from.Socket, name+" is not closed, so its volume is filled unevenly")
	}
	return over
}

// Located is a particle's triangle of a mesh, with the weights of its corners. The mesh is nil after a fault.
type Located struct {
	Mesh     *asset.Mesh
	Triangle kernel.Int
	Weights  kernel.Vec3
}

// Complete returns an emitter's shape with the attributes and the colour that the inputs ask for.
func (in *MeshInputs) Complete(shape lower.EmitterShape, locate func(p *lower.Particle) Located) lower.EmitterShape {
	read := func(p *lower.Particle, detail Detail) kernel.Vec3 {
		at := locate(p)
		if at.Mesh == nil {
			return p.B.Vec(0, 0, 0)
		}
		paint, err := PaintOf(at.Mesh, detail)
		if err != nil {
			p.Fail(in.file.Input, in.file.Literal(p).Text+": "+err.Error())
			return p.B.Vec(0, 0, 0)
		}
		for _, warning := range paint.Warnings {
			warn(p, in.file, warning)
		}
		return paint.At(at.Triangle, at.Weights)
	}
	shape.Hands = append(shape.Hands,
		lower.Handed{Name: UVAttribute, If: isOn(in.uv), Value: func(p *lower.Particle) wire.Value {
			return wire.FromVec(read(p, UV))
		}},
		lower.Handed{Name: NormalAttribute, If: isOn(in.normal), Value: func(p *lower.Particle) wire.Value {
			return wire.FromVec(lower.BirthNormal(p))
		}},
	)
	shape.Tint = func(p *lower.Particle) (kernel.Vec3, bool) {
		tint, byVertex, byTexture := p.B.Vec(1, 1, 1), isOn(in.vertexColor)(p), isOn(in.textureColor)(p)
		if byVertex {
			tint = tint.Mul(read(p, VertexColor))
		}
		if byTexture {
			tint = tint.Mul(read(p, TextureColor))
		}
		return tint, byVertex || byTexture
	}
	// The faults of the mesh itself are reported where a place is picked.
	shape.Barren = func(p *lower.Particle) bool {
		file := p.Node.Inputs[in.file.Input]
		if file == nil || file.Mesh == nil || file.Mesh.SurfaceFits() != nil || len(file.Mesh.Surface().Table.Words) == 0 {
			return false
		}
		over := in.Over(p, file.Mesh)
		return over != nil && over.Empty()
	}
	return shape
}
