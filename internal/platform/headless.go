package platform

import (
	"fmt"

	"mote/internal/glutil"
)

// Context is an OpenGL core context with no window. It draws only into framebuffer objects.
type Context struct {
	info   glutil.Info
	native *offscreen // nil once closed
}

// OpenHeadless opens a context and makes it current. On Linux it needs no display, and prefers a real GPU.
// Several may be open at once, on different goroutines.
func OpenHeadless() (*Context, error) { return openContext(false) }

// OpenHeadlessDebug is OpenHeadless with a debug context, whose driver logs what it objects to.
func OpenHeadlessDebug() (*Context, error) { return openContext(true) }

func openContext(debug bool) (*Context, error) {
	native, err := openOffscreen(debug)
	if err != nil {
		return nil, fmt.Errorf("cannot start OpenGL: %w", err)
	}
	return &Context{info: glutil.CurrentInfo(), native: native}, nil
}

// Info describes the context.
func (c *Context) Info() glutil.Info { return c.info }

// Share makes another context that shares this one's objects. Call it from the goroutine that opened c.
func (c *Context) Share() (*Shared, error) {
	if c.native == nil {
		return nil, errClosed
	}
	return c.native.share()
}

// Close destroys the context and everything made in it. A second call does nothing.
func (c *Context) Close() {
	if c.native != nil {
		c.native.close()
		c.native = nil
	}
}
