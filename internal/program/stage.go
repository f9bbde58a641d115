package program

import (
	"sort"

	"mote/internal/look"
)

// Stage is what the editor shows round an effect, and a Playable leaves out.
type Stage struct {
	// Look has the reference meshes and the picture, and no layers or guides. Its kernels read the clock alone.
	Look    look.Look
	FPS     float64
	Prewarm int // in steps
	// Solid says that particles collide with the reference meshes.
	Solid bool

	// These are for a web page.

	Shots      []Shot     // in order of time
	Background [4]float32 // linear
}

// Shot is the camera at a time: its position, its target, its field of view and its orthographic height.
type Shot struct {
	Seconds float64
	Camera  [8]float64
}

// CameraAt goes straight from shot to shot, and holds the first and the last. There must be one.
func (s *Stage) CameraAt(seconds float64) [8]float64 {
	next := sort.Search(len(s.Shots), func(i int) bool { return s.Shots[i].Seconds > seconds })
	if next == 0 || next == len(s.Shots) {
		return s.Shots[max(next-1, 0)].Camera
	}
	from, to := s.Shots[next-1], &s.Shots[next]
	share := (seconds - from.Seconds) / (to.Seconds - from.Seconds)
	for i := range from.Camera {
		from.Camera[i] += (to.Camera[i] - from.Camera[i]) * share
	}
	return from.Camera
}
