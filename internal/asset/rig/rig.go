// Package rig holds what moves a model, as plain data: its bones, how its vertices follow them, and its clips.
//
// Rig.Pose gives the exact pose at any time. Rig.Track tabulates a clip, so that kernels and shaders can pose a vertex.
package rig

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/go-gl/mathgl/mgl64"
)

// Rig is never changed once it is made. Its vertices are those of its mesh, in the same order.
type Rig struct {
	Bones  []Bone // a parent comes before its children
	Joints []Joint
	Clips  []*Clip
	// Morphs holds the rest weight of each morph target that some clip moves.
	Morphs []float64

	Vertices   []Vertex
	Influences []Influence
	Shifts     []Shift

	mutex  sync.Mutex
	tracks map[trackKey]*Track
	digest []byte
	packed *Packed
}

// None stands in for the index of a bone.
const None = -1

// Bone is any node of the model, whether it bends a skin, carries a rigid part or only marks a place.
type Bone struct {
	Name   string // may be empty
	Parent int    // or None
	Rest   Local
	Fixed  *mgl64.Mat4 // replaces Rest for a bone that was given as a matrix, and so cannot be animated
}

// Local is where a bone stands in its parent.
type Local struct {
	Move, Scale mgl64.Vec3
	Turn        mgl64.Quat
}

// At returns a Local that only moves.
func At(move mgl64.Vec3) Local {
	return Local{Move: move, Scale: mgl64.Vec3{1, 1, 1}, Turn: mgl64.QuatIdent()}
}

// Joint ties vertices to a bone. A rigid part has one joint, which all its vertices follow with a weight of 1.
type Joint struct {
	Bone int        // or None, for what never moves
	Bind mgl64.Mat4 // from a Vertex to the bone's own frame
}

// Vertex is a vertex before its joints place it, with the morph targets at their rest weights.
type Vertex struct {
	Position, Normal [3]float32 // the normal is zero if the mesh has none
	Influences       Span       // in Rig.Influences: at least one, the strongest first, with weights that add up to 1
	Shifts           Span       // in Rig.Shifts
}

// Span is a run of a list.
type Span struct{ First, Count uint32 }

// Influence is one joint's share of a vertex.
type Influence struct {
	Joint  uint32
	Weight float32
}

// Shift is what one morph target adds to one vertex, for each unit that its weight is above its rest weight.
type Shift struct {
	Morph            uint32
	Position, Normal [3]float32
}

// InfluencesOf returns the joints that a vertex follows.
func (r *Rig) InfluencesOf(v *Vertex) []Influence {
	return r.Influences[v.Influences.First:][:v.Influences.Count]
}

// ShiftsOf returns the morph targets that move a vertex.
func (r *Rig) ShiftsOf(v *Vertex) []Shift { return r.Shifts[v.Shifts.First:][:v.Shifts.Count] }

// ClipNames lists the clips. A nil Rig has none.
func (r *Rig) ClipNames() (names []string) {
	if r == nil {
		return nil
	}
	for _, clip := range r.Clips {
		names = append(names, clip.Name)
	}
	return names
}

// BoneNames lists the bones that have names, each name once. A nil Rig has none.
func (r *Rig) BoneNames() (names []string) {
	if r == nil {
		return nil
	}
	seen := map[string]bool{"": true}
	for _, bone := range r.Bones {
		if !seen[bone.Name] {
			names, seen[bone.Name] = append(names, bone.Name), true
		}
	}
	return names
}

// Clip finds a clip by its name. The error lists those that there are. The Rig may be nil.
func (r *Rig) Clip(name string) (*Clip, error) {
	names := r.ClipNames()
	i := slices.Index(names, name)
	if i < 0 {
		return nil, unknown("clip", name, names)
	}
	if fault := r.Clips[i].Fault; fault != nil {
		return nil, fmt.Errorf("the clip %q cannot be played: %w", name, fault)
	}
	return r.Clips[i], nil
}

// Bone finds the first bone of a name. The error lists those that there are. The Rig may be nil.
func (r *Rig) Bone(name string) (int, error) {
	if names := r.BoneNames(); !slices.Contains(names, name) {
		return None, unknown("bone", name, names)
	}
	return slices.IndexFunc(r.Bones, func(b Bone) bool { return b.Name == name }), nil
}

func unknown(kind, name string, names []string) error {
	const mostListed = 200
	if len(names) == 0 {
		return fmt.Errorf("there is no %s %q: the model has no %ss", kind, name, kind)
	}
	var listed []string
	for _, known := range names[:min(len(names), mostListed)] {
		listed = append(listed, fmt.Sprintf("%.80q", known))
	}
	if len(names) > mostListed {
		listed = append(listed, fmt.Sprintf("and %d more", len(names)-mostListed))
	}
	return fmt.Errorf("there is no %s %q: the model has %s", kind, name, strings.Join(listed, ", "))
}

// Digest identifies all that decides a pose. A nil Rig has none.
func (r *Rig) Digest() []byte {
	if r == nil {
		return nil
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.digest != nil {
		return r.digest
	}
	h := sha256.New()
	write := func(lists ...any) {
		for _, list := range lists {
			_, _ = fmt.Fprint(h, binary.Size(list), " ")
			_ = binary.Write(h, binary.LittleEndian, list) // a hash takes anything, and the lists' elements have fixed sizes
		}
	}
	for _, bone := range r.Bones {
		_, _ = fmt.Fprintf(h, "%q %d %v %v", bone.Name, bone.Parent, bone.Rest, bone.Fixed)
	}
	_, _ = fmt.Fprint(h, r.Joints, r.Morphs)
	write(r.Vertices, r.Influences, r.Shifts)
	for _, clip := range r.Clips {
		_, _ = fmt.Fprintf(h, "%q %v", clip.Name, clip.Duration)
		for _, c := range clip.Channels {
			_, _ = fmt.Fprint(h, c.Path, c.Target, c.Width, c.Interpolation)
			write(c.Times, c.Values)
		}
	}
	r.digest = h.Sum(nil)
	return r.digest
}
