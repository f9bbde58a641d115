package sorting

import (
	"math"
	"slices"
)

// Light is a lamp that reaches into the view.
type Light struct {
	Position [3]float32
	Radius   float32
	Color    [4]float32 // at one metre; the last is unused
}

// LightGrid cuts the view into cells, across, up and in depth, and lists the lights that reach each. A pixel then pays only
// for the lights near it.
type LightGrid struct {
	Cells [3]int
	// Near and Far are the depths between which the cells lie. Across and up they fill the Frustum.
	Near, Far float32
	// The lights of cell x, y, z, which is number (z·Cells[1] + y)·Cells[0] + x, are from its start to the next cell's.
	Starts, Lights []int32

	spans []cellSpan
}

// cellSpan is the first and the last cell that a light reaches, along each axis.
type cellSpan [3][2]int

const (
	finestSide, finestDepth = 64, 8
	// mostListed bounds the lists. Many wide lights get larger cells, and lose little, as each reaches most pixels anyway.
	mostListed = 1 << 19
)

// Fill lists the lights, in their order, and reuses the grid's memory. aspect is the picture's width over its height.
func (g *LightGrid) Fill(lights []Light, view *Frustum, aspect float32) {
	g.Near, g.Far = math.MaxFloat32, -math.MaxFloat32
	for i := range lights {
		depth := distanceFrom(&view.Forward, &lights[i].Position)
		g.Near, g.Far = min(g.Near, depth-lights[i].Radius), max(g.Far, depth+lights[i].Radius)
	}
	g.Near = max(g.Near, view.Near)
	g.Far = max(min(g.Far, view.Far), g.Near+1e-6*(1+abs(g.Near)))
	g.Cells = [3]int{max(int(finestSide*min(aspect, 1)), 1), max(int(finestSide/max(aspect, 1)), 1), finestDepth}
	for g.measure(lights, view) > mostListed && g.Cells != [3]int{1, 1, 1} {
		for axis, count := range g.Cells {
			g.Cells[axis] = (count + 1) / 2
		}
	}

	cells := g.Cells[0] * g.Cells[1] * g.Cells[2]
	g.Starts = slices.Grow(g.Starts[:0], cells+1)[:cells+1]
	clear(g.Starts)
	for i := range g.spans {
		g.eachCell(&g.spans[i], func(cell int) { g.Starts[cell]++ })
	}
	for cell := range cells {
		g.Starts[cell+1] += g.Starts[cell]
	}
	g.Lights = slices.Grow(g.Lights[:0], int(g.Starts[cells]))[:g.Starts[cells]]
	for i := len(g.spans) - 1; i >= 0; i-- {
		g.eachCell(&g.spans[i], func(cell int) {
			g.Starts[cell]--
			g.Lights[g.Starts[cell]] = int32(i)
		})
	}
}

func (g *LightGrid) eachCell(span *cellSpan, visit func(cell int)) {
	for z := span[2][0]; z <= span[2][1]; z++ {
		for y := span[1][0]; y <= span[1][1]; y++ {
			for x := span[0][0]; x <= span[0][1]; x++ {
				visit((z*g.Cells[1]+y)*g.Cells[0] + x)
			}
		}
	}
}

// measure finds each light's span, and returns how long the lists would be.
func (g *LightGrid) measure(lights []Light, view *Frustum) (listed int) {
	g.spans = g.spans[:0]
	for i := range lights {
		at, radius := &lights[i].Position, lights[i].Radius
		depth := distanceFrom(&view.Forward, at)
		near, far := max(depth-radius, view.Near), max(depth+radius, view.Near)
		var span cellSpan
		for axis, middle := range [...]float32{distanceFrom(&view.Right, at), distanceFrom(&view.Up, at)} {
			// The box around the ball looks widest at one of its two ends.
			narrow, wide := view.HalfSize[axis]+near*view.Spread[axis], view.HalfSize[axis]+far*view.Spread[axis]
			low, high := middle-radius, middle+radius
			span[axis] = cellsBetween(0.5+0.5*min(low/narrow, low/wide), 0.5+0.5*max(high/narrow, high/wide), g.Cells[axis])
		}
		span[2] = cellsBetween((near-g.Near)/(g.Far-g.Near), (far-g.Near)/(g.Far-g.Near), g.Cells[2])
		g.spans = append(g.spans, span)
		listed += (span[0][1] - span[0][0] + 1) * (span[1][1] - span[1][0] + 1) * (span[2][1] - span[2][0] + 1)
	}
	return listed
}

// cellsBetween takes shares of the grid's side. What is beyond the grid belongs to its outermost cells.
func cellsBetween(low, high float32, count int) [2]int {
	span := [2]int{0, count - 1}
	if low > 0 {
		span[0] = min(int(min(low, 1)*float32(count)), count-1)
	}
	if high < 1 {
		span[1] = max(int(max(high, 0)*float32(count)), span[0])
	}
	return span
}
