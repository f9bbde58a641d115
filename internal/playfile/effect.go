package playfile

import (
	"mote/internal/look"
	"mote/internal/program"
)

func describePlayable(m *message, p *program.Playable) {
	m.float(1, &p.Duration)
	integer(m, 2, &p.LastFrame)
	integer(m, 3, &p.Prewarm)
	integer(m, 4, &p.Seed)
	list(m, 5, "salt", &p.Salts, func(m *message, salt *program.Salt) {
		integer(m, 1, &salt.Stream)
		integer(m, 2, &salt.Draw)
	})
	list(m, 6, "parameter", &p.Parameters, describeParameter)
	required(m, 7, "steady plan", &p.Plan, describePlan)
	required(m, 8, "changing plan", &p.Changing, describePlan)
	m.kernels.many(m, 9, "kernel", &p.Rebase, pointed(describeKernel))
	list(m, 10, "report", &p.Reports, describeReport)
	part(m, 11, "look", &p.Look, describeLook)
	list(m, 12, "script", &p.Scripts, describeScript)
}

func describeParameter(m *message, p *program.Parameter) {
	m.text(1, &p.Name)
	integer(m, 2, &p.Width)
	array(m, 3, p.Value[:], floats)
	m.float(4, &p.Min)
	m.float(5, &p.Max)
	m.flag(6, &p.Keyed)
	m.text(7, &p.Structure)
}

func describeReport(m *message, r *program.Report) {
	m.kernel(1, &r.Kernel)
	list(m, 2, "column", &r.Columns, func(m *message, column *program.ReportColumn) {
		m.text(1, &column.Name)
		m.flag(2, &column.Whole)
		m.texts(3, &column.Ports)
	})
	m.kernel(3, &r.Placement)
	m.text(4, &r.Omit)
}

// These give each choice its number in a file. A new one goes at the end.
var (
	layerKinds = []look.Kind{look.Billboard, look.Mesh, look.Ribbon, look.Tube, look.Faces, look.Metaball, look.Lamp, look.Decal}
	facings    = []look.Facing{look.ToCamera, look.AlongVelocity, look.AboutAxis, look.Flat}
	toneMaps   = []look.ToneMap{look.Clip, look.Filmic, look.Shoulder}
)

func describeLook(m *message, l *look.Look) {
	list(m, 1, "layer", &l.Layers, describeLayer)
	choice(m, 2, "tone map", &l.Picture.ToneMap, toneMaps)
	array(m, 3, l.Picture.Grades[:], floats)
	m.kernel(4, &l.Grades)
}

func describeLayer(m *message, l *look.Layer) {
	integer(m, 1, &l.Type)
	m.kernel(2, &l.Kernel)
	m.kernel(3, &l.Settings)
	m.flag(4, &l.Head)
	part(m, 5, "material", &l.Material, describeMaterial)
}

func describeMaterial(m *message, material *look.Material) {
	choice(m, 1, "kind of layer", &material.Kind, layerKinds)
	choice(m, 2, "facing", &material.Facing, facings)
	m.flag(3, &material.Distorts)
	m.flag(4, &material.Erodes)
	part(m, 20, "strand", &material.Strand, describeStrand)
	m.texture(5, &material.Texture)
	m.models.one(m, 6, "model", &material.Model, pointed(describeModel))
	array(m, 7, material.Settings[:], floats)
}

func describeStrand(m *message, s *look.Strand) {
	m.flag(1, &s.FlatCaps)
	m.flag(2, &s.Tiled)
	integer(m, 3, &s.Smooth)
}
