package playfile

import (
	"encoding/binary"
	"math"
	"strings"
	"unsafe"

	"mote/internal/asset/texture"
	"mote/internal/kernel"
	"mote/internal/look"
)

const (
	wordSize    = 4
	longestSide = 16384 // of a texture
)

func describeTable(m *message, t *kernel.Table) {
	data := appendWords(nil, t.Words)
	m.elements(1, &data, wordSize)
	if m.reading() {
		t.Words = make([]float32, len(data)/wordSize)
		takeWords(t.Words, data)
	}
}

func appendWords(data []byte, words []float32) []byte {
	for _, word := range words {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(word))
	}
	return data
}

func takeWords(words []float32, data []byte) {
	for i := range words {
		words[i] = math.Float32frombits(binary.LittleEndian.Uint32(data[wordSize*i:]))
	}
}

// fileName covers the name of an asset's file, without its folder, which would depend on where the effect lies.
func (m *message) fileName(n field, name *string) {
	base := (*name)[strings.LastIndexAny(*name, `/\`)+1:]
	m.text(n, &base)
	if m.reading() {
		*name = base
	}
}

// texture covers a reference to one, which may be nil.
func (m *message) texture(n field, sheet **texture.Sheet) {
	m.textures.one(m, n, "texture", sheet, pointed(describeTexture))
}

func describeTexture(m *message, s *texture.Sheet) {
	m.fileName(1, &s.Name)
	integer(m, 2, &s.Width)
	integer(m, 3, &s.Height)
	integer(m, 4, &s.Frames)
	data := make([]byte, 0, 2*len(s.Pix))
	for _, channel := range s.Pix {
		data = binary.LittleEndian.AppendUint16(data, channel)
	}
	m.elements(5, &data, texture.SheetPixelSize)
	pixels := float64(s.Width) * float64(s.Height) * float64(s.Frames)
	if m.reading() && (min(s.Width, s.Height, s.Frames) < 1 || pixels*texture.SheetPixelSize != float64(len(data))) {
		m.unsound("%d bytes are not %d frames of %d by %d pixels", len(data), s.Frames, s.Width, s.Height)
	}
	if m.reading() && max(s.Width, s.Height) > longestSide {
		m.fail(ErrTooLarge, "it has more than %d pixels a side", longestSide)
	}
	if m.reading() {
		s.Pix = make([]uint16, len(data)/2)
		for i := range s.Pix {
			s.Pix[i] = binary.LittleEndian.Uint16(data[2*i:])
		}
		s.Finished()
	}
}

// A file's vertex has these words. More data for each vertex goes into an array of its own.
const (
	vertexWords = 20
	vertexSize  = wordSize * vertexWords
)

func wordsOf(v *look.Vertex) [vertexWords]float32 {
	return [...]float32{
		v.Position[0], v.Position[1], v.Position[2], v.Normal[0], v.Normal[1], v.Normal[2], v.U, v.V,
		v.Color[0], v.Color[1], v.Color[2], v.Color[3], float32(v.Image), float32(v.GlowImage), v.GlowU, v.GlowV,
		v.Glow[0], v.Glow[1], v.Glow[2], v.Cutoff,
	}
}

func vertexOf(w *[vertexWords]float32) look.Vertex {
	return look.Vertex{
		Position: [3]float32(w[0:]), Normal: [3]float32(w[3:]), U: w[6], V: w[7],
		Color: [4]float32(w[8:]), Image: look.ImageCode(w[12]), GlowImage: look.ImageCode(w[13]), GlowU: w[14], GlowV: w[15],
		Glow: [3]float32(w[16:]), Cutoff: w[19],
	}
}

func describeModel(m *message, model *look.Model) {
	vertices, corners := indexed(model.Vertices)
	m.fileName(1, &model.Name)
	m.elements(2, &vertices, vertexSize)
	m.elements(3, &corners, wordSize)
	m.textures.many(m, 4, "texture", &model.Textures, pointed(describeTexture))
	array(m, 5, model.Low[:], floats)
	array(m, 6, model.High[:], floats)
	m.float(7, &model.Radius)
	m.flag(8, &model.Closed)
	m.flag(9, &model.Overlaps)
	m.flag(10, &model.Translucent)
	optional(m, 11, "poses", &model.Poses, describePoses)
	m.indices(12, &model.Sources)
	if m.reading() {
		model.Vertices = m.expanded(vertices, corners)
		m.refuse(model.Check())
	}
}

func describePoses(m *message, p *look.Poses) {
	integer(m, 1, &p.Count)
	data := appendWords(nil, p.Words)
	m.elements(2, &data, look.PosedWords*wordSize)
	if m.reading() {
		p.Words = make([]float32, len(data)/wordSize)
		takeWords(p.Words, data)
	}
}

// indices covers a long list, as an array.
func (m *message) indices(n field, values *[]uint32) {
	data := make([]byte, 0, wordSize*len(*values))
	for _, value := range *values {
		data = binary.LittleEndian.AppendUint32(data, value)
	}
	m.elements(n, &data, wordSize)
	if m.reading() && len(data) > 0 {
		*values = make([]uint32, len(data)/wordSize)
		for i := range *values {
			(*values)[i] = binary.LittleEndian.Uint32(data[wordSize*i:])
		}
	}
}

// indexed returns each distinct vertex once, and which of them each corner of a triangle is.
func indexed(all []look.Vertex) (vertices, corners []byte) {
	indices := map[[vertexSize]byte]uint32{}
	for i := range all {
		var encoded [vertexSize]byte
		words := wordsOf(&all[i])
		appendWords(encoded[:0], words[:])
		index, known := indices[encoded]
		if !known {
			index = uint32(len(indices))
			indices[encoded] = index
			vertices = append(vertices, encoded[:]...)
		}
		corners = binary.LittleEndian.AppendUint32(corners, index)
	}
	return vertices, corners
}

// expanded undoes indexed.
func (c *codec) expanded(vertices, corners []byte) []look.Vertex {
	count := len(corners) / wordSize
	if !c.spendOnAsset(count, int(unsafe.Sizeof(look.Vertex{}))) {
		return nil
	}
	all := make([]look.Vertex, count)
	for i := range all {
		index := binary.LittleEndian.Uint32(corners[wordSize*i:])
		if index >= uint32(len(vertices)/vertexSize) {
			c.unsound("there is no vertex %d", index)
			return nil
		}
		var words [vertexWords]float32
		takeWords(words[:], vertices[index*vertexSize:])
		all[i] = vertexOf(&words)
	}
	return all
}
