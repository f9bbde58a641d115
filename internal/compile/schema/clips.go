package schema

// The inputs that name a part of the rig of their node's mesh.
const (
	ClipInput = "animation"
	BoneInput = "bone"
)
