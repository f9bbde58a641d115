// Package thumbnail makes small pictures of textures and meshes. It needs no OpenGL, so any goroutine may call it.
package thumbnail

import (
	"image"
	"image/color"
	"math"

	"mote/internal/asset/imagefile"
	"mote/internal/asset/mesh"
	"mote/internal/asset/texture"
	"mote/internal/asset/vfs"
)

// Size is the side of every thumbnail, in pixels.
const Size = 128

// OfImage pictures a built-in texture, or else a file.
func OfImage(name string) (*image.NRGBA, error) {
	if sheet := texture.BuiltIn(name); sheet != nil {
		return ofSheet(sheet), nil
	}
	sheet, err := imagefile.Load(vfs.At(name), imagefile.Straight)
	if err != nil {
		return nil, err
	}
	return ofSheet(sheet), nil
}

// Rigging names the clips and the bones of a mesh.
type Rigging struct{ Clips, Bones []string }

// OfMesh pictures a built-in mesh, or else a file. It lists the rigging too, which saves reading the file again.
func OfMesh(name string) (picture *image.NRGBA, rigging Rigging, err error) {
	m := mesh.BuiltIn(name)
	if m == nil {
		m, _, err = mesh.Load(vfs.At(name))
	}
	if err != nil {
		return nil, rigging, err
	}
	return ofMesh(m), Rigging{m.Rig.ClipNames(), m.Rig.BoneNames()}, nil
}

// ofSheet takes an animation a third of the way through, since many begin and end empty.
func ofSheet(sheet *texture.Sheet) *image.NRGBA {
	words, longest := 4*sheet.Width*sheet.Height, max(sheet.Width, sheet.Height)
	frame := &texture.Sheet{Width: sheet.Width, Height: sheet.Height, Frames: 1, Pix: sheet.Pix[sheet.Frames/3*words:][:words]}
	small := frame.Resized(max(sheet.Width*Size/longest, 1), max(sheet.Height*Size/longest, 1))
	picture := image.NewNRGBA(image.Rect(0, 0, Size, Size))
	for i := range small.Width * small.Height {
		var texel [4]float64
		for c := range texel {
			texel[c] = float64(small.Pix[4*i+c]) / math.MaxUint16
		}
		picture.SetNRGBA((Size-small.Width)/2+i%small.Width, (Size-small.Height)/2+i/small.Width, encode(texel))
	}
	return picture
}

// encode turns premultiplied linear light into straight sRGB. Light with no alpha, which only adds, is given enough to show.
func encode(texel [4]float64) color.NRGBA {
	alpha := max(texel[0], texel[1], texel[2], texel[3])
	if alpha <= 0 {
		return color.NRGBA{}
	}
	channel := func(n float64) uint8 { return uint8(255*math.Pow(max(n, 0)/alpha, 1/2.2) + 0.5) }
	return color.NRGBA{channel(texel[0]), channel(texel[1]), channel(texel[2]), uint8(255*min(alpha, 1) + 0.5)}
}
