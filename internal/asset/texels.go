package asset

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"mote/internal/asset/texture"
	"mote/internal/kernel"
)

// builtInImages keeps one Image for each sheet, so that a compile can tell that nothing has changed.
var builtInImages sync.Map

func builtInImage(name string, sheet *texture.Sheet) *Image {
	if sheet.Pix == nil {
		return &Image{Sheet: sheet, builtIn: name}
	}
	image, _ := builtInImages.LoadOrStore(sheet, &Image{Sheet: sheet, builtIn: name})
	return image.(*Image)
}

// Whole returns the picture's pixels as one sheet, whatever it was loaded for.
func (a *Image) Whole(data bool) (*texture.Sheet, error) {
	switch {
	case a.builtIn != "":
		return texture.BuiltIn(a.builtIn), nil
	case a.File.IsZero():
		return a.Sheet, nil
	}
	return a.Decode(Cutting{Columns: 1, Rows: 1, Data: data})
}

// Digest identifies the picture's content. One that cannot be decoded has none.
func (a *Image) Digest() []byte {
	sheet, err := a.Whole(true)
	if err != nil {
		return nil
	}
	return fmt.Appendf(slices.Clone(Texels(sheet).Digest()), "%d", sheet.Width)
}

var texelTables struct {
	sync.Mutex
	bySheet map[*texture.Sheet]*kernel.Table
}

// Texels returns a sheet's first frame for a kernel to gather from. A word holds two channels, the first in its low half.
func Texels(sheet *texture.Sheet) *kernel.Table {
	const mostKept = 16
	texelTables.Lock()
	defer texelTables.Unlock()
	if table := texelTables.bySheet[sheet]; table != nil {
		return table
	}
	if len(texelTables.bySheet)%mostKept == 0 {
		texelTables.bySheet = map[*texture.Sheet]*kernel.Table{}
	}
	table := &kernel.Table{Words: make([]float32, sheet.Width*sheet.Height*texture.Channels/2)}
	for i := range table.Words {
		table.Words[i] = math.Float32frombits(uint32(sheet.Pix[2*i]) | uint32(sheet.Pix[2*i+1])<<16)
	}
	texelTables.bySheet[sheet] = table
	return table
}
