package flipbook

import (
	"slices"

	"mote/internal/asset/texture"
	"mote/internal/look"
)

// moving is a frame to be drawn for its motion; see look.Content.Motion.
type moving struct {
	look.Content
	camera *lens
	aspect float64
}

// neighbour is another cell, in which a record may find where it goes.
type neighbour struct {
	look.Content
	factor float32                 // 1 for the next cell, and -1 for the one before
	known  func(identity) identity // what a record is called there
}

// newMoving gives each record a target in the first neighbour that has it, or else stands it still.
func newMoving(c look.Content, camera *lens, aspect float64, neighbours ...neighbour) moving {
	count, layers := len(c.Records), len(c.Materials)
	c.Records, c.Materials = slices.Concat(c.Records, c.Records), slices.Clone(c.Materials)
	for i := range count {
		c.Records[count+i] = asTarget(c.Records[i], layers, 0)
	}
	c.Materials = appendForTargets(c.Materials, c.Materials)
	for _, other := range slices.Backward(neighbours) {
		if len(c.Materials)+len(other.Materials) > look.MostLayers {
			continue
		}
		places := make(map[identity]int, len(other.Records))
		for i := range other.Records {
			places[identityOf(&other.Records[i])] = i
		}
		for i := range count {
			if at, found := places[other.known(identityOf(&c.Records[i]))]; found {
				c.Records[count+i] = asTarget(other.Records[at], len(c.Materials), other.factor)
			}
		}
		c.Materials = appendForTargets(c.Materials, other.Materials)
	}
	for i := range count {
		if r := &c.Records[i]; r.Part() == 0 && c.Materials[r.Style.Layer()].Distorts {
			r.Radius = 0
		}
	}
	c.Motion = true
	c.Picture.Grades[look.Exposure], c.Picture.Grades[look.Bloom], c.Picture.Backplate = 0, 0, nil
	return moving{c, camera, aspect}
}

// asTarget hides a record, and moves it to a later copy of its material.
func asTarget(r look.Record, firstLayer int, factor float32) look.Record {
	r.Style = look.Style(firstLayer + r.Style.Layer())
	if r.Part() == 0 {
		r.Radius, r.Color = 0, [4]float32{factor}
	}
	return r
}

// appendForTargets copies materials. Only billboards and models are shaped again, so the rest need nothing of theirs.
func appendForTargets(all, materials []look.Material) []look.Material {
	for _, m := range materials {
		if m.Kind != look.Billboard && m.Kind != look.Mesh {
			m = look.Material{Kind: look.Billboard, Texture: texture.BuiltIn("square")}
		}
		m.Count = 0
		all = append(all, m)
	}
	return all
}

// signed returns the frame that shows the positive parts of the moves times a sign.
func (m moving) signed(sign float32) look.Content {
	c := m.Content
	c.Records, c.Materials = slices.Clone(c.Records), slices.Clone(c.Materials)
	count := len(c.Records) / 2
	for i := range count {
		r, target := &c.Records[i], &c.Records[count+i]
		if r.Part() > 0 {
			continue
		}
		target.Color[0] *= sign
		// Metaballs have shaders of their own, which blend their colours.
		if material := &c.Materials[r.Style.Layer()]; material.Kind == look.Metaball {
			material.Settings[look.Lighting], material.Settings[look.Gloss] = 0, 0
			weight, move := min(slices.Max(r.Color[:]), 1), m.move(r, target)
			r.Color = [4]float32{weight * max(move[0], 0), weight * max(move[1], 0), weight, r.Color[3]}
		}
	}
	return c
}

// move is moveOfParticle in motion.glsl.
func (m moving) move(r, target *look.Record) [2]float32 {
	from, to := m.camera.place(r), m.camera.place(target)
	if !(max(from.Z(), to.Z()) < 0) {
		return [2]float32{}
	}
	seen := m.camera.project(to).Sub(m.camera.project(from)).Mul(float64(target.Color[0]))
	return bounded([2]float32{float32(seen.X() / m.aspect), float32(-seen.Y())})
}
