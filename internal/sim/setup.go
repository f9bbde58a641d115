package sim

import (
	"slices"
	"strings"
	"time"

	"mote/internal/kernel"
)

// setup is what a stepper works out once for a description.
type setup struct {
	description             *Description
	sourcesOf               [][]int    // by type
	couplings               []Coupling // by type, or nil
	compiled                []compiled // by worker
	typeNames, emitterNames []string
	steps                   int             // how many it has taken
	effort                  []time.Duration // by type; see Stepper.Effort
	memory                  memoryGuard
	grids                   *grids
}

// compiled is one worker's code for a description.
type compiled struct {
	spaces map[*Layout]*workspace
	// These save look-ups in a step. An entry holds for as long as its layout is the container's.
	byType   []*workspace
	bySource []sourcePlace
}

// sourcePlace says where a source's requests go in a batch.
type sourcePlace struct {
	space   *workspace
	carried []int // a slot for each word
}

func (c *compiled) forget() {
	clear(c.spaces)
	clear(c.byType)
	clear(c.bySource)
}

func (s *Stepper) newSetup(d *Description) *setup {
	made := &setup{description: d, sourcesOf: make([][]int, len(d.Types)), couplings: make([]Coupling, len(d.Types))}
	made.grids = newGrids(d)
	made.typeNames = packNames(d.Types, func(t *Type) string { return t.Name })
	made.emitterNames = packNames(d.Emitters, Emitter.Name)
	for i, source := range d.Sources {
		made.sourcesOf[source.Type] = append(made.sourcesOf[source.Type], i)
	}
	for i, t := range d.Types {
		if t.Coupling != nil {
			made.couplings[i] = t.Coupling()
		}
		if searcher, ok := made.couplings[i].(Searcher); ok {
			searcher.SearchIn(made.grids.indexes)
		}
	}
	for range s.workers {
		made.compiled = append(made.compiled, compiled{
			map[*Layout]*workspace{}, make([]*workspace, len(d.Types)), make([]sourcePlace, len(d.Sources)),
		})
	}
	return made
}

// packNames copies names side by side. Every step looks them up, and would otherwise wait for each to come from memory.
func packNames[T any](items []T, name func(T) string) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	packed := strings.Join(names, "")
	for i, own := range names {
		names[i], packed = packed[:len(own)], packed[len(own):]
	}
	return names
}

// use turns the stepper to a description. The kernels compiled for the last one are dropped, unless it was retained.
func (s *Stepper) use(d *Description) {
	if s.setup != nil && s.description == d {
		return
	}
	s.setup, s.wave.Warnings = s.retained[d], s.wave.Warnings[:0]
	if s.setup == nil {
		s.setup = s.newSetup(d)
	}
	for i, w := range s.workers {
		w.compiled = s.compiled[i]
		for len(w.fresh) < len(d.Types) {
			w.fresh = append(w.fresh, nil)
		}
	}
}

// Retain compiles a description's kernels now, and keeps them until Release, however many others the stepper runs
// meanwhile. Each of its types must have a Layout and list its Kernels.
func (s *Stepper) Retain(d *Description) error {
	s.retained[d] = s.newSetup(d)
	s.use(d)
	engine := []*kernel.Kernel{keepEarliest, markFired, markSurvivors, markLiving, restoreHeld, advance, wait, invertFlagged}
	for i, t := range d.Types {
		for _, w := range s.workers {
			space := w.space(t.Layout)
			space.prepare(t)
			for _, k := range slices.Concat(engine, t.Kernels, []*kernel.Kernel{t.FirstShortcut, t.Shortcut}) {
				if k != nil && space.find(k) == nil {
					space.compile(k, k == t.Shortcut, &w.registers)
				}
			}
			w.main.use(space)
			w.aside.use(space)
		}
		if s.couplings[i] != nil {
			if err := s.couplings[i].Couple(&Container{Layout: t.Layout}, Clock{End: 1, FPS: d.FPS}, s.threads); err != nil {
				return err
			}
		}
	}
	return nil
}

// Release undoes Retain.
func (s *Stepper) Release(d *Description) {
	delete(s.retained, d)
	s.use(&Description{})
	s.Forget()
}

// Recover puts a stepper in order after a panic in a step, so that it can step other states.
func (s *Stepper) Recover() {
	for i, w := range s.workers {
		// Compiled kernels point into the registers, so those stay.
		w.gathered, w.waiting, w.counted, w.keys = nil, nil, nil, nil
		w.tail = nil
		w.births, w.view = Births{}, Batch{worker: s.workers[i]}
		clear(w.fresh)
	}
	s.partial = nil
}

// TrimUnused frees the spare blocks that no step of instances has needed since the last call.
func (s *Stepper) TrimUnused() { s.blocks.trimUnused() }
