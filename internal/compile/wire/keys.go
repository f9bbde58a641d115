package wire

import (
	"math"
	"slices"

	"mote/internal/compile/schema"
	"mote/internal/kernel"
)

// EpochSteps is how many steps the fine part of a wide frame number or age counts. It is a power of two.
const EpochSteps = 1024

// KeyTable has a row for each key: its x, the inverse of the distance to the next, and a polynomial for each component.
type KeyTable struct {
	rows  kernel.Rows
	terms int  // of each polynomial
	Wide  bool // x is wide, and a last column has its coarse part
}

// NewKeyTable lays out sorted keys for a kernel to search.
func NewKeyTable(keys []schema.Key, interpolation string, wide bool) KeyTable {
	t := KeyTable{rows: kernel.Rows{Table: &kernel.Table{}}, Wide: wide}
	for i := range keys {
		t.terms = max(t.terms, len(schema.Segment(keys, interpolation, i, 0)))
	}
	for i, k := range keys {
		row := []float64{k.X, 0}
		if length := keys[min(i+1, len(keys)-1)].X - k.X; length > 0 {
			row[1] = 1 / length
		}
		for c := range k.Value {
			terms := make([]float64, t.terms)
			copy(terms, schema.Segment(keys, interpolation, i, c))
			row = append(row, terms...)
		}
		if wide {
			coarse := max(math.Floor(k.X/EpochSteps), 0) * EpochSteps
			row[0] -= coarse
			row = append(row, coarse)
		}
		t.rows.Width = len(row)
		for _, number := range row {
			t.rows.Table.Words = append(t.rows.Table.Words, float32(number))
		}
	}
	return t
}

// KeyRow is the way from one key to the next.
type KeyRow struct {
	Start, PerX kernel.Float
	polynomials [][]kernel.Float
}

// Find returns the row of the last key at or before x, or else the first.
func (t KeyTable) Find(name string, x kernel.Float) KeyRow {
	start := func(cell func(column int) kernel.Float) kernel.Float {
		if t.Wide {
			return kernel.Wide(cell(t.rows.Width-1), cell(0))
		}
		return cell(0)
	}
	cells := t.rows.Last(x.Builder(), name, func(cell func(int) kernel.Float) kernel.Mask { return start(cell).LessEq(x) })
	row := KeyRow{Start: start(func(column int) kernel.Float { return cells[column] }), PerX: cells[1]}
	if t.Wide {
		cells = cells[:len(cells)-1]
	}
	row.polynomials = slices.Collect(slices.Chunk(cells[2:], t.terms))
	return row
}

// At returns the value at a share of the way.
func (r KeyRow) At(share kernel.Float) Value {
	result := make(Value, len(r.polynomials))
	for c, polynomial := range r.polynomials {
		result[c] = polynomial[len(polynomial)-1]
		for _, term := range slices.Backward(polynomial[:len(polynomial)-1]) {
			result[c] = result[c].Mul(share).Add(term)
		}
	}
	return result
}

// SummedJumps returns, for each key, the sum of the jumps up to it. It is nil if none steps and no two share a time.
func SummedJumps(keys []schema.Key, interpolation string) []schema.Key {
	sums, jumps := make([]schema.Key, len(keys)), false
	sums[0] = schema.Key{X: keys[0].X, Value: make([]float64, len(keys[0].Value))}
	for i := 1; i < len(keys); i++ {
		sums[i] = schema.Key{X: keys[i].X, Value: slices.Clone(sums[i-1].Value)}
		if keys[i].X != keys[i-1].X && schema.InterpolationAfter(keys, interpolation, i-1) != "step" {
			continue
		}
		jumps = true
		for c := range sums[i].Value {
			sums[i].Value[c] += keys[i].Value[c] - keys[i-1].Value[c]
		}
	}
	if !jumps {
		return nil
	}
	return sums
}

// WideSteps converts a count of steps to a wide Float. Below EpochSteps its coarse part is 0.
func WideSteps(steps kernel.Int) kernel.Float {
	b := steps.Builder()
	coarse := steps.Less(b.Int(0)).SelectInt(b.Int(0), steps.And(b.Int(^uint32(EpochSteps-1))))
	return kernel.Wide(coarse.ToFloat(), steps.Sub(coarse).ToFloat())
}
