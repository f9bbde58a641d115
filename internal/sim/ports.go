package sim

// Ports name a batch's columns. Those of the engine start with '@', which no attribute of an artist's can.
// A vector's name stands for three ports, as in kernel.Axes.
const (
	// Stored for every particle. Birth is a step and a phase within it, so age never gathers rounding.

	PortIDLow      = "@id.low"
	PortIDHigh     = "@id.high"
	PortBirthStep  = "@birth.step"
	PortBirthPhase = "@birth.phase"
	Position       = "position"
	Velocity       = "velocity"

	// Lifetime is the attribute that holds the age at which a particle dies, in seconds, if its type has one.
	Lifetime = "lifetime"
	// LastPosition is the attribute that holds where a particle began its latest step.
	LastPosition = "last_position"

	// The same for all particles: the fields of Clock.

	PortStep = "@step"
	PortEnd  = "@end"
	PortFPS  = "@fps"

	// Kept for a particle through one step.

	PortStart   = "@start"   // the phase that it has reached
	PortDead    = "@dead"    // a mask
	PortReplan  = "@replan"  // a mask: integrate the rest of the step anew
	Move        = "@move"    // see Offsets
	Kick        = "@kick"    // see Offsets
	Bend        = "@bend"    // see Offsets
	PortDrag    = "@drag"    // see Offsets
	Contact     = "@contact" // the acceleration with which a surface holds it up, or zero
	Waiting     = "@waiting" // its Move if it has to wait: zero, unless the surface that it last touched is moving
	PortFlagged = "@flagged" // a mask; see Type.Shortcut

	// KeptPrefix marks any other port of a type's Uses that must last through the step. Each starts the step at 0.
	KeptPrefix = "@kept."

	// Valid for one call.

	PortWhen  = "@when"  // the share of the offsets after which an event triggers, or Never
	PortReach = "@reach" // the share of the offsets that the particle is about to move
	PortFired = "@fired" // a mask
	PortIndex = "@index" // a birth's place in its request
	PortFault = "@fault" // 0, or one more than an index into the kernel's list of warnings

	portEarliest = "@earliest"
)

// Never is the PortWhen of a particle that does not trigger. Any value above 1 means the same.
const Never = 2

func vectorPorts(name string) []string { return []string{name + ".x", name + ".y", name + ".z"} }
