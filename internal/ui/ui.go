// Package ui is the editor: its window, layout and menus, and the bare window of Play.
//
// A frame has two halves. Update feeds input to imgui and runs the panels, which read the document and
// hand edits to its history; it makes no GL call. Draw puts the result on the screen. Neither waits for
// the simulation, which runs behind a timeline.Player, nor for a slow picture, which a drawthread.Thread draws.
// Neither runs unless something has changed.
//
// Each panel and dialog is a package below panel or dialog, drawn with a widget.Context from a model.Model.
// The Workspace joins the panels and lays them out, and buildMenus lists their commands. The Editor's other
// parts each have one job: playback, files, autosave, disk, drops and preferences.
package ui

import (
	"errors"
	"sync/atomic"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/effect"
	"mote/internal/platform"
)

// compilePatience is how long an edit may hold up the interface. A slower one is compiled behind it.
const compilePatience = 6 * time.Millisecond

// picturePatience is how long the viewport's picture may hold up the interface. A slower one is shown when it is done.
const picturePatience = 25 * time.Millisecond

// Options says what the editor opens with.
type Options struct {
	Path     string           // where the document is saved; "" for an untitled one
	Document *effect.Document // nil for an empty effect
	CacheMiB int              // the cache's memory; 0 for the default
	Threads  int              // for the simulation; 0 for every core
	Backend  string           // "cpu" or "gpu"; "" for the GPU where there is a real one

	MaxParticles int // live at once; 0 for the default

	Preferences string // their file; "" to keep them in memory
	Autosaves   string // their folder; "" for none
	Welcome     bool   // begin at the start screen

	patience        time.Duration // how long an edit waits for the compiler; 0 for however long it takes
	picturePatience time.Duration // the same for the viewport's picture
}

// Run shows the editor until the user closes it. Call it from the main goroutine.
func Run(opts Options) error {
	window, err := platform.OpenHiddenWindow("Mote", defaultWindowSize.Width, defaultWindowSize.Height)
	if err != nil {
		return err
	}
	defer func() { window.Close() }() // it may have been replaced by then

	var woken atomic.Bool
	wake := func() {
		woken.Store(true)
		glfw.PostEmptyEvent()
	}
	opts.patience, opts.picturePatience = compilePatience, picturePatience
	e, err := NewEditor(opts, window, wake)
	if err != nil {
		return err
	}
	defer e.Close()
	e.SkipFirstPicture()
	restoreWindow(window.Window, e.Model.Prefs)
	desk := attachDesktop(window.Window, e, wake)

	scenes := newProbe()
	woken.Store(true)
	for e.state != finished {
		now := time.Now()
		changed := woken.Swap(false)
		if e.Tick(now) || changed {
			e.Update(now, desk.measure(e))
			desk.show(e)
			scenes.print(e, desk)
		}
		if e.ContextLost() {
			window, err = e.RecoverFromReset(window)
			if err != nil {
				return errors.Join(err, e.rescueDocument())
			}
			desk = attachDesktop(window.Window, e, wake)
			wake()
		}
		switch wait, timed := e.IdleFor(time.Now()); {
		case e.state == finished || woken.Load() || timed && wait <= 0:
			glfw.PollEvents()
		case timed:
			glfw.WaitEventsTimeout(wait.Seconds())
		default:
			glfw.WaitEvents()
		}
	}
	return nil
}
