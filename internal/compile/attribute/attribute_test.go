package attribute

import (
	"testing"

	"mote/internal/compile/irtest"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/sim"
)

func TestWholeKindsRoundDownAndClamp(t *testing.T) {
	b := kernel.NewBuilder()
	small, whole := Attribute{Kind: sim.Byte}, Attribute{Kind: sim.Int}
	irtest.Near(t, "300 as a byte", small.Fit(wire.Value{b.Const(300)}), 0, 255)
	irtest.Near(t, "-2.5 as an int", whole.Fit(wire.Value{b.Const(-2.5)}), 0, -3)
}

func TestAnAttributeDeclaredTooLateNeedsAnotherPass(t *testing.T) {
	s := NewSet()
	s.Declare("early", sim.Float, false)
	if s.Existing("late") != nil || s.Stale {
		t.Fatal("nothing is late yet")
	}
	s.Declare("late", sim.Float, false)
	if !s.Stale {
		t.Fatal("want another pass, as the attribute was looked for before it was declared")
	}
	s.Begin()
	if s.Existing("late") == nil || s.Stale {
		t.Error("want the next pass to know the attribute from its start")
	}
}
