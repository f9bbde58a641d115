package program

import (
	"strconv"

	"mote/internal/sim"
)

// PoseWords is the length of a pose: an origin, a unit quaternion with W last, and an even scale.
const PoseWords = 8

// The places in InstancePorts of the values that every instance has.
const (
	// LivePlaced is the pose that takes the stored particles to the world.
	LivePlaced = 0
	// LiveShown is the instance's pose at the time that is shown, which may be later than its last step.
	LiveShown = LivePlaced + PoseWords
	// LiveMotion is the pose of the frame at a step's start, as seen from the frame at its end.
	LiveMotion = LiveShown + PoseWords
	// LiveRebase takes stored particles to the frame at the step's end. It differs from LiveMotion after a teleport.
	LiveRebase = LiveMotion + PoseWords
	// LiveInward is a matrix, by columns, that takes a vector of the world into the frame at the step's end.
	LiveInward = LiveRebase + PoseWords
	// LiveTint multiplies red, green, blue and alpha.
	LiveTint = LiveInward + 9
	// LivePhase is the phase of the last step at which the instance is shown: from 1 up to 2.
	LivePhase = LiveTint + 4
	// LiveTeleported is a mask: the instance jumped just before this step.
	LiveTeleported = LivePhase + 1
	// LiveKeep is the share of births that are made, from 0 to 1.
	LiveKeep = LiveTeleported + 1
	// LiveStepEnd is the world's time at the step's end, in seconds after the end of the update, so at most 0.
	LiveStepEnd = LiveKeep + 1
	// LiveStepLength is the seconds of the world's time that the step takes. It is 0 in a prewarm or a seek.
	LiveStepLength = LiveStepEnd + 1
	// LiveIgnored has a bit for each layer of the game's colliders that the instance passes through.
	LiveIgnored = LiveStepLength + 1

	instanceWords = LiveIgnored + 1
)

// InstancePorts are the live ports that every instance has.
var InstancePorts = func() (ports [instanceWords]string) {
	for i := range ports {
		ports[i] = sim.LivePrefix + strconv.Itoa(i)
	}
	return ports
}()

// The places in a parameter's ports.
const (
	ParameterValue  = 0 // four components, at the step's end
	ParameterBefore = 4 // the same at its start
	ParameterSet    = 8 // a mask: the game has set it
	ParameterWords  = 9
)

// ParameterPorts returns those of one of Playable.Parameters.
func ParameterPorts(index int) (ports [ParameterWords]string) {
	for i := range ports {
		ports[i] = sim.LivePrefix + "parameter." + strconv.Itoa(index) + "." + strconv.Itoa(i)
	}
	return ports
}

// SaltPrefix starts the name of a salt's port.
const SaltPrefix = sim.LivePrefix + "salt."

// SaltPort returns the port of one of Playable.Salts.
func SaltPort(index int) string { return SaltPrefix + strconv.Itoa(index) }
