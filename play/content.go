package play

import (
	"mote/internal/instance"
	"mote/internal/look"
	"mote/internal/sorting"
)

// Content fills in the world's records and materials, as Mote's own renderer takes them, and reuses their memory. They are
// in Mote's coordinates, whatever the settings. The editor draws a play-test so; a game draws the triangles of Draw.
//
// inView says whether a box can be seen. Instances in view count as seen, and wake. If it is nil, all are.
func (w *World) Content(c *look.Content, inView func(low, high Vec3) bool) {
	w.choose(true)
	w.gather(c, inView, func(*loaded, look.Picture) {})
}

// choose readies every instance for gather, and chooses all or none.
func (w *World) choose(all bool) {
	for _, e := range w.effects {
		e.pool.CatchUp()
		for _, in := range e.pool.Instances {
			in.Drawn = all
		}
	}
}

// gather fills in the content of the chosen instances. After each effect that adds some, it calls appended with the picture
// of the first instance drawn.
func (w *World) gather(c *look.Content, inView func(low, high Vec3) bool, appended func(e *loaded, picture look.Picture)) {
	*c = look.Content{Records: c.Records[:0], Materials: c.Materials[:0], Props: c.Props[:0], Guides: c.Guides[:0]}
	c.Picture = look.PlainPicture
	w.appendChosen(c, nil, inView, appended)
}

func (w *World) appendChosen(
	c *look.Content, sorter *sorting.Sorter, inView func(low, high Vec3) bool, appended func(e *loaded, picture look.Picture),
) {
	start := len(c.Materials)
	seen := func(in *instance.Instance) bool {
		bounds := in.LastBounds()
		return inView == nil || inView(bounds.Low, bounds.High)
	}
	for _, e := range w.effects {
		var first *instance.Instance
		for _, in := range e.pool.Instances {
			// What is awake has moved since its bounds were measured, so it is evaluated in any case.
			in.Drawn = in.Drawn && !in.Attention.Hidden && (!in.Asleep || !w.tooFar(in) && seen(in))
			if in.Drawn && first == nil {
				first = in
			}
		}
		if first == nil {
			continue
		}
		picture := first.Picture()
		if len(c.Materials) == start {
			c.Picture, c.Seconds = picture, first.Time()
		}
		e.pool.AppendContent(c, sorter)
		appended(e, picture)
		for _, in := range e.pool.Instances {
			if in.Drawn && seen(in) {
				in.Attention.Unseen = 0
			}
		}
	}
}
