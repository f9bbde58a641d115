package flipbook

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"mote/internal/look"
)

func smooth(x float32) float32 { return x * x * (3 - 2*x) }

func mix(from, to, share float32) float32 { return from + (to-from)*share }

func mixInto(to, from []float32, share float32) {
	for i := range to {
		to[i] = mix(from[i], to[i], share)
	}
}

// easing says how far a loop has come from its second lap's state to its first's.
type easing struct {
	share float32
	// What only pixels read is not eased, which would make a scrolling texture slow down and turn back. It is taken from one
	// lap or the other, and the two pictures are faded.
	secondPixels bool
	keepsColours bool // for pixel art
}

// word eases one of a shader's words, whose port has a prefix and a number.
func (e easing) word(to *uint32, from uint32, shader *look.Shader, prefix string, number int, isNumber bool) {
	port := prefix + strconv.Itoa(number)
	read := func(stage look.Stage) bool {
		return shader.Has(stage) && slices.Contains(shader.Stages[stage].Inputs, port)
	}
	switch ofVertices := read(look.Shaping) || read(look.Displacing); {
	case ofVertices && isNumber:
		*to = math.Float32bits(mix(math.Float32frombits(from), math.Float32frombits(*to), e.share))
	case !ofVertices && e.secondPixels:
		*to = from
	}
}

// blendCarried is blend for a record that holds words for the material's shader.
func blendCarried(from *look.Record, to look.Record, m *look.Material, e easing) look.Record {
	start, end := [...]look.Record{1: *from}, [...]look.Record{1: to}
	first := (to.Part() - 1) * look.CarriedEach
	numbers := m.Shader.Carried[first:]
	for word, isNumber := range numbers[:min(len(numbers), look.CarriedEach)] {
		e.word(look.Carried(end[:], word), *look.Carried(start[:], word), m.Shader, look.CarriedPrefix, first+word, isNumber)
	}
	return end[1]
}

// nearest adds whole periods to a value, to bring it close to another.
func nearest(value, other, period float32) float32 {
	return value + period*float32(math.Round(float64((other-value)/period)))
}

// blend returns one particle's record part of the way between two of its states.
func blend(from *look.Record, to look.Record, m *look.Material, e easing) look.Record {
	if to.Part() > 0 {
		return blendCarried(from, to, m, e)
	}
	share := e.share
	axis, laps := to.Axis(), to.Aspect // before the aspect, which holds them, is mixed
	mixInto(to.Position[:], from.Position[:], share)
	if !e.keepsColours {
		mixInto(to.Color[:], from.Color[:], share)
	}
	to.Size, to.Aspect = mix(from.Size, to.Size, share), mix(from.Aspect, to.Aspect, share)
	if m.Posed() {
		to.Aspect = mix(nearest(from.Aspect, laps, 1), laps, share)
		to.Aspect -= float32(math.Floor(float64(to.Aspect)))
	}
	to.Bias = mix(from.Bias, to.Bias, share)
	to.Radius = max(from.Radius, to.Radius)
	if from.Style.Batch() == look.Blended {
		to.Style = from.Style
	}
	frame := to.Progress.Frame()
	if m.Texture != nil && m.Texture.Frames > 1 {
		frames := float32(m.Texture.Frames)
		frame = mix(nearest(from.Progress.Frame(), frame, frames), frame, share)
		frame -= frames * float32(math.Floor(float64(frame/frames)))
	}
	if m.Nearest {
		frame = float32(math.Floor(float64(frame)))
	}
	to.Progress = look.NewProgress(frame, mix(from.Progress.Erosion(), to.Progress.Erosion(), share))
	switch m.Kind {
	case look.Billboard:
		start := from.Shape
		start[3] = nearest(start[3], to.Shape[3], 1)
		mixInto(to.Shape[:], start[:], share)
		if vector := mgl32.Vec3(to.Shape[:]); m.Facing > look.AlongVelocity && vector.Len() > 0 {
			*(*mgl32.Vec3)(to.Shape[:]) = vector.Normalize()
		}
	case look.Mesh, look.Decal:
		start := mgl32.Vec4(from.Shape)
		if start.Dot(to.Shape) < 0 {
			start = start.Mul(-1)
		}
		mixInto(to.Shape[:], start[:], share)
		to.Shape = mgl32.Vec4(to.Shape).Normalize()
	case look.Ribbon, look.Tube:
		to.Shape[0] = mix(m.Strand.NextU(to.Shape[0], from.Shape[0]), to.Shape[0], share)
		if m.HasAxis() {
			start := from.Axis()
			mixInto(axis[:], start[:], share)
			to.SetAxis(axis)
		}
	default:
	}
	return to
}

// joinLaps renumbers a loop's strands, so that one lap's newest particle is joined to the next lap's oldest.
// That is done only where they lie about a link apart: an emitter that has moved on leaves a break, not a stray line.
func joinLaps(c *look.Content) {
	var strands []*look.Record
	for i := range c.Records {
		r := &c.Records[i]
		kind := c.Materials[r.Style.Layer()].Kind
		if (kind == look.Ribbon || kind == look.Tube) && r.Part() == 0 && math.Float32bits(r.Shape[3])&look.Woven == 0 {
			strands = append(strands, r)
		}
	}
	slices.SortFunc(strands, func(a, b *look.Record) int {
		return cmp.Or(cmp.Compare(a.Style.Layer(), b.Style.Layer()), cmp.Compare(idOf(b), idOf(a)))
	})
	was := make([]uint64, len(strands))
	for i, r := range strands {
		was[i] = idOf(r)
	}
	// link is the length between two records, if they are neighbours within a lap.
	link := func(newer, older int) float32 {
		if newer < 0 || older >= len(strands) || was[newer]-was[older] > lapStride/2 {
			return 0
		}
		return distance(strands[newer], strands[older])
	}
	var shift uint64
	for i := 1; i < len(strands); i++ {
		if gap := was[i-1] - was[i]; gap > lapStride/2 || strands[i-1].Style.Layer() != strands[i].Style.Layer() {
			// Strands that are emitted together take turns in the ids.
			step := max(int(math.Float32bits(strands[i].Shape[1])), 1)
			partner := i - step
			if gap <= lapStride && partner >= 0 &&
				distance(strands[partner], strands[i]) <= 2*max(link(i, i+step), link(partner-step, partner)) {
				shift += gap - 1
			} else {
				shift = 0
			}
		}
		setID(strands[i], was[i]+shift)
	}
}

func distance(a, b *look.Record) float32 { return mgl32.Vec3(a.Position).Sub(b.Position).Len() }
