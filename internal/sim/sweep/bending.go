package sweep

// Bending is a mesh whose vertices are placed while it is in use. It is swept as a Clip is, but its owner keeps its poses.
type Bending struct {
	tree *Clip
	size int // of a pose
}

// Pose holds a bending mesh's vertices, and then the boxes of its hierarchy.
type Pose []float32

// Blend is a pose that lies a share of the way from one to another.
type Blend struct {
	Before, After Pose
	Share         float32
}

// NewBending builds the hierarchy, which is tightest for poses that are like the given one.
func NewBending(positions [][3]float32, indices [][3]uint32) *Bending {
	tree, size := newTree(positions, indices)
	tree.table.Words[firstPoseWord] = wordOf(len(tree.table.Words))
	return &Bending{tree, size}
}

// Fit returns the pose for as many positions as the mesh was built with. It overwrites an old pose, unless that is nil.
func (b *Bending) Fit(old Pose, positions [][3]float32) Pose {
	pose := old
	if pose == nil {
		pose = make(Pose, b.size)
	}
	for i := range positions {
		copy(pose[3*i:], positions[i][:])
	}
	b.tree.bound(clipHeadWords, pose)
	return pose
}

// Bounds returns the corners of a box round a pose.
func (b *Bending) Bounds(pose Pose) (low, high vec) {
	at := countOf(b.tree.table.Words[clipHeadWords+2])
	return vec(pose[at:]), vec(pose[at+3:])
}

// Sweep finds where a path first meets the mesh, which goes from one blend to another over a step. The path takes the part of
// that step between two phases. The velocity and the acceleration are as in Clip.Results.
func (b *Bending) Sweep(p *Path, from, to *Blend, fromPhase, toPhase float32) (hit Hit, velocity, acceleration vec) {
	w := p.keepingSide(Sunk * p.Skin)
	step := stride{
		from: moment{from.Before, from.After, from.Share}, to: moment{to.Before, to.After, to.Share},
		phase: fromPhase, span: toPhase - fromPhase,
	}
	found, moves, bends := b.tree.sweep(&w, &step)
	hit = Hit{When: found.when, Touches: found.touches != 0, Normal: found.normal.array(), Gap: found.gap, Side: found.side}
	return hit, moves.array(), bends.array()
}

// BendingSkin is added to the skin of a mesh that bends, for each metre of its largest coordinate, up to MostBendingSkin metres.
// No parabola follows such a surface. A thicker skin gives a sliding particle room, and keeps its events few.
const (
	BendingSkin     = 5e-4
	MostBendingSkin = 1e-3
)
