package render

import (
	"math"

	"mote/internal/gl"
	"mote/internal/look"
)

// region is a rectangle of the picture's pixels, from the bottom left. It spares a pass those that it cannot change.
type region struct{ low, high [2]int32 }

// limit keeps drawing and clearing within the region, until endLimit.
func (g region) limit() {
	gl.Enable(gl.SCISSOR_TEST)
	gl.Scissor(g.low[0], g.low[1], max(g.high[0]-g.low[0], 0), max(g.high[1]-g.low[1], 0))
}

func endLimit() { gl.Disable(gl.SCISSOR_TEST) }

// regionOfBalls holds all that a batch of metaballs reaches. For records on the GPU, or a rehearsal, it is the whole picture.
func (r *Renderer) regionOfBalls(batch int, reach float32) region {
	whole := region{high: [2]int32{r.target.width, r.target.height}}
	if r.stream.onDevice || r.stream.mayHaveAll {
		return whole
	}
	low, high := [2]float32{1, 1}, [2]float32{-1, -1}
	command := r.stream.commands[batch]
	for _, entry := range r.stream.inOrder[command.Start:][:command.Instances] {
		from, to, bounded := r.frame.block.boundsOfBall(&r.scene.Records[entry.Index()], reach)
		if !bounded {
			return whole
		}
		for axis := range low {
			low[axis], high[axis] = min(low[axis], from[axis]), max(high[axis], to[axis])
		}
	}
	// The outline looks at the pixels beside it, so they must be drawn too.
	const margin = 2
	var found region
	for axis, side := range whole.high {
		pixel := func(at float32) int32 { return int32((min(max(at, -1), 1) + 1) / 2 * float32(side)) }
		found.low[axis], found.high[axis] = max(pixel(low[axis])-margin, 0), min(pixel(high[axis])+1+margin, side)
	}
	return found
}

// boundsOfBall projects a box round the ball of metaball.vert, to where the picture reaches from -1 to 1.
// A ball that reaches the camera's plane has no bounds.
func (b *frameBlock) boundsOfBall(ball *look.Record, reach float32) (low, high [2]float32, bounded bool) {
	p := &ball.Position
	center := b.view.Mul4x1([4]float32{p[0], p[1], p[2], 1})
	depth := float32(1)
	if b.orthographic == 0 {
		depth = -center[2]
	}
	halfPixel := depth / (b.projection.At(1, 1) * b.resolution[1])
	// Far from the origin, the GPU may round the centre to another place.
	doubt := 1e-6 * (absolute(p[0]) + absolute(p[1]) + absolute(p[2]) + absolute(depth))
	radius := (absolute(ball.Size)+absolute(halfPixel))*reach + doubt
	near, far := depth, depth
	if b.orthographic == 0 {
		near, far = depth-radius, depth+radius
	}
	for axis := range low {
		scale, shift := b.projection.At(axis, axis), b.projection.At(axis, 2)
		first, last := scale*(center[axis]-radius), scale*(center[axis]+radius)
		low[axis], high[axis] = min(first/near, first/far)-shift, max(last/near, last/far)-shift
	}
	return low, high, near > 0 && low[0] <= high[0] && low[1] <= high[1]
}

func absolute(x float32) float32 { return float32(math.Abs(float64(x))) }
