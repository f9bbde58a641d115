package render

import (
	"slices"

	"mote/internal/gl"
	"mote/internal/look"
	"mote/internal/render/texels"
	"mote/internal/sorting"
)

// lights are the particles' lamps in one frame. Their table follows that of the materials, in the same buffer, since a
// shader has few samplers to spare. lamps.glsl reads it.
type lights struct {
	features features // lamps if any layer is of lights, whether or not it has particles now
	seen     []sorting.Light
	grid     sorting.LightGrid
	view     sorting.Frustum
	first    [3]int32 // the texel of the first light, and the words of the grid's starts and of its lists
	fetched  surface  // for lights that are on the GPU
}

// batchOfKind is the batch that all layers of lights, or of decals, share. It is 0 if there are none.
func batchOfKind(layers []look.Material, kind look.Kind) int {
	for i := range layers {
		if layers[i].Kind == kind {
			return i + 1
		}
	}
	return 0
}

// findLights takes the lights that the sort has kept. It culls them by their radius, so those beyond the view's edge are there.
func (r *Renderer) findLights(view *sorting.Frustum) error {
	l, batch := &r.lights, batchOfKind(r.scene.Materials, look.Lamp)
	l.features, l.seen, l.view = 0, l.seen[:0], *view
	if batch == 0 {
		return nil
	}
	l.features = lamps
	if r.stream.onDevice {
		if err := r.fetchLights(batch); err != nil {
			return err
		}
	} else {
		command := r.stream.commands[batch]
		for _, entry := range r.stream.inOrder[command.Start:][:command.Instances] {
			record := &r.scene.Records[entry.Index()]
			l.seen = append(l.seen, sorting.Light{Position: record.Position, Radius: record.Size, Color: record.Color})
		}
	}
	l.seen = slices.DeleteFunc(l.seen, func(light sorting.Light) bool { return !(light.Radius > 0) || !finite(light.Color[:]...) })
	if len(l.seen) == 0 {
		return nil
	}
	l.grid.Fill(l.seen, view, float32(r.scene.Width)/float32(r.scene.Height))
	r.materials.words = l.appendTable(r.materials.words, r.frame.block)
	return texels.Upload(&r.materials.table, materialsUnit, texels.FourFloats, 0, r.materials.words)
}

// appendTable adds two texels for each light, in the view's space, and then the grid.
func (l *lights) appendTable(words []float32, frame *frameBlock) []float32 {
	l.first[0] = int32(len(words) / 4)
	for i := range l.seen {
		light := &l.seen[i]
		at := frame.view.Mul4x1([4]float32{light.Position[0], light.Position[1], light.Position[2], 1})
		nearest := look.NearestToLight(light.Radius)
		words = append(words, at[0], at[1], at[2], 1/max(light.Radius*light.Radius, 1e-18),
			light.Color[0], light.Color[1], light.Color[2], max(nearest*nearest, 1e-12))
	}
	for i, numbers := range [...][]int32{l.grid.Starts, l.grid.Lights} {
		l.first[1+i] = int32(len(words))
		for _, number := range numbers {
			words = append(words, float32(number))
		}
	}
	return append(words, make([]float32, -len(words)&3)...)
}

// showTo sets the uniforms of lamps.glsl, if the current program has the feature.
func (l *lights) showTo(p *program, f features) {
	if f&lamps == 0 {
		return
	}
	cells := l.grid.Cells
	if len(l.seen) == 0 {
		cells = [3]int{}
	}
	gl.Uniform3i(p.at("lampCells"), int32(cells[0]), int32(cells[1]), int32(cells[2]))
	gl.Uniform3i(p.at("lampTable"), l.first[0], l.first[1], l.first[2])
	gl.Uniform4f(p.at("lampExtent"), l.view.HalfSize[0], l.view.HalfSize[1], l.view.Spread[0], l.view.Spread[1])
	gl.Uniform2f(p.at("lampDepths"), l.grid.Near, l.grid.Far)
}
