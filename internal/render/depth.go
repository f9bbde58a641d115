package render

import (
	"github.com/go-gl/gl/all-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/look"
)

// pixelGrain is the share of a pixel by which the snapping of a triangle's corners can move its plane.
const pixelGrain = 1.0 / 32

// lift draws particles nearer by so many grains, so that they show on a surface in their own plane that has fewer.
// A grain is what rounding can do to a depth: pixelGrain of its slope, and depthGrain of frame.glsl.
type lift uint8

const (
	unlifted lift = iota
	// laid is for solids that can lie on others: faces and flat models.
	laid
)

// overAll is the lift of what writes no depth, and has to show on every solid.
func (m *materials) overAll() lift {
	for i, rule := range m.rules {
		if rule.flat || m.all[i].Kind == look.Faces {
			return laid + 1
		}
	}
	return unlifted + 1
}

// begin lifts what a program draws, until end.
func (l lift) begin(p *program) {
	gl.Uniform1f(p.at("lift"), float32(l))
	gl.PolygonOffset(-float32(l)*pixelGrain, 0)
	gl.Enable(gl.POLYGON_OFFSET_FILL)
}

func (lift) end() { gl.Disable(gl.POLYGON_OFFSET_FILL) }

// drawnProjection is the camera's projection, but in perspective it has no far plane, and a depth from -1 to 0.
// Z in clip space is then a constant, so a floor of any size loses no precision when it is clipped.
func drawnProjection(camera Camera, aspect float64) mgl64.Mat4 {
	projection := camera.Projection(aspect)
	if camera.Ortho == 0 {
		near, _ := camera.depthRange()
		projection.SetRow(2, mgl64.Vec4{0, 0, 0, -near})
	}
	return projection
}
