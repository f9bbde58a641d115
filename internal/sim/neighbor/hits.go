package neighbor

import "math"

// hits are one asker's neighbours. The lists have room for a vector past the last.
type hits struct {
	count   int
	index   []uint32  // in the Index
	x, y, z []float32 // the way from the asker
	far     []uint32  // the bits of max(dd, Tiny), which sum leaves here
}

func (h *hits) makeRoom(n int) {
	if n > len(h.index) {
		n *= 2
		h.index, h.far = make([]uint32, n), make([]uint32, n)
		h.x, h.y, h.z = make([]float32, n), make([]float32, n), make([]float32, n)
	}
}

// remove puts the last in a hit's place.
func (h *hits) remove(i int) {
	h.count--
	h.index[i], h.x[i], h.y[i], h.z[i] = h.index[h.count], h.x[h.count], h.y[h.count], h.z[h.count]
}

// wide is the package comment's wide sum. The low part is what the high one leaves of the whole, which may wrap.
type wide struct{ high, whole int32 }

func (w wide) plus(term int32) wide { return wide{w.high + term>>15, w.whole + term} }

func (w wide) float() float32 { return float32(float32(w.high)*32768) + float32(w.whole-w.high<<15) }

// sums are those that depend only on where the hits are.
type sums struct {
	offset   [3]wide
	weighted [Results - Density]int32 // in the order of the results
	least    uint32                   // of hits.far
}

// sum follows the package comment. Its conversions keep the compiler from fusing a product with a sum.
func (h *hits) sum(inverseRadius float32, s *sums) {
	if useVector {
		sumVector(h, inverseRadius, s, &vectorTables)
		return
	}
	s.least = math.MaxUint32
	for i := range h.count {
		dd := squared(h.x[i], h.y[i], h.z[i])
		h.far[i] = math.Float32bits(max(dd, Tiny))
		s.least = min(s.least, h.far[i])
		qq := max(dd*inverseRadius*inverseRadius, Tiny)
		y := floatOf(RootGuess - math.Float32bits(qq)>>1)
		y *= 1.5 - float32(0.5*qq*y*y)
		w := max(1-float32(qq*y), 0)
		a := w * WeightScale
		b := a * w
		s.weighted[0] += int32(b)
		s.weighted[NearDensity-Density] += int32(b * w)
		for axis, d := range [3]float32{h.x[i], h.y[i], h.z[i]} {
			u := d * inverseRadius
			s.offset[axis] = s.offset[axis].plus(int32(u * OffsetScale))
			s.weighted[Push-Density+axis] -= int32(u * y * a)
			s.weighted[NearPush-Density+axis] -= int32(u * y * b)
		}
	}
}

func squared(x, y, z float32) float32 { return float32(x*x) + float32(y*y) + float32(z*z) }

func floatOf(bits uint32) float32 { return math.Float32frombits(bits) }
