package timeline

import (
	"errors"

	"mote/internal/compile"
	"mote/internal/sim/backend"
)

// gpuChoice decides whether a request can be run on the GPU.
type gpuChoice struct {
	// A device stays open once it has failed, since the frames that were handed out hold its buffers.
	device    backend.Device
	compiled  func() // called when compiling may have ended
	prepared  *compile.Effect
	compiling bool
	failure   string
	attempt   int // the one that failure belongs to
}

// choose returns the device if the request wants it and it works, whether or not it is still compiling.
func (g *gpuChoice) choose(r request, v *version, open backend.Opener) backend.Device {
	g.compiling = false
	if r.gpuAttempt != g.attempt {
		g.attempt, g.failure = r.gpuAttempt, ""
	}
	if !r.gpu || open == nil || g.failure != "" {
		return nil
	}
	if g.device == nil {
		device, err := open()
		if deviceError, ok := errors.AsType[*backend.DeviceError](err); ok {
			err = deviceError.Cause
		}
		if err != nil {
			g.failure = err.Error()
			return nil
		}
		g.device = device
	}
	if g.prepared != v.effect {
		g.compiling = !g.device.Prepare(v.plan, v.effect.Look.Layers, g.compiled)
		if !g.compiling {
			g.prepared = v.effect
		}
	}
	return g.device
}

func (g *gpuChoice) close() {
	if g.device != nil {
		g.device.Close()
	}
}
