package nodes

import (
	"cmp"
	"sync"

	"mote/internal/effect"
	"mote/internal/texture"
)

type imageInput struct{ textInput }

func (n *definition) image(name, fallback string, options ...option) imageInput {
	help := "A built-in, or a PNG or JPEG file relative to the effect's own."
	return imageInput{textInput{n.input(name, ImagePath, effect.TextOf(fallback), help, append(options, suggesting(texture.Names()...)))}}
}

// cutting is how a picture is taken.
type cutting struct {
	columns, rows int
	premultiplied bool
}

// imageAsset keeps what has been made of a picture, so that the renderer sees the same sheet after every edit.
type imageAsset struct {
	path  string // "" for one that is not a file
	sheet *texture.Sheet

	mutex sync.Mutex
	cuts  map[cutting]*texture.Sheet
}

var imageFiles = fileCache[*imageAsset]{read: func(path string) (*imageAsset, []string, error) {
	sheet, err := texture.Load(path, false)
	return &imageAsset{path: path, sheet: sheet}, nil, err
}}

var placeholderImage = sync.OnceValue(func() *imageAsset { return &imageAsset{sheet: texture.Placeholder()} })

func loadImage(writtenIn, name string) (*imageAsset, error) {
	if sheet := texture.BuiltIn(name); sheet != nil {
		return &imageAsset{sheet: sheet}, nil
	}
	asset, _, err := imageFiles.find(writtenIn, name)
	return asset, err
}

// cut returns the picture's frames. Only a file can be a flipbook.
func (in imageInput) cut(p *particle, how cutting) *texture.Sheet {
	bound := p.node.inputs[in.Input]
	if bound == nil || bound.image == nil {
		return cmp.Or(texture.BuiltIn(in.Default.Text), texture.BuiltIn("square"))
	}
	sheet, err := bound.image.cut(how)
	if err != nil {
		p.fail(in.Input, err.Error())
		return texture.Placeholder()
	}
	return sheet
}

func (a *imageAsset) cut(how cutting) (sheet *texture.Sheet, err error) {
	if a.path == "" || how == (cutting{1, 1, false}) {
		return a.sheet, nil
	}
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if sheet := a.cuts[how]; sheet != nil {
		return sheet, nil
	}
	if sheet = a.sheet; how.premultiplied {
		if sheet, err = texture.Load(a.path, true); err != nil {
			return nil, err
		}
	}
	if sheet, err = sheet.Split(max(how.columns, 1), max(how.rows, 1)); err != nil {
		return nil, err
	}
	// Dragging the columns must not keep every cut on the way.
	const mostKept = 4
	if a.cuts == nil || len(a.cuts) == mostKept {
		a.cuts = map[cutting]*texture.Sheet{}
	}
	a.cuts[how] = sheet
	return sheet, nil
}
