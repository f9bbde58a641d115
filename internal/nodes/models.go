package nodes

import (
	"errors"
	"fmt"

	"mote/internal/look"
	"mote/internal/mesh"
	"mote/internal/texture"
)

// preparedModel is a mesh made ready for one Purpose, once that has succeeded.
type preparedModel struct {
	prepare  func() error
	model    *look.Model
	warnings []string // of the textures that could not be read
}

func newPreparedModel(m *mesh.Mesh, purpose Purpose) *preparedModel {
	prepared := &preparedModel{}
	prepared.prepare = untilSuccess(func() error {
		prepared.warnings = nil
		if purpose == ForDrawing {
			return prepared.build(m)
		}
		prepared.model = look.NewBlankModel(m)
		if purpose == ForChecking {
			return prepared.verify(m)
		}
		return nil
	})
	return prepared
}

func (p *preparedModel) build(m *mesh.Mesh) (err error) {
	p.model, err = look.NewModel(m, func(image *mesh.Texture, alpha texture.Alpha) (*texture.Sheet, error) {
		file, err := openTexture(m, image)
		if err != nil {
			return nil, p.forgive(err)
		}
		sheet, err := file.Decode(alpha)
		return sheet, p.forgive(err)
	})
	if err != nil && len(m.Files) > 0 {
		return fmt.Errorf("%s: %w", m.Files[0], err)
	}
	return err
}

func (p *preparedModel) verify(m *mesh.Mesh) error {
	for _, image := range m.Textures() {
		file, err := openTexture(m, image)
		if err == nil {
			err = file.Verify()
		}
		if err := p.forgive(err); err != nil {
			return err
		}
	}
	return nil
}

// forgive makes a warning of a broken texture. A sound one that will not fit in memory stays an error.
func (p *preparedModel) forgive(err error) error {
	if err == nil || errors.Is(err, texture.ErrNoRoom) {
		return err
	}
	p.warnings = append(p.warnings, err.Error()+"; that part is drawn without it")
	return nil
}

func openTexture(m *mesh.Mesh, image *mesh.Texture) (*texture.File, error) {
	if image.Path != "" {
		return texture.Open(image.Path)
	}
	return texture.Parse("a texture within "+m.Files[0], image.Data)
}

// model returns the mesh as it is drawn, or with no triangles after reporting why it cannot be.
func (in meshInput) model(p *particle, asset *meshAsset) *look.Model {
	prepared := asset.models[p.c.options.Purpose]
	if err := prepared.prepare(); err != nil {
		p.cannotDraw(in.Input, err)
		return look.NewBlankModel(asset.mesh)
	}
	for _, warning := range prepared.warnings {
		p.c.warn(p.node, in.Name, 0, warning)
	}
	return prepared.model
}
