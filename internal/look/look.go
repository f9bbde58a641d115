// Package look says how an effect is drawn, as plain data.
//
// A look's inputs are kernels that run on a finished frame. Changing their values therefore re-simulates nothing.
package look

import (
	"math"
	"slices"
	"unsafe"

	"mote/internal/kernel"
	"mote/internal/sim"
)

// Look is everything that is drawn of an effect.
type Look struct {
	Layers  []Layer
	Props   []PropLayer
	Guides  []Guide
	Picture Picture
	Grades  *kernel.Kernel // outputs the Picture's grades, or is nil
}

// Layer draws one system's particles in one way.
type Layer struct {
	Type     int            // the system's index in the plan
	Kernel   *kernel.Kernel // writes its Ports
	Settings *kernel.Kernel // outputs the Material's settings and then any of its shared words, from the clock alone
	Material Material
	// Head is set if it draws nothing, and only tells another layer where the particles' trails have got to.
	Head bool
}

// Span is the number of records that it writes for each particle.
func (l *Layer) Span() int { return l.Material.Shader.Span() }

// Ports hold the words of a particle's records once the kernel has run.
func (l *Layer) Ports() []string {
	if l.Head {
		return headPorts[:]
	}
	return spanPorts[:l.Span()*RecordWords]
}

// Read runs the kernel over a batch, and finds its Ports.
func (l *Layer) Read(b *sim.Batch) *sim.Reading { return b.Read(l.Kernel, l.Ports()) }

// OnlyAdds reports whether its records add light and do nothing else, whatever the particles are like.
func (l *Layer) OnlyAdds() bool {
	// A model can hide parts of itself, and so of what is drawn after it.
	if l.Material.Blend != Over || l.Material.Kind == Mesh || l.Material.Kind == Metaball {
		return false
	}
	return slices.ContainsFunc(l.Kernel.Outputs, func(out kernel.Output) bool {
		in := &l.Kernel.Code[out.Ref]
		return in.Op == kernel.OpConst && in.Imm == 0 && out.Port == RecordPorts[AlphaWord]
	})
}

// PropLayer is a layer of one record, whose kernel reads the clock alone.
type PropLayer struct {
	Layer
	Role Role
}

// Content is a frame as the renderer takes it, from either back end.
type Content struct {
	Records   []Record
	Device    DeviceRecords // in place of Records, if it has a buffer
	Materials []Material    // by layer
	Props     []Prop
	Guides    []Line
	Picture   Picture
	Seconds   float64
	// Motion draws how far each point moves across the picture, and no colour. The second half of Records is then not drawn,
	// and holds where the first half's go, with a factor for the move as its red. A pixel has the move's positive parts,
	// right and down as shares of the picture, and then 1; all times its coverage or light. Metaballs keep their colours.
	Motion bool
}

// ClockInputs gives a kernel the time at a step's end, and 0 for all else.
func ClockInputs(clock sim.Clock) func(port string) uint32 {
	words := clock.Words()
	return func(port string) uint32 {
		if port == sim.PortStart {
			port = sim.PortEnd
		}
		if i := slices.Index(sim.UniformPorts[:], port); i >= 0 {
			return words[i]
		}
		return 0
	}
}

// Describe fills in all but the records, and reuses the content's memory. count gives a type's particles.
func (l *Look) Describe(c *Content, clock sim.Clock, count func(typeIndex int) int) {
	input := ClockInputs(clock)
	*c = Content{Records: c.Records[:0], Materials: c.Materials[:0], Props: c.Props[:0], Guides: c.Guides[:0], Picture: l.Picture}
	if clock.FPS > 0 {
		c.Seconds = (float64(clock.Step) + clock.End) / clock.FPS
	}
	for _, layer := range l.Layers {
		c.Materials = append(c.Materials, layer.material(input, count(layer.Type)))
	}
	for _, layer := range l.Props {
		prop := Prop{Role: layer.Role, Material: layer.material(input, 1)}
		for i, word := range layer.Kernel.Eval(input) {
			prop.Record.Words()[slices.Index(RecordPorts[:], layer.Kernel.Outputs[i].Port)] = word
		}
		c.Props = append(c.Props, prop)
	}
	for _, guide := range l.Guides {
		c.Guides = guide.AppendLines(c.Guides, input)
	}
	if l.Grades != nil {
		takeFinite(c.Picture.Grades[:], l.Grades.Eval(input))
	}
}

func (l *Layer) material(input func(port string) uint32, count int) Material {
	m := l.Material
	words := l.Settings.Eval(input)
	takeFinite(m.Settings[:], words[:SettingCount])
	if len(words) > int(SettingCount) {
		m.Shared = words[SettingCount:]
	}
	m.Count, m.OnlyAdds = count, l.OnlyAdds()
	return m
}

// takeFinite takes what is not finite as 0, since one NaN here would spoil the whole picture.
func takeFinite(into []float32, words []uint32) {
	for i, bits := range words {
		into[i] = math.Float32frombits(bits)
		if !(math.Abs(float64(into[i])) <= math.MaxFloat32) {
			into[i] = 0
		}
	}
}

// Words is the record as RecordPorts hold it.
func (r *Record) Words() *[RecordWords]uint32 { return (*[RecordWords]uint32)(unsafe.Pointer(r)) }
