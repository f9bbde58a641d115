// Package skin writes the kernel code that poses a model's vertices and bones, by gathering from its rig's tables.
// The code's size depends on the joints and morph targets of one vertex, and not on the number of vertices.
package skin

import (
	"mote/internal/asset/rig"
	"mote/internal/compile/live"
	"mote/internal/kernel"
)

// Moment is a track at one time. Its numbers run straight between two rows, so their slopes are the model's velocity.
type Moment struct {
	b          *kernel.Builder
	key        string
	track      *rig.Track
	from, to   kernel.Int // the first words of the two rows
	share      kernel.Float
	given      []live.Bone  // by joint, if a game may place them
	WithinClip kernel.Float // the time, once it has looped
}

// At loops a time, which may be wide, and finds it in a track. The key names the track's numbers as parameters.
func At(key string, track *rig.Track, seconds kernel.Float) Moment {
	b := seconds.Builder()
	m := Moment{b: b, key: key, track: track, WithinClip: b.Const(0)}
	if last := track.Times[len(track.Times)-1]; last > 0 {
		duration := b.Param(key+"#duration", float64(last))
		within := seconds.Sub(seconds.Div(duration).Floor().Mul(duration)).Narrow()
		// Rounding may count a loop just before it is complete.
		within = within.Below(0).Select(b.Const(0), within)
		m.WithinClip = within.IsFinite().Keep(within)
	}
	span := track.Spans.Find(key+"#spans", m.WithinClip)
	width := b.IntParam(key+"#width", uint32(track.Width))
	m.from = span[2].ToInt().Mul(width)
	m.to, m.share = m.from.Add(width), m.WithinClip.Sub(span[0]).Mul(span[1])
	m.share = m.share.Above(1).Select(b.Const(1), m.share)
	return m
}

func (m Moment) word(at kernel.Int) kernel.Float {
	return m.b.Gather(m.track.Poses, m.from.Add(at)).Lerp(m.b.Gather(m.track.Poses, m.to.Add(at)), m.share)
}

// Frame is an affine transform.
type Frame struct {
	Axes   [3]kernel.Vec3 // the images of X, Y and Z
	Origin kernel.Vec3
}

// Joint returns the joint whose first word in a row is given. That of a bone's track is 0.
func (m Moment) Joint(first kernel.Int) Frame {
	var columns [4]kernel.Vec3
	for i := range uint32(rig.JointWords) {
		columns[i/3][i%3] = m.word(first.AddConst(i))
	}
	return Frame{[3]kernel.Vec3(columns[:3]), columns[3]}
}

// Point transforms a point.
func (f Frame) Point(v kernel.Vec3) kernel.Vec3 {
	return f.Origin.Add(f.Axes[0].Scale(v[0])).Add(f.Axes[1].Scale(v[1])).Add(f.Axes[2].Scale(v[2]))
}

// Normal transforms a normal, and leaves it at any length.
func (f Frame) Normal(n kernel.Vec3) kernel.Vec3 {
	x, y, z := f.Axes[0], f.Axes[1], f.Axes[2]
	turned := y.Cross(z).Scale(n[0]).Add(z.Cross(x).Scale(n[1])).Add(x.Cross(y).Scale(n[2]))
	return x.Dot(y.Cross(z)).Below(0).SelectVec(turned.ScaleConst(-1), turned)
}

func (f Frame) plus(g Frame, weight kernel.Float) Frame {
	for i, axis := range g.Axes {
		f.Axes[i] = f.Axes[i].Add(axis.Scale(weight))
	}
	f.Origin = f.Origin.Add(g.Origin.Scale(weight))
	return f
}

// Vertex poses one of the mesh's vertices. The normal has any length, and is zero if the mesh has none.
func (m Moment) Vertex(packed *rig.Packed, vertex kernel.Int) (position, normal kernel.Vec3) {
	b := m.b
	own := row{b, packed.Vertices, vertex.MulConst(uint32(packed.Width))}
	position, normal = own.vector(rig.VertexPosition), own.vector(rig.VertexNormal)
	if m.track.Morphs {
		weights := b.IntParam(m.key+"#weights", uint32(m.track.Joints*rig.JointWords))
		for n := range packed.MostShifts {
			shift := row{b, packed.Shifts, own.at(rig.VertexFirstShift).ToInt().AddConst(uint32(n)).MulConst(rig.ShiftWords)}
			weight := own.at(rig.VertexShiftCount).Above(float64(n)).Keep(m.word(weights.Add(shift.at(rig.ShiftMorph).ToInt())))
			position = position.Add(shift.vector(rig.ShiftPosition).Scale(weight))
			normal = normal.Add(shift.vector(rig.ShiftNormal).Scale(weight))
		}
	}
	zero := b.Vec(0, 0, 0)
	blend := Frame{[3]kernel.Vec3{zero, zero, zero}, zero}
	for n := range packed.Influences {
		pair := rig.VertexInfluences + 2*n
		blend = blend.plus(m.influence(packed, own.at(pair)), own.at(pair+1))
	}
	return blend.Point(position), blend.Normal(normal)
}

// row is a place in a table.
type row struct {
	b     *kernel.Builder
	table *kernel.Table
	first kernel.Int
}

func (r row) at(column int) kernel.Float {
	return r.b.Gather(r.table, r.first.AddConst(uint32(column)))
}

func (r row) vector(column int) kernel.Vec3 {
	return kernel.Vec3{r.at(column), r.at(column + 1), r.at(column + 2)}
}
