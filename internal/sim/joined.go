package sim

import (
	"slices"
	"strconv"
	"strings"

	"mote/internal/kernel"
)

// joined is a type's Round as three kernels, in place of a dozen passes over a batch. They leave alone the particles
// whose PortFlagged is unset, so a batch in which most go round again need not be packed.
type joined struct {
	opening joinedKernel // replan and travel, for particles at the start of a step
	replan  joinedKernel // integrates where PortReplan is set
	travel  joinedKernel // moves to the earliest event, and marks those that fire there
	fired   []int        // the slot of each event's mask
}

// joinedKernel is several stages.
type joinedKernel struct {
	*kernel.Kernel
	faults []stageFaults
}

// stageFaults is where a joined kernel leaves one stage's PortFault.
type stageFaults struct {
	port     string
	warnings []Warning
}

// portFaulty is a mask of the particles for which any stage has a fault.
const portFaulty = "@faulty"

func (k *joinedKernel) run(b *Batch) {
	b.Run(k.Kernel)
	if len(k.faults) > 0 && b.lanes(portFaulty).Any(b.N) {
		for _, f := range k.faults {
			b.Report(f.port, f.warnings)
		}
	}
}

// worthPacking reports whether a round would spend more on a batch's idle lanes than packing the others takes.
func (j *joined) worthPacking(going, lanes int) bool {
	const (
		packing = 200 // it takes about as long as so many instructions
		turn    = 16  // a loop handles about so many lanes at once
	)
	return (lanes-going-turn)*(len(j.replan.Code)+len(j.travel.Code)) > going*packing
}

// searches reports whether there is an intrinsic, whose cost for an idle lane is unknown.
func (j *joined) searches() bool { return len(j.opening.Calls) > 0 }

// join builds a type's joined kernels, and adds what they write to the columns that go with a particle.
func (s *workspace) join(t *Type) *joined {
	write := func(code func(j *joiner)) joinedKernel {
		j := &joiner{Builder: kernel.NewBuilder(), layout: s.layout, round: t.Round, kept: keptPorts(t)}
		code(j)
		k := j.Finish(func(port string) bool { return port != PortWhen && port != portEarliest && port != PortFault })
		for _, out := range k.Outputs {
			if slot := s.slot(out.Port); !slices.Contains(s.carried, slot) {
				s.carried = append(s.carried, slot)
			}
		}
		return joinedKernel{k, j.faults}
	}
	made := &joined{
		opening: write((*joiner).open),
		replan:  write(func(j *joiner) { j.whereFlagged(j.replan) }),
		travel:  write(func(j *joiner) { j.whereFlagged(j.travel) }),
	}
	for e := range t.Events {
		made.fired = append(made.fired, s.slot(firedPort(e)))
	}
	return made
}

func firedPort(event int) string { return PortFired + strconv.Itoa(event) }

// keptPorts lists those of a type's that have KeptPrefix, in order.
func keptPorts(t *Type) (ports []string) {
	for port := range t.Uses {
		if strings.HasPrefix(port, KeptPrefix) {
			ports = append(ports, port)
		}
	}
	slices.Sort(ports)
	return ports
}

// joiner writes a kernel that gives the very bits that its stages would give one after another.
type joiner struct {
	*kernel.Builder
	layout *Layout
	round  *Round
	kept   []string
	going  kernel.Mask // the particles that have not finished the step
	faults []stageFaults
}

// set stores a constant that the builder cannot see. It would take x·0 as 0 and x+0 as x, which a stage that read
// the number from a column would not.
func (j *joiner) set(port string, bits uint32) {
	fps := j.LoadInt(PortFPS)
	j.Store(port, fps.Xor(fps).Xor(j.Int(bits)))
}

// inline adds a kernel, simplified only as far as it would be on its own.
func (j *joiner) inline(k *kernel.Kernel) {
	k = k.Specialise(j.layout.Shared, func(port string) bool {
		_, shared := j.layout.Shared(port)
		return !shared
	})
	j.Inline(k)
	for _, out := range k.Outputs {
		if bits, fixed := j.Load(out.Port).Constant(); fixed {
			j.set(out.Port, bits)
		}
	}
}

func (j *joiner) stage(s Stage) {
	j.inline(s.Kernel)
	if len(s.Faults) == 0 {
		return
	}
	port, fault := PortFault+strconv.Itoa(len(j.faults)), j.going.SelectInt(j.LoadInt(PortFault), j.Int(0))
	faulty := j.Int(0).Less(fault)
	if len(j.faults) > 0 {
		faulty = faulty.Or(j.LoadMask(portFaulty))
	}
	j.Store(port, fault)
	j.Store(portFaulty, faulty)
	j.faults = append(j.faults, stageFaults{port, s.Faults})
}

func (j *joiner) open() {
	for _, port := range slices.Concat(workPorts[:keptColumns], j.kept) {
		j.set(port, 0)
	}
	j.going = j.Bool(true)
	j.stage(j.round.Integrator)
	j.travel()
}

// whereFlagged keeps some code from changing what outlasts the rounds, for the particles that have finished.
func (j *joiner) whereFlagged(code func()) {
	j.going = j.LoadMask(PortFlagged)
	j.where(j.going, slices.Concat(j.layout.Ports, []string{PortDead, PortStart}, j.kept), code)
}

// where lets some code change some ports only where a mask is set.
func (j *joiner) where(mask kernel.Mask, ports []string, code func()) {
	before := make([]kernel.Int, len(ports))
	for i, port := range ports {
		before[i] = j.LoadInt(port)
	}
	code()
	for i, port := range ports {
		j.Store(port, mask.SelectInt(j.LoadInt(port), before[i]))
	}
}

func (j *joiner) replan() {
	j.where(j.LoadMask(PortReplan), OffsetPorts, func() {
		for _, port := range OffsetPorts {
			j.set(port, 0)
		}
		j.stage(j.round.Integrator)
	})
}

func (j *joiner) travel() {
	whens := make([]kernel.Float, len(j.round.Filters))
	j.Store(portEarliest, j.Const(Never))
	for e, filter := range j.round.Filters {
		j.stage(filter)
		whens[e] = j.Load(PortWhen)
		j.inline(keepEarliest)
	}
	j.stage(j.round.Handler)
	j.inline(advance)
	flagged := j.LoadMask(PortFlagged).And(j.going)
	j.Store(PortFlagged, flagged)
	j.Store(PortReplan, j.Bool(false))
	for e, when := range whens {
		j.Store(firedPort(e), when.LessEq(j.Load(portEarliest)).And(flagged))
	}
}
