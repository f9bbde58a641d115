package nodes

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"mote/internal/effect"
	"mote/internal/kernel"
)

var _ = declare("value.curve", "Curve", "A number that follows a curve, by default over the particle's life.", func(n *definition) {
	fading := effect.ListOf(effect.NumbersOf(0, 1), effect.NumbersOf(1, 0))
	n.gives(Float, keyed(n, n.input("keys", Curve, fading, "`[[x, value], …]`. The first and last values hold beyond the ends.", nil)))
})

var _ = declare("value.gradient", "Gradient", "A colour that follows a gradient, by default over the particle's life.", func(n *definition) {
	stop := func(x, alpha float64) effect.Value {
		return effect.ListOf(effect.NumberOf(x), effect.NumbersOf(1, 1, 1, alpha))
	}
	n.gives(Color, keyed(n, n.input("keys", Gradient, effect.ListOf(stop(0, 1), stop(1, 0)), "`[[x, [r, g, b, a]], …]`.", nil)))
})

func keyed(n *definition, keys socket) func(p *particle) value {
	interpolation := n.choice("interpolation", "How it runs between keys. Smooth never overshoots.", "linear", "smooth", "step")
	x := n.float("x", 0, "Where it is read.", slider(0, 1), optional("the particle's life, from 0 to 1"))
	return func(p *particle) value {
		read, _ := readKeys(keys.Literal(p), keys.Kind)
		at := x.Or(p, p.Life)
		if p.unborn && !p.standIn && (at == p.Life() || at == p.Age()) {
			p.c.warn(p.node, "", 0, readAtBirth(p))
		}
		return sampleKeys(p.node.id+".keys", read, interpolation.At(p), at)
	}
}

// readAtBirth says what to do about a curve over life that feeds an emitter.
func readAtBirth(p *particle) string {
	clock := "t"
	if p.parent != nil {
		clock = "parent.life"
	}
	return fmt.Sprintf("it runs over the particle's life, but emitter %q reads it only at birth, so only its first value is used; "+
		"link it to a renderer's size or color, or to a modifier.set, or else link its x to %s or a random number", p.birth.emitter.id, clock)
}

// SampleCurve returns a curve's value as a particle would see it, or 0 if the keys are faulty.
func SampleCurve(keys effect.Value, interpolation string, x float64) float64 {
	read, cause := readKeys(keys, Curve)
	if cause != "" {
		return 0
	}
	b := kernel.NewBuilder()
	y := sampleKeys("keys", read, interpolation, b.Const(x))[0]
	return float64(math.Float32frombits(b.Extract(y).Eval(nil)[0]))
}

type key struct {
	x     float64
	value []float64
}

// readKeys returns the keys in order, or what is wrong with them.
func readKeys(v effect.Value, kind Kind) ([]key, string) {
	form := "[x, value]"
	if kind == Gradient {
		form = "[x, [r, g, b, a]]"
	}
	if v.Kind != effect.List || len(v.Items) == 0 {
		return nil, "expected a list of keys, each " + form + ", not " + v.Brief()
	}
	keys := make([]key, len(v.Items))
	for i, item := range v.Items {
		ok := item.Kind == effect.List && len(item.Items) == 2 && item.Items[0].Kind == effect.Number
		if ok {
			keys[i].x = item.Items[0].Number
			if kind == Gradient {
				keys[i].value, ok = colorOf(item.Items[1])
			} else {
				keys[i].value, ok = []float64{item.Items[1].Number}, item.Items[1].Kind == effect.Number
			}
		}
		if !ok {
			return nil, fmt.Sprintf("key %d should be %s, not %s", i+1, form, item.Brief())
		}
		if cause := checkRange(attributeInput(""), append([]float64{keys[i].x}, keys[i].value...)); cause != "" {
			return nil, cause
		}
	}
	slices.SortStableFunc(keys, func(a, b key) int { return cmp.Compare(a.x, b.x) })
	return keys, ""
}

func sampleKeys(name string, keys []key, interpolation string, x kernel.Float) value {
	x = x.Narrow()
	row := newKeyTable(keys, interpolation, false).find(name, x)
	return row.at(x.Sub(row.start).Mul(row.perX).Saturate())
}

// keyTable has a row for each key: its x, the inverse of the distance to the next, and a polynomial for each component.
type keyTable struct {
	rows  kernel.Rows
	terms int  // of each polynomial
	wide  bool // x is wide, and a last column has its coarse part
}

func newKeyTable(keys []key, interpolation string, wide bool) keyTable {
	t := keyTable{rows: kernel.Rows{Table: &kernel.Table{}}, terms: len(segment(keys, interpolation, 0, 0)), wide: wide}
	for i, k := range keys {
		row := []float64{k.x, 0}
		if length := keys[min(i+1, len(keys)-1)].x - k.x; length > 0 {
			row[1] = 1 / length
		}
		for c := range k.value {
			row = append(row, segment(keys, interpolation, i, c)...)
		}
		if wide {
			coarse := max(math.Floor(k.x/epochSteps), 0) * epochSteps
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

// keyRow is the way from one key to the next.
type keyRow struct {
	start, perX kernel.Float
	polynomials [][]kernel.Float
}

// find returns the row of the last key at or before x, or else the first.
func (t keyTable) find(name string, x kernel.Float) keyRow {
	start := func(cell func(column int) kernel.Float) kernel.Float {
		if t.wide {
			return kernel.Wide(cell(t.rows.Width-1), cell(0))
		}
		return cell(0)
	}
	cells := t.rows.Last(x.Builder(), name, func(cell func(int) kernel.Float) kernel.Mask { return start(cell).LessEq(x) })
	row := keyRow{start: start(func(column int) kernel.Float { return cells[column] }), perX: cells[1]}
	if t.wide {
		cells = cells[:len(cells)-1]
	}
	row.polynomials = slices.Collect(slices.Chunk(cells[2:], t.terms))
	return row
}

// at returns the value at a share of the way.
func (r keyRow) at(share kernel.Float) value {
	result := make(value, len(r.polynomials))
	for c, polynomial := range r.polynomials {
		result[c] = polynomial[len(polynomial)-1]
		for _, term := range slices.Backward(polynomial[:len(polynomial)-1]) {
			result[c] = result[c].Mul(share).Add(term)
		}
	}
	return result
}

// segment is one component's polynomial from a key to the next, in the share of the way, lowest power first.
func segment(keys []key, interpolation string, i, component int) []float64 {
	next := keys[min(i+1, len(keys)-1)]
	start, length := keys[i].value[component], next.x-keys[i].x
	rise := next.value[component] - start
	switch interpolation {
	case "step":
		return []float64{start}
	case "smooth":
		leaving, arriving := slopeAt(keys, i, component)*length, slopeAt(keys, i+1, component)*length
		return []float64{start, leaving, 3*rise - 2*leaving - arriving, leaving + arriving - 2*rise}
	}
	return []float64{start, rise}
}

// slopeAt is the harmonic mean of the slopes on either side, and level at the ends and at peaks.
func slopeAt(keys []key, i, component int) float64 {
	if i == 0 || i >= len(keys)-1 {
		return 0
	}
	slope := func(a, b key) float64 { return (b.value[component] - a.value[component]) / (b.x - a.x) }
	before, after := slope(keys[i-1], keys[i]), slope(keys[i], keys[i+1])
	if product := before * after; product > 0 && !math.IsInf(product, 0) {
		return 2 * product / (before + after)
	}
	return 0
}
