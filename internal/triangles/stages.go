package triangles

import (
	"math"

	"mote/internal/look"
	"mote/internal/sim/vm"
)

// The first columns of a stage's ports.
const (
	surfaceColumn = 0
	shadeColumn   = surfaceColumn + look.SurfaceWords
	carriedColumn = shadeColumn + look.ShadeWords
)

// point is what a stage reads of a vertex.
type point struct {
	place, normal vec
	u, v          float32
	paint         color      // the model's own
	shares        [2]float32 // how far it lies along and across, between the records that its surface joins
}

// stageRunner runs the stages of shaders, on many points at once.
type stageRunner struct {
	registers vm.Registers
	columns   []*vm.Lanes
	uniforms  [1]uint32
}

// carrier is a particle's records, or nil if they hold no carried words.
type carrier []look.Record

// carrierOf falls back on another record, since a trail's head carries nothing.
func (d *drawing) carrierOf(index, fallback int32, span int) carrier {
	for _, i := range [2]int32{index, fallback} {
		if int(i)+span <= len(d.records) && span > 1 && d.records[i+1].Part() == 1 {
			return d.records[i:][:span]
		}
	}
	return nil
}

func (c carrier) word(index int) uint32 {
	if c == nil {
		return 0
	}
	return *look.Carried(c, index)
}

// run works out a stage for at most vm.Width points, which lie between one, two or four records.
func (fin *finisher) run(p *piece, stage look.Stage, points []point, between []int32) *stageRunner {
	s, shader := &fin.stages, p.material.Shader
	if s.columns == nil {
		s.columns = vm.NewColumns(carriedColumn + look.MostCarried)
	}
	program := &p.surface.Skin.stages[stage]
	if *program == nil {
		*program = vm.Compile(shader.Stages[stage], binder(p.material), &s.registers)
	}
	var carriers [4]carrier
	for i := range carriers {
		carriers[i] = fin.carrierOf(between[i%len(between)], p.index, shader.Span())
	}
	for word, isNumber := range shader.Carried {
		if column := s.columns[carriedColumn+word]; isNumber && len(between) > 1 {
			blendCarried(column.Floats(len(points)), &carriers, word, points)
		} else {
			column.Fill(len(points), carriers[0].word(word))
		}
	}
	s.describe(p, &fin.view, stage, points)
	(*program).Run(s.columns, s.uniforms[:], len(points))
	return s
}

// binder takes the shared words as constants, which in a game they are.
func binder(m *look.Material) func(port string) vm.Binding {
	firsts := map[string]int{look.SurfacePrefix: surfaceColumn, look.ShadePrefix: shadeColumn, look.CarriedPrefix: carriedColumn}
	return func(port string) vm.Binding {
		for prefix, first := range firsts {
			if number, ok := look.PortNumber(port, prefix); ok {
				return vm.Binding{Storage: vm.Column, Slot: first + number}
			}
		}
		number, _ := look.PortNumber(port, look.SharedPrefix)
		return vm.Binding{Storage: vm.Constant, Bits: m.Shared[number]}
	}
}

func blendCarried(into []float32, carriers *[4]carrier, word int, points []point) {
	var at [4]float32
	for i, c := range carriers {
		at[i] = math.Float32frombits(c.word(word))
	}
	for i := range points {
		along, across := points[i].shares[0], points[i].shares[1]
		first, second := at[0]+(at[1]-at[0])*along, at[2]+(at[3]-at[2])*along
		into[i] = first + (second-first)*across
	}
}

// describe fills in the surface's columns, as surfaceAt of surface.glsl does.
func (s *stageRunner) describe(p *piece, v *view, stage look.Stage, points []point) {
	columns := s.columns[surfaceColumn:]
	set := func(word, lane int, x float32) { columns[word][lane] = math.Float32bits(x) }
	setVec := func(word, lane int, a vec) { set(word, lane, a.x); set(word+1, lane, a.y); set(word+2, lane, a.z) }
	undo, center, shrink := axes{vec{1, 0, 0}, vec{0, 1, 0}, vec{0, 0, 1}}, vecOf(p.Position), 1/max(p.Size, 1e-20)
	if p.material.Kind == look.Mesh || p.material.Kind == look.Decal {
		undo = axesOf(&[4]float32{-p.Shape[0], -p.Shape[1], -p.Shape[2], p.Shape[3]})
	}
	for i := range points {
		at := &points[i]
		set(look.SurfaceUV, i, at.u)
		set(look.SurfaceUV+1, i, at.v)
		if stage == look.Shaping {
			continue // it reads nothing else
		}
		setVec(look.SurfacePosition, i, at.place)
		setVec(look.SurfaceNormal, i, at.normal)
		setVec(look.SurfaceView, i, v.towardsEye(at.place))
		setVec(look.SurfaceLocal, i, undo.apply(at.place.sub(center).scale(shrink)))
		setVec(look.SurfaceColor, i, at.paint.rgb.scale(1/max(at.paint.alpha, 1e-7)))
		set(look.SurfaceColor+3, i, at.paint.alpha)
		set(look.SurfaceGap, i, 1e6)
	}
	// What a stage does not give stays as plainShade has it.
	for word, plain := range [look.ShadeWords]float32{look.ShadeColor: 1, 1, 1, 1, look.ShadeNormal + 1: 1} {
		s.columns[shadeColumn+word].Fill(len(points), math.Float32bits(plain))
	}
	copy(s.columns[shadeColumn+look.ShadeUV][:], columns[look.SurfaceUV][:len(points)])
	copy(s.columns[shadeColumn+look.ShadeUV+1][:], columns[look.SurfaceUV+1][:len(points)])
}

// result takes what is not finite as 0.
func (s *stageRunner) result(word, lane int) float32 {
	const exponent = 0x7f800000
	if bits := s.columns[shadeColumn+word][lane]; bits&exponent != exponent {
		return math.Float32frombits(bits)
	}
	return 0
}

func (s *stageRunner) vector(word, lane int) vec {
	return vec{s.result(word, lane), s.result(word+1, lane), s.result(word+2, lane)}
}
