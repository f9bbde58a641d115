//go:build wasip1

package main

import "mote/play"

func withInstance(world, instance handle, work func(i play.Instance) error) bool {
	return inWorld(world, func(w *play.World) error { return work(w.Instance(play.ID(instance))) })
}

// instanceAlive cannot fail, so it returns the answer itself.
//
//go:wasmexport instanceAlive
func instanceAlive(world, instance handle) bool {
	return worlds[play.ID(world)].Instance(play.ID(instance)).Alive()
}

//go:wasmexport instanceMove
func instanceMove(world, instance handle) bool {
	return withInstance(world, instance, func(i play.Instance) error { return i.Move(givenTransform()) })
}

//go:wasmexport instanceTeleport
func instanceTeleport(world, instance handle) bool {
	return withInstance(world, instance, func(i play.Instance) error { return i.Teleport(givenTransform()) })
}

//go:wasmexport instanceSet
func instanceSet(world, instance handle, count int32) bool {
	return withInstance(world, instance, func(i play.Instance) error { return i.Set(givenName(), givenFloats()[:count]...) })
}

//go:wasmexport instanceSetBone
func instanceSetBone(world, instance handle) bool {
	return withInstance(world, instance, func(i play.Instance) error { return i.SetBone(givenName(), givenTransform()) })
}

//go:wasmexport instanceTrigger
func instanceTrigger(world, instance handle, count int32) bool {
	return withInstance(world, instance, func(i play.Instance) error {
		const vectors = 2
		return i.Trigger(givenName(), givenVector(0), givenVector(1), givenFloats()[3*vectors:][:count]...)
	})
}

//go:wasmexport instanceStop
func instanceStop(world, instance handle) bool {
	return withInstance(world, instance, play.Instance.Stop)
}

//go:wasmexport instanceKill
func instanceKill(world, instance handle) bool {
	return withInstance(world, instance, play.Instance.Kill)
}

//go:wasmexport instancePause
func instancePause(world, instance handle, paused bool) bool {
	return withInstance(world, instance, func(i play.Instance) error { return i.Pause(paused) })
}

//go:wasmexport instanceHide
func instanceHide(world, instance handle, hidden bool) bool {
	return withInstance(world, instance, func(i play.Instance) error { return i.Hide(hidden) })
}

//go:wasmexport instanceLoop
func instanceLoop(world, instance handle, loops bool) bool {
	return withInstance(world, instance, func(i play.Instance) error { return i.Loop(loops) })
}

//go:wasmexport instanceSetSpeed
func instanceSetSpeed(world, instance handle, speed float64) bool {
	return withInstance(world, instance, func(i play.Instance) error { return i.SetSpeed(speed) })
}

//go:wasmexport instanceSetTint
func instanceSetTint(world, instance handle) bool {
	return withInstance(world, instance, func(i play.Instance) error { return i.SetTint([4]float32(givenFloats())) })
}

//go:wasmexport instanceIgnore
func instanceIgnore(world, instance handle, layers uint32) bool {
	return withInstance(world, instance, func(i play.Instance) error { return i.Ignore(play.Layers(layers)) })
}

//go:wasmexport instanceSeek
func instanceSeek(world, instance handle, seconds float64) bool {
	return withInstance(world, instance, func(i play.Instance) error { return i.Seek(seconds) })
}

//go:wasmexport instanceStatus
func instanceStatus(world, instance handle) bool {
	return withInstance(world, instance, func(i play.Instance) error {
		s, err := i.Status()
		reply.number(s.Time)
		reply.count(s.Particles)
		reply.flag(s.Asleep)
		return err
	})
}

//go:wasmexport instanceBounds
func instanceBounds(world, instance handle) bool {
	return withInstance(world, instance, func(i play.Instance) error {
		box, err := i.Bounds()
		reply.floats(box.Low[:]...)
		reply.floats(box.High[:]...)
		return err
	})
}

// particles is the memory that instanceParticles reuses.
var particles []play.Particle

//go:wasmexport instanceParticles
func instanceParticles(world, instance handle) bool {
	return withInstance(world, instance, func(i play.Instance) error {
		var err error
		particles, err = i.Particles(particles[:0], givenName())
		reply.count(len(particles))
		for _, p := range particles {
			reply.bits(p.ID)
			reply.floats(p.Age, p.Lifetime)
			reply.floats(p.Position[:]...)
			reply.floats(p.Velocity[:]...)
		}
		return err
	})
}
