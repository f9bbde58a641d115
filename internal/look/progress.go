package look

import "mote/internal/kernel"

// Progress is the frame of a record's texture and its erosion, in fixed point. They share a word, which keeps a record
// at five texels. A fraction of a frame blends with the next.
type Progress uint32

const (
	// ErosionBits is the number of low bits that hold the erosion, from 0 to 1.
	ErosionBits = 10
	// FrameSteps is the number of steps from one frame to the next. That leaves room for a flipbook of 64 by 64.
	FrameSteps = 1 << 10

	fullErosion = 1<<ErosionBits - 1
)

// NewProgress takes a frame that is not negative.
func NewProgress(frame, erosion float32) Progress {
	return Progress(frame*FrameSteps)<<ErosionBits | Progress(min(max(erosion, 0), 1)*fullErosion+0.5)
}

// Frame is the frame of the texture.
func (p Progress) Frame() float32 { return float32(p>>ErosionBits) / FrameSteps }

// Erosion is the alpha below which the texture is removed.
func (p Progress) Erosion() float32 { return float32(p&fullErosion) / fullErosion }

// progressCode is NewProgress in a kernel.
func progressCode(frame, erosion kernel.Float) kernel.Int {
	steps := frame.AtLeast(0).MulConst(FrameSteps).ToInt()
	return steps.ShiftLeft(ErosionBits).Or(erosion.Saturate().MulConst(fullErosion).AddConst(0.5).ToInt())
}
