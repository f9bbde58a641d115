package playtest

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/instance"
	"mote/play"
)

// The limits of the settings.
const (
	MostCopies = 10_000
	LeastScale = 0.001
	MostScale  = 1000
)

// Settings are what the artist has chosen for a play-test. None of it is in the document.
type Settings struct {
	Place

	// While Circling is set, the instance goes round its position, level with the ground.
	Circling    bool
	Radius      float64 // in metres
	CircleSpeed float64 // in metres a second

	Paused, Loop bool
	Speed        float64
	Tint         [4]float32
	Seed         int64 // as play.Effect.Play takes it; a change plays the effect again
	Quality      float64

	// Copies counts the instance too. The others stand round it on a grid, and do all that it does.
	Copies  int
	Spacing float64 // in metres

	Observer mgl64.Vec3
}

// Place is where the instance stands.
type Place struct {
	Position mgl64.Vec3
	Rotation mgl64.Vec3 // in degrees about X, then Y, then Z
	Scale    float64
}

// Home is the place at which an instance looks as it does on the timeline.
var Home = Place{Scale: 1}

// NoTint leaves colours as they are.
var NoTint = [4]float32{1, 1, 1, 1}

// DefaultSettings suit an effect that is looked at from so many metres away.
func DefaultSettings(distance float64) Settings {
	share := func(of float64) float64 { return roundToOneDigit(max(distance*of, 0.01)) }
	return Settings{
		Place: Home, Radius: share(0.2), CircleSpeed: share(0.4), Spacing: share(0.6),
		Loop: true, Speed: 1, Tint: NoTint, Seed: play.FileSeed, Quality: 1, Copies: 1,
	}
}

func roundToOneDigit(x float64) float64 {
	power := math.Floor(math.Log10(x))
	if power < 0 {
		return math.Round(x*math.Pow(10, -power)) / math.Pow(10, -power)
	}
	return math.Round(x/math.Pow(10, power)) * math.Pow(10, power)
}

func (p Place) pose() instance.Pose {
	radians := p.Rotation.Mul(math.Pi / 180)
	return instance.Pose{Origin: p.Position, Turn: mgl64.AnglesToQuat(radians[2], radians[1], radians[0], mgl64.ZYX), Scale: p.Scale}
}

func transformOf(p instance.Pose) play.Transform {
	turn := mgl32.Quat{W: float32(p.Turn.W), V: instance.Narrow(p.Turn.V)}
	at, scale := instance.Narrow(p.Origin), float32(p.Scale)
	return mgl32.Translate3D(at[0], at[1], at[2]).Mul4(turn.Mat4()).Mul4(mgl32.Scale3D(scale, scale, scale))
}

// offset is where a copy stands from the first. The grid fills in a square spiral, so adding copies moves none.
func (s *Settings) offset(index int) mgl64.Vec3 {
	// The copies before this one fill a square, and some of the two edges that make the next square.
	side := int(math.Sqrt(float64(index)))
	along := index - side*side
	x, z := (side+1)/2, along-side/2
	if along >= side {
		x, z = x-(along-side), x
	}
	if side%2 == 0 {
		x, z = -x, -z
	}
	return mgl64.Vec3{float64(x), 0, float64(z)}.Mul(s.Spacing)
}

// Grid returns the middle of the copies, and the length of the grid's side.
func (s *Settings) Grid() (middle mgl64.Vec3, width float64) {
	side := math.Ceil(math.Sqrt(float64(s.Copies)))
	shift := math.Mod(side+1, 2) * s.Spacing / 2
	return s.Position.Add(mgl64.Vec3{shift, 0, shift}), side * s.Spacing
}

// seedOf gives each copy a seed of its own, or a crowd would move as one.
func (s *Settings) seedOf(index int) int64 {
	if index == 0 || s.Seed == play.AnySeed {
		return s.Seed
	}
	return max(s.Seed, 0) + int64(index)<<32
}

// circle is how far round and how far out a circling instance is.
type circle struct{ angle, radius float64 }

// advance spirals out to the radius, or back to the middle. A jump there would hand a huge velocity to the particles.
func (c *circle) advance(s *Settings, seconds float64) {
	wanted := 0.0
	if s.Circling {
		wanted = s.Radius
	}
	reach := max(math.Abs(s.CircleSpeed), s.Radius, c.radius) * seconds
	c.radius += min(max(wanted-c.radius, -reach), reach)
	if s.Circling && s.Radius > 0 {
		c.angle += s.CircleSpeed * seconds / max(s.Radius, c.radius)
	}
}

func (c *circle) offset() mgl64.Vec3 {
	sin, cos := math.Sincos(c.angle)
	return mgl64.Vec3{cos, 0, -sin}.Mul(c.radius)
}

// Reach returns where the instance puts a point of the effect. With copies or a circle, it gives the corners of all such places.
func (s *Settings) Reach(point mgl64.Vec3) []mgl64.Vec3 {
	pose := s.pose()
	point = pose.Point(point)
	middle, width := s.Grid()
	half := (width - s.Spacing) / 2
	if s.Circling {
		half += s.Radius
	}
	if half == 0 {
		return []mgl64.Vec3{point}
	}
	point = point.Add(middle.Sub(s.Position))
	return []mgl64.Vec3{
		point.Add(mgl64.Vec3{half, 0, half}), point.Add(mgl64.Vec3{-half, 0, half}),
		point.Add(mgl64.Vec3{half, 0, -half}), point.Add(mgl64.Vec3{-half, 0, -half}),
	}
}
