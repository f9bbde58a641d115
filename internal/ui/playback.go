package ui

import (
	"time"

	"mote/internal/compile"
	"mote/internal/sim/backend"
	"mote/internal/timeline"
	"mote/internal/ui/model"
	"mote/internal/ui/panel/timelinepanel"
	"mote/internal/ui/panel/viewport"
	"mote/internal/ui/widget"
)

// playback keeps the player in step with the document and the clock, or else the play-test with the document.
type playback struct {
	ui       *widget.Context
	model    *model.Model
	viewport *viewport.Panel
	timeline *timelinepanel.Panel
	cacheMiB int

	ticked    time.Time       // when time last passed; zero while it stands still
	pausedFor *compile.Effect // the last that the player refused
	seeks     int             // how many frames have been asked of the player
}

// start replaces the player. gpu is nil if the GPU cannot simulate.
func (p *playback) start(gpu backend.Opener) {
	p.stop()
	p.model.Player = timeline.NewPlayer(timeline.Options{
		Threads: p.model.Threads, Budget: p.cacheMiB << 20, OnFrame: p.model.Wake, GPU: gpu,
	})
	p.viewport.SetUpPlayer()
	if p.model.Session.Effect != nil {
		p.seek()
		p.model.Player.SetEffect(p.model.Session.Effect)
	}
	p.sync()
	p.viewport.Picture.Freshness = viewport.Freshness{} // no earlier picture can be mistaken for this effect's
}

func (p *playback) stop() {
	p.viewport.FinishDrawing() // the player's buffers on the GPU go with it
	if p.model.Player != nil {
		p.model.Player.Close()
	}
	p.model.Player = nil
	p.viewport.ForgetPlayer()
}

// suspend takes the effect from the player, which then does no work but keeps its cache.
func (p *playback) suspend() {
	p.model.Player.SetEffect(nil)
	p.viewport.ForgetPlayer()
	p.viewport.Picture.Freshness, p.ticked = viewport.Freshness{}, time.Time{}
	p.seeks++ // the panels of this frame are out of date
}

// resume gives the player the effect as it is now.
func (p *playback) resume() {
	p.viewport.ForgetPlayer()
	p.viewport.SetUpPlayer()
	p.seek()
	if p.model.Session.Effect != nil {
		p.model.Player.SetEffect(p.model.Session.Effect)
	}
}

// sync tells the player of a new effect or a new frame to show.
func (p *playback) sync() {
	p.viewport.Follow.Record()
	doc := p.model.Session.Document()
	p.model.Clock.SetRange(doc.FPS, doc.LastFrame())
	p.model.Session.ShowSprings(p.viewport.ShowsSprings())
	recompiled := p.model.Session.Compile()
	if test := p.model.PlayTest; test != nil {
		test.Advance(p.ui.Now, p.ui.Dialog != nil)
		return
	}
	if recompiled {
		p.model.Player.SetEffect(p.model.Session.Effect)
		p.viewport.Picture.Freshness.Edit()
	}
	p.viewport.Seeds.Sync()
	p.viewport.Follow.Sync(recompiled)
	if p.model.Session.Effect != nil && (recompiled || p.model.Sought != p.model.Clock.Position()) {
		p.seek()
	}
	p.readStatus()
}

func (p *playback) seek() {
	p.model.Sought = p.model.Clock.Position()
	p.seeks++
	p.model.Player.SeekBetween(p.model.Clock.Frame, p.model.Clock.Phase)
}

// collect takes what the background has finished. Call it before the viewport is shown, since it may take a frame back.
func (p *playback) collect() {
	p.viewport.Collect()
	if test := p.model.PlayTest; test != nil {
		if !p.viewport.Drawing() { // or the frame that is being drawn would be written over
			test.Collect()
		}
		p.model.Status = timeline.Status{}
	} else {
		p.readStatus()
	}
}

func (p *playback) readStatus() {
	p.model.Status = p.model.Player.Status()
	p.viewport.Picture.Freshness.Observe(p.model.Status)
}

// running reports whether time passes for the effect.
func (p *playback) running() bool {
	if test := p.model.PlayTest; test != nil {
		return test.Running() && p.ui.Dialog == nil
	}
	return p.model.Clock.Playing && !p.timeline.Scrubbing() && p.ui.Dialog == nil && p.model.Session.Effect != nil &&
		len(p.model.Session.Document().Nodes) > 0
}

// pauseAtLimit stops the clock where the simulation has failed. After a refused edit, the last version that worked can be played.
func (p *playback) pauseAtLimit() {
	switch s := p.model.Status; {
	case s.Pending:
	case s.Refused && p.pausedFor != p.model.Session.Effect:
		p.model.Clock.Playing, p.pausedFor = false, p.model.Session.Effect
	case s.Stopped && p.model.Clock.Frame > s.LastReached:
		p.model.Clock.Playing = false
	}
}

// tick lets time pass, and reports whether that has stopped it.
func (p *playback) tick(now time.Time) (changed bool) {
	if test := p.model.PlayTest; test != nil {
		test.Advance(now, p.ui.Dialog != nil)
		return false
	}
	wasRunning := p.running()
	if wasRunning && !p.ticked.IsZero() {
		p.readStatus()
		p.pauseAtLimit()
		p.model.Clock.Tick(now.Sub(p.ticked), p.model.Status.Pending || p.viewport.HoldsPlayback())
		p.sync()
		p.viewport.Picture.AwaitFrame(now)
	}
	p.ticked = time.Time{}
	if p.running() {
		p.ticked = now
	}
	return wasRunning != p.running()
}

// untilNextFrame reports false if the clock is not what the next frame waits for.
func (p *playback) untilNextFrame(now time.Time) (time.Duration, bool) {
	if test := p.model.PlayTest; test != nil {
		return test.UntilNext(now, p.ui.Dialog != nil)
	}
	if !p.running() || p.model.Player.Status().Pending || p.viewport.HoldsPlayback() {
		return 0, false
	}
	return p.model.Clock.UntilNext() - now.Sub(p.ticked), true
}
