//go:build wasip1

package main

import (
	"strings"

	"mote/internal/showcase"
)

// show is the one that an exported page plays. web/page/show.ts opens it before any other call.
var show *showcase.Show

// showOpen takes the effect and then its stage, as the request's bytes.
//
//go:wasmexport showOpen
func showOpen(effectBytes uint32) bool {
	return succeeds(func() (err error) {
		show, err = showcase.Open(request.bytes[:effectBytes], request.bytes[effectBytes:])
		return err
	})
}

//go:wasmexport showRestart
func showRestart() bool { return succeeds(show.Restart) }

// showApproach replies with the time that it has reached.
//
//go:wasmexport showApproach
func showApproach(seconds float64) bool {
	return succeeds(func() error {
		countUpdate()
		err := show.Approach(seconds)
		reply.number(show.Seconds())
		return err
	})
}

//go:wasmexport showSet
func showSet(count int32) bool {
	return succeeds(func() error { return show.Set(strings.Clone(givenName()), givenFloats()[:count]) })
}

//go:wasmexport showResetParameters
func showResetParameters() { show.ResetParameters() }

//go:wasmexport showOrbit
func showOrbit(right, down float64) { show.TakeCamera().Orbit(right, down) }

//go:wasmexport showPan
func showPan(right, down float64) { show.TakeCamera().Pan(right, down) }

//go:wasmexport showZoom
func showZoom(steps float64) { show.TakeCamera().Zoom(steps) }

//go:wasmexport showResetCamera
func showResetCamera() { show.ResetCamera() }

//go:wasmexport showDraw
func showDraw(width, height int32, wider float64) bool {
	return succeeds(func() error {
		countUpdate() // a paused page only draws
		return show.Draw(int(width), int(height), wider)
	})
}

//go:wasmexport showDropGraphics
func showDropGraphics() { show.DropGraphics() }
