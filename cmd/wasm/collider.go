//go:build wasip1

package main

import "mote/play"

func withCollider(world, collider handle, work func(c play.Collider) error) bool {
	return inWorld(world, func(w *play.World) error { return work(w.Collider(play.ID(collider))) })
}

// colliderAlive cannot fail, so it returns the answer itself.
//
//go:wasmexport colliderAlive
func colliderAlive(world, collider handle) bool {
	return worlds[play.ID(world)].Collider(play.ID(collider)).Alive()
}

func addCollider(world handle, add func(w *play.World) (play.Collider, error)) bool {
	return inWorld(world, func(w *play.World) error {
		c, err := add(w)
		reply.number(handle(c.ID()))
		return err
	})
}

//go:wasmexport colliderAddPlane
func colliderAddPlane(world handle) bool {
	return addCollider(world, func(w *play.World) (play.Collider, error) { return w.AddPlane(givenTransform(), givenVector(0)) })
}

//go:wasmexport colliderAddSphere
func colliderAddSphere(world handle, radius float32) bool {
	return addCollider(world, func(w *play.World) (play.Collider, error) { return w.AddSphere(givenTransform(), radius) })
}

//go:wasmexport colliderAddBox
func colliderAddBox(world handle) bool {
	return addCollider(world, func(w *play.World) (play.Collider, error) { return w.AddBox(givenTransform(), givenVector(0)) })
}

// colliderAddMesh takes the positions and then the indices, as the request's bytes.
//
//go:wasmexport colliderAddMesh
func colliderAddMesh(world handle, positionBytes uint32) bool {
	return addCollider(world, func(w *play.World) (play.Collider, error) {
		positions, indices := request.bytes[:positionBytes], request.bytes[positionBytes:]
		return w.AddMesh(givenTransform(), givenArray[play.Vec3](positions), givenArray[uint32](indices))
	})
}

//go:wasmexport colliderMove
func colliderMove(world, collider handle) bool {
	return withCollider(world, collider, func(c play.Collider) error { return c.Move(givenTransform()) })
}

//go:wasmexport colliderTeleport
func colliderTeleport(world, collider handle) bool {
	return withCollider(world, collider, func(c play.Collider) error { return c.Teleport(givenTransform()) })
}

//go:wasmexport colliderMoveVertices
func colliderMoveVertices(world, collider handle) bool {
	return withCollider(world, collider, func(c play.Collider) error { return c.MoveVertices(givenArray[play.Vec3](request.bytes)) })
}

//go:wasmexport colliderTeleportVertices
func colliderTeleportVertices(world, collider handle) bool {
	return withCollider(world, collider, func(c play.Collider) error {
		return c.TeleportVertices(givenArray[play.Vec3](request.bytes))
	})
}

//go:wasmexport colliderSetLayers
func colliderSetLayers(world, collider handle, layers uint32) bool {
	return withCollider(world, collider, func(c play.Collider) error { return c.SetLayers(play.Layers(layers)) })
}

//go:wasmexport colliderRemove
func colliderRemove(world, collider handle) bool {
	return withCollider(world, collider, play.Collider.Remove)
}
