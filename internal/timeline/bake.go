package timeline

import (
	"cmp"
	"context"
	"errors"
	"io"
	"math"

	"golang.org/x/sync/errgroup"

	"mote/internal/cache"
	"mote/internal/compile"
	"mote/internal/diag"
	"mote/internal/effect"
	"mote/internal/runner"
	"mote/internal/sim"
	"mote/internal/sim/backend"
	"mote/internal/sysmem"
)

// BakeOptions configure Bake.
type BakeOptions struct {
	effect.Cache
	Threads  int
	Device   backend.Device // nil for the CPU
	Progress func(done, frames int)
}

// A bake holds no more than about this much of exact states.
const bakePendingLimit = 1 << 30

// Bake writes the effect's whole duration as a .motecache, and returns the warnings of its steps.
func Bake(ctx context.Context, e *compile.Effect, out io.Writer, options BakeOptions) (diag.Problems, error) {
	s := runner.NewSimulation(e.Program, options.Threads)
	defer s.Close()
	if err := s.StartOn(options.Device); err != nil {
		return nil, err
	}
	pending, pendingLimit := &pendingSpan{}, int(min(bakePendingLimit, sysmem.Room()/6))
	last, encoder := int(math.Ceil(e.Duration*e.Plan.FPS-1e-9)), cache.NewEncoder(options.Threads)
	copier := sim.Copier{Threads: options.Threads}
	var systems []cache.System
	for i, t := range e.Plan.Types {
		pending.types = append(pending.types, i)
		systems = append(systems, cache.System{
			Name: t.Name, Fingerprint: recipeUntil(e, i, last), Layout: cache.Layout(t.Attributes),
		})
	}
	file, err := cache.NewFileWriter(out, systems)
	if err != nil {
		return nil, err
	}
	// One span is written while the next is simulated.
	var writing errgroup.Group
	var written []*cache.Span
	defer func() { _ = writing.Wait() }()
	for s.Frame() < last {
		if err := errors.Join(ctx.Err(), s.Step()); err != nil {
			return nil, err
		}
		if s.Frame() < 0 {
			continue
		}
		state, err := s.CopyStateWith(&copier)
		if err != nil {
			return nil, err
		}
		pending.add(state)
		tooLarge := len(pending.states) > 1 && pending.bytes > pendingLimit
		if s.Frame() == last || len(pending.states) > spanLength(options.MaxGap) || tooLarge {
			if err := pending.checkEncoding(e); err != nil {
				return nil, err
			}
			spans, err := pending.encode(ctx, encoder, e, options.Tolerance)
			if err := cmp.Or(err, writing.Wait()); err != nil {
				return nil, err
			}
			encoder.Recycle(written)
			written = spans
			writing.Go(func() (err error) {
				for i := 0; i < len(spans) && err == nil; i++ {
					err = file.Add(i, spans[i])
				}
				return err
			})
			pending.recycle(&copier)
			pending = pending.following()
		}
		if options.Progress != nil {
			options.Progress(s.Frame()+1, last+1)
		}
	}
	if err := writing.Wait(); err != nil {
		return nil, err
	}
	return s.Warnings(), file.Finish()
}
