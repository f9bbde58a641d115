package lower

import (
	"slices"

	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/plan"
)

// switchOf reads an emitter's `enabled` into its timing, once the batch is stored. An emitter that is simply off asks
// for nothing. Otherwise each birth decides for itself, and if all decide alike, by time alone, it returns that kernel.
func (birth Birth) switchOf(st *stage) *kernel.Kernel {
	b := st.B
	birth.Member = b.LoadInt(sim.PortIndex)
	birth.ID = kernel.Long{Low: b.LoadInt(sim.PortIDLow), High: b.LoadInt(sim.PortIDHigh)}
	// The births report their own faults.
	enabled := EmitterInputs.enabled.At(birth.begin(st).Where(b.Bool(false)))
	if !b.Reads(enabled, func(string) bool { return true }) {
		b.Store(plan.PortBatch, enabled.Keep(b.Load(plan.PortBatch)))
		return nil
	}
	k := b.Extract(enabled.Float()).Specialise(nil, nil)
	if slices.ContainsFunc(k.Inputs, func(port string) bool { return !plan.TellsTime(port) }) {
		return nil
	}
	return k
}
