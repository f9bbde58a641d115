package timeline

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"slices"

	"mote/internal/cache"
	"mote/internal/effect"
	"mote/internal/nodes"
	"mote/internal/sim"
	"mote/internal/sim/backend"
)

// BakeOptions configure Bake.
type BakeOptions struct {
	effect.Cache
	Threads  int
	Device   backend.Device // nil for the CPU
	Progress func(done, frames int)
}

// A bake holds no more than about this much of exact states.
const bakeDraftSize = 1 << 30

// Bake writes the effect's whole duration as a .motecache, and returns the warnings of its steps.
func Bake(ctx context.Context, e *nodes.Effect, out io.Writer, options BakeOptions) (effect.Problems, error) {
	s := NewSimulation(e, options.Threads)
	defer s.Close()
	s.plan = e.Plan.WithGraves()
	if err := s.StartOn(options.Device); err != nil {
		return nil, err
	}
	d := &draft{}
	last, encoder := int(math.Ceil(e.Duration*e.Plan.FPS-1e-9)), cache.NewEncoder(options.Threads)
	var systems []cache.System
	for i, t := range e.Plan.Types {
		d.types, systems = append(d.types, i), append(systems, cache.System{Name: t.Name, Fingerprint: recipeUntil(e, i, last), Layout: cache.Layout(t.Attributes)})
	}
	file, err := cache.NewFileWriter(out, systems)
	if err != nil {
		return nil, err
	}
	for s.Frame() < last {
		if err := errors.Join(ctx.Err(), s.Step()); err != nil {
			return nil, err
		}
		if s.Frame() < 0 {
			continue
		}
		state, err := s.engine.Copy()
		if err != nil {
			return nil, s.failure(err)
		}
		if d.add(state); s.Frame() == last || len(d.states) > spanLength(options.MaxGap) || len(d.states) > 1 && d.bytes > bakeDraftSize {
			spans, err := d.encode(ctx, encoder, e, options.Tolerance)
			for i := 0; i < len(spans) && err == nil; i++ {
				err = file.Add(i, spans[i])
			}
			if d = d.sequel(); err != nil {
				return nil, err
			}
		}
		if options.Progress != nil {
			options.Progress(s.Frame()+1, last+1)
		}
	}
	return s.Warnings(), file.Finish()
}

// Baked is an effect read from a .motecache. One goroutine at a time may use it.
type Baked struct {
	effect   *nodes.Effect
	file     *os.File
	systems  []cache.System // by type
	composer *composer
}

// OpenBaked refuses a cache that is damaged, or was baked from other particles than the effect's.
func OpenBaked(path string, e *nodes.Effect, threads int) (*Baked, error) {
	b := &Baked{effect: e, composer: newComposer(threads)}
	if err := b.open(path); err != nil {
		b.Close()
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return b, nil
}

func (b *Baked) open(path string) (err error) {
	if b.file, err = os.Open(path); err != nil {
		return err
	}
	info, err := b.file.Stat()
	if err != nil {
		return err
	}
	systems, err := cache.ReadFile(b.file, info.Size())
	if err != nil {
		return err
	}
	for i, t := range b.effect.Plan.Types {
		stale := func(cause string) error {
			return fmt.Errorf("the cache is stale for %s: system %q %s; bake it again", b.effect.File, t.Name, cause)
		}
		found := slices.IndexFunc(systems, func(s cache.System) bool { return s.Name == t.Name })
		if found < 0 || len(systems[found].Spans) == 0 {
			return stale("is not in it")
		}
		system := systems[found]
		// Keys that only matter after the baked end leave it good.
		if system.Fingerprint != recipeUntil(b.effect, i, system.Spans[len(system.Spans)-1].Last()-b.effect.Prewarm) {
			return stale("has changed since it was baked")
		}
		attributes := system.Layout.Attributes
		for _, a := range cache.Layout(t.Attributes).Attributes {
			switch stored := slices.IndexFunc(attributes, func(stored sim.Attribute) bool { return stored.Name == a.Name }); {
			case stored < 0 && (a.Shared || a.Optional):
				a.Shared = true
				attributes = append(attributes, a)
			case stored < 0 || attributes[stored].Kind != a.Kind:
				return stale(fmt.Sprintf("now needs the attribute %q", a.Name))
			}
		}
		system.Layout = sim.NewLayout(attributes)
		b.systems = append(b.systems, system)
	}
	return nil
}

// Close ends its threads.
func (b *Baked) Close() {
	b.composer.close()
	_ = b.file.Close() // it was only read
}

// LastFrame is the last one that it holds.
func (b *Baked) LastFrame() int {
	if len(b.systems) == 0 {
		return b.effect.LastFrame
	}
	spans := b.systems[0].Spans
	return spans[len(spans)-1].Last() - b.effect.Prewarm
}

// At returns the particles at a time. They are valid until the next call.
func (b *Baked) At(seconds float64) (Snapshot, error) {
	e := b.effect
	frame, phase := sim.Locate(min(seconds, forever/e.Plan.FPS), e.Plan.FPS)
	at, origins := cache.Instant{Frame: frame + e.Prewarm, Phase: phase, FPS: e.Plan.FPS}, make([]origin, len(b.systems))
	for i, system := range b.systems {
		if origins[i] = (origin{span: cache.SpanAt(system.Spans, at), layout: system.Layout}); origins[i].span == nil {
			return Snapshot{}, fmt.Errorf("%s: the cache ends at %.6g s, and has nothing for %.6g s", b.file.Name(), float64(b.LastFrame())/at.FPS, seconds)
		}
	}
	snapshot, err := b.composer.compose(e, at, origins)
	if err != nil {
		err = fmt.Errorf("%s: %w", b.file.Name(), err)
	}
	return snapshot, err
}
