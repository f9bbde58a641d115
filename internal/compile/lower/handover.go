package lower

import (
	"slices"
	"strconv"

	"mote/internal/kernel"
)

// Handover passes values from one kernel to a later one, through ports.
type Handover struct {
	prefix string
	To     *kernel.Builder
	values []kernel.Float
	sent   bool
}

func (h *Handover) port(i int) string { return h.prefix + strconv.Itoa(i) }

// Float returns a value of the earlier kernel as the later one sees it.
func (h *Handover) Float(x kernel.Float) kernel.Float {
	if x.IsWide() {
		coarse, fine := x.Parts()
		return kernel.Wide(h.Float(coarse), h.Float(fine))
	}
	if fixed, ok := x.Constant(); ok || h.sent {
		return h.To.Int(fixed).AsFloat()
	}
	if !slices.Contains(h.values, x) {
		h.values = append(h.values, x)
	}
	return h.To.Load(h.port(slices.Index(h.values, x)))
}

// Integer is Float for an integer.
func (h *Handover) Integer(i kernel.Int) kernel.Int { return h.Float(i.AsFloat()).Bits() }

// Mask is Float for a mask.
func (h *Handover) Mask(m kernel.Mask) kernel.Mask { return kernel.Mask(h.Float(kernel.Float(m))) }

// Vec is Float for a vector.
func (h *Handover) Vec(v kernel.Vec3) kernel.Vec3 { return v.Map(h.Float) }

// send stores the values that the later kernel turned out to read, under their ports with a prefix.
// It returns those ports as the later kernel knows them.
func (h *Handover) send(later *kernel.Kernel, prefix string) []string {
	var ports []string
	h.sent = true
	for i, x := range h.values {
		if port := h.port(i); slices.Contains(later.Inputs, port) {
			x.Builder().Store(prefix+port, x)
			ports = append(ports, port)
		}
	}
	return ports
}
