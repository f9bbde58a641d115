//go:build !linux

package platform

// offscreen borrows the context of a hidden window, since these systems have no EGL.
type offscreen struct{ window *Window }

func openOffscreen(debug bool) (*offscreen, error) {
	window, err := openWindow(hiddenWindow, debug)
	if err != nil {
		return nil, err
	}
	return &offscreen{window}, nil
}

func (o *offscreen) share() (*Shared, error) { return o.window.Share() }

func (o *offscreen) close() { o.window.Close() }
