package ui

import (
	"errors"
	"slices"
	"time"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect"
	"mote/internal/glutil"
	"mote/internal/platform"
	"mote/internal/ui/dialog/exporting"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/job"
	"mote/internal/ui/model"
	"mote/internal/ui/session"
	"mote/internal/ui/widget"
	"mote/internal/watch"
)

// Editor is one window's interface: it runs the frames, and holds the parts that do each job.
// It needs a current GL context, and no window. Run gives it one, and tests work it through package uitest.
type Editor struct {
	UI    *widget.Context
	Model *model.Model
	Workspace
	Exports *exporting.Exports

	graphics    *graphics // nil from the loss of one context until there is another
	menuBar     menuBar
	playback    playback
	files       files
	autosave    autosave
	disk        disk
	drops       drops
	preferences preferences
	patience    time.Duration // how long an edit waits for the compiler; 0 for however long it takes

	state      editorState
	fromWindow func() // a command for the next frame, as from the close button; may be nil
	fromPanel  func() // a command to run after this frame; may be nil
}

// editorState is where the editor is in its life.
type editorState int

const (
	working     editorState = iota
	starting                // the next Draw leaves out the effect
	contextLost             // nothing can be drawn until RecoverFromReset has made a new window
	finished                // the user has quit
)

// NewEditor opens a document in the current GL context. It calls wake, from any goroutine, when it needs an Update.
func NewEditor(opts Options, in GLContext, wake func()) (*Editor, error) {
	e := assemble(opts, wake)
	var err error
	e.graphics, err = openGraphics(in, wake)
	if err == nil {
		err = e.Viewport.Backend.Choose(opts.Backend, in.Info())
	}
	if err != nil {
		e.Close()
		return nil, err
	}
	e.Model.Clock.Loop = true
	e.preferences.load(opts.Preferences)
	e.restoreLayout()
	if opts.Document == nil {
		opts.Document = effect.New()
	}
	e.Open(opts.Document, opts.Path)
	e.autosave.start(opts.Autosaves)
	if e.UI.Dialog == nil && !e.autosave.offerRecovery() && opts.Welcome {
		e.showStartScreen()
	}
	return e, nil
}

// assemble makes the editor's parts, and gives each the others that it needs.
func assemble(opts Options, wake func()) *Editor {
	m := &model.Model{Threads: opts.Threads, MaxParticles: opts.MaxParticles, Wake: wake}
	ui := widget.NewContext(graph.TextSizes, m.Warn)
	m.Now, m.Redraw = func() time.Time { return ui.Now }, func() { ui.RedrawBy(ui.Now) }
	e := &Editor{UI: ui, Model: m, Workspace: Workspace{ui: ui, model: m, layout: defaultLayout()}, patience: opts.patience}
	e.makePanels(e)
	e.Viewport.Patience = opts.picturePatience
	e.Exports = exporting.New(ui, m, func() (*platform.Shared, error) { return e.graphics.context.Share() })
	e.playback = playback{ui: ui, model: m, viewport: e.Viewport, timeline: e.Timeline, cacheMiB: opts.CacheMiB}
	e.files = files{ui: ui, model: m, exports: e.Exports, open: e.Open, exit: func() { e.state = finished }}
	e.autosave = autosave{ui: ui, model: m, files: &e.files}
	e.disk = disk{ui: ui, model: m, workspace: &e.Workspace, watcher: watch.New(wake)}
	e.drops = drops{ui: ui, model: m, files: &e.files, applyScript: e.Script.Apply}
	e.preferences = preferences{ui: ui, model: m}
	e.menuBar = menuBar{ui: ui, model: m, script: e.Script, menus: e.buildMenus()}
	return e
}

// Close stops all background work, and frees what the editor has in the GL context.
func (e *Editor) Close() {
	e.disk.watcher.Close()
	e.autosave.stop(e.state == finished)
	if e.Model.Prefs != nil {
		_ = e.Model.Prefs.Save() // there is no window left to say why in
	}
	e.releaseGraphics()
	e.UI.Close()
}

// releaseGraphics stops the player first, since it works in the shared contexts.
func (e *Editor) releaseGraphics() {
	e.Controls.DropPictures()
	e.Graph.DropPictures()
	e.Exports.Release()
	e.endPlayTest()
	e.Viewport.ForgetPlayer()
	e.Model.Background.Wait()
	e.playback.stop()
	if e.graphics != nil {
		e.graphics.close()
		e.graphics = nil
	}
}

// Open replaces the document, and plays it from the start.
func (e *Editor) Open(doc *effect.Document, path string) {
	e.endPlayTest()
	e.Model.Session = session.New(doc, path)
	e.Model.Session.MaxParticles = e.Model.MaxParticles
	e.Model.NoteRecent(path)
	e.Model.Session.Worker = job.Worker{Patience: e.patience, Go: e.Model.Background.Go, Wake: e.Model.Wake}
	e.Model.Canvas, e.Model.Trail = graph.NewCanvas(e.Model.Session.History, path), nil
	e.reset()
	e.Model.Clock.Seek(0)
	e.Model.Clock.ClearLoopRange()
	e.Model.Clock.Playing, e.Model.Clock.Reverse = true, false
	// Start a new player, since the old one would go on showing the old effect if this one is faulty.
	e.playback.start(e.graphics.simulator)
}

// Tick advances playback, and reports whether the interface needs an update for reasons of its own.
// A new frame is not such a reason: the player calls wake when it has one.
func (e *Editor) Tick(now time.Time) bool {
	stopped := e.playback.tick(now)
	return stopped || e.UI.Input.Waiting() || !e.UI.RedrawAt.IsZero() && !now.Before(e.UI.RedrawAt)
}

// IdleFor returns how long the editor may sleep, or reports false if only an event need wake it.
func (e *Editor) IdleFor(now time.Time) (time.Duration, bool) {
	var waits []time.Duration
	if wait, timed := e.playback.untilNextFrame(now); timed {
		waits = append(waits, wait)
	}
	if !e.UI.RedrawAt.IsZero() {
		waits = append(waits, e.UI.RedrawAt.Sub(now))
	}
	if len(waits) == 0 {
		return 0, false
	}
	return slices.Min(waits), true
}

// sizingFrames is how many frames imgui takes to size a new window, since it goes by the content of the frame before.
const sizingFrames = 3

// Update runs the interface through all waiting input. Only its last frame is drawn.
func (e *Editor) Update(now time.Time, size geom.Point) {
	io := imgui.CurrentIO()
	frames := 1
	if size != e.UI.Size || e.fromWindow != nil {
		frames = sizingFrames
	}
	e.UI.Size = geom.Pt(max(size.X, 1), max(size.Y, 1))
	io.SetDisplaySize(imgui.Vec2(e.UI.Size))
	// Time passes before the input, or a click after a long sleep would count as held for all of it.
	elapsed := min(now.Sub(e.UI.Now), time.Second)
	e.UI.Now = now
	var outdated bool
	for range frames {
		outdated = e.frame(elapsed)
		elapsed = 0
	}
	for e.UI.Input.Waiting() && e.state != finished {
		e.UI.LastInput = now
		e.dismissOpeningDialog()
		for range e.UI.Input.Feed(io) {
			outdated = e.frame(0)
		}
	}
	reloaded, dropped := e.disk.follow(), e.drops.take()
	if reloaded || dropped {
		for range sizingFrames { // either may have opened a dialog
			outdated = e.frame(0)
		}
	}
	e.disk.watcher.Watch(e.Model.Session.Needs())
	e.autosave.keep()
	if outdated && e.state != finished {
		e.frame(0) // or the panels would lag, and a picture from before an edit would have no mark
	}
	e.rememberLayout()
	e.preferences.saveSoon()
	e.Viewport.Picture.AwaitFrame(now)
}

// frame runs the interface once. It reports whether the effect, the time or the timeline's view changed meanwhile,
// so that what it painted is out of date.
func (e *Editor) frame(elapsed time.Duration) (outdated bool) {
	imgui.CurrentIO().SetDeltaTime(float32(max(elapsed, time.Microsecond).Seconds()))
	imgui.NewFrame()
	e.UI.RedrawAt = time.Time{}
	seeks := e.playback.seeks
	e.playback.collect()
	// A command runs after the panels, so that a value being typed is committed before it is saved.
	command := e.menuBar.shortcut()
	if e.fromWindow != nil {
		command, e.fromWindow = e.fromWindow, nil
	}
	e.UI.ClosePopups = command != nil
	if command != nil {
		imgui.ClearActiveID()
	}
	if chosen := e.menuBar.show(); chosen != nil {
		command = chosen
	}
	moved := e.show(e.playback.running)
	if e.fromPanel != nil {
		command, e.fromPanel = e.fromPanel, nil
	}
	e.Exports.Follow()
	e.UI.ShowDialog()
	if imgui.CurrentIO().WantTextInput() {
		e.UI.RedrawBy(e.UI.Now.Add(200 * time.Millisecond)) // the caret blinks
	}
	if !imgui.IsAnyItemActive() {
		e.Model.Session.History.EndGesture()
	}
	imgui.Render()
	if command != nil {
		e.Script.Apply()
		command()
	}
	e.UI.Input.EndFrame()
	shown := e.Model.Session.Problems
	e.playback.sync()
	if !slices.Equal(shown, e.Model.Session.Problems) {
		e.UI.RedrawBy(e.UI.Now) // an edit that does not compile brings no frame, and so no call to wake
	}
	return moved || e.playback.seeks != seeks
}

// SkipFirstPicture makes the next Draw leave out the effect, so that the interface appears before its shaders are compiled.
func (e *Editor) SkipFirstPicture() { e.state = starting }

// Draw shows the last update in the bound framebuffer, unless it finds the context lost.
func (e *Editor) Draw(width, height int) {
	if e.state == starting {
		e.state = working
		e.UI.RedrawBy(e.UI.Now)
	} else {
		repaint, err := e.Viewport.Render(e.graphics.thread, float32(width)/e.UI.Size.X)
		if errors.Is(err, glutil.ErrContextLost) || glutil.ContextLost() {
			if e.state != finished {
				e.state = contextLost
			}
			return
		}
		if repaint {
			e.frame(0)
		}
		e.Viewport.Backend.LeaveGPUIfItCannotDraw()
		if e.graphics.pictures.load() {
			e.Model.Wake()
		}
	}
	textures := e.graphics.thread.Textures()
	e.graphics.triangles.Draw(e.UI, width, height, textures[:])
}
