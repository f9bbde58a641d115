package main

// #include "bridge.h"
import "C"

import (
	"cmp"
	"unsafe"

	"mote/play"
)

func (w *world) collider(handle C.mote_collider) play.Collider {
	return w.play.Collider(play.ID(handle))
}

// addCollider is call for a function that makes a collider. It returns the handle, or 0 after a failure.
func addCollider(handle C.mote_world, add func(w *play.World) (play.Collider, error)) (collider C.mote_collider) {
	call(handle, func(w *world) error {
		added, err := add(w.play)
		collider = C.mote_collider(added.ID())
		return err
	})
	return collider
}

//export goAddPlane
func goAddPlane(handle C.mote_world, transform, normal *C.const_float) C.mote_collider {
	return addCollider(handle, func(w *play.World) (play.Collider, error) {
		facing, err := vector("normal", normal)
		if err != nil {
			return play.Collider{}, err
		}
		return w.AddPlane(transformOrIdentity(transform), facing)
	})
}

//export goAddSphere
func goAddSphere(handle C.mote_world, transform *C.const_float, radius C.float) C.mote_collider {
	return addCollider(handle, func(w *play.World) (play.Collider, error) {
		return w.AddSphere(transformOrIdentity(transform), float32(radius))
	})
}

//export goAddBox
func goAddBox(handle C.mote_world, transform, size *C.const_float) C.mote_collider {
	return addCollider(handle, func(w *play.World) (play.Collider, error) {
		sides, err := vector("size", size)
		if err != nil {
			return play.Collider{}, err
		}
		return w.AddBox(transformOrIdentity(transform), sides)
	})
}

//export goAddMesh
func goAddMesh(
	handle C.mote_world, transform, positions *C.const_float, positionCount C.size_t, indices *C.const_index, indexCount C.size_t,
) C.mote_collider {
	return addCollider(handle, func(w *play.World) (play.Collider, error) {
		points, badPositions := array("positions", (*play.Vec3)(unsafe.Pointer(positions)), positionCount)
		corners, badIndices := array("indices", (*uint32)(indices), indexCount)
		if err := cmp.Or(badPositions, badIndices); err != nil {
			return play.Collider{}, err
		}
		return w.AddMesh(transformOrIdentity(transform), points, corners)
	})
}

//export goMoveCollider
func goMoveCollider(handle C.mote_world, collider C.mote_collider, transform *C.const_float, teleport C.bool) C.bool {
	return call(handle, func(w *world) error {
		if teleport {
			return w.collider(collider).Teleport(transformOrIdentity(transform))
		}
		return w.collider(collider).Move(transformOrIdentity(transform))
	})
}

//export goMoveVertices
func goMoveVertices(
	handle C.mote_world, collider C.mote_collider, positions *C.const_float, count C.size_t, teleport C.bool,
) C.bool {
	return call(handle, func(w *world) error {
		points, err := array("positions", (*play.Vec3)(unsafe.Pointer(positions)), count)
		switch {
		case err != nil:
			return err
		case bool(teleport):
			return w.collider(collider).TeleportVertices(points)
		}
		return w.collider(collider).MoveVertices(points)
	})
}

//export goSetColliderLayers
func goSetColliderLayers(handle C.mote_world, collider C.mote_collider, layers C.uint32_t) C.bool {
	return call(handle, func(w *world) error { return w.collider(collider).SetLayers(play.Layers(layers)) })
}

//export goRemoveCollider
func goRemoveCollider(handle C.mote_world, collider C.mote_collider) C.bool {
	return call(handle, func(w *world) error { return w.collider(collider).Remove() })
}

//export goColliderAlive
func goColliderAlive(handle C.mote_world, collider C.mote_collider) C.bool {
	return ask(handle, func(w *world) bool { return w.collider(collider).Alive() })
}

//export goIgnore
func goIgnore(handle C.mote_world, instance C.mote_instance, layers C.uint32_t) C.bool {
	return call(handle, func(w *world) error { return w.instance(instance).Ignore(play.Layers(layers)) })
}
