package ui

import (
	"slices"
	"time"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/compile"
	"mote/internal/effect"
	"mote/internal/render"
	"mote/internal/ui/dialog/exporting"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/job"
	"mote/internal/ui/model"
	"mote/internal/ui/panel/graphpanel"
	"mote/internal/ui/panel/inspector"
	"mote/internal/ui/panel/particles"
	"mote/internal/ui/panel/scriptpanel"
	"mote/internal/ui/panel/statistics"
	"mote/internal/ui/panel/timelinepanel"
	"mote/internal/ui/panel/viewport"
	"mote/internal/ui/session"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
)

// editor is one window's loop, layout and menus, around its panels. It needs a current GL context, and no window.
type editor struct {
	ui       *widget.Context
	model    *model.Model
	graphics *graphics // nil from the loss of one context until there is another

	viewport   *viewport.Panel
	timeline   *timelinepanel.Panel
	graph      *graphpanel.Panel
	script     *scriptpanel.Panel
	inspector  *inspector.Panel
	particles  *particles.Panel
	statistics *statistics.Panel
	controls   *control.Set
	exports    *exporting.Exports

	menus       []menu
	tabs        []tab
	layout      layout
	remembered  savedLayout // as the preferences have it
	prefsFailed bool
	disk        autosave

	cacheMiB  int
	patience  time.Duration   // for a compilation; 0 waits however long it takes
	pausedFor *compile.Effect // the last that the player refused

	afterFrame  func() // a command that a panel has given
	ticked      time.Time
	unshown     bool // the effect, the time or the timeline's view has changed since it was painted
	closeAsked  bool
	contextLost bool
	done        bool
}

func newEditor(opts Options, in glContext, wake func()) (*editor, error) {
	e := &editor{cacheMiB: opts.CacheMiB, patience: opts.patience}
	e.model = &model.Model{
		Threads: opts.Threads, MaxParticles: opts.MaxParticles, Wake: wake,
		Now: func() time.Time { return e.ui.Now }, Redraw: func() { e.ui.RedrawBy(e.ui.Now) },
	}
	e.ui = widget.NewContext(graph.TextSizes, e.model.Warn)
	e.makePanels()
	var err error
	e.graphics, err = openGraphics(in)
	if err == nil {
		e.viewport.Backend, err = viewport.ChooseBackend(opts.Backend, in.Info(), e.graphics.noCompute)
	}
	if err != nil {
		e.close()
		return nil, err
	}
	e.menus, e.tabs = e.buildMenus(), e.buildTabs()
	e.layout, e.model.Clock.Loop = defaultLayout(), true
	e.openPreferences(opts.Preferences)
	e.restoreLayout()
	if opts.Document == nil {
		opts.Document = effect.New()
	}
	e.open(opts.Document, opts.Path)
	e.startAutosave(opts)
	return e, nil
}

func (e *editor) close() {
	e.stopAutosave()
	if e.model.Prefs != nil {
		_ = e.model.Prefs.Save() // there is no window left to say why in
	}
	e.releaseGraphics()
	e.ui.Close()
}

// releaseGraphics stops the player first, since it works in the shared contexts.
func (e *editor) releaseGraphics() {
	e.controls.DropPictures()
	e.exports.Release()
	e.model.Background.Wait()
	e.stopPlayer()
	if e.graphics != nil {
		e.graphics.close()
		e.graphics = nil
	}
}

// open replaces the document, and plays it from the start.
func (e *editor) open(doc *effect.Document, path string) {
	e.model.Session = session.New(doc, path)
	e.model.Session.MaxParticles = e.model.MaxParticles
	e.model.NoteRecent(path)
	e.model.Session.Worker = job.Worker{Patience: e.patience, Go: e.model.Background.Go, Wake: e.model.Wake}
	e.model.Canvas, e.model.Trail = graph.NewCanvas(e.model.Session.History, path), nil
	e.graph.Reset()
	e.script.Reset()
	e.viewport.Follow = viewport.Follow{}
	e.viewport.Camera = render.NewCamera(doc.Camera.Values())
	e.model.Clock.Seek(0)
	e.model.Clock.ClearLoopRange()
	e.model.Clock.Playing, e.model.Clock.Reverse = true, false
	e.timeline.Reset()
	e.controls.FirstKeyRow = 0
	// A new player, since the old one would go on showing the old effect if this one is faulty.
	e.startPlayer()
}

// running reports whether time passes for the effect.
func (e *editor) running() bool {
	return e.model.Clock.Playing && !e.timeline.Scrubbing && e.ui.Dialog == nil && e.model.Session.Effect != nil &&
		len(e.model.Session.Document().Nodes) > 0
}

// pauseAtLimit stops the clock where the simulation has failed. After a refused edit, the last version that worked can be played.
func (e *editor) pauseAtLimit() {
	switch s := e.model.Status; {
	case s.Pending:
	case s.Refused && e.pausedFor != e.model.Session.Effect:
		e.model.Clock.Playing, e.pausedFor = false, e.model.Session.Effect
	case s.Stopped && e.model.Clock.Frame > s.LastReached:
		e.model.Clock.Playing = false
	}
}

// tick advances playback, and reports whether the interface needs an update for reasons of its own.
// A new frame is not such a reason: the player calls wake when it has one.
func (e *editor) tick(now time.Time) bool {
	wasRunning := e.running()
	if wasRunning && !e.ticked.IsZero() {
		e.readStatus()
		e.pauseAtLimit()
		e.model.Clock.Tick(now.Sub(e.ticked), e.model.Status.Pending)
		e.syncPlayer()
		e.viewport.AwaitFrame(now)
	}
	e.ticked = time.Time{}
	if e.running() {
		e.ticked = now
	}
	return e.ui.Input.Waiting() || wasRunning != e.running() || !e.ui.RedrawAt.IsZero() && !now.Before(e.ui.RedrawAt)
}

// idleFor returns how long the editor may sleep, or reports false if only an event need wake it.
func (e *editor) idleFor(now time.Time) (time.Duration, bool) {
	var waits []time.Duration
	if e.running() && !e.model.Player.Status().Pending {
		waits = append(waits, e.model.Clock.UntilNext()-now.Sub(e.ticked))
	}
	if !e.ui.RedrawAt.IsZero() {
		waits = append(waits, e.ui.RedrawAt.Sub(now))
	}
	if len(waits) == 0 {
		return 0, false
	}
	return slices.Min(waits), true
}

// update runs the interface through all waiting input. Only its last frame is drawn.
func (e *editor) update(now time.Time, size geom.Point) {
	io := imgui.CurrentIO()
	frames := 1
	if size != e.ui.Size || e.closeAsked {
		frames = 3 // imgui sizes a window from its content in the frame before
	}
	e.ui.Size = geom.Pt(max(size.X, 1), max(size.Y, 1))
	io.SetDisplaySize(imgui.Vec2(e.ui.Size))
	// Time passes before the input, or a click after a long sleep would count as held for all of it.
	elapsed := min(now.Sub(e.ui.Now), time.Second)
	e.ui.Now = now
	for range frames {
		e.frame(elapsed)
		elapsed = 0
	}
	for e.ui.Input.Waiting() && !e.done {
		e.ui.LastInput = now
		e.giveWay()
		for range e.ui.Input.Feed(io) {
			e.frame(0)
		}
	}
	e.keepSafe()
	if e.unshown && !e.done {
		e.frame(0) // or the panels would lag, and a picture from before an edit would have no mark
	}
	e.rememberLayout()
	e.savePreferencesSoon()
	e.viewport.AwaitFrame(now)
}

func (e *editor) frame(elapsed time.Duration) {
	imgui.CurrentIO().SetDeltaTime(float32(max(elapsed, time.Microsecond).Seconds()))
	imgui.NewFrame()
	e.ui.RedrawAt, e.unshown = time.Time{}, false
	e.readStatus()
	// A command runs after the panels, so that a value being typed is committed before it is saved.
	command := e.shortcut()
	if e.closeAsked {
		command, e.closeAsked = e.quit, false
	}
	e.ui.ClosePopups = command != nil
	if command != nil {
		imgui.ClearActiveID()
	}
	if chosen := e.menuBar(); chosen != nil {
		command = chosen
	}
	e.panels()
	if e.afterFrame != nil {
		command, e.afterFrame = e.afterFrame, nil
	}
	e.exports.Follow()
	e.ui.ShowDialog()
	if imgui.CurrentIO().WantTextInput() {
		e.ui.RedrawBy(e.ui.Now.Add(200 * time.Millisecond)) // the caret blinks
	}
	if !imgui.IsAnyItemActive() {
		e.model.Session.History.EndGesture()
	}
	imgui.Render()
	if command != nil {
		e.script.Apply()
		command()
	}
	e.ui.Input.EndFrame()
	shown := e.model.Session.Problems
	e.syncPlayer()
	if !slices.Equal(shown, e.model.Session.Problems) {
		e.ui.RedrawBy(e.ui.Now) // an edit that does not compile brings no frame, and so no call to wake
	}
}

// draw shows the last update in the bound framebuffer, unless it finds the context lost.
func (e *editor) draw(width, height int) {
	if e.viewport.Starting {
		e.viewport.Starting = false
		e.ui.RedrawBy(e.ui.Now)
	} else {
		e.viewport.Render(e.graphics.renderer, e.ui.Now, float32(width)/e.ui.Size.X)
		e.noticeLostContext()
		if e.contextLost {
			return
		}
		e.viewport.LeaveGPUIfItCannotDraw()
		e.loadExamplePictures()
	}
	e.graphics.triangles.Draw(e.ui, width, height)
}
