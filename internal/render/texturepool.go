package render

import (
	"math/bits"

	"mote/internal/gl"
	"mote/internal/render/texels"
)

const texelChannels = 4

// texturePool holds frames of any sizes in one buffer, which textures.glsl filters by itself. That is slower than an array,
// but lets one draw call, and so one order, have any number of sizes.
//
// The buffer starts with a texel for each frame: its width, its height and the two halves of its place.
// There lies such a texel for each of its mipmap levels, largest first, with the place of that level's pixels.
type texturePool struct {
	sheets []sheetUse
	frames int
	buffer texels.Buffer
}

// add returns the number of the sheet's first frame.
func (p *texturePool) add(sheet sheetUse) int {
	p.sheets = append(p.sheets, sheet)
	p.frames += sheet.Frames
	return p.frames - sheet.Frames
}

func (p *texturePool) upload() error {
	if p.frames == 0 {
		return nil
	}
	end := p.frames
	for _, sheet := range p.sheets {
		end += sheet.Frames * levelsOf(sheet)
	}
	var frames, levels []uint16
	for _, sheet := range p.sheets {
		for range sheet.Frames {
			frames = appendHeader(frames, sheet.Width, sheet.Height, p.frames+len(levels)/texelChannels)
			for level := range levelsOf(sheet) {
				width, height := max(sheet.Width>>level, 1), max(sheet.Height>>level, 1)
				levels, end = appendHeader(levels, width, height, end), end+width*height
			}
		}
	}
	if err := p.buffer.Allocate(poolUnit, texels.FourShorts, end*2*texelChannels); err != nil {
		return err
	}
	offset := 0
	write := func(texels []uint16) {
		p.buffer.Write(offset, 2*len(texels), gl.Ptr(texels))
		offset += 2 * len(texels)
	}
	write(frames)
	write(levels)
	for _, sheet := range p.sheets {
		kept, length := sheet.kept(), sheet.Width*sheet.Height*texelChannels
		for frame := range sheet.Frames {
			write(sheet.Pix[frame*length:][:length])
			level := mipmap{sheet.Width, sheet.Height, kept[frame*length:][:length]}
			for range levelsOf(sheet) - 1 {
				level = level.halved()
				write(level.texels)
			}
		}
	}
	return nil
}

func appendHeader(texels []uint16, width, height, place int) []uint16 {
	return append(texels, uint16(width), uint16(height), uint16(place), uint16(place>>16))
}

func (p *texturePool) bind() {
	if p.frames > 0 {
		p.buffer.Bind(poolUnit)
	}
}

func levelsOf(sheet sheetUse) int { return bits.Len(uint(max(sheet.Width, sheet.Height))) }

// mipmap is one level of one frame.
type mipmap struct {
	width, height int
	texels        []uint16
}

// halved gives the next level as drivers do, by a linear filter at each new texel's middle.
func (m mipmap) halved() mipmap {
	half := mipmap{width: max(m.width/2, 1), height: max(m.height/2, 1)}
	half.texels = make([]uint16, 0, half.width*half.height*texelChannels)
	for y := range half.height {
		top, bottom, down := between(y, half.height, m.height)
		for x := range half.width {
			left, right, across := between(x, half.width, m.width)
			for channel := range texelChannels {
				at := func(x, y int) float32 { return float32(m.texels[(y*m.width+x)*texelChannels+channel]) }
				above, below := mix(at(left, top), at(right, top), across), mix(at(left, bottom), at(right, bottom), across)
				half.texels = append(half.texels, uint16(mix(above, below, down)+0.5))
			}
		}
	}
	return half
}

// between finds the two old texels around the middle of a new one, and the share of the second.
func between(texel, newCount, oldCount int) (first, second int, share float32) {
	at := (float64(texel)+0.5)*float64(oldCount)/float64(newCount) - 0.5
	first = int(at)
	return first, min(first+1, oldCount-1), float32(at - float64(first))
}

func mix(from, to, share float32) float32 { return from + (to-from)*share }
