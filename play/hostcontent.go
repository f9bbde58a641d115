package play

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/look"
	"mote/internal/sorting"
)

// ToGame is the matrix from Mote's coordinates to the game's.
func (w *World) ToGame() mgl64.Mat4 { return w.space.toGame.Mul(w.space.unitsPerMeter).Mat4() }

// GameContent is [World.Content] for Mote's own renderer in a game, where effects come and go. It takes the instances in
// only, or all if that is nil. The sorter, unless it is nil, sifts the records as they are written.
//
// The materials start with those of every loaded effect, so the renderer's shaders and textures stay as they are until one is
// loaded or unloaded. The picture is that of the first effect drawn, but each effect's exposure is in its own colours.
func (w *World) GameContent(c *look.Content, only []Instance, sorter *sorting.Sorter, inView func(low, high Vec3) bool) error {
	if w.stepper == nil {
		return ErrClosed
	}
	w.choose(only == nil)
	for _, handle := range only {
		if in := w.instances[handle.id]; in != nil {
			in.Drawn = true
		}
	}
	*c = look.Content{Records: c.Records[:0], Materials: c.Materials[:0], Picture: look.PlainPicture}
	for _, e := range w.effects {
		if standIns := e.pool.StandIns(); len(c.Materials)+len(standIns) <= look.MostLayers/2 {
			c.Materials = append(c.Materials, standIns...)
		}
	}
	records, materials := 0, len(c.Materials)
	w.appendChosen(c, sorter, inView, func(e *loaded, own look.Picture) {
		shared := &c.Picture.Grades
		expose(c, c.Records[records:], own.Grades[look.Exposure]-shared[look.Exposure])
		shareBatches(c, c.Records[records:], materials, len(e.pool.StandIns()))
		records, materials = len(c.Records), len(c.Materials)
		// One effect's wishes must not spoil another.
		c.Picture.Aliased = c.Picture.Aliased && own.Aliased
		if own.Grades[look.Distance] <= 0 || shared[look.Distance] > 0 && own.Grades[look.Distance] > shared[look.Distance] {
			shared[look.Distance] = own.Grades[look.Distance]
		}
	})
	return nil
}

// expose brightens records by some stops.
func expose(c *look.Content, records []look.Record, stops float32) {
	gain := float32(math.Exp2(float64(stops)))
	for i := 0; stops != 0 && i < len(records); i++ {
		r := &records[i]
		if m := &c.Materials[r.Style.Layer()]; r.Part() == 0 && m.Blend != look.Multiply && m.Kind != look.Lamp {
			r.Color[0], r.Color[1], r.Color[2] = gain*r.Color[0], gain*r.Color[1], gain*r.Color[2]
		}
	}
}

// shareBatches saves draw calls where instances differ in their settings, such as by their scale, and so have materials of
// their own. Those start at first, with one for each layer. Records that are not blended join the first instance's batch.
func shareBatches(c *look.Content, records []look.Record, first, layers int) {
	if len(c.Materials)-first <= layers {
		return
	}
	for i := range records {
		r := &records[i]
		if r.Style.Batch() == look.Blended {
			continue
		}
		own := r.Style.Layer()
		if shared := first + (own-first)%layers; drawnAlike(&c.Materials[own], &c.Materials[shared]) {
			r.Style = look.Style((shared+1)<<16 | own)
		}
	}
}

// drawnAlike reports whether a draw call for one copy of a material can also draw another.
func drawnAlike(a, b *look.Material) bool {
	for _, setting := range [...]look.Setting{look.Lighting, look.Gloss, look.Softness, look.Cutoff, look.Reach} {
		x, y := a.Settings[setting], b.Settings[setting]
		// A setting's shader code is left out if it is 0, and metaballs have the settings of their call.
		if (x > 0) != (y > 0) || a.Kind == look.Metaball && setting != look.Softness && x != y {
			return false
		}
	}
	return true
}
