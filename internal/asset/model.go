package asset

import (
	"errors"
	"fmt"

	"mote/internal/asset/imagefile"
	"mote/internal/asset/mesh"
	"mote/internal/asset/model"
	"mote/internal/asset/texture"
	"mote/internal/look"
)

// preparedModel is a mesh made ready for one Purpose, once that has succeeded.
type preparedModel struct {
	Prepare  func() error
	Model    *look.Model
	Warnings []string // of the textures that could not be read
}

func newPreparedModel(m *mesh.Mesh, purpose Purpose) *preparedModel {
	prepared := &preparedModel{}
	prepared.Prepare = untilSuccess(func() error {
		prepared.Warnings = nil
		if purpose == ForDrawing {
			return prepared.build(m)
		}
		prepared.Model = model.NewBlank(m)
		if purpose == ForChecking {
			return prepared.verify(m)
		}
		return nil
	})
	return prepared
}

// BlankModel has the mesh's bounds and no triangles. It stands in for a model that cannot be prepared.
func (m *Mesh) BlankModel() *look.Model { return model.NewBlank(m.Mesh) }

func (p *preparedModel) build(m *mesh.Mesh) (err error) {
	p.Model, err = model.New(m, func(image *mesh.Texture, alpha imagefile.Alpha) (*texture.Sheet, error) {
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
	p.Warnings = append(p.Warnings, err.Error()+"; that part is drawn without it")
	return nil
}

func openTexture(m *mesh.Mesh, image *mesh.Texture) (*imagefile.File, error) {
	if !image.File.IsZero() {
		return imagefile.Open(image.File)
	}
	return imagefile.Parse("a texture within "+m.Files[0].String(), image.Data)
}

// DecodeTexture returns the colours of one of the mesh's images, without its alpha.
func (m *Mesh) DecodeTexture(image *mesh.Texture) (*texture.Sheet, error) {
	file, err := openTexture(m.Mesh, image)
	if err != nil {
		return nil, err
	}
	return file.Decode(imagefile.Ignored)
}
