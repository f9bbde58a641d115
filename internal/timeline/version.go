package timeline

import (
	"crypto/sha256"
	"fmt"
	"hash/maphash"
	"maps"
	"slices"

	"mote/internal/cache"
	"mote/internal/compile"
	"mote/internal/compile/hash"
	"mote/internal/sim"
	"mote/internal/sim/plan"
)

// key names something simulated by all that it depends on. Nothing is ever invalidated: an edit only leads to other
// keys for what it changes, and undoing it leads back.
type key struct {
	recipe      hash.Digest
	shape       hash.Digest // a hash of the names and attributes of its systems
	pushes      uint64
	first, last int     // frames; the same for a checkpoint
	tolerance   float64 // 0 for a checkpoint
	gpu         bool
}

// version is an effect as the player runs it. It is never changed, so goroutines may share it.
type version struct {
	effect   *compile.Effect
	original *compile.Effect // what the effect is a variant of, in a preview
	plan     *plan.Plan      // the effect's; in a preview, with room for what earlier variants gave the particles
	families []plan.Family
	familyOf []int         // by type
	layouts  []*sim.Layout // by type: what is cached

	typeShapes, familyShapes []hash.Digest
	shaped                   map[hash.Digest]int // from a shape to the index of its type or family

	gpu    bool
	pushes []pushMark
	last   int // the last frame that is cached
}

// pushMark stands for all the pushes up to those that leave a frame.
type pushMark struct {
	frame int
	hash  uint64
}

func newVersion(e *compile.Effect) *version {
	v := &version{
		effect: e, plan: e.Plan, families: e.Plan.Families(), familyOf: make([]int, len(e.Plan.Types)),
		shaped: map[hash.Digest]int{}, last: e.LastFrame,
	}
	for i, t := range e.Plan.Types {
		v.layouts = append(v.layouts, cache.Layout(t.Attributes))
		v.typeShapes = append(v.typeShapes, sha256.Sum256(fmt.Appendf(nil, "%q %q", t.Name, v.layouts[i].Ports)))
		v.shaped[v.typeShapes[i]] = i
	}
	for f, family := range v.families {
		shape := fmt.Appendf(nil, "%q", family.Emitters)
		for _, i := range family.Types {
			v.familyOf[i], shape = f, fmt.Appendf(shape, "%q %v", e.Plan.Types[i].Name, e.Plan.Types[i].Attributes)
		}
		v.familyShapes = append(v.familyShapes, sha256.Sum256(shape))
		v.shaped[v.familyShapes[f]] = f
	}
	return v
}

func (v *version) isFor(s setup) bool {
	return v != nil && v.effect == s.effect && v.original == s.original
}

var pushSeed = maphash.MakeSeed()

func (v *version) withPushes(pushes plan.Pushes) *version {
	with, hash := *v, uint64(0)
	with.pushes = nil
	for _, step := range slices.Sorted(maps.Keys(pushes)) {
		for _, push := range pushes[step] {
			hash = maphash.Comparable(pushSeed, struct {
				before uint64
				step   int
				push   plan.Push
			}{hash, step, push})
		}
		with.pushes = append(with.pushes, pushMark{step - v.effect.Prewarm, hash})
	}
	return &with
}

// spanLength is the frames from a span's first to its last.
func spanLength(maxGap int) int { return min(maxGap, cache.LongestSpan) }

func (v *version) spanLength() int { return spanLength(v.effect.Cache.MaxGap) }

// spanOf returns the first frame of the span that holds a frame. A frame that two share goes to the later.
func (v *version) spanOf(frame int) int {
	if frame == v.last {
		frame = max(frame-1, 0)
	}
	return frame - frame%v.spanLength()
}

func (v *version) endOf(span int) int { return min(span+v.spanLength(), v.last) }

// recipeUntil leaves a margin, since a step looks a little past its end to see how fast things move.
func recipeUntil(e *compile.Effect, typeIndex, frame int) hash.Digest {
	return e.Recipes()[typeIndex].Until((float64(frame+e.Prewarm) + 0.25) / e.Plan.FPS)
}

func (v *version) pushesBefore(family, frame int) uint64 {
	after, _ := slices.BinarySearchFunc(v.pushes, frame, func(mark pushMark, frame int) int { return mark.frame - frame })
	if after == 0 || !v.families[family].Pushed {
		return 0
	}
	return v.pushes[after-1].hash
}

func (v *version) spanKey(typeIndex, span int) key {
	end := v.endOf(span)
	return key{
		recipe: recipeUntil(v.effect, typeIndex, end), shape: v.typeShapes[typeIndex],
		pushes: v.pushesBefore(v.familyOf[typeIndex], end),
		first:  span, last: end, tolerance: v.effect.Cache.Tolerance, gpu: v.gpu,
	}
}

func (v *version) checkpointKey(family, frame int) key {
	k := key{shape: v.familyShapes[family], pushes: v.pushesBefore(family, frame), first: frame, last: frame, gpu: v.gpu}
	for _, i := range v.families[family].Types {
		own := recipeUntil(v.effect, i, frame)
		k.recipe = sha256.Sum256(append(k.recipe[:], own[:]...))
	}
	return k
}

// forever is later than any frame.
const forever = 1 << 40

// uses reports whether a key is one of the version's.
func (v *version) uses(k key) bool {
	index, ok := v.shaped[k.shape]
	if k.tolerance == 0 {
		return ok && k == v.checkpointKey(index, k.first)
	}
	return ok && k == v.spanKey(index, k.first)
}

// simulatesAs reports whether two versions give the same particles for the same pushes.
func (v *version) simulatesAs(other *version) bool {
	same := slices.Equal(v.familyShapes, other.familyShapes) && slices.Equal(v.typeShapes, other.typeShapes)
	for i := 0; same && i < len(v.typeShapes); i++ {
		same = recipeUntil(v.effect, i, forever) == recipeUntil(other.effect, i, forever)
	}
	return same
}
