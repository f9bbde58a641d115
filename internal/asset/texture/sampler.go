package texture

// Sampler is how an image is read.
type Sampler struct {
	WrapU, WrapV Wrap
	Nearest      bool // enlarged texels stay sharp
}

// Wrap is what lies beyond an image's edge.
type Wrap uint8

// The wraps.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)
