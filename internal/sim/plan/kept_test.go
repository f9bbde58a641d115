package plan

import (
	"slices"
	"testing"

	"mote/internal/kernel"
	"mote/internal/sim"
)

func TestAShortcutStartsKeptPortsAtZero(t *testing.T) {
	const kept = sim.KeptPrefix + "passes"
	b, idle := kernel.NewBuilder(), &Pass{Kernel: kernel.NewBuilder().Finish(nil)}
	b.Store(PortMay, b.Load(kept).IsZero())
	screened := Event{Screen: &Pass{Kernel: b.Finish(nil)}, Filtered: idle, Executed: idle}
	particles := Type{Integrator: idle, Handler: idle, Modifier: idle, Events: []Event{screened}}
	for _, newborn := range []bool{false, true} {
		if inputs := particles.shortcut(newborn).Specialise(nil, nil).Inputs; slices.Contains(inputs, kept) {
			t.Errorf("the shortcut reads %v", inputs)
		}
	}
}
