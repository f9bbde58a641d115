package flipbook

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/look"
)

const (
	// The margins are shares of each side. Bloom has no end, so it gets a wide one to fade out in.
	plainMargin, glowMargin = 0.02, 0.1

	probeSide = 128
	faintest  = 0.002 // the light or coverage below which a probe's pixel is empty
)

// fit returns a camera that faces as the given one does, and just holds all that any cell shows.
// The records' bounds place it, and small pictures then trim the empty parts of their textures.
func (j *Job) fit(cells cellContents, from lens) (lens, error) {
	hull, margin := newHull(from, j.aspect()), plainMargin
	for cell := range j.Count {
		c, err := cells.content(cell)
		if err != nil {
			return from, err
		}
		hull.add(&c)
		if c.Picture.Grades[look.Bloom] > 0 {
			margin = glowMargin
		}
	}
	camera, found := hull.camera()
	if !found {
		return from, nil
	}
	scale := probeSide / math.Sqrt(j.aspect())
	size := image.Pt(min(max(int(scale*j.aspect()+0.5), 8), 4096), min(max(int(scale+0.5), 8), 4096))
	var seen image.Rectangle
	for cell := range j.Count {
		c, err := cells.content(cell)
		if err != nil {
			return camera, err
		}
		c.Picture.Grades[look.Bloom], c.Picture.Backplate, c.Props = 0, nil, heldOut(c.Props)
		probe, err := j.draw(c, camera, size, false)
		if err == nil {
			err = j.advance(recorded, fitted, cell)
		}
		if err != nil {
			return camera, err
		}
		seen = seen.Union(probe.extent())
	}
	if seen.Empty() {
		return camera, nil
	}
	return cropped(camera, seen.Inset(-1), size, j.aspect(), margin), nil
}

// heldOut turns visible props into holdouts, which hide the particles behind them and are not drawn.
func heldOut(props []look.Prop) (hidden []look.Prop) {
	for _, prop := range props {
		if prop.Role == look.Seen {
			prop.Role = look.Holdout
		}
		hidden = append(hidden, prop)
	}
	return hidden
}

func (p picture) extent() (seen image.Rectangle) {
	for y := range p.size.Y {
		for x := range p.size.X {
			if c := p.at(x, y); max(c[0], c[1], c[2], c[3]) > faintest {
				seen = seen.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return seen
}

// cropped aims and zooms a camera at a part of its picture.
func cropped(from lens, part image.Rectangle, size image.Point, aspect, margin float64) lens {
	depth := mgl64.Vec3(from.Target).Sub(from.Position).Len()
	metres := 2 * from.half / float64(size.Y)
	if from.Ortho == 0 {
		metres *= depth
	}
	point := func(x, y int) mgl64.Vec3 {
		return from.inWorld((float64(x)-float64(size.X)/2)*metres, (float64(size.Y)/2-float64(y))*metres, -depth)
	}
	corners := []mgl64.Vec3{point(part.Min.X, part.Min.Y), point(part.Max.X, part.Max.Y),
		point(part.Min.X, part.Max.Y), point(part.Max.X, part.Min.Y)}
	aimed := from.Camera
	aimed.Target = corners[0].Add(corners[1]).Mul(0.5)
	if from.Ortho > 0 {
		aimed.Position = mgl64.Vec3(from.Position).Sub(from.Target).Add(aimed.Target)
	}
	to, zoom := newLens(aimed), 0.0
	for _, corner := range corners {
		seen := to.project(mgl64.TransformCoordinate(corner, to.view))
		zoom = max(zoom, 2*math.Abs(seen.X())/aspect, 2*math.Abs(seen.Y()))
	}
	if half := to.half * zoom / (1 - 2*margin); from.Ortho > 0 {
		aimed.Ortho = 2 * half
	} else {
		aimed.FOV = 2 * mgl64.RadToDeg(math.Atan(half))
	}
	return newLens(aimed)
}

// hull is the tightest view of a camera's shape and direction around some balls, in that camera's space.
type hull struct {
	from      lens
	aspect    float64
	slope     [2]float64 // of the view's sides, across and up
	low, high [2]float64 // where those sides cross z = 0
	near, far float64    // the largest and smallest z
}

func newHull(from lens, aspect float64) *hull {
	inf := math.Inf(1)
	h := &hull{from: from, aspect: aspect, low: [2]float64{inf, inf}, high: [2]float64{-inf, -inf}, near: -inf, far: inf}
	if from.Ortho == 0 {
		h.slope = [2]float64{from.half * aspect, from.half}
	}
	return h
}

func (h *hull) add(c *look.Content) {
	for i := range c.Records {
		r := &c.Records[i]
		m, radius, at := &c.Materials[r.Style.Layer()], float64(r.Radius), h.from.place(r)
		if !(radius > 0) || m.Distorts || m.Kind == look.Lamp || math.IsNaN(at.Len()*0) {
			continue
		}
		if m.Kind.Linked() {
			radius = math.Abs(float64(r.Size))
		} else if radius >= look.Unbounded/2 {
			radius = m.DisplacedRadius(r)
		}
		for axis, slope := range h.slope {
			reach := slope*at.Z() + radius*math.Hypot(1, slope)
			h.low[axis], h.high[axis] = min(h.low[axis], at[axis]-reach), max(h.high[axis], at[axis]+reach)
		}
		h.near, h.far = max(h.near, at.Z()+radius), min(h.far, at.Z()-radius)
	}
}

func (h *hull) camera() (_ lens, found bool) {
	if !(h.near > h.far) {
		return h.from, false
	}
	c := h.from.Camera
	width, height := h.high[0]-h.low[0], h.high[1]-h.low[1]
	eye := mgl64.Vec3{(h.low[0] + h.high[0]) / 2, (h.low[1] + h.high[1]) / 2, h.near + (h.near-h.far)/20}
	if c.Ortho > 0 {
		c.Ortho, eye[2] = max(height, width/h.aspect), max(eye[2], 0)
	} else {
		eye[2] = max(eye[2], width/(2*h.slope[0]), height/(2*h.slope[1]))
	}
	c.Position = h.from.inWorld(eye.Elem())
	c.Target = h.from.inWorld(eye[0], eye[1], (h.near+h.far)/2)
	return newLens(c), true
}
