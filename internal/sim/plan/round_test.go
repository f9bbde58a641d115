package plan

import (
	"maps"
	"math"
	"slices"
	"testing"

	"mote/internal/kernel"
	"mote/internal/sim"
)

// rattle has balls that bounce between the heights 0 and 1, from less than once in a step to more than sim.MaxEvents times.
// They stay at an x of -0, which a simplified sum would keep, and count their moves. The filter has a fault above a speed.
func rattle(faultySpeed float64) *Plan {
	p := rain(3000)
	balls := p.Types[0]
	balls.Attributes = []sim.Attribute{{Name: "moves"}}
	balls.Handler = newPass(func(b *kernel.Builder) { b.Store("moves", b.Load("moves").AddConst(1)) })
	filter := newPass(func(b *kernel.Builder) {
		height, move := b.LoadVec(sim.Position)[1], b.LoadVec(sim.Move)[1]
		b.Store(sim.PortWhen, move.Below(0).Select(height.Neg(), height.OneMinus()).DivOr(move, sim.Never))
		b.Store(PortFault, b.LoadVec(sim.Velocity)[1].Above(faultySpeed).SelectInt(b.Int(1), b.Int(0)))
	})
	filter.Faults = []sim.Warning{{Origin: "wall", Cause: "too fast"}}
	turn := newPass(func(b *kernel.Builder) {
		fired, velocity := b.LoadMask(sim.PortFired), b.LoadVec(sim.Velocity)
		b.StoreVec(sim.Velocity, fired.SelectVec(velocity.ScaleConst(-1), velocity))
		b.Store(sim.PortReplan, b.LoadMask(sim.PortReplan).Or(fired))
	})
	always := newPass(func(b *kernel.Builder) { b.Store(PortMay, b.Bool(true)) })
	balls.Events = []Event{{Screen: always, Filtered: filter, Executed: turn, Motion: true}}
	p.Sources[0].Creator = newPass(func(b *kernel.Builder) {
		b.Inline(p.Sources[0].Creator.Kernel)
		b.Store(sim.Position+".x", b.Const(math.Copysign(0, -1)))
		b.Store(sim.Velocity+".x", b.Const(math.Copysign(0, -1)))
		b.Store(sim.Velocity+".y", b.LoadInt(sim.PortIDLow).And(b.Int(127)).ToFloat().AddConst(1).Neg())
	})
	return p
}

func TestJoiningARoundChangesNoBitAndNoWarning(t *testing.T) {
	for faultySpeed, warnings := range map[float64]int{100: 2, 200: 1} {
		run := func(joined bool) (*sim.Container, []sim.Warning) {
			d, state, stepper := rattle(faultySpeed).Description(nil), sim.NewState(), sim.NewStepper(2)
			defer stepper.Close()
			if d.Types[0].Round == nil {
				t.Fatal("the round cannot be joined")
			}
			if !joined {
				d.Types[0].Round = nil
			}
			for range 7 {
				if err := stepper.Step(state, d); err != nil {
					t.Fatal(err)
				}
			}
			return state.Containers["drops"], stepper.Warnings()
		}
		got, warned := run(true)
		want, wantWarned := run(false)
		if len(warned) != warnings || !slices.Equal(warned, wantWarned) {
			t.Errorf("the warnings are %v, want %d: %v", warned, warnings, wantWarned)
		}
		for _, port := range want.Layout.Ports {
			if !maps.Equal(byID(got, port), byID(want, port)) {
				t.Errorf("joining changes %s", port)
			}
		}
	}
}
