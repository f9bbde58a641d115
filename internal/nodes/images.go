package nodes

import (
	"cmp"

	"mote/internal/asset"
	"mote/internal/asset/imagefile"
	"mote/internal/asset/texture"
	"mote/internal/compile/lower"
	"mote/internal/compile/schema"
	"mote/internal/effect"
)

type imageInput struct{ lower.TextInput }

func imageSocket(n *definition, name, fallback string, options ...schema.Option) imageInput {
	help := "A built-in, or a " + imagefile.FormatNames + " file relative to the effect's own."
	options = append(options, suggesting(texture.Names()...))
	return imageInput{lower.TextInput{Socket: n.AddInput(name, schema.ImagePath, effect.TextOf(fallback), help, options)}}
}

// cut returns the picture's frames. Only a file can be a flipbook.
func (in imageInput) cut(p *particle, how asset.Cutting) *texture.Sheet {
	bound := p.Node.Inputs[in.Input]
	if bound == nil || bound.Image == nil {
		return cmp.Or(texture.BuiltIn(in.Default.Text), texture.BuiltIn("square"))
	}
	if bound.Image.File.IsZero() {
		return bound.Image.Sheet
	}
	how.Columns, how.Rows = max(how.Columns, 1), max(how.Rows, 1)
	sheet, err := bound.Image.Sheet.Split(how.Columns, how.Rows)
	if err != nil {
		p.Fail(in.Input, err.Error())
		return texture.Placeholder()
	}
	if p.Compiler.Settings.Purpose != asset.ForDrawing {
		return sheet
	}
	sheet, err = bound.Image.Decode(how)
	if err != nil {
		cannotDraw(p, in.Input, err)
		return texture.Placeholder()
	}
	return sheet
}

// cannotDraw reports a picture or a model that is needed only to be seen.
func cannotDraw(p *particle, in *schema.Input, err error) {
	if p.Compiler.Settings.Placeholders {
		p.Compiler.Warn(p.Node, in.Name, 0, err.Error())
	} else {
		p.Fail(in, err.Error())
	}
}
