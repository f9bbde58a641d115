package rig

import "mote/internal/kernel"

// MostInfluences is how many joints a vertex follows in a Packed rig. Any weaker ones are left out.
const MostInfluences = 8

// Where things lie in a row of Packed.Vertices, and of Packed.Shifts. Whole numbers are stored as their floats.
const (
	VertexPosition   = 0
	VertexNormal     = 3
	VertexFirstShift = 6
	VertexShiftCount = 7
	VertexInfluences = 8 // pairs of a joint's first word in a Track's row, and its weight

	ShiftPosition = 0
	ShiftNormal   = 3
	ShiftMorph    = 6
	ShiftWords    = 7
)

// Packed is a rig's vertices as tables, for kernels and shaders.
type Packed struct {
	Vertices, Shifts *kernel.Table
	Binds            *kernel.Table // each Joint.Bind, laid out as the joints of a Track's row are
	Width            int           // of a vertex's row
	Influences       int           // the pairs in each row, some of which may have no weight
	MostShifts       int           // of any one vertex
}

// Packed is made once, and must not be changed.
func (r *Rig) Packed() *Packed {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.packed == nil {
		r.packed = r.pack()
	}
	return r.packed
}

func (r *Rig) pack() *Packed {
	p := &Packed{Binds: &kernel.Table{}}
	for _, joint := range r.Joints {
		for _, x := range appendJoint(nil, joint.Bind) {
			p.Binds.Words = append(p.Binds.Words, float32(x))
		}
	}
	for _, v := range r.Vertices {
		p.Influences = max(p.Influences, min(int(v.Influences.Count), MostInfluences))
		p.MostShifts = max(p.MostShifts, int(v.Shifts.Count))
	}
	p.Width = VertexInfluences + 2*p.Influences
	p.Vertices = &kernel.Table{Words: make([]float32, p.Width*len(r.Vertices))}
	for i := range r.Vertices {
		v, row := &r.Vertices[i], p.Vertices.Words[i*p.Width:]
		copy(row[VertexPosition:], v.Position[:])
		copy(row[VertexNormal:], v.Normal[:])
		row[VertexFirstShift], row[VertexShiftCount] = float32(v.Shifts.First), float32(v.Shifts.Count)
		kept, total := r.InfluencesOf(v)[:min(v.Influences.Count, MostInfluences)], float32(0)
		for _, influence := range kept {
			total += influence.Weight
		}
		for n, influence := range kept {
			row[VertexInfluences+2*n], row[VertexInfluences+2*n+1] = float32(influence.Joint*JointWords), influence.Weight/total
		}
	}
	p.Shifts = &kernel.Table{Words: make([]float32, ShiftWords*max(len(r.Shifts), 1))}
	for i, shift := range r.Shifts {
		row := p.Shifts.Words[i*ShiftWords:]
		copy(row[ShiftPosition:], shift.Position[:])
		copy(row[ShiftNormal:], shift.Normal[:])
		row[ShiftMorph] = float32(shift.Morph)
	}
	return p
}
