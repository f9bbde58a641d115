package flipbook

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"mote/internal/look"
	"mote/internal/texture"
)

// still is the level of no motion, and swing how far the fastest is from it.
const still, swing = 128, 127

// motion measures how far each pixel moves by the next cell, as a share of the frame's width and height.
//
// It draws the particles again in white, tinted with (w·x, w·y, w), where x and y are their motion and w their
// coverage or light. Dividing by blue then gives each pixel the mean of what is seen there.
type motion struct {
	*Layout
	camera   lens
	cells    [][][2]int16 // math.MaxInt16 is a whole side
	fastest  int
	before   map[identity]mgl32.Vec2 // the previous cell's places
	textures map[*texture.Sheet]*texture.Sheet
	models   map[*look.Model]*look.Model
}

func newMotion(l *Layout, camera lens) *motion {
	return &motion{Layout: l, camera: camera, textures: map[*texture.Sheet]*texture.Sheet{}, models: map[*look.Model]*look.Model{}}
}

// places says where the particles in front of the camera are, right and down.
func (m *motion) places(records []look.Record) map[identity]mgl32.Vec2 {
	places := make(map[identity]mgl32.Vec2, len(records))
	for i := range records {
		if at := m.camera.place(&records[i]); at.Z() < 0 {
			seen := m.camera.project(at)
			places[identityOf(&records[i])] = mgl32.Vec2{float32(seen.X() / m.aspect()), float32(-seen.Y())}
		}
	}
	return places
}

// moves gives each record's motion. One that is gone by the next cell carries on as it came.
func (m *motion) moves(shots footage, cell int, records []look.Record) (moves []mgl32.Vec2, largest float32, err error) {
	var next look.Content
	if cell+1 < m.Count || m.Loop {
		if next, err = shots.content((cell + 1) % m.Count); err != nil {
			return nil, 0, err
		}
	}
	now, after := m.places(records), m.places(next.Records)
	moves = make([]mgl32.Vec2, len(records))
	for i := range records {
		who := identityOf(&records[i])
		later := who
		// In a loop's first cell all is a lap older, but for what lasts.
		if l, loops := shots.(*loop); loops && cell+1 == m.Count && !l.lasting[who] {
			later.id -= lapStride
		}
		here, seen := now[who]
		if there, found := after[later]; seen && found {
			moves[i] = there.Sub(here)
		} else if there, found := m.before[who]; seen && found {
			moves[i] = here.Sub(there)
		}
		for axis, move := range moves[i] {
			if moves[i][axis] = mgl32.Clamp(move, -1, 1); math.IsNaN(float64(move)) {
				moves[i][axis] = 0
			}
			largest = max(largest, mgl32.Abs(moves[i][axis]))
		}
	}
	m.before = now
	return moves, largest, nil
}

// measure takes the cells in order, and spoils the content.
func (m *motion) measure(j *Job, shots footage, cell int, c look.Content) error {
	moves, largest, err := m.moves(shots, cell, c.Records)
	if err != nil {
		return err
	}
	vectors := make([][2]int16, m.Frame.X*m.Frame.Y)
	if m.cells = append(m.cells, vectors); largest == 0 {
		return nil
	}
	for i := range c.Records {
		r := &c.Records[i]
		weight := min(slices.Max(r.Color[:]), 1)
		r.Color = [4]float32{weight * (1 + moves[i][0]/largest) / 2, weight * (1 + moves[i][1]/largest) / 2, weight, r.Color[3]}
		if c.Materials[r.Style.Layer()].Distorts {
			r.Radius = 0
		}
	}
	for i := range c.Materials {
		m.whiten(&c.Materials[i])
	}
	distance := c.Picture.Grades[look.Distance]
	c.Picture, c.Props = look.PlainPicture, heldOut(c.Props)
	c.Picture.Grades[look.Distance] = distance
	drawn, err := j.draw(c, m.camera, m.Frame, true)
	if err != nil {
		return err
	}
	found := newField(image.Rectangle{Max: m.Frame})
	keep := func(at image.Point, move [3]float32) {
		for axis := range 2 {
			value := int16(math.Round(float64(move[axis]) * math.MaxInt16))
			vectors[found.index(at)][axis], m.fastest = value, max(m.fastest, int(value), -int(value))
		}
	}
	for y := range m.Frame.Y {
		for x := range m.Frame.X {
			if p := drawn.at(x, y); p[2] > faintest {
				move := [3]float32{mgl32.Clamp(2*p[0]/p[2]-1, -1, 1) * largest, mgl32.Clamp(2*p[1]/p[2]-1, -1, 1) * largest}
				found.set(image.Pt(x, y), move)
				keep(image.Pt(x, y), move)
			}
		}
	}
	// A shader reads the motion where a particle is going, as well as where it is.
	found.bleed(1+int(math.Ceil(float64(m.fastest)/math.MaxInt16*float64(max(m.Frame.X, m.Frame.Y)))), keep)
	return nil
}

// whiten leaves a material its shape and coverage, and no colour of its own.
func (m *motion) whiten(material *look.Material) {
	material.Settings[look.Lighting], material.Settings[look.Gloss] = 0, 0
	material.Texture = m.white(material.Texture)
	model := material.Model
	if model != nil && m.models[model] == nil {
		plain := *model
		plain.Vertices, plain.Textures = slices.Clone(model.Vertices), slices.Clone(model.Textures)
		for i := range plain.Vertices {
			v := &plain.Vertices[i]
			v.Color, v.Glow = [4]float32{v.Color[3], v.Color[3], v.Color[3], v.Color[3]}, [3]float32{}
		}
		for i, sheet := range plain.Textures {
			plain.Textures[i] = m.white(sheet)
		}
		m.models[model] = &plain
	}
	material.Model = m.models[model]
}

func (m *motion) white(sheet *texture.Sheet) *texture.Sheet {
	if sheet != nil && m.textures[sheet] == nil {
		plain := *sheet
		plain.Pix = slices.Clone(sheet.Pix)
		for texel := range slices.Chunk(plain.Pix, 4) {
			grey := slices.Max(texel)
			texel[0], texel[1], texel[2] = grey, grey, grey
		}
		m.textures[sheet] = &plain
	}
	return m.textures[sheet]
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
