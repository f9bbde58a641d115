package ui

import (
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/glutil"
	"mote/internal/platform"
	"mote/internal/ui/session"
)

// ContextLost reports whether Draw has found that the graphics driver was reset.
func (e *Editor) ContextLost() bool { return e.state == contextLost }

// RecoverFromReset goes on in a new window, on the CPU, with the document, its history and the view as they were.
// It returns the window that is open, even with an error.
func (e *Editor) RecoverFromReset(window *platform.Window) (*platform.Window, error) {
	// A driver refuses contexts until the reset is over, which takes seconds.
	const attempts, pause = 30, 500 * time.Millisecond
	e.releaseGraphics()
	var err error
	for range attempts {
		window, err = e.moveToNewWindow(window)
		if err == nil {
			e.state = working
			e.Viewport.Backend.NoteLostContext()
			e.UI.Input.ReleaseAll(imgui.CurrentIO())
			e.playback.start(e.graphics.simulator)
			return window, nil
		}
		time.Sleep(pause)
	}
	return window, fmt.Errorf("%w, and has not come back: %w", glutil.ErrContextLost, err)
}

func (e *Editor) moveToNewWindow(old *platform.Window) (*platform.Window, error) {
	window, err := old.Replace(e.Model.Session.Title())
	if err != nil {
		return old, err
	}
	e.graphics, err = openGraphics(window, e.Model.Wake)
	return window, err
}

// rescueDocument keeps unsaved work when there is no window left to ask in. The error says where it went.
func (e *Editor) rescueDocument() error {
	if !e.Model.Session.History.Dirty() {
		return nil
	}
	file, err := os.CreateTemp("", "rescued-*"+session.Extension)
	if err == nil {
		_, err = file.Write(e.Model.Session.Document().Marshal())
		err = errors.Join(err, file.Close())
	}
	if err != nil {
		return fmt.Errorf("the unsaved changes could not be kept: %w", err)
	}
	return fmt.Errorf("the unsaved changes are in %s", file.Name())
}
