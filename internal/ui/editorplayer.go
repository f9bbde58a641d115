package ui

import (
	"mote/internal/timeline"
	"mote/internal/ui/panel/viewport"
)

func (e *editor) startPlayer() {
	e.stopPlayer()
	e.model.Player = timeline.NewPlayer(
		timeline.Options{Threads: e.model.Threads, Budget: e.cacheMiB << 20, OnFrame: e.model.Wake, GPU: e.graphics.simulator},
	)
	e.model.Player.UseGPU(e.viewport.Backend.GPU)
	e.viewport.Follow.Sent = false
	if e.model.Session.Effect != nil {
		e.seek()
		e.model.Player.SetEffect(e.model.Session.Effect)
	}
	e.syncPlayer()
	e.viewport.Freshness = viewport.Freshness{} // there is no earlier picture to mistake for this effect's
}

func (e *editor) stopPlayer() {
	if e.model.Player != nil {
		e.model.Player.Close()
	}
	e.model.Player = nil
	e.viewport.ForgetPlayer()
}

// syncPlayer tells the player of a new effect or a new frame to show.
func (e *editor) syncPlayer() {
	e.viewport.RecordTake()
	doc := e.model.Session.Document()
	e.model.Clock.SetRange(doc.FPS, doc.LastFrame())
	e.model.Session.ShowSprings(e.viewport.Options.Springs)
	recompiled := e.model.Session.Compile()
	if recompiled {
		e.model.Player.SetEffect(e.model.Session.Effect)
		e.viewport.Freshness.Edit()
	}
	e.viewport.SyncFollow(recompiled)
	if e.model.Session.Effect != nil && (recompiled || e.model.Sought != e.model.Clock.Position()) {
		e.seek()
	}
	e.readStatus()
}

func (e *editor) seek() {
	e.model.Sought, e.unshown = e.model.Clock.Position(), true
	e.model.Player.SeekBetween(e.model.Clock.Frame, e.model.Clock.Phase)
}

func (e *editor) readStatus() {
	e.model.Status = e.model.Player.Status()
	e.viewport.Freshness.Observe(e.model.Status)
}
