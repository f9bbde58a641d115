package export

import (
	"image"

	"mote/internal/effect"
	"mote/internal/look"
	"mote/internal/sim/backend"
)

// Graphics is what a job needs of OpenGL; package studio has it. Run calls it from its own goroutine alone.
type Graphics interface {
	// Image draws 8-bit sRGB with straight alpha. The picture is the caller's to keep.
	Image(content look.Content, view View) (*image.NRGBA, error)
	// Light draws premultiplied linear light. The picture is the caller's to keep.
	Light(content look.Content, view View, tone Tone) (*Light, error)
	// Device is the GPU back end, in the context that draws.
	Device() (backend.Device, error)
}

// View is how a frame is seen.
type View struct {
	Camera        *effect.Camera // nil for the default one
	Width, Height int
	Background    [4]float32 // linear, straight alpha
}

// Tone says whether light has been tone-mapped for a display.
type Tone uint8

// The tones. Both have the exposure, the bloom and the background.
const (
	Displayed Tone = iota // tone mapped and held to 0..1, as the viewport lays it over a background
	Unclamped             // neither
)

// Light is a picture of premultiplied linear RGBA, top row first. Alpha is coverage alone, so added light has none.
type Light struct {
	Width, Height int
	Pix           []float32
}
