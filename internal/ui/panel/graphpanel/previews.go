package graphpanel

import (
	"time"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/compile/preview"
	"mote/internal/effect"
	"mote/internal/sim"
	"mote/internal/ui/graph"
	"mote/internal/ui/job"
	"mote/internal/ui/model"
	"mote/internal/ui/widget"
)

// previews keeps the pictures of the values that depend on the surface. Only those in view are painted, and in the background.
type previews struct {
	ui    *widget.Context
	model *model.Model

	set    *preview.Set     // nil until the first is ready
	canvas *graph.Canvas    // the one that knows of set
	doc    *effect.Document // the last that was faulty

	shown    map[string]*shownPicture // by node
	painting job.Job[[]paintedPicture]
	started  time.Time     // when the last pictures were asked for
	took     time.Duration // to paint them
}

// subject is all that decides a picture.
type subject struct {
	value *preview.Value
	side  int
	clock sim.Clock
}

type shownPicture struct {
	subject
	moves   bool
	texture uint32
}

type paintedPicture struct {
	node string
	subject
	preview.Picture
	took time.Duration
}

// follow takes the session's latest values, and has the canvas make room for them.
func (p *previews) follow() {
	if doc := p.model.Session.Document(); doc != p.doc && p.model.Session.Problems.Fatal() {
		p.doc = doc
		p.ui.RedrawBy(p.ui.Now) // the edit is compiled after this frame, and may bring no other
	}
	var path []string
	for _, visit := range p.model.Trail {
		path = append(path, visit.Node)
	}
	set, canvas := p.model.Session.Previews(path), p.model.Canvas
	if set == p.set && canvas == p.canvas {
		return
	}
	p.set, p.canvas = set, canvas
	if set == nil {
		return
	}
	roomy := map[string]bool{}
	for id := range set.Nodes {
		roomy[id] = true
	}
	for id := range set.Faulty {
		if canvas.IsPreviewed(id) { // or the graph would jump at each slip in a formula
			roomy[id] = true
		}
	}
	canvas.SetPreviewed(roomy)
}

// value returns what an output gives, or nil if that does not depend on the surface.
func (p *previews) value(output graph.Socket) *preview.Value {
	if p.set == nil {
		return nil
	}
	if len(p.set.Arguments) > 0 {
		if node := p.model.Session.Graph().Nodes[output.Node]; node != nil && node.Type == effect.InputsType {
			return p.set.Arguments[output.Name]
		}
	}
	return p.set.Nodes[output.Node][output.Name]
}

// show brings the pictures of some nodes up to date, as far as it can at once, and forgets all others.
func (p *previews) show(wanted map[string]subject) {
	if painted, ready := p.painting.Collect(); ready {
		p.take(painted)
	}
	for id, shown := range p.shown {
		if wanted[id].value == nil {
			gl.DeleteTextures(1, &shown.texture)
			delete(p.shown, id)
		}
	}
	var due []paintedPicture
	edited := false
	for id, want := range wanted {
		shown := p.shown[id]
		changed := shown == nil || shown.value != want.value || shown.side != want.side
		if changed || shown.moves && shown.clock != want.clock {
			due, edited = append(due, paintedPicture{node: id, subject: want}), edited || changed
		}
	}
	if len(due) > 0 {
		p.paint(due, p.model.Clock.Playing && !edited)
	}
}

// paint starts on some pictures. If they only follow playback, it neither waits for them nor asks for a frame of their own.
func (p *previews) paint(due []paintedPicture, playback bool) {
	interval := max(time.Second/32, 3*p.took) // leaves the processor to the simulation
	worker := p.model.Session.Worker
	worker.Patience = min(worker.Patience, 2*time.Millisecond)
	if playback {
		worker.Patience, worker.Wake = min(worker.Patience, time.Nanosecond), func() {}
	}
	if playback || p.painting.Busy() {
		p.ui.RedrawBy(p.ui.Now.Add(time.Second / 8)) // in case playback stops
	}
	if p.painting.Busy() || playback && p.ui.Now.Sub(p.started) < interval {
		return
	}
	p.started = p.ui.Now
	painted, ready := p.painting.Run(worker, func() []paintedPicture {
		for i := range due {
			start := time.Now()
			due[i].Picture = due[i].value.Paint(due[i].side, due[i].clock)
			due[i].took = time.Since(start)
		}
		return due
	})
	if ready {
		p.take(painted)
	}
}

func (p *previews) take(painted []paintedPicture) {
	if p.shown == nil {
		p.shown = map[string]*shownPicture{}
	}
	p.took = 0
	for _, made := range painted {
		p.took += made.took
		shown := p.shown[made.node]
		if shown == nil {
			shown = &shownPicture{}
			p.shown[made.node] = shown
			gl.GenTextures(1, &shown.texture)
		}
		shown.subject, shown.moves = made.subject, made.Moves
		gl.BindTexture(gl.TEXTURE_2D, shown.texture)
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, int32(made.side), int32(made.side), 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(made.Pix))
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
	}
}

// DropPictures forgets the previews' textures. Call it when their GL context goes.
func (gp *Panel) DropPictures() { gp.previews.shown = nil }
