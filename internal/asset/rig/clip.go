package rig

import (
	"math"
	"slices"
	"sort"

	"github.com/go-gl/mathgl/mgl64"
)

// Clip is one animation. It runs from time 0 to its last key.
type Clip struct {
	Name     string
	Duration float64 // in seconds; 0 for a single pose
	Channels []Channel
	Fault    error // why it cannot be played, if its part of the file is broken
}

// Path is what a channel moves.
type Path uint8

// The paths. A turn is a quaternion, with W last.
const (
	Move Path = iota
	Turn
	Scale
	Weights
)

// Interpolation is how a channel runs between its keys.
type Interpolation uint8

// The interpolations, as glTF defines them.
const (
	Linear Interpolation = iota
	Step
	Cubic // a key has three values: the slope before it, its own value and the slope after it
)

// Channel moves one part of one bone, or a run of morph weights.
type Channel struct {
	Path          Path
	Target        int // the bone, or the first of Rig.Morphs
	Width         int // the numbers in one value
	Interpolation Interpolation
	Times         []float32 // at least one, and none less than the last
	Values        []float32
}

// Loop brings any time into the clip.
func (c *Clip) Loop(seconds float64) float64 {
	if c.Duration == 0 {
		return 0
	}
	return seconds - math.Floor(seconds/c.Duration)*c.Duration
}

// Morphs reports whether the clip moves any morph target.
func (c *Clip) Morphs() bool {
	return slices.ContainsFunc(c.Channels, func(c Channel) bool { return c.Path == Weights })
}

// sample holds the first and the last key outside their times.
func (c *Channel) sample(seconds float64, into []float64) {
	stride, own := c.Width, 0
	if c.Interpolation == Cubic {
		stride, own = 3*c.Width, c.Width
	}
	next := sort.Search(len(c.Times), func(i int) bool { return float64(c.Times[i]) > seconds })
	from := c.Values[max(next-1, 0)*stride+own:]
	if next == 0 || next == len(c.Times) || c.Interpolation == Step {
		for i := range into {
			into[i] = float64(from[i])
		}
		return
	}
	to, span := from[stride:], float64(c.Times[next])-float64(c.Times[next-1])
	s := (seconds - float64(c.Times[next-1])) / span
	ofFrom, ofTo, ofLeaving, ofArriving := 1-s, s, 0.0, 0.0
	if c.Interpolation == Cubic {
		ofTo = s * s * (3 - 2*s)
		ofFrom, ofLeaving, ofArriving = 1-ofTo, span*s*(1-s)*(1-s), span*s*s*(s-1)
	} else if c.Path == Turn {
		ofFrom, ofTo = slerpShares(quatOf(from), quatOf(to), s)
	}
	for i := range into {
		into[i] = ofFrom*float64(from[i]) + ofTo*float64(to[i])
		if c.Interpolation == Cubic {
			into[i] += ofLeaving*float64(from[c.Width+i]) + ofArriving*float64(from[2*c.Width+i])
		}
	}
}

// slerpShares returns the shares of two turns that lie a part of the shorter way from one to the other.
func slerpShares(from, to mgl64.Quat, s float64) (ofFrom, ofTo float64) {
	cos := from.Dot(to)
	side := math.Copysign(1, cos)
	angle := math.Acos(min(math.Abs(cos), 1))
	if angle < 1e-4 {
		return 1 - s, side * s
	}
	return math.Sin((1-s)*angle) / math.Sin(angle), side * math.Sin(s*angle) / math.Sin(angle)
}

func quatOf[T float32 | float64](q []T) mgl64.Quat {
	return mgl64.Quat{W: float64(q[3]), V: mgl64.Vec3{float64(q[0]), float64(q[1]), float64(q[2])}}.Normalize()
}
