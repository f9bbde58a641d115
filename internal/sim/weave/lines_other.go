//go:build !amd64 && !wasip1

package weave

func (l *lines) eliminate(from, to int)  { l.eliminatePlainly(from, to) }
func (l *lines) substitute(from, to int) { l.substitutePlainly(from, to) }

// solveAbreast solves the line that starts at a lane, and its like in the following periods.
func (l *lines) solveAbreast(start, end int) {
	for i := range abreast {
		l.solveNeighbours(start+i*l.period, 1, end+i*l.period)
	}
}
