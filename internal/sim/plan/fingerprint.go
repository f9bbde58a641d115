package plan

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash"
	"slices"

	"mote/internal/kernel"
)

// Fingerprint is the same for two plans only if they simulate the same particles.
func (p *Plan) Fingerprint() [sha256.Size]byte {
	h := sha256.New()
	describe(h, fmt.Sprint(p.FPS))
	for _, t := range p.Types {
		describe(h, fmt.Sprintf("type %q %#v %d", t.Name, t.Attributes, t.Limit))
		digest(h, t.Integrator, t.Handler, t.Modifier)
		if t.Springs != nil {
			describe(h, fmt.Sprint("springs ", t.Springs.Rules, t.Springs.Substeps))
			for _, pass := range t.Springs.Passes() {
				digest(h, &Pass{Kernel: pass.Kernel})
			}
		}
		for _, e := range t.Events {
			describe(h, fmt.Sprint("event ", e.Motion))
			digest(h, e.Filtered, e.Executed)
		}
	}
	for _, s := range p.Sources {
		describe(h, fmt.Sprintf("source %d %q", s.Type, s.Carried))
		digest(h, s.Creator)
	}
	for _, s := range slices.Concat(p.Schedules, p.Inlets) {
		describe(h, fmt.Sprintf("schedule %q %d %d", s.Key, s.Source, s.FirstID))
		digest(h, s.Timing)
	}
	return [sha256.Size]byte(h.Sum(nil))
}

func describe(h hash.Hash, text string) { h.Write([]byte(text + "\n")) }

func digest(h hash.Hash, passes ...*Pass) {
	for _, pass := range passes {
		describe(h, fmt.Sprint(pass.Spawns, pass.Kernel.Inputs, pass.Kernel.Outputs))
		h.Write(encode(pass.Kernel))
	}
}

func encode(k *kernel.Kernel) []byte {
	data := make([]byte, 0, 20*len(k.Code))
	word := func(w uint32) { data = binary.LittleEndian.AppendUint32(data, w) }
	for r, in := range k.Code {
		word(uint32(in.Op))
		word(in.Imm)
		for _, operand := range k.Operands(kernel.Ref(r)) {
			word(uint32(operand))
		}
	}
	for _, param := range k.Params {
		word(param.Bits)
	}
	for _, table := range k.Tables {
		data = append(data, table.Digest()...)
	}
	for _, call := range k.Calls {
		data = append(data, call.Intrinsic.Data().Digest()...)
	}
	return data
}
