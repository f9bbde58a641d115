//go:build wasip1

package main

import (
	"errors"
	"unsafe"

	"mote/internal/look"
	"mote/internal/overlay"
	"mote/internal/render"
	"mote/internal/render/lens"
	"mote/play"
)

// renderers each belong to one WebGL context, which web/src/renderer.ts makes current before it calls.
var renderers = map[play.ID]*overlay.Renderer{}

// drawRequest holds the options of the next draw. It is all words, in the order that web/src/drawoptions.ts writes them.
var drawRequest struct {
	view, projection                             [16]float32
	light                                        play.Light
	exposure, bloom, bloomThreshold, bloomSpread float32

	viewport                             [4]int32
	framebuffer, depthTexture, formatKey uint32
	depth, depthRange, output, toneMap   uint32
	writeDepth, alone, rehearse          uint32
	hasLight, hasGrading                 uint32
}

// chosen keeps its memory from draw to draw. It is never nil, which would mean all.
var chosen = []play.Instance{}

var grading overlay.Grading

//go:wasmexport drawRequestAddress
func drawRequestAddress() unsafe.Pointer { return unsafe.Pointer(&drawRequest) }

func withRenderer(renderer handle, work func(r *overlay.Renderer) error) error {
	r := renderers[play.ID(renderer)]
	if r == nil {
		return errors.New("the renderer has been disposed of")
	}
	return work(r)
}

//go:wasmexport rendererNew
func rendererNew() bool {
	return succeeds(func() error {
		r, err := overlay.New()
		if err != nil {
			return err
		}
		id := play.NewID()
		renderers[id] = r
		reply.number(handle(id))
		return nil
	})
}

//go:wasmexport rendererFree
func rendererFree(renderer handle) bool {
	return succeeds(func() error {
		return withRenderer(renderer, func(r *overlay.Renderer) error {
			delete(renderers, play.ID(renderer))
			r.Close()
			return nil
		})
	})
}

// rendererDraw replies with the number of draw calls. Unless all is set, the request's bytes list the instances to draw.
//
//go:wasmexport rendererDraw
func rendererDraw(renderer, world handle, all bool) bool {
	return inWorld(world, func(w *play.World) error {
		options := givenDrawOptions()
		if !all {
			chosen = chosen[:0]
			for _, id := range givenArray[handle](request.bytes) {
				chosen = append(chosen, w.Instance(play.ID(id)))
			}
			options.Only = chosen
		}
		return withRenderer(renderer, func(r *overlay.Renderer) error {
			err := r.Draw(w, &options)
			reply.count(r.Calls())
			return err
		})
	})
}

func givenDrawOptions() overlay.Options {
	d := &drawRequest
	options := overlay.Options{
		View: d.view, Projection: d.projection, DepthRange: lens.DepthRange(d.depthRange),
		Host: render.Host{
			Framebuffer: d.framebuffer, FormatKey: d.formatKey, Viewport: d.viewport,
			Depth: render.DepthSource(d.depth), DepthTexture: d.depthTexture, Output: render.HostOutput(d.output),
			WriteDepth: d.writeDepth != 0, Alone: d.alone != 0, Rehearse: d.rehearse != 0,
		},
	}
	if d.hasLight != 0 {
		options.Light = &d.light
	}
	if d.hasGrading != 0 {
		grading = overlay.Grading{
			Exposure: d.exposure, Bloom: d.bloom, BloomThreshold: d.bloomThreshold, BloomSpread: d.bloomSpread,
			ToneMap: look.ToneMap(d.toneMap),
		}
		options.Grading = &grading
	}
	return options
}

//go:wasmexport rendererLamps
func rendererLamps(renderer handle) bool {
	return succeeds(func() error {
		return withRenderer(renderer, func(r *overlay.Renderer) error {
			reply.count(len(r.Lamps()))
			for _, lamp := range r.Lamps() {
				reply.floats(lamp.Position[:]...)
				reply.floats(lamp.Radius)
				reply.floats(lamp.Color[:]...)
			}
			return nil
		})
	})
}
