package play

import (
	"mote/internal/instance"
	"mote/internal/look"
)

// Content fills in the world's records and materials, as Mote's own renderer takes them, and reuses their memory. They are
// in Mote's coordinates, whatever the settings. The editor draws a play-test so; a game draws the triangles of Draw.
//
// inView says whether a box can be seen. Instances in view count as seen, and wake. If it is nil, all are.
func (w *World) Content(c *look.Content, inView func(low, high Vec3) bool) {
	*c = look.Content{Records: c.Records[:0], Materials: c.Materials[:0], Props: c.Props[:0], Guides: c.Guides[:0], Picture: look.PlainPicture}
	seen := func(in *instance.Instance) bool {
		bounds := in.LastBounds()
		return inView == nil || inView(bounds.Low, bounds.High)
	}
	pictured := false
	for _, e := range w.effects {
		e.pool.CatchUp()
		drawn := false
		for _, in := range e.pool.Instances {
			// What is awake has moved since its bounds were measured, so it is evaluated in any case.
			in.Drawn = !in.Attention.Hidden && (!in.Asleep || !w.tooFar(in) && seen(in))
			if in.Drawn && !pictured {
				c.Picture, c.Seconds, pictured = in.Picture(), in.Time(), true
			}
			drawn = drawn || in.Drawn
		}
		if drawn {
			e.pool.AppendContent(c)
		}
		for _, in := range e.pool.Instances {
			if in.Drawn && seen(in) {
				in.Attention.Unseen = 0
			}
		}
	}
}
