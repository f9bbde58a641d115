package look

import (
	"math"

	"mote/internal/asset/texture"
	"mote/internal/kernel"
)

// SamplingName is the name of the intrinsic Sampling.
const SamplingName = "sample"

// Sampling is the kernel.Intrinsic with which a Shader reads a texture's first frame. It takes u and v, and gives the four
// channels as they are stored.
type Sampling struct {
	Sheet   *texture.Sheet
	Wrap    texture.Wrap
	Nearest bool
	Node    string // the id of the one that reads it, for messages
}

var noData kernel.Table

// Name implements kernel.Intrinsic.
func (Sampling) Name() string { return SamplingName }

// Data implements kernel.Intrinsic. The picture is in the sheet, so it is empty.
func (Sampling) Data() *kernel.Table { return &noData }

// Results implements kernel.Intrinsic.
func (Sampling) Results() int { return texture.Channels }

// Call implements kernel.Intrinsic. It has no mipmaps, since it cannot tell how large a pixel is.
func (s Sampling) Call(args, results [][]float32) {
	for lane, u := range args[0] {
		for c, channel := range s.At(u, args[1][lane]) {
			results[c][lane] = channel
		}
	}
}

// At reads one point.
func (s Sampling) At(u, v float32) (texel [texture.Channels]float32) {
	left, right, across := s.between(u, s.Sheet.Width)
	top, bottom, down := s.between(v, s.Sheet.Height)
	for c := 0; s.Sheet.Pix != nil && c < len(texel); c++ {
		at := func(x, y int) float32 { return float32(s.Sheet.Pix[(y*s.Sheet.Width+x)*texture.Channels+c]) }
		above, below := mix(at(left, top), at(right, top), across), mix(at(left, bottom), at(right, bottom), across)
		texel[c] = mix(above, below, down) / texture.Full
	}
	return texel
}

// between finds the two texels round a coordinate, and the share of the second.
func (s Sampling) between(coordinate float32, size int) (first, second int, share float32) {
	x := float64(coordinate)
	switch s.Wrap {
	case texture.Repeat:
		x -= math.Floor(x)
	case texture.Mirror:
		x = 1 - math.Abs(x-2*math.Floor(x/2)-1)
	case texture.Clamp:
	}
	if !(x > 0) {
		x = 0
	}
	x = min(x, 1) * float64(size)
	if s.Nearest {
		first = min(int(x), size-1)
		return first, first, 0
	}
	low := math.Floor(x - 0.5)
	first, second, share = int(low), int(low)+1, float32(x-0.5-low)
	if s.Wrap == texture.Repeat {
		return (first + size) % size, second % size, share
	}
	return max(first, 0), min(second, size-1), share
}

// mix rounds its products, which keeps Go from fusing them with the sum on ARM.
func mix(from, to, share float32) float32 { return float32(from*(1-share)) + float32(to*share) }
