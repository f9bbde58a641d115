package render

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/gl"
	"mote/internal/glutil"
	"mote/internal/look"
)

// pixelTolerance is the share of a pixel by which the snapping of a triangle's corners can move its plane.
// Cards snap to 8 bits or more, and Chromium's software driver to 4.
func pixelTolerance() float32 {
	return 4 / float32(int(1)<<min(glutil.Limit(gl.SUBPIXEL_BITS), 8))
}

// depthTolerance is the share of their distance by which the rounding of positions can part two surfaces in one plane.
// It grows if the camera or the corners of a prop are far from the origin, for the size of what is looked at.
func depthTolerance(camera Camera, props []look.Prop) float32 {
	const least, most, rounding = 0x1p-16, 0x1p-10, 0x1p-22
	farthest := camera.Position.Len()
	for i := range props {
		record := &props[i].Record
		if record.Radius > 0 {
			farthest = max(farthest, float64(mgl32.Vec3(record.Position).Len()+record.Radius))
		}
	}
	return float32(min(least+rounding*farthest/camera.distance(), most))
}

// depthScale sets OpenGL up for the depths of depth.glsl.
type depthScale struct {
	// Without clip control, OpenGL adds a half to each depth and rounds its digits away. Fragment shaders then write
	// their own, which is slower.
	clipControl bool
	ortho       bool
	perPixel    float32 // the pixelTolerance
}

// set chooses a frame's depth test and clear value. Of two surfaces that are equally near, the one drawn later is seen.
func (d *depthScale) set(camera Camera) {
	d.ortho = camera.Ortho > 0
	if d.ortho {
		gl.DepthFunc(gl.LEQUAL)
		gl.ClearDepth(1)
		return
	}
	gl.DepthFunc(gl.GEQUAL)
	gl.ClearDepth(0)
}

// begin prepares for a draw call of particle.vert, until end.
func (d *depthScale) begin(p *program, bias depthBias) {
	if d.clipControl {
		gl.ClipControl(gl.LOWER_LEFT, gl.ZERO_TO_ONE)
	}
	slopes := float32(bias) * d.perPixel
	gl.Uniform1f(p.at("depthBias"), float32(bias))
	gl.Uniform1f(p.at("slopeBias"), slopes)
	if d.ortho {
		slopes = -slopes
	}
	gl.PolygonOffset(slopes, 0)
	gl.Enable(gl.POLYGON_OFFSET_FILL)
}

func (d *depthScale) end() {
	gl.Disable(gl.POLYGON_OFFSET_FILL)
	if d.clipControl {
		gl.ClipControl(gl.LOWER_LEFT, gl.NEGATIVE_ONE_TO_ONE)
	}
}

// depthBias draws particles nearer, so that they show on a surface in their own plane that has a smaller bias.
// Its unit is the most that rounding can change a depth: pixelTolerance of its slope, and depthTolerance of its distance.
type depthBias uint8

const (
	noBias depthBias = iota
	// flatBias is for solids that can lie on others: faces and flat models.
	flatBias
)

// biasOverSolids is the depthBias of what writes no depth, and has to show on every solid.
func (m *materials) biasOverSolids() depthBias {
	for i, rule := range m.rules {
		if rule.Flat && m.all[i].Kind == look.Mesh || m.all[i].Kind == look.Faces {
			return flatBias + 1
		}
	}
	return noBias + 1
}

// drawnProjection is the camera's projection, but in perspective it has no far plane. Its Z only clips.
func drawnProjection(camera Camera, aspect float64) mgl64.Mat4 {
	projection := camera.Projection(aspect)
	if camera.Ortho == 0 {
		near, _ := camera.depthRange()
		projection.SetRow(2, mgl64.Vec4{0, 0, 0, -near})
	}
	return projection
}
