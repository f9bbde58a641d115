package timeline

import (
	"mote/internal/compile"
	"mote/internal/diag"
)

// effectState is what the seeker has learnt of an effect by running it.
type effectState uint8

const (
	// effectUntried has neither reached a requested frame nor failed.
	effectUntried effectState = iota
	// effectWorking has reached a requested frame.
	effectWorking
	// effectStopped has a step that fails, so it ends before that.
	effectStopped
	// effectRefused failed on the way to a requested frame, and an earlier effect plays instead.
	effectRefused
)

// trial is an effect and how it has fared.
type trial struct {
	state    effectState
	effect   *compile.Effect // nil while it is untried
	problems diag.Problems   // why it is stopped or refused
}

// trials keeps the viewport working after a bad edit, by falling back on the last effect that worked.
type trials struct {
	running  trial
	refused  trial           // the requested effect, if the fallback runs in its place
	fallback *compile.Effect // the last that was working when an edit replaced it
}

func (t *trials) stopped() bool { return t.running.state == effectStopped }

// choose returns the effect to run for a requested one. A refusal lasts until another effect is requested.
func (t *trials) choose(requested *compile.Effect) *compile.Effect {
	if t.refused.state == effectRefused && t.refused.effect == requested {
		return t.fallback
	}
	t.refused = trial{state: effectUntried}
	return requested
}

// reached notes that the running effect has reached a requested frame.
func (t *trials) reached(e *compile.Effect) {
	if !t.stopped() {
		t.running = trial{state: effectWorking, effect: e}
	}
}

// edited notes that an effect with other particles replaces the running one.
func (t *trials) edited() {
	if t.running.state == effectWorking {
		t.fallback = t.running.effect
	}
	t.running = trial{}
}

// fail notes that a step of the running effect failed. It is refused only if a request needed that step.
func (t *trials) fail(e *compile.Effect, problem diag.Problem, asked bool) {
	t.running = trial{effectStopped, e, diag.Problems{problem}}
	if asked && t.fallback != nil && t.fallback != e {
		t.refused = trial{effectRefused, e, diag.Problems{problem}}
	}
}

// retry gives a stopped effect another chance, when the step that failed may now go differently.
func (t *trials) retry() {
	if t.stopped() {
		t.running = trial{}
	}
}
