package asset

import (
	"fmt"
	"math"
	"sync"

	"mote/internal/asset/model"
	"mote/internal/asset/rig"
	"mote/internal/look"
	"mote/internal/sim/sweep"
	"mote/internal/sysmem"
)

// A clip is baked into poses at even times, for colliding and for drawing. It gets the higher rate if that fits.
const (
	posesPerSecond, fewestPosesPerSecond = 60, 10
	mostBakedBytes                       = 64 << 20
)

// bakes keeps a mesh's latest baked clips, so that a compile does not bake them again.
type bakes struct {
	mutex     sync.Mutex
	colliders map[colliderKey]*sweep.Clip
	models    map[*rig.Clip]model.Posed
}

type colliderKey struct {
	clip    *rig.Clip
	shaping Shaping
}

// keep forgets all the others once there are too many, as each may be large.
func keep[K comparable, V any](kept *map[K]V, key K, value V) {
	const mostKept = 8
	if len(*kept)%mostKept == 0 {
		*kept = map[K]V{}
	}
	(*kept)[key] = value
}

// poseCount returns how many poses of some size a clip is baked into.
func poseCount(clip *rig.Clip, size int) (int, error) {
	at := func(rate float64) float64 { return max(math.Ceil(clip.Duration*rate-1e-3), 1) + 1 }
	room := float64(mostBakedBytes / max(size, 1))
	if fewest := at(fewestPosesPerSecond); !(fewest <= room) {
		return 0, fmt.Errorf("the clip %q would take %.0f MiB at %d poses a second, and the most is %d MiB; "+
			"use a shorter clip or a model with fewer triangles",
			clip.Name, math.Ceil(fewest*float64(size)/(1<<20)), fewestPosesPerSecond, mostBakedBytes>>20)
	}
	count := int(min(at(posesPerSecond), room))
	if err := sysmem.Check(int64(count) * int64(size)); err != nil {
		return 0, fmt.Errorf("the clip %q will not fit: %w", clip.Name, err)
	}
	return count, nil
}

func (m *Mesh) poseOf(clip *rig.Clip, number, count int) rig.Pose {
	return m.Mesh.Rig.Pose(clip, clip.Duration*float64(number)/float64(count-1))
}

// Collider returns one of the mesh's clips, made ready for sweeping.
func (m *Mesh) Collider(clip *rig.Clip, shaping Shaping) (*sweep.Clip, error) {
	m.bakes.mutex.Lock()
	defer m.bakes.mutex.Unlock()
	key := colliderKey{clip, shaping}
	if known := m.bakes.colliders[key]; known != nil {
		return known, nil
	}
	count, err := poseCount(clip, sweep.ClipPoseSize(len(m.Mesh.Positions), len(m.Mesh.Triangles)))
	if err != nil {
		return nil, err
	}
	made := sweep.NewClip(m.Mesh.Triangles, count, func(number int) [][3]float32 {
		return shaping.apply(m.Mesh, m.Mesh.Rig.Positions(m.poseOf(clip, number, count)))
	})
	if !(made.Magnitude <= math.MaxFloat32) {
		return nil, tooFar(clip)
	}
	keep(&m.bakes.colliders, key, made)
	return made, nil
}

// Posed returns one of the mesh's Models as it plays a clip. One that has no triangles stays as it is.
func (m *Mesh) Posed(clip *rig.Clip, rest *look.Model) (model.Posed, error) {
	m.bakes.mutex.Lock()
	defer m.bakes.mutex.Unlock()
	still := model.Posed{Model: rest, Reach: float64(rest.High.Sub(rest.Low).Len() / 2)}
	if known, ok := m.bakes.models[clip]; ok && len(rest.Vertices) > 0 {
		return known, nil
	}
	count, err := poseCount(clip, model.PoseSize(m.Mesh))
	if err != nil || len(rest.Vertices) == 0 {
		return still, err
	}
	made := model.NewPosed(m.Mesh, rest, count, func(number int) rig.Pose { return m.poseOf(clip, number, count) })
	if !(made.Radius <= math.MaxFloat32) {
		return still, tooFar(clip)
	}
	keep(&m.bakes.models, clip, made)
	return made, nil
}

func tooFar(clip *rig.Clip) error {
	return fmt.Errorf("the clip %q moves a vertex farther than a number can hold", clip.Name)
}
