package kernel

import (
	"slices"
	"strconv"
)

// Handover passes values from one kernel to a later one, through ports.
type Handover struct {
	prefix string
	To     *Builder
	values []Float
	sent   bool
}

// NewHandover starts a handover to the kernel that to builds. Its ports' names begin with prefix.
func NewHandover(prefix string, to *Builder) *Handover { return &Handover{prefix: prefix, To: to} }

func (h *Handover) port(i int) string { return h.prefix + strconv.Itoa(i) }

// Float returns a value of the earlier kernel as the later one sees it.
func (h *Handover) Float(x Float) Float {
	if x.IsWide() {
		coarse, fine := x.Parts()
		return Wide(h.Float(coarse), h.Float(fine))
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
func (h *Handover) Integer(i Int) Int { return h.Float(i.AsFloat()).Bits() }

// Mask is Float for a mask.
func (h *Handover) Mask(m Mask) Mask { return Mask(h.Float(Float(m))) }

// Vec is Float for a vector.
func (h *Handover) Vec(v Vec3) Vec3 { return v.Map(h.Float) }

// Send stores the values that the later kernel turned out to read, under their ports with a prefix.
// It returns those ports as the later kernel knows them.
func (h *Handover) Send(later *Kernel, prefix string) []string {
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
