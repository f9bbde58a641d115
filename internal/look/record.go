package look

import (
	"strconv"
	"strings"

	"mote/internal/kernel"
	"mote/internal/sim"
)

// Record is one particle as one layer draws it. Every kind of layer writes the same stream, so that
// all that is transparent sorts together.
type Record struct {
	Position [3]float32
	Size     float32    // in metres: a side, a width or a radius, by kind
	Color    [4]float32 // linear and premultiplied; with alpha 0 it only adds light
	Radius   float32    // bounds what is drawn; 0 or less if nothing is
	Bias     float32    // it sorts as if it were this much nearer
	Age      float32    // in frames, at the end of this one; of two at one depth, the younger is on top
	Progress Progress   // of its texture
	Shape    [4]float32 // see Kind
	ID       [2]uint32  // the particle's, low word first; it breaks ties in age, and finds neighbours
	Style    Style
	// Aspect is a billboard's height over its width; a tube's packed frame for its first ring, or 0; a ribbon's Axis; or the
	// factor by which a grid's faces are scaled about their middles.
	Aspect float32
}

// Style is a record's layer in the low half, and its batch in the high half.
type Style uint32

// Layer is an index into the materials.
func (s Style) Layer() int { return int(s & 0xffff) }

// Batch is the draw call that the record belongs to: Blended, or one more than a layer.
func (s Style) Batch() int { return int(s >> 16) }

const (
	// Blended is the batch of all that is transparent.
	Blended = 0
	// MostLayers is how many a Style can tell apart.
	MostLayers = 1<<16 - 1
	// Unbounded is the Radius of a record that reaches to its neighbours, wherever they are.
	Unbounded = 1e30

	// Woven is a flag in the last Shape word of a strand: it skips no dead particle.
	Woven = 1
	// Cut is a flag in that word: the strand ends at this record.
	Cut = 2
	// Tip is a flag in that word: the record is where a trail has got to, and draws no link of its own.
	Tip = 4
	// PlaceShift is where that word has the record's place in its trail, from 1, or else 0. A tip has the trail's length.
	PlaceShift = 8

	// SolidAlpha is the alpha above which a surface counts as opaque.
	SolidAlpha = 0.999

	// RecordWords is a record's length.
	RecordWords = 20
	// HeaderWords come before the records in a buffer.
	HeaderWords = 4

	portPrefix = "@record."
)

// These are the places of some of a record's words. Its position comes first.
const (
	AlphaWord  = 7
	RadiusWord = 8
	BiasWord   = 9
	AgeWord    = 10
	IDWord     = 16
	StyleWord  = 18
)

// headPorts are RecordPorts for a kernel that gives its records ids of their own.
var headPorts = func() (ports [RecordWords]string) {
	for i := range ports {
		ports[i] = portPrefix + strconv.Itoa(i)
	}
	return ports
}()

// RecordPorts hold a record's words once a layer's kernel has run.
var RecordPorts = func() [RecordWords]string {
	ports := headPorts
	ports[IDWord], ports[IDWord+1] = sim.PortIDLow, sim.PortIDHigh
	return ports
}()

// RecordCode is a Record in a kernel under construction.
type RecordCode struct {
	Position                                   kernel.Vec3
	Size, Radius, Bias, Frame, Erosion, Aspect kernel.Float
	Color, Shape                               [4]kernel.Float
	Style                                      kernel.Int
	ID                                         *kernel.Long   // for a head; nil for the particle's own
	Carried                                    []kernel.Float // for its Shader
}

// Finish returns the kernel that writes RecordPorts.
func (r RecordCode) Finish() *kernel.Kernel {
	b := r.Size.Builder()
	// Whole frames are subtracted as integers, so the age is as fine after days as at the start.
	age := b.LoadInt(sim.PortStep).Sub(b.LoadInt(sim.PortBirthStep)).AddConst(1).ToFloat().Sub(b.Load(sim.PortBirthPhase))
	progress := progressCode(r.Frame, r.Erosion)
	for i, word := range [RecordWords]kernel.Word{
		r.Position[0], r.Position[1], r.Position[2], r.Size, r.Color[0], r.Color[1], r.Color[2], r.Color[3],
		r.Radius, r.Bias, age, progress, r.Shape[0], r.Shape[1], r.Shape[2], r.Shape[3], nil, nil, r.Style, r.Aspect,
	} {
		if word != nil {
			b.Store(RecordPorts[i], word)
		}
	}
	if r.ID != nil {
		b.Store(headPorts[IDWord], r.ID.Low)
		b.Store(headPorts[IDWord+1], r.ID.High)
	}
	storeCarried(b, r.Carried)
	return b.Finish(func(port string) bool { return strings.HasPrefix(port, portPrefix) })
}

// DeviceRecords is a stream of records that is in the GPU's memory, and never visits the CPU.
// The first word of the buffer's header counts the records that follow, in no order.
type DeviceRecords struct {
	Buffer uint32 // 0 for none
	Most   int    // the count is no more than this
}
