package weave

// These use only SSE, which every such processor has. The counts are above 0.

//go:noescape
func eliminateVectors(diagonal, coupling, inverse, x *float32, stride, vectors int)

//go:noescape
func substituteVectors(coupling, inverse, x *float32, stride, vectors int)

//go:noescape
func solveFourLines(diagonal, coupling, inverse, x *float32, stride, period, length int)

const vectorLanes = 4

func (l *lines) eliminate(from, to int) {
	vectors := (to - from) / vectorLanes
	if vectors > 0 {
		eliminateVectors(&l.diagonal[from], &l.coupling[from], &l.inverse[from], &l.x[from], l.stride, vectors)
	}
	l.eliminatePlainly(from+vectors*vectorLanes, to)
}

func (l *lines) substitute(from, to int) {
	vectors := (to - from) / vectorLanes
	if vectors > 0 {
		substituteVectors(&l.coupling[from], &l.inverse[from], &l.x[from], l.stride, vectors)
	}
	l.substitutePlainly(from+vectors*vectorLanes, to)
}

// solveAbreast solves the line that starts at a lane, and its like in the following periods.
func (l *lines) solveAbreast(start, end int) {
	length := (end - start + l.stride - 1) / l.stride
	solveFourLines(&l.diagonal[start], &l.coupling[start], &l.inverse[start], &l.x[start], l.stride, l.period, length)
}
