package nodes

import (
	"mote/internal/asset"
	"mote/internal/look"
)

// model returns the mesh as it is drawn, or with no triangles after reporting why it cannot be.
func (in meshInput) model(p *particle, asset *asset.Mesh) *look.Model {
	prepared := asset.Models[p.Compiler.Settings.Purpose]
	if err := prepared.Prepare(); err != nil {
		cannotDraw(p, in.Input, err)
		return look.NewBlankModel(asset.Mesh)
	}
	for _, warning := range prepared.Warnings {
		p.Compiler.Warn(p.Node, in.Name, 0, warning)
	}
	return prepared.Model
}
