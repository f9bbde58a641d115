package playfile

import (
	"math"
	"slices"
	"unsafe"

	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/sim"
	"mote/internal/sim/neighbor"
	"mote/internal/sim/sweep"
)

// opcodes gives each its number in a file. A new one goes at the end.
var opcodes = []kernel.Op{
	kernel.OpConst, kernel.OpParam, kernel.OpInput, kernel.OpGather, kernel.OpCall, kernel.OpResult,
	kernel.OpAdd, kernel.OpSub, kernel.OpMul, kernel.OpDiv, kernel.OpMin, kernel.OpMax, kernel.OpSqrt, kernel.OpFloor,
	kernel.OpLess, kernel.OpLessEq, kernel.OpEqual, kernel.OpAnd, kernel.OpOr, kernel.OpXor, kernel.OpAndNot, kernel.OpSelect,
	kernel.OpIntAdd, kernel.OpIntSub, kernel.OpIntMul, kernel.OpShiftLeft, kernel.OpShiftRight, kernel.OpIntLess,
	kernel.OpIntEqual, kernel.OpToFloat, kernel.OpToInt, kernel.OpMulAdd,
}

// kernel covers a reference to one, which may be nil.
func (m *message) kernel(n field, k **kernel.Kernel) {
	m.kernels.one(m, n, "kernel", k, pointed(describeKernel))
}

func describeKernel(m *message, k *kernel.Kernel) {
	code := message{codec: m.codec}
	if m.writing {
		code.putCode(k.Code)
	}
	m.bytes(1, &code.data)
	if m.reading() {
		k.Code = code.takeCode()
	}
	m.texts(2, &k.Inputs)
	list(m, 3, "output", &k.Outputs, func(m *message, out *kernel.Output) {
		m.text(1, &out.Port)
		integer(m, 2, &out.Ref)
	})
	list(m, 4, "param", &k.Params, func(m *message, param *kernel.Param) {
		m.text(1, &param.Key)
		integer(m, 2, &param.Bits)
	})
	m.tables.many(m, 5, "table", &k.Tables, pointed(describeTable))
	list(m, 6, "call", &k.Calls, func(m *message, call *kernel.Call) {
		m.intrinsics.one(m, 1, "intrinsic", &call.Intrinsic, describeIntrinsic)
		integers(m, 2, &call.Args)
		if m.reading() && call.Intrinsic != nil && len(call.Args) != argumentCounts[call.Intrinsic.Name()] {
			m.unsound("%q cannot take %d arguments", call.Intrinsic.Name(), len(call.Args))
		}
	})
	if m.reading() {
		m.checkKernel(k)
	}
}

// argumentCounts has every intrinsic that a file can name.
var argumentCounts = map[string]int{
	sweep.HierarchyName: sweep.HierarchyArgs, sweep.WorldName: sweep.WorldArgs, look.SamplingName: 2,
	neighbor.Name: neighbor.Args, neighbor.TouchName: neighbor.TouchArgs,
	sweep.ClipName: sweep.ClipArgs,
}

func (c *codec) checkKernel(k *kernel.Kernel) {
	if costOf(k) > mostJoinedCost {
		c.fail(ErrTooLarge, "it costs more than %d instructions", mostJoinedCost)
	}
	c.refuse(k.Check())
	for _, out := range k.Outputs {
		if sim.IsReadOnly(out.Port) {
			c.unsound("it writes %q, which can only be read", out.Port)
		}
	}
}

// An instruction is its opcode, how far back each argument is, and its Imm if it has one. Inputs, params and calls are
// listed in the order of their instructions, so those need none.

func storesImm(op kernel.Op) bool {
	return op == kernel.OpConst || op == kernel.OpGather || op == kernel.OpResult
}

func countsImm(op kernel.Op) bool {
	return op == kernel.OpInput || op == kernel.OpParam || op == kernel.OpCall
}

func (m *message) putCode(code []kernel.Instr) {
	var counts [kernel.OpCount]uint32
	for r, in := range code {
		m.data = appendInteger(m.data, slices.Index(opcodes, in.Op))
		for _, arg := range in.Args[:in.Op.Arity()] {
			m.data = appendInteger(m.data, r-int(arg))
		}
		if storesImm(in.Op) {
			m.data = appendInteger(m.data, in.Imm)
		}
		if countsImm(in.Op) && in.Imm != counts[in.Op] {
			m.unsound("a kernel's %v instructions are out of order", in.Op)
		}
		counts[in.Op]++
	}
}

func (m *message) takeCode() (code []kernel.Instr) {
	var counts [kernel.OpCount]uint32
	for len(m.data) > 0 && m.spendOnStructure(unsafe.Sizeof(kernel.Instr{})) {
		number := takeInteger[uint8](m)
		if int(number) >= len(opcodes) {
			m.fail(ErrNewer, "opcode %d is not known here", number)
			break
		}
		in := kernel.Instr{Op: opcodes[number]}
		for i := range in.Op.Arity() {
			in.Args[i] = kernel.Ref(len(code)) - takeInteger[kernel.Ref](m)
		}
		if storesImm(in.Op) {
			in.Imm = takeInteger[uint32](m)
		} else if countsImm(in.Op) {
			in.Imm = counts[in.Op]
		}
		counts[in.Op]++
		code = append(code, in)
	}
	return code
}

// describeIntrinsic stores its name and its data, or for one that reads a texture, that and how it is read.
func describeIntrinsic(m *message, intrinsic *kernel.Intrinsic) {
	var name string
	var data *kernel.Table
	if m.writing {
		name, data = (*intrinsic).Name(), (*intrinsic).Data()
	}
	m.text(1, &name)
	if name == look.SamplingName {
		sampling, _ := (*intrinsic).(look.Sampling)
		describeSampling(m, &sampling)
		*intrinsic = sampling
		return
	}
	if name == neighbor.Name || name == neighbor.TouchName {
		describeSearch(m, name, intrinsic)
		return
	}
	m.tables.one(m, 2, "table", &data, pointed(describeTable))
	if !m.reading() {
		return
	}
	var err error
	switch name {
	case sweep.HierarchyName:
		// Many intrinsics could name one table, and each goes through it.
		if data != nil && !m.spendOnAsset(len(data.Words), 1) {
			return
		}
		*intrinsic, err = sweep.FromTable(data)
	case sweep.ClipName:
		if data != nil && !m.spendOnAsset(len(data.Words), 1) {
			return
		}
		*intrinsic, err = sweep.ClipFromTable(data)
	case sweep.WorldName:
		*intrinsic = &sweep.World{}
	default:
		m.fail(ErrNewer, "%q is not known here", name)
	}
	m.refuse(err)
}

// describeSearch goes on from the fields that every intrinsic has.
func describeSearch(m *message, name string, intrinsic *kernel.Intrinsic) {
	var grid neighbor.Grid
	if search, ok := (*intrinsic).(*neighbor.Search); ok {
		grid = search.Grid
	}
	radius := math.Float32bits(grid.Radius)
	m.text(7, &grid.System)
	integer(m, 8, &radius)
	m.flag(9, &grid.ExactNearest)
	if m.reading() {
		grid.Radius = math.Float32frombits(radius)
		m.refuse(grid.Check())
		search := neighbor.NewSearch(grid)
		search.Touching = name == neighbor.TouchName
		*intrinsic = search
	}
}
