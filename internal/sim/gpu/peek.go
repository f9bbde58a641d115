package gpu

import "slices"

// Peek keeps the frame's particles on the GPU, so slow motion moves none to the CPU and back.
func (e *engine) Peek(phase float64, use func()) (err error) {
	if err := e.Wait(); err != nil {
		return err
	}
	host, known, spare := e.host.Clone(), e.known, make([]*storage, e.types)
	defer func() {
		for _, s := range spare {
			s.delete()
		}
	}()
	for t, particles := range e.particles {
		spare[t], err = particles.copied(int(known.typ(t).Used), particles.capacity, stateUsage)
		if err != nil {
			return e.fail(err)
		}
	}
	// The buffers must not shrink now, since the particles set aside have to fit them again.
	if err := e.step(phase); err != nil {
		return err
	}
	if err := e.Wait(); err != nil {
		return err
	}
	use()
	// Warnings outlast the step, as they do on the CPU.
	known.words = slices.Concat(known.words[:e.ofWarning(0)], e.known.words[e.ofWarning(0):])
	e.host, e.known = host, known
	e.particles, spare = spare, e.particles
	return e.fail(e.grow())
}
