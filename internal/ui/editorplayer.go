package ui

import "mote/internal/timeline"

func (e *editor) startPlayer() {
	e.stopPlayer()
	e.player = timeline.NewPlayer(timeline.Options{Threads: e.threads, Budget: e.cacheMiB << 20, OnFrame: e.wake, GPU: e.graphics.simulator})
	e.player.UseGPU(e.backend.gpu)
	e.follow.sent = false
	if e.session.Effect != nil {
		e.seek()
		e.player.SetEffect(e.session.Effect)
	}
	e.syncPlayer()
	e.freshness = freshness{} // there is no earlier picture to mistake for this effect's
}

func (e *editor) stopPlayer() {
	if e.player != nil {
		e.player.Close()
	}
	e.player, e.viewport = nil, viewport{camera: e.viewport.camera, options: e.viewport.options}
}

// syncPlayer tells the player of a new effect or a new frame to show.
func (e *editor) syncPlayer() {
	e.recordTake()
	doc := e.session.Document()
	e.clock.SetRange(doc.FPS, doc.LastFrame())
	e.session.ShowSprings(e.viewport.options.springs)
	recompiled := e.session.Compile()
	if recompiled {
		e.player.SetEffect(e.session.Effect)
		e.freshness.edit()
	}
	e.syncFollow(recompiled)
	if e.session.Effect != nil && (recompiled || e.sought != e.clock.Position()) {
		e.seek()
	}
	e.readStatus()
}

func (e *editor) seek() {
	e.sought, e.unshown = e.clock.Position(), true
	e.player.SeekBetween(e.clock.Frame, e.clock.Phase)
}

func (e *editor) readStatus() {
	e.status = e.player.Status()
	e.freshness.observe(e.status)
}
