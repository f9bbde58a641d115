package playfile_test

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/playfile"
	"mote/internal/program"
	"mote/internal/sim"
	"mote/internal/sim/plan"
	"mote/internal/sim/weave"
	"mote/play"
)

// sample is the decoded sample, with the parts that the tests spoil.
type sample struct {
	*program.Playable
	stone   *plan.Type
	springs *weave.Solver
	mesh    *look.Layer
}

func sampleOf(file []byte) sample {
	s := sample{Playable: must(playfile.Decode(file))}
	for _, t := range s.Plan.Types {
		if t.Name == "stone" {
			s.stone = t
		} else if t.Springs != nil {
			s.springs = t.Springs
		}
	}
	s.mesh = &s.Look.Layers[slices.IndexFunc(s.Look.Layers, func(l look.Layer) bool { return l.Material.Kind == look.Mesh })]
	return s
}

// first finds an instruction, and its kernel.
func (s sample) first(op kernel.Op) (*kernel.Kernel, *kernel.Instr) {
	for k := range s.Kernels() {
		if i := slices.IndexFunc(k.Code, func(in kernel.Instr) bool { return in.Op == op }); i >= 0 {
			return k, &k.Code[i]
		}
	}
	panic("the sample has no " + op.String())
}

func (s sample) with(op kernel.Op) *kernel.Kernel {
	k, _ := s.first(op)
	return k
}

func (s sample) instruction(op kernel.Op) *kernel.Instr {
	_, in := s.first(op)
	return in
}

func (s sample) spawn() *plan.Spawn {
	passes := s.stone.Passes()
	return &passes[slices.IndexFunc(passes, func(p *plan.Pass) bool { return len(p.Spawns) > 0 })].Spawns[0]
}

func (s sample) addAttribute(name string) {
	for _, t := range []*plan.Type{s.Plan.Types[0], s.Changing.Types[0]} {
		t.Attributes = append(t.Attributes, sim.Attribute{Name: name})
	}
}

// The key of each is a part of the cause that it must be refused with.
var unsound = map[string]func(s sample){
	"reads 9999, which is no earlier": func(s sample) { s.instruction(kernel.OpAdd).Args[1] = 9999 },
	"reads -1, which is no earlier":   func(s sample) { s.instruction(kernel.OpAdd).Args[0] = -1 },
	"there is no input":               func(s sample) { s.with(kernel.OpInput).Inputs = nil },
	"there is no param":               func(s sample) { s.with(kernel.OpParam).Params = nil },
	"there is no call":                func(s sample) { s.with(kernel.OpCall).Calls = nil },
	"there is no table 9":             func(s sample) { s.instruction(kernel.OpGather).Imm = 9 },
	"a table is empty":                func(s sample) { s.with(kernel.OpGather).Tables[0].Words = nil },
	"there is no result 7":            func(s sample) { s.instruction(kernel.OpResult).Imm = 7 },
	"no earlier call":                 func(s sample) { s.instruction(kernel.OpResult).Args[0] = 0 },
	"cannot take 0 arguments":         func(s sample) { s.with(kernel.OpCall).Calls[0].Args = nil },
	"reads 8888, which is no earlier": func(s sample) { s.with(kernel.OpCall).Calls[0].Args[3] = 8888 },
	"has no intrinsic":                func(s sample) { s.with(kernel.OpCall).Calls[0].Intrinsic = nil },
	"does not fit in its place":       func(s sample) { s.with(kernel.OpCall).Calls[0].Intrinsic.Data().Words[6] = 0 },
	"which is no value": func(s sample) {
		s.with(kernel.OpCall).Outputs[0].Ref = s.instruction(kernel.OpResult).Args[0]
	},
	"can only be read":            func(s sample) { s.stone.Integrator.Kernel.Outputs[0].Port = sim.PortInstance },
	"NaN steps a second":          func(s sample) { s.Plan.FPS = math.NaN() },
	"cannot last":                 func(s sample) { s.Duration = math.Inf(1) },
	"its prewarm cannot":          func(s sample) { s.Prewarm = -1 },
	"prewarm cannot take 99999":   func(s sample) { s.Prewarm = 99999 },
	"two plans differ":            func(s sample) { s.Changing.Schedules = nil },
	"two systems are named":       func(s sample) { s.Plan.Types[1].Name = s.Plan.Types[0].Name },
	`"position.x" has a name`:     func(s sample) { s.addAttribute("position.x") },
	`"@dead" has a name`:          func(s sample) { s.addAttribute(sim.PortDead) },
	"a limit of -2":               func(s sample) { s.stone.Limit = -2 },
	"a pass has no kernel":        func(s sample) { s.stone.Modifier.Kernel = nil },
	"there is no source 99":       func(s sample) { s.spawn().Source = 99 },
	"and is given 0":              func(s sample) { s.spawn().Carried = nil },
	"there is no system 3":        func(s sample) { s.Changing.Sources[0].Type = 3 },
	"its timing has no output":    func(s sample) { s.Plan.Schedules[0].Timing.Kernel.Outputs = nil },
	"its breaks are out of order": func(s sample) { s.Plan.Schedules[0].Breaks = []float64{math.NaN()} },
	"wrong number of outputs":     func(s sample) { s.Plan.Schedules[0].Track = &kernel.Kernel{} },
	"rebases 2":                   func(s sample) { s.Rebase = s.Rebase[:2] },
	"first four columns":          func(s sample) { s.Reports[0].Columns[2].Ports = nil },
	"cannot have 9 components":    func(s sample) { s.Parameters[0].Width = 9 },
	"there is no grid":            func(s sample) { s.springs.Grids = nil },
	"cannot have 99999 substeps":  func(s sample) { s.springs.Substeps = 99999 },
	"lead to a later cell":        func(s sample) { s.springs.Rules[0] = weave.Offset{0, -1, 0} },
	"a pass has rule 1":           func(s sample) { s.springs.Substep[0].Rule = 1 },
	"there is no system -1":       func(s sample) { s.mesh.Type = -1 },
	"it has 0 settings":           func(s sample) { s.mesh.Settings = &kernel.Kernel{} },
	"needs a model":               func(s sample) { s.mesh.Material.Model = nil },
	"are not 2 frames":            func(s sample) { s.mesh.Material.Texture.Frames = 2 },
	"no whole number of triangles": func(s sample) {
		s.mesh.Material.Model.Vertices = s.mesh.Material.Model.Vertices[1:]
	},
	"the image code 640":   func(s sample) { s.mesh.Material.Model.Vertices[0].Image = 640 },
	"a texture is missing": func(s sample) { s.mesh.Material.Model.Textures[0] = nil },
}

var tooLarge = map[string]func(s sample){
	"its prewarm takes": func(s sample) { s.Prewarm = 1 << 30 },
	"it costs more":     func(s sample) { s.mesh.Kernel.Code = make([]kernel.Instr, 1<<17) },
	`"stone" costs more`: func(s sample) {
		s.stone.Events = slices.Repeat(s.stone.Events, 300)
	},
	"code and layers cost more": func(s sample) { s.Look.Layers = slices.Repeat(s.Look.Layers, 15000) },
	"ports": func(s sample) {
		for i := range 1 << 14 {
			s.addAttribute("a" + strconv.Itoa(i))
		}
	},
}

func TestUnsoundContentIsRefusedWithItsCause(t *testing.T) {
	file := exported(t, sampleFolder, "")
	for kind, cases := range map[error]map[string]func(sample){playfile.ErrUnsound: unsound, playfile.ErrTooLarge: tooLarge} {
		for cause, spoil := range cases {
			s := sampleOf(file)
			spoil(s)
			expectRefusal(t, must(playfile.EncodeUnchecked(s.Playable)), kind, cause)
		}
	}
}

func TestWhatNoGameCouldLoadIsNotWritten(t *testing.T) {
	p := compiled(t, "long.mote", []byte(`{"format": 1, "fps": 1000, "prewarm": 1000, "nodes": {}}`))
	if _, err := playfile.Encode(p); err == nil || !strings.Contains(err.Error(), "prewarm takes 1000000 steps") {
		t.Errorf("the error is %v", err)
	}
}

// A kernel gives a grid its size, so no check of the file can see it.
func TestAGridOfAnImpossibleSizeEndsItsInstance(t *testing.T) {
	file := exported(t, sampleFolder, "")
	for _, side := range []float32{-3, 0, 4096, 1 << 22, float32(math.NaN())} {
		s := sampleOf(file)
		for _, t := range slices.Concat(s.Plan.Types, s.Changing.Types) {
			for i := range t.Attributes {
				if a, bits := &t.Attributes[i], math.Float32bits(side); a.Name == weave.GridAttribute {
					a.Shared, a.Default = true, [4]uint32{bits, bits, bits}
				}
			}
		}
		events, err := exercise(t, must(playfile.EncodeUnchecked(s.Playable)))
		stopped := func(e play.Event) bool { return e.Kind == play.Failed && strings.Contains(e.Name, "its grids of") }
		if err != nil || !slices.ContainsFunc(events, stopped) {
			t.Errorf("a side of %v gives %v, %v", side, events, err)
		}
	}
}
