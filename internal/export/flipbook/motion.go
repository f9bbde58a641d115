package flipbook

import (
	"image"
	"image/color"
	"image/draw"
	"io"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"mote/internal/asset/imagefile"
	"mote/internal/look"
)

// still is the pixel value that means no motion, and swing is how far from it the fastest motion is stored.
const still, swing = look.MotionRest, look.MotionSwing

// motion measures how far each pixel moves by the next cell, as a share of the frame's width and height.
//
// The renderer draws each point as (w·x, w·y, w), where x and y are its motion and w its coverage or light. Dividing by
// blue then gives each pixel the mean of what is seen there. Light cannot be negative, so each sign takes a drawing.
type motion struct {
	*Layout
	camera  lens
	cells   [][][2]int16 // math.MaxInt16 is a whole side
	fastest int
	before  look.Content // the previous cell
}

// neighbours are the next cell, and then the one before: a record that is gone by the next carries on as it came.
func (m *motion) neighbours(cells cellContents, cell int) ([]neighbour, error) {
	same := func(who identity) identity { return who }
	next, before := neighbour{factor: 1, known: same}, neighbour{m.before, -1, same}
	if cell+1 == m.Count && !m.Loop {
		return []neighbour{before}, nil
	}
	// From a loop's last cell to its first, ids shift by one lap, except those of lasting particles.
	if l, loops := cells.(*loop); loops && cell+1 == m.Count {
		next.known = func(who identity) identity {
			if !l.lasting[who] {
				who.id -= lapStride
			}
			return who
		}
	}
	var err error
	next.Content, err = cells.content((cell + 1) % m.Count)
	return []neighbour{next, before}, err
}

// bounded keeps a move within a side of the frame, and takes NaN as 0.
func bounded(move mgl32.Vec2) mgl32.Vec2 {
	for axis, x := range move {
		move[axis] = mgl32.Clamp(x, -1, 1)
		if math.IsNaN(float64(x)) {
			move[axis] = 0
		}
	}
	return move
}

// measure takes the cells in order.
func (m *motion) measure(j *Job, cells cellContents, cell int, c look.Content) error {
	neighbours, err := m.neighbours(cells, cell)
	if err != nil {
		return err
	}
	frame := newMoving(c, &m.camera, m.aspect(), neighbours...)
	sums, weights := make([]mgl32.Vec2, m.Frame.X*m.Frame.Y), make([]float32, m.Frame.X*m.Frame.Y)
	for _, sign := range [...]float32{1, -1} {
		drawn, err := j.draw(frame.signed(sign), m.camera, m.Frame, true)
		if err != nil {
			return err
		}
		for i := range sums {
			p := drawn.pix[4*i:]
			sums[i], weights[i] = sums[i].Add(mgl32.Vec2{p[0], p[1]}.Mul(sign)), p[2]
		}
	}
	m.cells, m.before = append(m.cells, m.vectors(sums, weights)), c
	return nil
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
			at, mean := image.Pt(i%m.Frame.X, i/m.Frame.X), bounded(sum.Mul(1/weights[i]))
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

// WriteMotion writes the motion sheet, with a note of the scale at which a player that cuts it evenly is to take it.
func (b *Book) WriteMotion(w io.Writer) error {
	cell := image.Pt(b.Size.X/b.Grid.X, b.Size.Y/b.Grid.Y)
	scale := imagefile.MotionScale{
		Right: b.MotionScale * float64(b.Frame.X) / float64(cell.X), Down: b.MotionScale * float64(b.Frame.Y) / float64(cell.Y),
	}
	if b.GreenUp {
		scale.Down = -scale.Down
	}
	return imagefile.EncodeMotion(w, b.MotionSheet, scale)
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
