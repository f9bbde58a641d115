package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"mote/play"
)

const (
	screenWidth, screenHeight = 1280, 720
	pixelsPerMeter            = 64
)

// The camera looks down at a slant. It is orthographic, since Ebitengine maps textures with no perspective.
var (
	forward = mgl32.Vec3{0, -0.8, -0.6}
	up      = mgl32.Vec3{0, 0.6, -0.8}
	target  = mgl32.Vec3{0, 1.3, 0}

	camera = play.Camera{
		Position: target.Sub(forward.Mul(30)), Forward: forward, Up: up,
		Ortho: float32(screenHeight) / pixelsPerMeter, Width: screenWidth, Height: screenHeight,
	}
)

// project returns the pixel at which a point is seen.
func project(p mgl32.Vec3) (x, y float32) {
	p = p.Sub(target).Mul(pixelsPerMeter)
	return screenWidth/2 + p.X(), screenHeight/2 - p.Dot(up)
}

// unproject returns the point at some height that is seen at a pixel.
func unproject(x, y, height float32) mgl32.Vec3 {
	p := target.Add(mgl32.Vec3{(x - screenWidth/2) / pixelsPerMeter}).Add(up.Mul((screenHeight/2 - y) / pixelsPerMeter))
	return p.Add(forward.Mul((height - p.Y()) / forward.Y()))
}
