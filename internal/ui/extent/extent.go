// Package extent finds the room that an effect takes over its whole life, and the view that holds it.
// It leaves out what an artist would not call the effect: a few stray particles, or one huge one such as a floor.
package extent

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/look"
)

// Ball is a place where a particle is drawn.
type Ball struct {
	At     mgl64.Vec3
	Radius float64
}

// Tally follows a sample of each layer's particles through some frames. The zero Tally has seen none.
type Tally struct{ layers []layer }

// layer keeps the particles whose hash starts with so many zeros, which are the same ones in every frame.
type layer struct {
	paths map[uint64]*path
	zeros int
}

// path is where a particle has reached farthest, down and up each axis.
type path [6]Ball

const mostPaths = 1024 // of a layer

// Add takes in what a frame shows.
func (t *Tally) Add(content *look.Content) {
	for len(t.layers) < len(content.Materials) {
		t.layers = append(t.layers, layer{paths: map[uint64]*path{}})
	}
	for i := range content.Records {
		record := &content.Records[i]
		l, hash := &t.layers[record.Style.Layer()], hashOf(record.ID)
		if !l.keeps(hash) {
			continue
		}
		if ball, seen := ballOf(record, &content.Materials[record.Style.Layer()]); seen {
			l.add(hash, ball)
		}
	}
}

// hashOf mixes an id well, since a pattern in the ids would drop whole rows of a grid.
func hashOf(id [2]uint32) uint64 {
	hash := (uint64(id[1])<<32 | uint64(id[0])) * 0x9e3779b97f4a7c15
	return (hash ^ hash>>32) * 0xbf58476d1ce4e5b9
}

func ballOf(r *look.Record, m *look.Material) (ball Ball, seen bool) {
	const faintest = 0.01
	if r.Part() > 0 || m.Kind == look.Lamp || m.Shader == nil && !m.Distorts && slices.Max(r.Color[:]) < faintest {
		return Ball{}, false
	}
	ball = Ball{mgl64.Vec3{float64(r.Position[0]), float64(r.Position[1]), float64(r.Position[2])}, float64(r.Radius)}
	switch size := math.Abs(float64(r.Size)); {
	case m.Kind.Linked():
		ball.Radius = size
	case r.Radius >= look.Unbounded/2:
		ball.Radius = m.DisplacedRadius(r)
	case m.Kind == look.Billboard: // the corners of most are empty
		ball.Radius = max(ball.Radius-size*(math.Sqrt2-1)/2, ball.Radius/math.Sqrt2)
	}
	const farthest = 1e9 // NaN fails this test too
	return ball, r.Radius > 0 && ball.At.Len()+ball.Radius < farthest
}

func (l *layer) keeps(hash uint64) bool { return hash <= math.MaxUint64>>l.zeros }

func (l *layer) add(hash uint64, ball Ball) {
	p := l.paths[hash]
	if p == nil {
		l.paths[hash] = &path{ball, ball, ball, ball, ball, ball}
		if len(l.paths) > mostPaths {
			l.zeros++
			maps.DeleteFunc(l.paths, func(hash uint64, _ *path) bool { return !l.keeps(hash) })
		}
		return
	}
	for i, old := range p {
		axis, sign := i/2, float64(i%2*2-1)
		if sign*ball.At[axis]+ball.Radius > sign*old.At[axis]+old.Radius {
			p[i] = ball
		}
	}
}

// reach is how far from a point the particle is ever seen.
func (p *path) reach(from mgl64.Vec3) (farthest float64) {
	for _, ball := range p {
		farthest = max(farthest, ball.At.Sub(from).Len()+ball.Radius)
	}
	return farthest
}

// body is a layer without its strays.
type body struct {
	paths      []*path
	middle     mgl64.Vec3
	population int
}

// body leaves out the particles that go much farther than nine in ten do.
func (l *layer) body() body {
	const most, strayFactor = 0.9, 1.5
	b := body{paths: slices.Collect(maps.Values(l.paths)), population: len(l.paths) << l.zeros}
	quantile := func(share float64, of func(*path) float64) float64 {
		values := make([]float64, len(b.paths))
		for i, p := range b.paths {
			values[i] = of(p)
		}
		slices.Sort(values)
		return values[int(share*float64(len(values)-1)+0.5)]
	}
	for axis := range b.middle {
		b.middle[axis] = quantile(0.5, func(p *path) float64 { return (p[2*axis].At[axis] + p[2*axis+1].At[axis]) / 2 })
	}
	fence := strayFactor * quantile(most, func(p *path) float64 { return p.reach(b.middle) })
	b.paths = slices.DeleteFunc(b.paths, func(p *path) bool { return p.reach(b.middle) > fence })
	return b
}

func (b body) reach(from mgl64.Vec3) (farthest float64) {
	for _, p := range b.paths {
		farthest = max(farthest, p.reach(from))
	}
	return farthest
}

// Balls outlines what has been seen. It leaves out a layer of few particles that would make a speck of the most numerous one.
func (t *Tally) Balls() (balls []Ball) {
	const few, dwarfs = 4, 8
	var bodies []body
	for i := range t.layers {
		if l := &t.layers[i]; len(l.paths) > 0 {
			bodies = append(bodies, l.body())
		}
	}
	if len(bodies) == 0 {
		return nil
	}
	main := slices.MaxFunc(bodies, func(a, b body) int { return cmp.Compare(a.population, b.population) })
	limit := dwarfs * main.reach(main.middle)
	for _, b := range bodies {
		if b.population*few <= main.population && b.reach(main.middle) > limit {
			continue
		}
		for _, p := range b.paths {
			balls = append(balls, p[:]...)
		}
	}
	return balls
}
