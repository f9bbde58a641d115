package play

import "mote/internal/triangles"

// Lamp is a light on a particle. At a distance d, it gives Color × (1 - (d / Radius)⁴)² / d², and beyond Radius nothing.
// All of that is in the game's units.
type Lamp = struct {
	Position [3]float32
	Radius   float32
	Color    [3]float32 // linear
}

// Decal is a box that projects a picture onto the solids within it, against the way of Up.
type Decal struct {
	Center Vec3
	// These lead from the centre to the middles of three faces. The picture's u grows along Right, and its v along Down.
	Right, Up, Down Vec3
	Color           [4]float32 // as a vertex's
	Texture         ID
	// The picture lies on the texture from Corner to Corner + Size.
	Corner, Size [2]float32
	Blend        Blend
}

func (l *DrawList) takeLamps(built *triangles.List, s *space) {
	l.Lamps = built.Lamps
	units := float32(s.unitsPerMeter)
	for i := range l.Lamps {
		lamp := &l.Lamps[i]
		lamp.Position, lamp.Radius = s.out(lamp.Position), lamp.Radius*units
		for channel := range lamp.Color {
			lamp.Color[channel] *= units * units
		}
	}
}

func (l *DrawList) takeDecals(built *triangles.List, s *space) {
	l.Decals = l.Decals[:0]
	for _, d := range built.Decals {
		if l.Options.GammaBlending {
			d.Color = triangles.ForGammaBlending(d.Color)
		}
		l.Decals = append(l.Decals, Decal{
			Center: s.out(d.Center), Right: s.out(d.Axes[0]), Up: s.out(d.Axes[1]), Down: s.out(d.Axes[2]), Color: d.Color,
			Texture: ID(d.Cell.Page.ID), Corner: d.Cell.Corner, Size: d.Cell.Size, Blend: Blend(d.Blend),
		})
	}
}
