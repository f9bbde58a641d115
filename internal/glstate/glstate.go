// Package glstate lets the renderer borrow a game's OpenGL context. It saves the game's state, gives the renderer the state
// of a new context, and afterwards puts the game's back.
package glstate

import (
	"errors"
	"fmt"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/glutil"
)

// features are the parts of OpenGL beyond 3.3 core that have state which matters here.
type features struct {
	compatibility, sampleShading, indexedBlends, viewportArrays, clipControl, offsetClamp, feedbackObjects bool
	conservativeQueries                                                                                    bool
}

// Guard holds a game's state while the renderer draws. It belongs to one context. It has no pointers, so C may write to it.
type Guard struct {
	has         features
	answer      int32
	drawBuffers int32 // that the context has
	viewports   int32

	switches switches
	bindings bindings
	output   output
	target   target
}

// New looks at what the current context has.
func New() *Guard {
	info, g := glutil.CurrentInfo(), new(Guard)
	since := func(major, minor int, extension string) bool {
		return info.AtLeast(major, minor) || glutil.HasExtension(extension)
	}
	g.has = features{
		compatibility: g.number(gl.CONTEXT_PROFILE_MASK)&gl.CONTEXT_COMPATIBILITY_PROFILE_BIT != 0,
		sampleShading: since(4, 0, "GL_ARB_sample_shading"), indexedBlends: info.AtLeast(4, 0),
		viewportArrays: since(4, 1, "GL_ARB_viewport_array"), clipControl: since(4, 5, "GL_ARB_clip_control"),
		offsetClamp: since(4, 6, "GL_ARB_polygon_offset_clamp"), feedbackObjects: since(4, 0, "GL_ARB_transform_feedback2"),
		conservativeQueries: since(4, 3, "GL_ARB_ES3_compatibility"),
	}
	g.drawBuffers, g.viewports = min(g.number(gl.MAX_DRAW_BUFFERS), mostIndexed), 1
	if g.has.viewportArrays {
		g.viewports = min(g.number(gl.MAX_VIEWPORTS), mostIndexed)
	}
	return g
}

func (g *Guard) number(name uint32) int32 {
	gl.GetIntegerv(name, &g.answer)
	return g.answer
}

func (g *Guard) name(name uint32) uint32 { return uint32(g.number(name)) }

// Run does some work in a clean state. Errors that the game had left waiting are dropped, since OpenGL cannot put them back.
func (g *Guard) Run(work func() error) error {
	dropErrors()
	if err := g.checkIdle(); err != nil {
		return err
	}
	g.saveSwitches()
	defer g.restoreSwitches()
	g.saveBindings()
	defer g.restoreBindings()
	g.saveOutput()
	defer g.restoreOutput()
	defer dropErrors()
	if err := work(); err != nil {
		return err
	}
	switch code := gl.GetError(); code {
	case gl.NO_ERROR:
		return nil
	case gl.CONTEXT_LOST:
		return glutil.ErrContextLost
	default:
		return fmt.Errorf("OpenGL error 0x%04X", code)
	}
}

// RunOn is Run for work that reads and draws a framebuffer's first draw buffer, and must leave its others alone.
func (g *Guard) RunOn(framebuffer uint32, work func() error) error {
	return g.Run(func() error {
		if framebuffer != 0 && !gl.IsFramebuffer(framebuffer) {
			return fmt.Errorf("the current context has no framebuffer %d", framebuffer)
		}
		g.saveTarget(framebuffer)
		defer g.restoreTarget(framebuffer)
		return work()
	})
}

// dropErrors gives up after a few, since a lost context may never run out.
func dropErrors() {
	for left := 16; left > 0 && gl.GetError() != gl.NO_ERROR; {
		left--
	}
}

// checkIdle refuses what cannot be put aside and taken up again.
func (g *Guard) checkIdle() error {
	if gl.GetString(gl.VERSION) == nil {
		return errors.New("no OpenGL context is current on this thread")
	}
	counting := func(kind uint32) bool {
		gl.GetQueryiv(kind, gl.CURRENT_QUERY, &g.answer)
		return g.answer != 0
	}
	if counting(gl.SAMPLES_PASSED) || counting(gl.ANY_SAMPLES_PASSED) ||
		g.has.conservativeQueries && counting(gl.ANY_SAMPLES_PASSED_CONSERVATIVE) {
		return errors.New("an occlusion query is running; end it before Mote draws")
	}
	if g.has.feedbackObjects && g.number(gl.TRANSFORM_FEEDBACK_ACTIVE) != 0 && g.number(gl.TRANSFORM_FEEDBACK_PAUSED) == 0 {
		return errors.New("transform feedback is running; end or pause it before Mote draws")
	}
	return nil
}
