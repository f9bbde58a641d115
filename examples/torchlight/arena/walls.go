package arena

import (
	"github.com/go-gl/mathgl/mgl32"

	"mote/play"
)

// Wall is a block of stone on the floor, from one corner to the other.
type Wall struct{ Low, High mgl32.Vec3 }

// The floor reaches so far from its middle.
const (
	HalfWidth = 9
	HalfDepth = 5
)

// Walls are in order from far to near.
var Walls = []Wall{
	{mgl32.Vec3{-10, 0, -6}, mgl32.Vec3{10, 1.5, -5}},
	{mgl32.Vec3{-10, 0, -5}, mgl32.Vec3{-9, 1.5, 6}},
	{mgl32.Vec3{9, 0, -5}, mgl32.Vec3{10, 1.5, 6}},
	{mgl32.Vec3{-4, 0, -2}, mgl32.Vec3{-2, 1.5, -1}},
	{mgl32.Vec3{3, 0, -1}, mgl32.Vec3{4, 1.5, 1}},
	{mgl32.Vec3{-9, 0, 5}, mgl32.Vec3{9, 1.5, 6}},
}

// addWalls registers the floor and the walls, for every effect that has a shape.world node.
func addWalls(world *play.World) error {
	for _, w := range Walls {
		if _, err := world.AddBox(placedAt(w.Low.Add(w.High).Mul(0.5)), w.High.Sub(w.Low)); err != nil {
			return err
		}
	}
	_, err := world.AddPlane(play.At(0, 0, 0), play.Vec3{0, 1, 0})
	return err
}

// nearWall reports whether a point on the floor is within a distance of a wall.
func nearWall(p mgl32.Vec3, distance float32) bool {
	for _, w := range Walls {
		nearest := mgl32.Vec3{mgl32.Clamp(p[0], w.Low[0], w.High[0]), 0, mgl32.Clamp(p[2], w.Low[2], w.High[2])}
		if nearest.Sub(p).Len() < distance {
			return true
		}
	}
	return false
}
