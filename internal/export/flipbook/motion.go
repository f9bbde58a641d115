package flipbook

import (
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"mote/internal/look"
)

// still is the pixel value that means no motion, and swing is how far from it the fastest motion is stored.
const still, swing = 128, 127

// motion measures how far each pixel moves by the next cell, as a share of the frame's width and height.
//
// It draws the particles again in white, tinted with (w·x, w·y, w), where x and y are their motion and w their
// coverage or light. Dividing by blue then gives each pixel the mean of what is seen there. Spin and growth differ
// across a particle, so each takes another drawing, whose white fades along one of the particle's edges.
type motion struct {
	*Layout
	camera  lens
	cells   [][][2]int16 // math.MaxInt16 is a whole side
	fastest int
	before  map[identity]pose // the previous cell's
	shades  shades
}

func newMotion(l *Layout, camera lens) *motion {
	return &motion{Layout: l, camera: camera, shades: newShades()}
}

// poses has those of the particles in front of the camera.
func (m *motion) poses(c look.Content) map[identity]pose {
	poses := make(map[identity]pose, len(c.Records))
	for i := range c.Records {
		r := &c.Records[i]
		if seen, inFront := m.camera.pose(r, &c.Materials[r.Style.Layer()], m.aspect()); inFront && r.Part() == 0 {
			poses[identityOf(r)] = seen
		}
	}
	return poses
}

// moves gives each record's motion. One that is gone by the next cell carries on as it came.
func (m *motion) moves(cells cellContents, cell int, c look.Content) (moves []pose, err error) {
	var next look.Content
	if cell+1 < m.Count || m.Loop {
		next, err = cells.content((cell + 1) % m.Count)
		if err != nil {
			return nil, err
		}
	}
	now, after := m.poses(c), m.poses(next)
	moves = make([]pose, len(c.Records))
	for i := range c.Records {
		who := identityOf(&c.Records[i])
		later := who
		// From a loop's last cell to its first, ids shift by one lap, except those of lasting particles.
		if l, loops := cells.(*loop); loops && cell+1 == m.Count && !l.lasting[who] {
			later.id -= lapStride
		}
		here, seen := now[who]
		if there, found := after[later]; seen && found {
			moves[i] = there.minus(here)
		} else if there, found := m.before[who]; seen && found {
			moves[i] = here.minus(there)
		}
		for term, move := range moves[i] {
			moves[i][term] = bounded(move, farthest)
		}
	}
	m.before = now
	return moves, nil
}

// farthest bounds a term of a move, in sides of the frame, so that one stray particle does not coarsen all the others.
const farthest = 2

// bounded takes NaN as 0.
func bounded(move mgl32.Vec2, most float32) mgl32.Vec2 {
	for axis, x := range move {
		move[axis] = mgl32.Clamp(x, -most, most)
		if math.IsNaN(float64(x)) {
			move[axis] = 0
		}
	}
	return move
}

func largestOf(moves []pose, term int) (largest float32) {
	for _, move := range moves {
		largest = max(largest, mgl32.Abs(move[term][0]), mgl32.Abs(move[term][1]))
	}
	return largest
}

// measure takes the cells in order.
func (m *motion) measure(j *Job, cells cellContents, cell int, c look.Content) error {
	moves, err := m.moves(cells, cell, c)
	if err != nil {
		return err
	}
	sums, weights := make([]mgl32.Vec2, m.Frame.X*m.Frame.Y), make([]float32, m.Frame.X*m.Frame.Y)
	for term := range len(pose{}) {
		const unseen = 0.01 // pixels
		largest := largestOf(moves, term)
		if term > 0 && largest*float32(max(m.Frame.X, m.Frame.Y)) < unseen {
			continue
		}
		drawn, err := j.draw(m.tinted(c, moves, term, largest), m.camera, m.Frame, true)
		if err != nil {
			return err
		}
		for i := range sums {
			p := drawn.pix[4*i:]
			sums[i] = sums[i].Add(mgl32.Vec2{2*p[0] - p[2], 2*p[1] - p[2]}.Mul(largest))
			if term == 0 {
				weights[i] = p[2]
			}
		}
	}
	m.cells = append(m.cells, m.vectors(sums, weights))
	return nil
}

// tinted returns a copy of a frame whose colours are one term of the moves.
func (m *motion) tinted(c look.Content, moves []pose, term int, largest float32) look.Content {
	c.Records, c.Materials = slices.Clone(c.Records), slices.Clone(c.Materials)
	for i := range c.Records {
		r := &c.Records[i]
		if r.Part() > 0 {
			continue
		}
		weight, move := min(slices.Max(r.Color[:]), 1), moves[i][term].Mul(1/cmp.Or(largest, 1))
		r.Color = [4]float32{weight * (1 + move[0]) / 2, weight * (1 + move[1]) / 2, weight, r.Color[3]}
		if c.Materials[r.Style.Layer()].Distorts {
			r.Radius = 0
		}
	}
	for i := range c.Materials {
		m.shades.apply(&c.Materials[i], term)
	}
	distance := c.Picture.Grades[look.Distance]
	c.Picture, c.Props = look.PlainPicture, heldOut(c.Props)
	c.Picture.Grades[look.Distance] = distance
	return c
}

// vectors gives each pixel of a frame its mean motion.
func (m *motion) vectors(sums []mgl32.Vec2, weights []float32) [][2]int16 {
	vectors, found := make([][2]int16, len(sums)), newField(image.Rectangle{Max: m.Frame})
	keep := func(at image.Point, move [3]float32) {
		for axis := range 2 {
			value := int16(math.Round(float64(move[axis]) * math.MaxInt16))
			vectors[found.index(at)][axis], m.fastest = value, max(m.fastest, int(value), -int(value))
		}
	}
	for i, sum := range sums {
		if weights[i] > faintest {
			at, mean := image.Pt(i%m.Frame.X, i/m.Frame.X), bounded(sum.Mul(1/weights[i]), 1)
			found.set(at, mean.Vec3(0))
			keep(at, mean.Vec3(0))
		}
	}
	// A shader reads the motion where a particle is going, as well as where it is.
	found.bleed(1+int(math.Ceil(float64(m.fastest)/math.MaxInt16*float64(max(m.Frame.X, m.Frame.Y)))), keep)
	return vectors
}

// sheet encodes all cells with one scale, which the fastest pixel fills.
func (m *motion) sheet() (sheet *image.NRGBA, scale float64) {
	sheet = image.NewNRGBA(image.Rectangle{Max: m.Size})
	draw.Draw(sheet, sheet.Rect, image.NewUniform(color.NRGBA{still, still, 0, 255}), image.Point{}, draw.Src)
	for cell, vectors := range m.cells {
		origin := m.Region(cell).Min
		for i, vector := range vectors {
			pixel := sheet.Pix[sheet.PixOffset(origin.X+i%m.Frame.X, origin.Y+i/m.Frame.X):]
			if m.GreenUp {
				vector[1] = -vector[1]
			}
			for axis, value := range vector {
				pixel[axis] = uint8(still + math.Round(swing*float64(value)/float64(max(m.fastest, 1))))
			}
		}
	}
	return sheet, float64(m.fastest) / math.MaxInt16
}

// LooksLikeMotion reports whether a picture is opaque and has no blue, as a motion sheet is, and whether some of it is at rest.
func LooksLikeMotion(picture image.Image) (encoded, rests bool) {
	opaque, ok := picture.(*image.RGBA) // as an opaque PNG is decoded
	if !ok {
		return false, false
	}
	for pixel := range slices.Chunk(opaque.Pix, 4) {
		if pixel[2] != 0 {
			return false, false
		}
		rests = rests || pixel[0] == still && pixel[1] == still
	}
	return true, rests
}
