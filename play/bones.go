package play

import (
	"strings"

	"github.com/go-gl/mathgl/mgl64"
)

// SetBone has one of a model's bones glide to a place over the next update, for the nodes that have `posed_by_game` on.
// From then on the bone no longer follows the node's clip. Its children do not follow it, so place each bone that has moved.
//
// The transform takes the bone's own frame to the model's, and not to its parent's or to the world. It is in the game's axes
// and units. [Info] lists the bones.
func (i Instance) SetBone(name string, transform Transform) error {
	in, err := i.find()
	if err != nil {
		return err
	}
	first := in.Pool().Program.Bone(name)
	if first < 0 {
		return noSuch("bone", strings.Clone(name), in.Pool().Program.Bones())
	}
	pose, err := i.world.space.pose(&transform)
	if err != nil {
		return err
	}
	turn := pose.Turn.V.Vec4(pose.Turn.W)
	if turn.Dot(mgl64.Vec4(in.Value(first+1))) < 0 {
		turn = turn.Mul(-1) // the same turn, reached the shorter way
	}
	in.Set(first, pose.Origin.Vec4(pose.Scale))
	in.Set(first+1, turn)
	return nil
}
