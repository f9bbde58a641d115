package nodes

import (
	"cmp"
	"errors"
	"sync"

	"mote/internal/effect"
	"mote/internal/texture"
)

// Purpose is what an effect is compiled for, which decides how much of its pictures and models is loaded.
type Purpose uint8

// The purposes.
const (
	ForDrawing    Purpose = iota // what is drawn is decoded, and kept
	ForSimulating                // only sizes are read, so the look can be evaluated but not drawn
	ForChecking                  // as ForSimulating, but every picture is decoded once to find its faults
)

type imageInput struct{ textInput }

func (n *definition) image(name, fallback string, options ...option) imageInput {
	help := "A built-in, or a " + texture.FormatNames + " file relative to the effect's own."
	options = append(options, suggesting(texture.Names()...))
	return imageInput{textInput{n.input(name, ImagePath, effect.TextOf(fallback), help, options)}}
}

// cutting is how a picture is taken.
type cutting struct {
	columns, rows int
	premultiplied bool
}

// imageAsset keeps what has been made of a picture, so that the renderer sees the same sheet after every edit.
type imageAsset struct {
	path   string         // "" for one that is not a file
	sheet  *texture.Sheet // has no pixels, unless it is a built-in one that is to be drawn
	verify func() error   // nil for one that is not a file

	mutex sync.Mutex
	cuts  map[cutting]*texture.Sheet
}

var imageFiles = fileCache[*imageAsset]{read: func(path string) (*imageAsset, []string, error) {
	file, err := texture.Open(path)
	if err != nil {
		return nil, nil, err
	}
	verify := untilSuccess(func() error {
		file, err := texture.Open(path) // anew, so that the asset does not hold the file's bytes
		if err != nil {
			return err
		}
		return file.Verify()
	})
	return &imageAsset{path: path, sheet: file.Blank(), verify: verify}, nil, nil
}}

// untilSuccess is sync.OnceValue for work that is tried again if it fails, since it may only have lacked memory.
func untilSuccess(work func() error) func() error {
	var mutex sync.Mutex
	done := false
	return func() error {
		mutex.Lock()
		defer mutex.Unlock()
		if done {
			return nil
		}
		err := work()
		done = err == nil
		return err
	}
}

var placeholderImage = sync.OnceValue(func() *imageAsset { return &imageAsset{sheet: texture.Placeholder()} })

func loadImage(writtenIn, name string, purpose Purpose) (*imageAsset, error) {
	if sheet := texture.BlankBuiltIn(name); sheet != nil {
		if purpose == ForDrawing {
			sheet = texture.BuiltIn(name)
		}
		return &imageAsset{sheet: sheet}, nil
	}
	asset, _, err := imageFiles.find(writtenIn, name)
	if err == nil && purpose == ForChecking {
		err = asset.verify()
	}
	return asset, err
}

// cut returns the picture's frames. Only a file can be a flipbook.
func (in imageInput) cut(p *particle, how cutting) *texture.Sheet {
	bound := p.node.inputs[in.Input]
	if bound == nil || bound.image == nil {
		return cmp.Or(texture.BuiltIn(in.Default.Text), texture.BuiltIn("square"))
	}
	if bound.image.path == "" {
		return bound.image.sheet
	}
	how.columns, how.rows = max(how.columns, 1), max(how.rows, 1)
	sheet, err := bound.image.sheet.Split(how.columns, how.rows)
	if err != nil {
		p.fail(in.Input, err.Error())
		return texture.Placeholder()
	}
	if p.c.options.Purpose != ForDrawing {
		return sheet
	}
	if sheet, err = bound.image.decode(how); err != nil {
		p.cannotDraw(in.Input, err)
		return texture.Placeholder()
	}
	return sheet
}

// cannotDraw reports a picture or a model that is needed only to be seen.
func (p *particle) cannotDraw(in *Input, err error) {
	if p.c.options.Placeholders {
		p.c.warn(p.node, in.Name, 0, err.Error())
	} else {
		p.fail(in, err.Error())
	}
}

// decode keeps only the sheets that are asked for, and not the whole picture that they are cut from.
func (a *imageAsset) decode(how cutting) (*texture.Sheet, error) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if sheet := a.cuts[how]; sheet != nil {
		return sheet, nil
	}
	sheet, err := a.frames(how)
	// Dragging the columns must not keep every cut on the way.
	const mostKept = 4
	if a.cuts == nil || len(a.cuts) == mostKept || errors.Is(err, texture.ErrNoRoom) {
		a.cuts = map[cutting]*texture.Sheet{}
	}
	if err == nil {
		a.cuts[how] = sheet
	}
	return sheet, err
}

func (a *imageAsset) frames(how cutting) (*texture.Sheet, error) {
	if whole := a.cuts[cutting{1, 1, how.premultiplied}]; whole != nil {
		return whole.Split(how.columns, how.rows)
	}
	file, err := texture.Open(a.path)
	if err != nil {
		return nil, err
	}
	alpha := texture.Straight
	if how.premultiplied {
		alpha = texture.Premultiplied
	}
	return file.DecodeFrames(alpha, how.columns, how.rows)
}
