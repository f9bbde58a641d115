package playfile

import (
	"slices"

	"mote/internal/asset/texture"
	"mote/internal/kernel"
	"mote/internal/look"
)

// These give each choice its number in a file. A new one goes at the end.
var (
	layerKinds = []look.Kind{look.Billboard, look.Mesh, look.Ribbon, look.Tube, look.Faces, look.Metaball, look.Lamp, look.Decal}
	facings    = []look.Facing{look.ToCamera, look.AlongVelocity, look.AboutAxis, look.Flat}
	toneMaps   = []look.ToneMap{look.Clip, look.Filmic, look.Shoulder}
	blends     = []look.Blend{look.Over, look.Multiply, look.Subtract}
	sides      = []look.Sides{look.Outside, look.Both, look.Front, look.Back}
	wraps      = []texture.Wrap{texture.Repeat, texture.Clamp, texture.Mirror}
)

func describeLook(m *message, l *look.Look) {
	list(m, 1, "layer", &l.Layers, describeLayer)
	choice(m, 2, "tone map", &l.Picture.ToneMap, toneMaps)
	array(m, 3, l.Picture.Grades[:], floats)
	m.kernel(4, &l.Grades)
	m.flag(5, &l.Picture.Aliased)
}

func describeLayer(m *message, l *look.Layer) {
	integer(m, 1, &l.Type)
	m.kernel(2, &l.Kernel)
	m.kernel(3, &l.Settings)
	m.flag(4, &l.Head)
	part(m, 5, "material", &l.Material, describeMaterial)
	if m.reading() && l.Settings != nil {
		l.Settings = m.withAllSettings(l.Settings)
	}
}

// withAllSettings gives 0 for the settings that were added after a file was written.
func (c *codec) withAllSettings(k *kernel.Kernel) *kernel.Kernel {
	const inFirstFiles = int(look.Cutoff)
	missing := int(look.SettingCount) - len(k.Outputs)
	if missing <= 0 || len(k.Outputs) < inFirstFiles || !c.spendOnStructure(uintptr(bytesPerInstruction*costOf(k))) {
		return k
	}
	whole := *k
	whole.Code = slices.Concat(k.Code, []kernel.Instr{{Op: kernel.OpConst}})
	whole.Outputs = slices.Concat(k.Outputs, slices.Repeat([]kernel.Output{{Ref: kernel.Ref(len(k.Code))}}, missing))
	return &whole
}

func describeMaterial(m *message, material *look.Material) {
	choice(m, 1, "kind of layer", &material.Kind, layerKinds)
	choice(m, 2, "facing", &material.Facing, facings)
	m.flag(3, &material.Distorts)
	m.flag(4, &material.Erodes)
	m.texture(5, &material.Texture)
	m.models.one(m, 6, "model", &material.Model, pointed(describeModel))
	array(m, 7, material.Settings[:], floats)
	choice(m, 8, "blend", &material.Blend, blends)
	choice(m, 9, "choice of sides", &material.Sides, sides)
	m.flag(10, &material.Nearest)
	part(m, 11, "strand", &material.Strand, describeStrand)
	array(m, 12, material.Maps[:], func(m *message, n field, sheets *[]*texture.Sheet) {
		m.textures.many(m, n, "texture", sheets, pointed(describeTexture))
	})
	optional(m, 13, "shader", &material.Shader, describeShader)
	integers(m, 14, &material.Shared)
	m.text(15, &material.Node)
}

func describeStrand(m *message, s *look.Strand) {
	m.flag(1, &s.FlatCaps)
	m.flag(2, &s.Tiled)
	integer(m, 3, &s.Smooth)
}

func describeShader(m *message, s *look.Shader) {
	array(m, 1, s.Stages[:], func(m *message, n field, stages *[]*kernel.Kernel) {
		m.kernels.many(m, n, "kernel", stages, pointed(describeKernel))
	})
	m.flags(2, &s.Carried)
	m.flags(3, &s.Shared)
}

// flags covers a list, with a byte for each.
func (m *message) flags(n field, values *[]bool) {
	data := make([]byte, len(*values))
	for i, set := range *values {
		if set {
			data[i] = 1
		}
	}
	m.bytes(n, &data)
	if m.reading() && m.spendOnStructure(uintptr(len(data))) {
		for _, b := range data {
			*values = append(*values, b != 0)
		}
	}
}

// describeSampling goes on from the fields that every intrinsic has.
func describeSampling(m *message, s *look.Sampling) {
	m.texture(3, &s.Sheet)
	choice(m, 4, "wrap", &s.Wrap, wraps)
	m.flag(5, &s.Nearest)
	m.text(6, &s.Node)
	if m.reading() && s.Sheet == nil {
		m.unsound("it has no texture to read")
	}
}
