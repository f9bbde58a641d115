package triangles

import (
	"slices"

	"mote/internal/look"
	"mote/internal/shaders"
)

// wordWriter writes a draw's words and tags for the host's shaders. shaders/host/material.glsl describes them, and reads them.
type wordWriter struct {
	*drawing
	layerWords []uint32 // by material, the texel of its settings in the list's words, or 0
}

func (w *wordWriter) add(floats ...float32) { w.list.Words = appendFloats(w.list.Words, floats...) }

func (w *wordWriter) addVector(v vec, last float32) { w.add(v.x, v.y, v.z, last) }

func (w *wordWriter) nextTexel() uint32 { return uint32(len(w.list.Words) / 4) }

func (w *wordWriter) begin() {
	w.layerWords = slices.Grow(w.layerWords[:0], len(w.materials))[:len(w.materials)]
	clear(w.layerWords)
	w.addVector(w.view.eye, w.view.frustum.Eye[3])
	w.addVector(w.view.back, w.options.HostUnit)
	w.add(w.options.HostAxes[:]...)
	for _, lamp := range w.list.Lamps {
		nearest := look.NearestToLight(lamp.Radius)
		w.addVector(vecOf(lamp.Position), 1/(lamp.Radius*lamp.Radius))
		w.addVector(vecOf(lamp.Color), nearest*nearest)
	}
}

func (w *wordWriter) end() {
	w.list.Words = inWholeRows(w.list.Words)
	w.padTags(len(w.list.Vertices))
}

// padTags gives empty tags to the vertices of plain batches.
func (w *wordWriter) padTags(count int) {
	used := len(w.list.Tags)
	w.list.Tags = slices.Grow(w.list.Tags, count-used)[:count]
	clear(w.list.Tags[used:])
}

// wordsOfLayer returns the texel where a piece's settings start.
func (w *wordWriter) wordsOfLayer(p *piece) uint32 {
	first, s, light := &w.layerWords[p.Style.Layer()], &p.material.Settings, &p.surface.Light
	if *first == 0 {
		*first = w.nextTexel()
		w.add(s[look.Lighting], s[look.Gloss], s[look.Softness], s[look.ErosionEdge])
		w.add(s[look.MotionX], s[look.MotionY], s[look.BumpX], s[look.BumpY])
		w.add(s[look.EmissionR], s[look.EmissionG], s[look.EmissionB], s[look.Cutoff])
		w.addVector(light.toLight, 0)
		w.addVector(light.color, 0)
		w.addVector(light.ambient, 0)
	}
	return *first
}

// framesOf gives the two frames that a record lies between, and the share of the second.
func (p *part) framesOf(r *look.Record) (first, second int, share float32) {
	frame := r.Progress.Frame()
	first = min(int(frame), len(p.uncut)-1)
	second = (first + 1) % len(p.uncut)
	if p.uncut[second].Page != p.uncut[first].Page || second == first {
		return first, first, 0
	}
	return first, second, frame - float32(int(frame))
}

// flagsOf has a bit for each of UNLIT, GLOWS, CUT_OUT and ALONE.
func (w *wordWriter) flagsOf(p *piece) (flags uint32) {
	for bit, set := range [...]bool{
		p.picture.unlit || w.options.HostLights, p.picture.glows, p.solid && p.picture.source.Cutoff > 0, p.picture.source.Alone,
	} {
		if set {
			flags |= 1 << bit
		}
	}
	return flags
}

// tag writes a piece's words, and points its vertices, which the points describe, to them. near has the lamps that reach it.
func (w *wordWriter) tag(p *piece, start mark, between []int32, points []point, near []int32) {
	layer, shader := w.wordsOfLayer(p), p.surface.Skin.Material.Code.Shader
	fours, first := 0, w.nextTexel()
	if shader != nil {
		fours = (len(shader.Carried) + 3) / 4
	}
	w.list.Words = append(w.list.Words, layer, w.flagsOf(p), uint32(len(near)), first+8+uint32(fours*len(between)))
	w.addVector(vecOf(p.Position), p.Size)
	w.add(p.Shape[:]...)
	w.add(p.Color[:]...)
	frame, next, share := p.picture.framesOf(p.Record)
	for _, i := range [2]int{frame, next} {
		c := &p.picture.uncut[i]
		w.add(c.Corner[0], c.Corner[1], c.Size[0], c.Size[1])
	}
	w.add(float32(frame), float32(next), share, p.Aspect)
	for i := range 4 {
		w.add(w.records[between[i%len(between)]].Progress.Erosion())
	}
	for _, index := range between {
		c := w.carrierOf(index, p.index, shader.Span())
		for word := range 4 * fours {
			w.list.Words = append(w.list.Words, c.word(word))
		}
	}
	for _, lamp := range near {
		w.list.Words = append(w.list.Words, uint32(lamp))
	}
	for len(w.list.Words)%4 != 0 {
		w.list.Words = append(w.list.Words, 0)
	}
	w.padTags(start.vertex)
	column, row := float32(first%shaders.HostRow), float32(first/shaders.HostRow)
	for i := range points {
		w.list.Tags = append(w.list.Tags, [4]float32{column, row, points[i].shares[0], points[i].shares[1]})
	}
}
