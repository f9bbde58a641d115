package timeline

import (
	"cmp"

	"mote/internal/compile"
	"mote/internal/diag"
)

// fallback keeps the viewport working after a bad edit. An effect that fails on the way to a requested frame is not
// tried again, and the last one that reached such a frame plays instead.
type fallback struct {
	good        *compile.Effect // the last effect that worked, before the present one
	provisional *compile.Effect // the present one, if it has reached a requested frame and not failed
	failed      *compile.Effect
	refusal     diag.Problems // why that failed
}

// choose returns the effect to run for a requested one.
func (f *fallback) choose(requested *compile.Effect) *compile.Effect {
	if requested == f.failed {
		return f.good
	}
	f.failed, f.refusal = nil, nil
	return requested
}

// reached notes that the present effect has reached a requested frame.
func (f *fallback) reached(e *compile.Effect) { f.provisional = e }

// edited notes that an effect with other particles replaces the present one.
func (f *fallback) edited() { f.good, f.provisional = cmp.Or(f.provisional, f.good), nil }

// fail notes that a step of the present effect failed. It is refused only if a request needed that step.
func (f *fallback) fail(e *compile.Effect, problems diag.Problems, asked bool) {
	f.provisional = nil
	if asked && f.good != nil && f.good != e {
		f.failed, f.refusal = e, problems
	}
}
