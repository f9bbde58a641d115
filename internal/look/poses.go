package look

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Poses is a model's clip, as poses at even times from its start to its end. A record's Aspect says how far through it is.
type Poses struct {
	Count int // at least 2
	// Words has PosedWords for each vertex of the first pose, then of the second, and so on.
	Words []float32
}

// PosedWords are a position, and a normal as a whole number with eight bits for each axis.
const PosedWords = 4

// Vertices is the number in each pose.
func (p *Poses) Vertices() int { return len(p.Words) / PosedWords / p.Count }

// Add appends a vertex, whose normal has unit length or none.
func (p *Poses) Add(position, normal mgl32.Vec3) {
	code := 0
	for axis, x := range normal {
		code |= (int(math.Round(127*float64(x))) + 127) << (8 * axis)
	}
	p.Words = append(p.Words, position[0], position[1], position[2], float32(code))
}

// At blends a vertex from the two poses that are nearest to a share of the clip, as mesh.glsl does. The normal has any length.
func (p *Poses) At(share float32, vertex uint32) (position, normal mgl32.Vec3) {
	var place float32
	if share > 0 {
		place = min(share, 1) * float32(p.Count-1)
	}
	number, size := min(int(place), p.Count-2), len(p.Words)/p.Count
	before := p.Words[number*size+PosedWords*int(vertex):]
	after, between := before[size:], place-float32(number)
	for axis := range 3 {
		from, to := float32(int32(before[3])>>(8*axis)&255), float32(int32(after[3])>>(8*axis)&255)
		position[axis], normal[axis] = before[axis]+(after[axis]-before[axis])*between, from+(to-from)*between-127
	}
	return position, normal
}

// checkPoses returns an error unless every corner has a vertex in every pose.
func (m *Model) checkPoses() error {
	p := m.Poses
	strays := func(vertex uint32) bool { return int64(vertex) >= int64(p.Vertices()) }
	switch {
	case p == nil:
		return nil
	case p.Count < 2 || p.Count > min(len(p.Words), 1<<24) || len(p.Words)%(PosedWords*p.Count) != 0:
		return errors.New("its poses are too few, or not all of one size")
	case len(m.Sources) != len(m.Vertices) || slices.ContainsFunc(m.Sources, strays):
		return errors.New("one of its corners is not in its poses")
	}
	return nil
}

// Posed reports whether its records are models that play a clip.
func (m *Material) Posed() bool { return m.Model != nil && m.Model.Poses != nil }

// Deforms reports whether vertices move, so that a model's own shape says little.
func (m *Material) Deforms() bool { return m.Posed() || m.Shader.Deforms() }
