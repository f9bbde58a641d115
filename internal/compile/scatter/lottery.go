package scatter

import (
	"math"

	"mote/internal/compile/lower"
	"mote/internal/kernel"
)

// lottery is a table of rows, each with a weight. A draw takes the same time however many there are, and is as exact for the
// last row as for the first, which a search through running sums in float32 is not. This is Walker's alias method: a row
// is picked evenly, and then either kept or swapped for its alias.
type lottery struct {
	width   int // of a row, with its header
	table   kernel.Table
	weights []float64 // until it is closed
}

// A row's header holds the chance that it is kept, and where its alias starts.
const (
	chanceWord = iota
	aliasWord
	headerWords
)

func newLottery(columns int) *lottery { return &lottery{width: headerWords + columns} }

// add lists a row, unless it has no chance.
func (l *lottery) add(weight float64, row ...float32) {
	if weight > 0 && !math.IsInf(weight, 0) {
		l.weights = append(l.weights, weight)
		l.table.Words = append(append(l.table.Words, 1, 0), row...)
	}
}

// closed pairs each light row with a heavy one. It returns nil if there are no rows.
func (l *lottery) closed() *lottery {
	weights, total := l.weights, 0.0
	if len(weights) == 0 {
		return nil
	}
	for _, weight := range weights {
		total += weight
	}
	var light, heavy []int32
	mean := total / float64(len(weights))
	for i := range weights {
		weights[i] /= mean
		if weights[i] < 1 {
			light = append(light, int32(i))
		} else {
			heavy = append(heavy, int32(i))
		}
	}
	for len(light) > 0 && len(heavy) > 0 {
		small, large := light[len(light)-1], heavy[len(heavy)-1]
		light = light[:len(light)-1]
		row := l.table.Words[int(small)*l.width:]
		row[chanceWord], row[aliasWord] = float32(weights[small]), word(int(large)*l.width)
		weights[large] -= 1 - weights[small]
		if weights[large] < 1 {
			light, heavy = append(light, large), heavy[:len(heavy)-1]
		}
	}
	l.weights = nil
	return l
}

// draw returns a row for the particle. It uses two of its random numbers.
func (l *lottery) draw(p *lower.Particle, first uint32) []kernel.Float {
	b := p.B
	count := b.IntParam(p.Node.ID+"#places", uint32(len(l.table.Words)/l.width))
	_, picked := p.ID.Hash(p.Salt(first)).ShiftRight(2).DivMod(count)
	start := picked.MulConst(uint32(l.width))
	header := gather(&l.table, start, headerWords)
	start = p.Random(first+1).Less(header[chanceWord]).SelectInt(start, header[aliasWord].Bits())
	return gather(&l.table, start.AddConst(headerWords), l.width-headerWords)
}

// gather reads some words in a row.
func gather(table *kernel.Table, start kernel.Int, count int) []kernel.Float {
	words := make([]kernel.Float, count)
	for i := range words {
		words[i] = start.AsFloat().Builder().Gather(table, start.AddConst(uint32(i)))
	}
	return words
}

// word stores an integer in a table.
func word(i int) float32 { return math.Float32frombits(uint32(i)) }

// pair stores two integers of 16 bits in one word.
func pair(low, high int) float32 { return word(low | high<<16) }

// halves undoes pair.
func halves(x kernel.Float) (low, high kernel.Float) {
	return x.Bits().And(x.Builder().Int(math.MaxUint16)).ToFloat(), x.Bits().ShiftRight(16).ToFloat()
}
