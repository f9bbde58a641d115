package weave

// lines is the equations of one rule's springs in a patch; see Pass. The CPU solves them by Thomas's algorithm, with
// the same operations in the same order as lines.glsl. The conversions keep a compiler from fusing a multiply with an add.
type lines struct {
	diagonal, coupling, inverse, x []float32
	stride                         int
	period                         int // no line crosses a multiple of this
}

// Each step along a line waits for a division, so this many lines are walked side by side.
const abreast = 4

// solve does one of several parts of the work.
func (l *lines) solve(part, parts int) {
	periods := len(l.x) / l.period
	first, last, left, right := part*periods/parts, (part+1)*periods/parts, 0, l.stride
	if periods < parts {
		first, last, left, right = 0, periods, part*l.stride/parts, (part+1)*l.stride/parts
	}
	narrow := right-left < 4*abreast
	for ; narrow && first+abreast <= last; first += abreast {
		for start := left; start < right; start++ {
			l.solveAbreast(first*l.period+start, (first+1)*l.period)
		}
	}
	for ; first < last; first++ {
		l.solveNeighbours(first*l.period+left, right-left, (first+1)*l.period)
	}
}

// solveNeighbours solves the lines that start in a run of lanes.
func (l *lines) solveNeighbours(start, width, end int) {
	for i := start; i < start+width; i++ {
		l.inverse[i] = 1 / l.diagonal[i]
	}
	at := start + l.stride
	for ; at < end; at += l.stride {
		l.eliminate(at, min(at+width, end))
	}
	for at -= l.stride; at >= start; at -= l.stride {
		continued := max(min(at+width, end-l.stride), at)
		for i := continued; i < min(at+width, end); i++ {
			l.x[i] *= l.inverse[i]
		}
		l.substitute(at, continued)
	}
}

func (l *lines) eliminatePlainly(from, to int) {
	for i := from; i < to; i++ {
		ratio := l.coupling[i] * l.inverse[i-l.stride]
		l.inverse[i] = 1 / (l.diagonal[i] - float32(ratio*l.coupling[i]))
		l.x[i] += float32(ratio * l.x[i-l.stride])
	}
}

func (l *lines) substitutePlainly(from, to int) {
	for i := from; i < to; i++ {
		l.x[i] = (l.x[i] + float32(l.coupling[i+l.stride]*l.x[i+l.stride])) * l.inverse[i]
	}
}
