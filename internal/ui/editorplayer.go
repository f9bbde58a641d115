package ui

import "mote/internal/timeline"

func (e *editor) startPlayer() {
	e.stopPlayer()
	e.model.Player = timeline.NewPlayer(timeline.Options{Threads: e.model.Threads, Budget: e.cacheMiB << 20, OnFrame: e.model.Wake, GPU: e.graphics.simulator})
	e.model.Player.UseGPU(e.backend.gpu)
	e.follow.sent = false
	if e.model.Session.Effect != nil {
		e.seek()
		e.model.Player.SetEffect(e.model.Session.Effect)
	}
	e.syncPlayer()
	e.freshness = freshness{} // there is no earlier picture to mistake for this effect's
}

func (e *editor) stopPlayer() {
	if e.model.Player != nil {
		e.model.Player.Close()
	}
	e.model.Player, e.viewport = nil, viewport{camera: e.viewport.camera, options: e.viewport.options}
}

// syncPlayer tells the player of a new effect or a new frame to show.
func (e *editor) syncPlayer() {
	e.recordTake()
	doc := e.model.Session.Document()
	e.model.Clock.SetRange(doc.FPS, doc.LastFrame())
	e.model.Session.ShowSprings(e.viewport.options.springs)
	recompiled := e.model.Session.Compile()
	if recompiled {
		e.model.Player.SetEffect(e.model.Session.Effect)
		e.freshness.edit()
	}
	e.syncFollow(recompiled)
	if e.model.Session.Effect != nil && (recompiled || e.sought != e.model.Clock.Position()) {
		e.seek()
	}
	e.readStatus()
}

func (e *editor) seek() {
	e.sought, e.unshown = e.model.Clock.Position(), true
	e.model.Player.SeekBetween(e.model.Clock.Frame, e.model.Clock.Phase)
}

func (e *editor) readStatus() {
	e.model.Status = e.model.Player.Status()
	e.freshness.observe(e.model.Status)
}
