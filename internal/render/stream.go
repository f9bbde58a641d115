package render

import (
	"errors"
	"math"
	"math/bits"

	"mote/internal/gl"
	"mote/internal/look"
	"mote/internal/render/texels"
	"mote/internal/sorting"
)

const (
	headerBytes = look.HeaderWords * wordBytes
	recordBytes = look.RecordWords * wordBytes

	// pieceVertices is the length of an instance of blended pieces. Drivers are slow with short instances.
	pieceVertices = 384
)

// stream puts a frame's records where shaders find them, in order and in batches. It is the one place that
// knows whether they came from the CPU or the GPU.
type stream struct {
	records, order, commandTable, links texels.Buffer

	commands   []sorting.Command // by batch, and one more; the GPU completes its own copy
	onDevice   bool
	mostPieces int  // of a blended record
	onlyMeshes bool // no other kind of layer can be in the blended batch
	linkMask   uint32
	mayHaveAll bool // in a rehearsal
	pace       Pace

	inOrder []sorting.Entry // as shaders read it, with the record in the high half; only of records on the CPU

	sorter sorting.Sorter
	table  sorting.LinkTable
	device *deviceSorter // made when first needed, so that OpenGL 3.3 can draw the rest
}

func (s *stream) set(content *look.Content, m *materials, view *sorting.Frustum) error {
	s.commands = append(s.commands[:0], sorting.Command{Vertices: 4})
	s.mostPieces, s.onlyMeshes = 1, true
	linked := 0
	for i := range content.Materials {
		layer := &content.Materials[i]
		corners := 6
		switch layer.Kind {
		case look.Mesh:
			corners = 3
		case look.Metaball, look.Decal:
			corners = 4
		default:
		}
		s.commands = append(s.commands, sorting.Command{Vertices: uint32(corners * layer.Pieces())})
		s.mostPieces = max(s.mostPieces, layer.BlendedPieces())
		s.onlyMeshes = s.onlyMeshes && (layer.Kind == look.Mesh || !sorting.Blends(layer))
		if layer.Kind.Linked() {
			linked += layer.Count
		}
	}
	if s.inPieces() {
		s.commands[look.Blended].Vertices = pieceVertices
	}
	s.commands = append(s.commands, sorting.Command{})
	// A table that is at most half full keeps searches short.
	s.linkMask = 1<<bits.Len(uint(2*linked)) - 1
	s.onDevice = content.Device.Buffer != 0 && content.Device.Most > 0
	if s.onDevice {
		return s.setFromDevice(content.Device, m, view)
	}
	return s.setFromCPU(content, m.rules, view)
}

func (s *stream) inPieces() bool { return s.mostPieces > 1 }

// piecesPerInstance is 0 if each blended record is an instance.
func (s *stream) piecesPerInstance() int {
	switch {
	case !s.inPieces():
		return 0
	case s.onlyMeshes:
		return pieceVertices / 3
	}
	return pieceVertices / 6
}

// blendedForm gives the features that say how the blended batch is cut into instances.
func (s *stream) blendedForm() features {
	switch {
	case !s.inPieces():
		return blended | asStrip
	case s.onlyMeshes:
		return blended | inPieces | inTriangles
	}
	return blended | inPieces
}

func (s *stream) setFromCPU(content *look.Content, rules []sorting.Rule, view *sorting.Frustum) error {
	order := s.sorter.InOrder(content.Records, view, rules, s.commands)
	if s.inPieces() {
		blended, pieces := &s.commands[look.Blended], 0
		for i, e := range order[:blended.Instances] {
			pieces += content.Materials[content.Records[e.Index()].Style.Layer()].BlendedPieces()
			order[i] = sorting.Entry(e.Index())<<32 | sorting.Entry(uint32(pieces))
		}
		if pieces > math.MaxInt32 {
			return errors.New("they have too many transparent triangles")
		}
		blended.Instances = uint32(divideUp(pieces, s.piecesPerInstance()))
	}
	s.inOrder = order
	s.table.Fill(content, s.linkMask)
	return errors.Join(
		s.restDevice(),
		texels.Upload(&s.records, recordsUnit, texels.FourWords, headerBytes, content.Records),
		texels.Upload(&s.order, orderUnit, texels.TwoWords, 0, order),
		texels.Upload(&s.commandTable, commandsUnit, texels.FourWords, 0, s.commands),
		texels.Upload(&s.links, linksUnit, texels.OneWord, 0, s.table),
	)
}

// mayHave reports whether a batch can have anything to draw.
func (s *stream) mayHave(batch int) bool {
	return s.onDevice || s.mayHaveAll || s.commands[batch].Instances > 0
}

func (s *stream) draw(p *program, mode uint32, batch int) {
	gl.Uniform1i(p.at("batch"), int32(batch))
	gl.Uniform1i(p.at("mostPieces"), int32(s.mostPieces))
	gl.Uniform1ui(p.at("linkMask"), s.linkMask)
	gl.Uniform1i(p.at("firstInstance"), 0)
	if s.onDevice {
		s.drawFromDevice(mode, batch)
		return
	}
	command, first := s.commands[batch], 0
	count := int(command.Instances)
	for left := min(s.pace.Parts, count); left > 1; left-- {
		part := (count - first) / left
		gl.DrawArraysInstanced(mode, 0, int32(command.Vertices), int32(part))
		s.pace.Between()
		first += part
		gl.Uniform1i(p.at("firstInstance"), int32(first))
	}
	gl.DrawArraysInstanced(mode, 0, int32(command.Vertices), int32(count-first))
}

func (s *stream) close() {
	for _, t := range [...]*texels.Buffer{&s.records, &s.order, &s.commandTable, &s.links} {
		t.Close()
	}
	if s.device != nil {
		s.device.Close()
	}
}
