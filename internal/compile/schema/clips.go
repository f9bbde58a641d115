package schema

// The inputs that name a part of the rig of their node's mesh.
const (
	ClipInput = "animation"
	BoneInput = "bone"
)

// GamePoseInput is the switch that lets a game place the bones of its node's mesh.
const GamePoseInput = "posed_by_game"
