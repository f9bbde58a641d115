package vm

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"mote/internal/kernel"
	"mote/internal/kernel/kerneltest"
	"mote/internal/sim/vm/jit"
)

const (
	columnCount  = 6
	uniformCount = 2
)

// Ports "c0"… are columns and "u0"… are uniforms.
func bindByName(port string) Binding {
	slot, _ := strconv.Atoi(port[1:])
	if port[0] == 'u' {
		return Binding{Storage: Uniform, Slot: slot}
	}
	return Binding{Storage: Column, Slot: slot}
}

type swapPair struct{}

func (swapPair) Data() *kernel.Table { return nil }
func (swapPair) Name() string        { return "swap" }
func (swapPair) Results() int        { return 2 }
func (swapPair) Call(args, results [][]float32) {
	copy(results[0], args[1])
	copy(results[1], args[0])
}

// randomKernel reads and overwrites the same columns, as a step's kernels do.
func randomKernel(r *rand.Rand, doublings int) *kernel.Kernel {
	b := kernel.NewBuilder()
	var pool []kernel.Int
	for i := range columnCount {
		pool = append(pool, b.LoadInt(fmt.Sprint("c", i)))
	}
	for i := range uniformCount {
		pool = append(pool, b.LoadInt(fmt.Sprint("u", i)), b.Int(kerneltest.Word(r)),
			b.IntParam(fmt.Sprint(i), kerneltest.Word(r)))
	}
	pick := func() kernel.Int { return pool[r.IntN(len(pool))] }
	table := &kernel.Table{Words: []float32{1, -2, 3.5, 0, 7}}
	// The longer ones have more live values than the processor has registers.
	for range r.IntN(80) << r.IntN(doublings+1) {
		switch op := kernel.OpGather + kernel.Op(r.IntN(int(kernel.OpCount-kernel.OpGather))); op {
		case kernel.OpGather:
			pool = append(pool, b.Gather(table, pick()).Bits())
		case kernel.OpCall:
			pool = append(pool, b.Call(swapPair{}, pick().AsFloat(), pick().AsFloat())[r.IntN(2)].Bits())
		case kernel.OpResult:
			pool = append(pool, pick().AsFloat().Mul(pick().AsFloat()).Add(pick().AsFloat()).Bits())
		default:
			pool = append(pool, b.Apply(op, pick(), pick(), pick()))
		}
	}
	mixed := pick()
	for range r.IntN(3) * len(pool) / 4 {
		mixed = mixed.Add(pick())
	}
	pool = append(pool, slices.Repeat([]kernel.Int{mixed}, len(pool)/4)...)
	for range columnCount {
		b.Store(fmt.Sprint("c", r.IntN(columnCount)), pick())
	}
	return b.Finish(nil)
}

// seeds is how many random kernels a test tries. Compiling them is far slower in WebAssembly and under
// an emulator, where the tests are short.
func seeds() uint64 {
	if testing.Short() {
		return 200
	}
	return 1500
}

func withVector(t *testing.T, on bool, run func()) {
	t.Helper()
	defer func(was bool) { useVector = was }(useVector)
	useVector = on && jit.Best() != jit.None
	run()
}

func randomColumns(r *rand.Rand, word func(*rand.Rand) uint32) ([]*Lanes, []uint32) {
	columns := NewColumns(columnCount)
	for _, column := range columns {
		for i := range column {
			column[i] = word(r)
		}
	}
	return columns, []uint32{word(r), word(r)}
}

func ordinary(r *rand.Rand) uint32 { return math.Float32bits(r.Float32()*8 + 1) }

func cloned(columns []*Lanes) []*Lanes {
	copies := NewColumns(len(columns))
	for i, column := range columns {
		*copies[i] = *column
	}
	return copies
}

func TestVectorRoutinesMatchPlainLoopsToTheBit(t *testing.T) {
	for seed := range seeds() {
		r := rand.New(rand.NewPCG(seed, 1))
		k, n := randomKernel(r, 3), 1+r.IntN(Width)
		// Edge cases make so many NaNs that only the careful paths would run.
		plain, uniforms := randomColumns(r, []func(*rand.Rand) uint32{kerneltest.Word, kerneltest.Word, ordinary}[seed%3])
		before := cloned(plain)
		withVector(t, false, func() { Compile(k, bindByName, &Registers{}).Run(plain, uniforms, n) })
		for _, instructionSet = range jit.Sets() {
			vector := cloned(before)
			withVector(t, true, func() { Compile(k, bindByName, &Registers{}).Run(vector, uniforms, n) })
			for c := range plain {
				if !slices.Equal(plain[c][:n], vector[c][:n]) {
					t.Fatalf("seed %d, set %d: column %d differs\nplain  %x\nvector %x",
						seed, instructionSet, c, plain[c][:n], vector[c][:n])
				}
			}
		}
		instructionSet = jit.Best()
	}
}

func TestEveryOpcodeGivesItsDefinedBits(t *testing.T) {
	for op := kernel.FirstPureOp; op < kernel.OpCount; op++ {
		for uniform := range 1<<op.Arity() - 1 {
			for _, vector := range []bool{false, true} {
				withVector(t, vector, func() { checkOpcode(t, op, uniform) })
			}
		}
	}
}

// checkOpcode tries every mix of edge cases. Bit i of uniform is set if operand i is a uniform.
func checkOpcode(t *testing.T, op kernel.Op, uniform int) {
	t.Helper()
	b := kernel.NewBuilder()
	load := func(operand int) kernel.Int { return b.LoadInt(fmt.Sprintf("%c%d", "cu"[uniform>>operand&1], operand)) }
	b.Store("c3", b.Apply(op, load(0), load(1), load(2)))
	k, columns, edges := b.Finish(nil), NewColumns(4), kerneltest.EdgeCases
	program := Compile(k, bindByName, &Registers{})
	// One NaN sends its neighbours down a careful path, so each mix has a run to itself.
	for mix := range int(math.Pow(float64(len(edges)), float64(op.Arity()))) {
		words := []uint32{edges[mix%len(edges)], edges[mix/len(edges)%len(edges)], edges[mix/len(edges)/len(edges)]}
		for i, word := range words {
			columns[i].Fill(groupLanes, word)
		}
		program.Run(columns, words, groupLanes)
		want := k.Eval(func(port string) uint32 { return words[bindByName(port).Slot] })[0]
		if got := columns[3][mix%groupLanes]; got != want {
			t.Fatalf("%v of %x, with uniforms %03b, is %x, want %x; vector: %v", op, words, uniform, got, want, useVector)
		}
	}
}

// A NaN in one lane must be noticed among ordinary ones, wherever its bits go.
func TestALoneNaNHasItsDefinedBits(t *testing.T) {
	uses := []func(nan, other kernel.Float) kernel.Int{
		func(nan, _ kernel.Float) kernel.Int { return nan.Bits() },
		func(nan, other kernel.Float) kernel.Int { return other.Min(nan.Floor()).Bits() },
		func(nan, other kernel.Float) kernel.Int { return nan.Bits().Add(other.Bits()) },
	}
	for use := range uses {
		b := kernel.NewBuilder()
		b.Store("c0", uses[use](b.Load("c0").Div(b.Load("c1")), b.Load("c1")))
		k := b.Finish(nil)
		for trial := range 64 {
			columns, odd := NewColumns(2), trial/2
			for _, column := range columns {
				column.Fill(32, math.Float32bits(3))
				column[odd] = 0
			}
			before := cloned(columns)
			withVector(t, trial%2 == 0, func() { Compile(k, bindByName, &Registers{}).Run(columns, nil, 32) })
			for lane, got := range columns[0][:32] {
				if want := k.Eval(func(port string) uint32 { return before[bindByName(port).Slot][lane] })[0]; got != want {
					t.Fatalf("use %d, trial %d: lane %d is %x, want %x", use, trial, lane, got, want)
				}
			}
		}
	}
}

// WebAssembly takes such a kernel as several loops.
func TestALongKernelKeepsItsEarlyValues(t *testing.T) {
	b := kernel.NewBuilder()
	early := b.LoadInt("c0").Mul(b.LoadInt("c1"))
	x := early
	for range 3000 {
		x = x.Mul(early).Add(b.LoadInt("c1"))
	}
	b.Store("c0", x)
	k := b.Finish(nil)
	before, _ := randomColumns(rand.New(rand.NewPCG(1, 4)), (*rand.Rand).Uint32)
	after := cloned(before)
	Compile(k, bindByName, &Registers{}).Run(after, nil, 9)
	for lane, got := range after[0][:9] {
		if want := k.Eval(func(port string) uint32 { return before[bindByName(port).Slot][lane] })[0]; got != want {
			t.Fatalf("lane %d is %x, want %x", lane, got, want)
		}
	}
}

// Scheduling, register reuse and writing in place must not change what a kernel means.
func TestProgramsComputeWhatTheirKernelsDefine(t *testing.T) {
	compared := 0
	for seed := range seeds() {
		r := rand.New(rand.NewPCG(seed, 2))
		k := randomKernel(r, 0).Specialise(nil, nil)
		before, uniforms := randomColumns(r, ordinary)
		after := cloned(before)
		program := Compile(k, bindByName, &Registers{})
		program.Run(after, uniforms, 3)
		input := func(port string) uint32 {
			if b := bindByName(port); b.Storage == Column {
				return before[b.Slot][2]
			}
			return uniforms[bindByName(port).Slot]
		}
		if addsTwoNaNs(k, input) {
			continue
		}
		compared++
		for i, want := range k.Eval(input) {
			if got := after[bindByName(k.Outputs[i].Port).Slot][2]; got != want {
				t.Fatalf("seed %d: %s is %x, want %x", seed, k.Outputs[i].Port, got, want)
			}
		}
	}
	if compared < int(seeds())*4/5 {
		t.Fatalf("only %d kernels were compared", compared)
	}
}

// Fusing may swap a sum's operands, and with them which of two NaNs it returns.
func addsTwoNaNs(k *kernel.Kernel, input func(string) uint32) bool {
	all := *k
	all.Outputs = nil
	for i := range k.Code {
		all.Outputs = append(all.Outputs, kernel.Output{Ref: kernel.Ref(i)})
	}
	values := all.Eval(input)
	isNaN := func(r kernel.Ref) bool { return math.IsNaN(float64(math.Float32frombits(values[r]))) }
	return slices.ContainsFunc(k.Code, func(in kernel.Instr) bool {
		return in.Op == kernel.OpAdd && isNaN(in.Args[0]) && isNaN(in.Args[1])
	})
}

func TestSelectionsPackAndUnpack(t *testing.T) {
	for seed := range uint64(400) {
		withVector(t, seed%2 == 0, func() {
			r := rand.New(rand.NewPCG(seed, 3))
			from, _ := randomColumns(r, (*rand.Rand).Uint32)
			to, _ := randomColumns(r, (*rand.Rand).Uint32)
			n, share := r.IntN(Width+1), r.Float64()*1.2
			var mask Lanes
			for lane := range mask {
				if r.Float64() < share {
					mask[lane] = kernel.True
				}
			}
			var s Selection
			s.Choose(&mask, n)
			lanes := mask.AppendSet(nil, n)
			at, wantPacked, wantBack := r.IntN(Width-len(lanes)+1), cloned(to), cloned(from)
			moved := 1 + r.IntN(len(to))
			for c := range moved {
				for i, lane := range lanes {
					wantPacked[c][at+i], wantBack[c][lane] = from[c][lane], ^from[c][lane]
				}
			}
			s.Pack(to[:moved], at, from)
			for c, column := range to {
				if s.Count() != len(lanes) || !slices.Equal(column[:at+len(lanes)], wantPacked[c][:at+len(lanes)]) {
					t.Fatalf("seed %d: column %d is packed wrongly", seed, c)
				}
				for i := range column {
					column[i] = ^column[i]
				}
			}
			s.Unpack(from[:moved], to, at)
			for c, column := range from {
				if *column != *wantBack[c] {
					t.Fatalf("seed %d: column %d is unpacked wrongly", seed, c)
				}
			}
		})
	}
}

func TestUniformWorkIsHoistedAndRefreshed(t *testing.T) {
	b := kernel.NewBuilder()
	b.Store("c0", b.Load("c1").Mul(b.Load("u0").Exp2()).AddConst(1))
	program, columns := Compile(b.Finish(nil), bindByName, &Registers{}), NewColumns(2)
	if program.Steps() != 1 {
		t.Fatalf("%d passes, want 1", program.Steps())
	}
	columns[1].Floats(1)[0] = 3
	for exponent, want := range []float32{4, 7, 13} {
		program.Run(columns, []uint32{math.Float32bits(float32(exponent))}, 1)
		if got := columns[0].Floats(1)[0]; got != want {
			t.Fatalf("3·2^%d + 1 = %v", exponent, got)
		}
	}
}

func TestOneBadLaneIsFoundWhereverItIs(t *testing.T) {
	for trial := range 2 * 3 * 64 {
		withVector(t, trial%2 == 0, func() {
			c, axis, lane := NewColumns(3), trial/2%3, trial/6
			c[axis].Fill(64, math.Float32bits(math.MaxFloat32))
			c[axis].Floats(64)[lane] = float32(math.Inf(-1))
			want := []int32{int32(lane)}
			if got := AppendNonFinite(nil, c[0], c[1], c[2], 64); !slices.Equal(got, want) {
				t.Fatalf("trial %d: non-finite lanes: %v", trial, got)
			}
			if got := c[axis].AppendSet(nil, 64); !slices.Equal(got, want) {
				t.Fatalf("trial %d: set lanes: %v", trial, got)
			}
		})
	}
}

func TestLaneSearches(t *testing.T) {
	for _, vector := range []bool{false, true} {
		withVector(t, vector, func() {
			c := NewColumns(3)
			c[0][3], c[0][69], c[0][70] = kernel.True, kernel.True, kernel.True
			c[2].Floats(Width)[40] = float32(math.Inf(-1))
			if got := c[0].AppendSet(nil, 70); !slices.Equal(got, []int32{3, 69}) {
				t.Errorf("set lanes: %v", got)
			}
			if got := AppendNonFinite(nil, c[0], c[1], c[2], 70); !slices.Equal(got, []int32{3, 40, 69}) {
				t.Errorf("non-finite lanes: %v", got)
			}
		})
	}
}
