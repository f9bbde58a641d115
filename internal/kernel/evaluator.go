package kernel

// Evaluator runs a kernel for one particle at a time, and allocates nothing unless the kernel calls an intrinsic.
// It is for one goroutine.
type Evaluator struct {
	// Inputs holds a word for each of the kernel's inputs, in order. Set them before Run.
	Inputs []uint32

	kernel          *Kernel
	values, outputs []uint32
}

// NewEvaluator prepares a kernel. Its inputs start at 0.
func NewEvaluator(k *Kernel) *Evaluator {
	words := make([]uint32, len(k.Inputs)+len(k.Code)+len(k.Outputs))
	inputs, rest := words[:len(k.Inputs)], words[len(k.Inputs):]
	return &Evaluator{Inputs: inputs, kernel: k, values: rest[:len(k.Code)], outputs: rest[len(k.Code):]}
}

// Run returns the outputs in order. They are valid until the next run.
func (e *Evaluator) Run() []uint32 {
	k, values := e.kernel, e.values
	var results map[Ref][][]float32
	for i, in := range k.Code {
		switch in.Op {
		case OpConst:
			values[i] = in.Imm
		case OpParam:
			values[i] = k.Params[in.Imm].Bits
		case OpInput:
			values[i] = e.Inputs[in.Imm]
		case OpGather:
			values[i] = k.Tables[in.Imm].At(values[in.Args[0]])
		case OpCall:
			if results == nil {
				results = map[Ref][][]float32{}
			}
			results[Ref(i)] = k.Calls[in.Imm].eval(values)
		case OpResult:
			values[i] = bitsOf(results[in.Args[0]][in.Imm][0])
		default:
			values[i] = in.Op.Eval(values[in.Args[0]], values[in.Args[1]], values[in.Args[2]])
		}
	}
	for i, out := range k.Outputs {
		e.outputs[i] = values[out.Ref]
	}
	return e.outputs
}

func (c Call) eval(values []uint32) [][]float32 {
	args := make([][]float32, len(c.Args))
	for i, arg := range c.Args {
		args[i] = []float32{floatOf(values[arg])}
	}
	results := make([][]float32, c.Intrinsic.Results())
	for i := range results {
		results[i] = make([]float32, 1)
	}
	c.Intrinsic.Call(args, results)
	return results
}
