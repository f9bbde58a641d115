package ui

import (
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/glutil"
	"mote/internal/platform"
	"mote/internal/sim/backend"
	"mote/internal/sim/gpu"
	"mote/internal/ui/drawthread"
	"mote/internal/ui/widget"
)

// GLContext is the current context: a window's, or one with no window.
type GLContext interface {
	Info() glutil.Info
	Share() (*platform.Shared, error)
}

// graphics is everything that belongs to one GL context, and is lost with it.
type graphics struct {
	context   GLContext
	thread    *drawthread.Thread
	triangles *widget.Triangles
	pictures  pictures
	compute
}

// compute is the GPU as a place to simulate.
type compute struct {
	simulator backend.Opener // nil if the GPU cannot simulate
	noCompute error          // why not
	shared    []*platform.Shared
}

func openGraphics(context GLContext, wake func()) (*graphics, error) {
	thread, err := drawthread.Open(context.Share, wake)
	if err != nil {
		return nil, err
	}
	g := &graphics{context: context, thread: thread, pictures: pictures{textures: map[string]uint32{}}}
	g.triangles, err = widget.NewTriangles(imgui.CurrentIO())
	if err != nil {
		thread.Close()
		return nil, err
	}
	g.noCompute = g.openSimulator(context)
	return g, nil
}

// openSimulator makes a context to step in and one to compile in, so that neither holds up the other.
func (g *compute) openSimulator(context GLContext) error {
	if err := gpu.Unavailable(context.Info()); err != nil {
		return err
	}
	for range 2 {
		shared, err := context.Share()
		if err != nil {
			return err
		}
		g.shared = append(g.shared, shared)
	}
	g.simulator = gpu.Opener(g.shared[0], g.shared[1])
	return nil
}

func (g *compute) closeSimulator() {
	for _, shared := range g.shared {
		shared.Close()
	}
}

func (g *graphics) close() {
	g.closeSimulator()
	g.triangles.Close()
	g.thread.Close()
}
