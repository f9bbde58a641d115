package timeline

import (
	"errors"

	"mote/internal/compile"
	"mote/internal/sim/backend"
)

// backendState is how far the wish for a GPU has been met.
type backendState uint8

const (
	// backendCPU is when no GPU is wanted, or there is none.
	backendCPU backendState = iota
	// backendCompiling waits for the effect's shaders. Meanwhile the GPU plays its last effect, or the CPU plays this one.
	backendCompiling
	// backendGPU has the effect's shaders ready.
	backendGPU
	// backendFailed uses the CPU until the GPU is asked for again.
	backendFailed
)

// gpuChoice decides whether a request can be run on the GPU.
type gpuChoice struct {
	state   backendState
	failure string // the cause of backendFailed
	attempt int    // the gpuAttempt of the latest request

	// A device stays open once it has failed, since the frames that were handed out hold its buffers.
	device   backend.Device
	prepared *compile.Effect // the last whose shaders were ready
	compiled func()          // called when compiling may have ended
}

// choose moves to the state for a request. It returns the device if that is backendCompiling or backendGPU.
func (g *gpuChoice) choose(r request, v *version, open backend.Opener) backend.Device {
	if g.state == backendFailed && r.gpuAttempt == g.attempt {
		return nil
	}
	g.state, g.failure, g.attempt = backendCPU, "", r.gpuAttempt
	if !r.gpu || open == nil {
		return nil
	}
	if g.device == nil {
		device, err := open()
		if err != nil {
			g.fail(err)
			return nil
		}
		g.device = device
	}
	g.state = backendCompiling
	if g.prepared == v.effect || g.device.Prepare(v.plan, v.effect.Look.Layers, g.compiled) {
		g.state, g.prepared = backendGPU, v.effect
	}
	return g.device
}

func (g *gpuChoice) fail(err error) {
	if deviceError, ok := errors.AsType[*backend.DeviceError](err); ok {
		err = deviceError.Cause
	}
	g.state, g.failure = backendFailed, err.Error()
}

func (g *gpuChoice) close() {
	if g.device != nil {
		g.device.Close()
	}
}
