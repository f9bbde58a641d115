package render

import (
	"math"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/gl"
	"mote/internal/look"
	"mote/internal/sorting"
)

// hazePeriod is the seconds after which the shader's ripples repeat. The time is kept within it, to stay precise.
const hazePeriod = 20 * math.Pi / 7

// frameBinding is the uniform buffer binding point of the block Frame.
const frameBinding = 0

// frameBlock is the block Frame of frame.glsl, in the std140 layout.
type frameBlock struct {
	view, projection    mgl32.Mat4
	target              mgl32.Vec3
	targetDistance      float32
	resolution          mgl32.Vec2
	heightAtTarget      float32
	orthographic        uint32
	toLight             mgl32.Vec3
	seconds             float32
	light               mgl32.Vec3
	edgeMargin          float32
	ambient             mgl32.Vec3
	depthTolerance      float32
	nearPlane, farPlane float32
	_                   [2]float32
}

// frameUniforms gives every shader the camera and the picture's size.
type frameUniforms struct {
	buffer uint32
	block  *frameBlock // allocated apart, since C may not be handed memory that holds Go pointers
}

func newFrameUniforms() frameUniforms {
	return frameUniforms{buffer: generate(gl.GenBuffers), block: new(frameBlock)}
}

// set uploads and binds the block, and returns what the camera sees.
func (f *frameUniforms) set(s *Scene, multisampled bool) sorting.Frustum {
	camera, width, height, grades := s.Camera.usable(), s.Width, s.Height, &s.Picture.Grades
	near, far := camera.depthRange()
	*f.block = frameBlock{
		view:           narrow(camera.View()),
		projection:     narrow(drawnProjection(camera, float64(width)/float64(height))),
		target:         mgl32.Vec3{float32(camera.Target.X()), float32(camera.Target.Y()), float32(camera.Target.Z())},
		targetDistance: float32(camera.distance()),
		resolution:     mgl32.Vec2{float32(width), float32(height)},
		heightAtTarget: float32(camera.heightAtTarget()),
		seconds:        float32(math.Mod(s.Seconds, hazePeriod)),
		light:          mgl32.Vec3(grades[look.Light:]),
		ambient:        mgl32.Vec3(grades[look.Ambient:]),
		edgeMargin:     0.5,
		depthTolerance: depthTolerance(camera, s.Props),
		nearPlane:      float32(near),
		farPlane:       float32(far),
	}
	if s.lens != nil {
		f.block.lookThrough(s.lens)
	}
	if toLight := mgl32.Vec3(grades[look.ToLight:]); toLight.Len() > 0 {
		f.block.toLight = f.block.view.Mat3().Mul3x1(toLight.Normalize())
	}
	// Every sample of a pixel has to be inside the quad, and not only its centre.
	if multisampled {
		f.block.edgeMargin = 1
	}
	if camera.Ortho > 0 {
		f.block.orthographic = 1
	}
	gl.BindBufferBase(gl.UNIFORM_BUFFER, frameBinding, f.buffer)
	gl.BufferData(gl.UNIFORM_BUFFER, int(unsafe.Sizeof(*f.block)), unsafe.Pointer(f.block), gl.STREAM_DRAW)
	view := frustumOf(camera, width, height, grades[look.Distance])
	if s.lens != nil {
		view = s.lens.Frustum(grades[look.Distance])
	}
	if s.Picture.Aliased {
		clear(view.Thinnest[:])
	}
	return view
}

func (f *frameUniforms) close() { release(gl.DeleteBuffers, f.buffer) }

func narrow(wide mgl64.Mat4) mgl32.Mat4 {
	var matrix mgl32.Mat4
	for i, value := range wide {
		matrix[i] = float32(value)
	}
	return matrix
}
