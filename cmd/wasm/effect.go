//go:build wasip1

package main

import "mote/play"

func withEffect(world, effect handle, work func(e play.Effect) error) bool {
	return inWorld(world, func(w *play.World) error { return work(w.Effect(play.ID(effect))) })
}

//go:wasmexport effectLoad
func effectLoad(world handle) bool {
	return inWorld(world, func(w *play.World) error {
		tidy()
		e, err := w.Load(request.bytes)
		reply.number(handle(e.ID()))
		return err
	})
}

//go:wasmexport effectReload
func effectReload(world, effect handle) bool {
	return withEffect(world, effect, func(e play.Effect) error { return e.Reload(request.bytes) })
}

//go:wasmexport effectUnload
func effectUnload(world, effect handle) bool { return withEffect(world, effect, play.Effect.Unload) }

//go:wasmexport effectInfo
func effectInfo(world, effect handle) bool {
	return withEffect(world, effect, func(e play.Effect) error {
		info, err := e.Info()
		reply.number(info.Duration)
		reply.number(info.StepsPerSecond)
		reply.count(len(info.Parameters))
		for _, p := range info.Parameters {
			reply.text(p.Name)
			reply.count(p.Width)
			reply.floats(p.Default[:p.Width]...)
			reply.floats(p.Min, p.Max)
			reply.text(p.Structure)
		}
		for _, names := range [][]string{info.Systems, info.Triggers, info.Events, info.Bones} {
			reply.texts(names)
		}
		return err
	})
}

//go:wasmexport effectPlay
func effectPlay(world, effect handle, seed int64) bool {
	return withEffect(world, effect, func(e play.Effect) error {
		i, err := e.Play(givenTransform(), seed)
		reply.number(handle(i.ID()))
		return err
	})
}
