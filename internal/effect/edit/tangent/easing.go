package tangent

import (
	"slices"

	"mote/internal/compile/schema"
)

// Easing is a ready-made way from one key to the next.
type Easing struct {
	Name, Help string

	leaving, arriving float64   // slopes, as multiples of a straight line's
	landings          []float64 // the shares of the way at which a bounce touches the later key's value, before the end
}

// The easings.
var (
	FastOut   = Easing{Name: "Fast out", Help: "It leaves at speed and settles, like an impact.", leaving: 3}
	SlowIn    = Easing{Name: "Slow in", Help: "It starts slowly and arrives at speed.", arriving: 3}
	Overshoot = Easing{Name: "Overshoot", Help: "It leaves at speed, passes the next key and comes back.", leaving: 4.7}
	Bounce    = Easing{
		Name: "Bounce", Help: "It falls to the next key and bounces there. This adds keys.",
		arriving: 2, landings: []float64{4.0 / 11, 8.0 / 11, 10.0 / 11},
	}

	Easings = []Easing{FastOut, SlowIn, Overshoot, Bounce}
)

// Eased gives some segments, listed in order, an easing. snap says where a new key may lie that is wanted at x.
func (c Curve) Eased(e Easing, snap func(x float64) float64, segments ...int) Curve {
	c.Keys = slices.Clone(c.Keys)
	for _, i := range slices.Backward(segments) { // new keys then move none that is still to come
		from, to := c.Keys[i], c.Keys[i+1]
		if from.X == to.X {
			continue
		}
		var added []schema.Key
		for _, share := range e.landings {
			x := snap(from.X + share*(to.X-from.X))
			if x > snap(from.X) && x < snap(to.X) && !slices.Equal(from.Value, to.Value) {
				added = append(added, schema.Key{X: x, Value: to.Value})
			}
		}
		added = slices.CompactFunc(added, func(a, b schema.Key) bool { return a.X == b.X })
		c.Keys = slices.Insert(c.Keys, i+1, added...)
		c.ease(i, e.leaving, e.arriving)
		for hop := range added {
			c.hop(i+1+hop, i)
		}
	}
	return c
}

// hop makes a level segment a parabola, under the same gravity as the segment in which the curve fell.
func (c Curve) hop(segment, fall int) {
	length := func(i int) float64 { return c.Keys[i+1].X - c.Keys[i].X }
	landing := func(component int) float64 { return c.chord(fall, component) * length(segment) / length(fall) }
	c.setInterpolation(segment, "smooth")
	c.setSlopes(segment, Out, func(component int) float64 { return -landing(component) })
	c.setSlopes(segment+1, In, landing)
}

// Sample returns the easing from (0, 0) to (1, 1).
func (e Easing) Sample() Curve {
	rising := Curve{Keys: []schema.Key{{Value: []float64{0}}, {X: 1, Value: []float64{1}}}, Interpolation: "linear"}
	return rising.Eased(e, func(x float64) float64 { return x }, 0)
}
