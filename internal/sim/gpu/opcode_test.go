package gpu

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"mote/internal/kernel"
	"mote/internal/kernel/kerneltest"
	"mote/internal/platform/gltest"
	"mote/internal/shaders"
	"mote/internal/sim"
)

func openDevice(t testing.TB) *Device {
	t.Helper()
	gltest.Open(t)
	d, err := Open(nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(d.Close)
	return d
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var operands = []string{"a", "b", "c"}

// run evaluates a kernel of the ports a, b and c on the GPU, and returns its outputs for each case.
func run(t *testing.T, d *Device, k *kernel.Kernel, cases [][3]uint32) [][]uint32 {
	t.Helper()
	var tables shaders.Tables
	p := shaders.NewPrinter(sim.UniformPorts[:], &tables)
	p.Line("layout(local_size_x = GROUP_SIZE) in;\nvoid main() {\nuint i = invocation();\nif (i >= mode) return;")
	for i, port := range operands {
		p.Line(fmt.Sprintf("%s = queue[3u * i + %du];", p.Port(port), i))
	}
	p.Kernel(k)
	for i, out := range k.Outputs {
		p.Line(fmt.Sprintf("outputs[%du * i + %du] = %s;", len(k.Outputs), i, p.Port(out.Port)))
	}
	test := newProgram("test", p.GLSL(d.target(), controlGLSL, "}\n"), p.Constants)

	var given []uint32
	for _, c := range cases {
		given = append(given, c[:]...)
	}
	results := make([]uint32, len(cases)*len(k.Outputs))
	in, out := must(newBuffer(1, stateUsage)), must(newBuffer(len(results), stateUsage))
	table := must(d.uploadTables(&tables, 0))
	c := constants{buffer: must(newBuffer(1, stateUsage))}
	in.stream(given)
	in.bind(queueBinding)
	out.bind(outputBinding)
	table.bind(shaders.TablesBinding)
	d.upload(&c, []*program{test}, sim.Clock{Step: 7, End: 1, FPS: 60})
	if err := d.useWith(&c, test, uint32(len(cases))); err != nil {
		t.Fatal(err)
	}
	d.dispatch(len(cases))
	barrier()
	out.read(0, results)
	var rows [][]uint32
	for i := range cases {
		rows = append(rows, results[i*len(k.Outputs):][:len(k.Outputs)])
	}
	return rows
}

func isNaN(bits uint32) bool { return bits&0x7fffffff > 0x7f800000 }

func flushed(bits uint32) uint32 {
	if bits&0x7f800000 == 0 {
		return bits & 0x80000000
	}
	return bits
}

// agrees allows what OpenGL leaves open: which NaN, and whether numbers below 1.2e-38 count as 0.
func agrees(op kernel.Op, c [3]uint32, got uint32) bool {
	want := op.Eval(c[0], c[1], c[2])
	flushing := op.Eval(flushed(c[0]), flushed(c[1]), flushed(c[2]))
	switch op {
	case kernel.OpAdd, kernel.OpSub, kernel.OpMul, kernel.OpDiv, kernel.OpSqrt, kernel.OpFloor:
	case kernel.OpMulAdd:
		flushing = kernel.OpAdd.Eval(flushed(kernel.OpMul.Eval(flushed(c[0]), flushed(c[1]), 0)), flushed(c[2]), 0)
	case kernel.OpLess, kernel.OpLessEq, kernel.OpEqual:
		return got == want || got == flushing
	case kernel.OpMin, kernel.OpMax:
		return got == want || flushed(got) == flushing
	default:
		return got == want
	}
	return got == want || got == flushed(flushing) || (isNaN(got) && (isNaN(want) || isNaN(flushing)))
}

func TestEveryOpcodeAgreesWithItsDefinition(t *testing.T) {
	d, r := openDevice(t), rand.New(rand.NewPCG(4, 4))
	var cases [][3]uint32
	for _, a := range kerneltest.EdgeCases {
		for _, b := range kerneltest.EdgeCases {
			for _, c := range kerneltest.EdgeCases {
				cases = append(cases, [3]uint32{a, b, c})
			}
		}
	}
	for range 20_000 {
		cases = append(cases, [3]uint32{kerneltest.Word(r), kerneltest.Word(r), kerneltest.Word(r)})
	}
	for op := kernel.FirstPureOp; op < kernel.OpCount; op++ {
		k := build(func(b *kernel.Builder) { b.Store("out", b.Apply(op, b.Load("a"), b.Load("b"), b.Load("c"))) })
		faults := 0
		for i, got := range run(t, d, k, cases) {
			if c := cases[i]; !agrees(op, c, got[0]) {
				faults++
				if faults <= 4 {
					t.Errorf("%v(%#x, %#x, %#x) = %#x, want %#x", op, c[0], c[1], c[2], got[0], op.Eval(c[0], c[1], c[2]))
				}
			}
		}
		if faults > 0 {
			t.Errorf("%v is wrong in %d of %d cases", op, faults, len(cases))
		}
	}
}

func evalOn(k *kernel.Kernel, c [3]uint32) []uint32 {
	clock := sim.Clock{Step: 7, End: 1, FPS: 60}.Words()
	values := map[string]uint32{
		"a": c[0], "b": c[1], "c": c[2], sim.PortStep: clock[0], sim.PortEnd: clock[1], sim.PortFPS: clock[2],
	}
	return k.Specialise(nil, nil).Eval(func(port string) uint32 { return values[port] })
}

// The printer keeps values as floats, words and truths, and works some out on the CPU. These kernels mix them all.
func TestRandomKernelsAgreeWithTheCPU(t *testing.T) {
	d, r := openDevice(t), rand.New(rand.NewPCG(5, 5))
	ordinary := func() uint32 { return math.Float32bits(float32(r.NormFloat64() * 10)) }
	table := &kernel.Table{Words: []float32{3, -1, 4, 1.5}}
	for round := range 8 {
		// The second half has too many constants for a uniform block.
		if round == 4 {
			d.Limits.UniformWords = 4
		}
		k := build(func(b *kernel.Builder) {
			floats := []kernel.Float{
				b.Load("a"), b.Load("b"), b.Load("c"), b.Load(sim.PortFPS), b.Param("p", r.Float64()), b.Const(2),
			}
			masks := []kernel.Mask{b.Bool(true), b.Bool(false), floats[0].Less(floats[1])}
			x := func() kernel.Float { return floats[r.IntN(len(floats))] }
			m := func() kernel.Mask { return masks[r.IntN(len(masks))] }
			for i := range 12 {
				floats = append(floats, x().Add(x()).Saturate(), x().Mul(x()).AtMost(100).AtLeast(-100),
					m().Select(x(), x()), m().Keep(x()),
					b.Gather(table, x().ToInt()), x().Div(x().Square().AddConst(1)).Floor())
				masks = append(masks, x().LessEq(x()), m().And(m()), m().Or(m()), m().AndNot(m()), m().SelectMask(m(), m()))
				b.Store("x"+strconv.Itoa(i), x())
				b.Store("m"+strconv.Itoa(i), m())
			}
		})
		cases := make([][3]uint32, 200)
		for i := range cases {
			cases[i] = [3]uint32{ordinary(), ordinary(), ordinary()}
		}
		for i, got := range run(t, d, k, cases) {
			for j, want := range evalOn(k, cases[i]) {
				if got[j] != want && (got[j]|want)&0x7fffffff != 0 {
					t.Fatalf("kernel %d, output %s of %#x: %#x, want %#x", round, k.Outputs[j].Port, cases[i], got[j], want)
				}
			}
		}
	}
}

func TestAParameterOfZeroAbsorbsInfinityAsOnTheCPU(t *testing.T) {
	d, infinity := openDevice(t), math.Float32bits(float32(math.Inf(1)))
	for gain, want := range map[float64]uint32{0: 0, 2: infinity} {
		k := build(func(b *kernel.Builder) { b.Store("out", b.Load("a").Mul(b.Param("gain", gain)).Mul(b.Load("b"))) })
		given := [3]uint32{infinity, infinity}
		if got := run(t, d, k, [][3]uint32{given})[0][0]; got != want || evalOn(k, given)[0] != want {
			t.Errorf("a gain of %v gave %#x, want %#x", gain, got, want)
		}
	}
	if compiles := d.Stats().Compiles; compiles != 2 {
		t.Errorf("%d programs, want the probe and one for both gains", compiles)
	}
}
