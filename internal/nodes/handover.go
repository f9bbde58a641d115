package nodes

import (
	"slices"
	"strconv"

	"mote/internal/kernel"
)

// handover passes values from one kernel to a later one, through ports.
type handover struct {
	prefix string
	to     *kernel.Builder
	values []kernel.Float
	sent   bool
}

func (h *handover) port(i int) string { return h.prefix + strconv.Itoa(i) }

func (h *handover) float(x kernel.Float) kernel.Float {
	if x.IsWide() {
		coarse, fine := x.Parts()
		return kernel.Wide(h.float(coarse), h.float(fine))
	}
	if fixed, ok := x.Constant(); ok || h.sent {
		return h.to.Int(fixed).AsFloat()
	}
	if !slices.Contains(h.values, x) {
		h.values = append(h.values, x)
	}
	return h.to.Load(h.port(slices.Index(h.values, x)))
}

func (h *handover) integer(i kernel.Int) kernel.Int { return h.float(i.AsFloat()).Bits() }
func (h *handover) mask(m kernel.Mask) kernel.Mask  { return kernel.Mask(h.float(kernel.Float(m))) }
func (h *handover) vec(v kernel.Vec3) kernel.Vec3   { return v.Map(h.float) }

// send stores the values that the later kernel turned out to read, under their ports with a prefix.
// It returns those ports as the later kernel knows them.
func (h *handover) send(later *kernel.Kernel, prefix string) []string {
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
