package triangles

import (
	"slices"

	"mote/internal/look"
	"mote/internal/shaders"
)

// This file writes a draw's words for the host's shaders. shaders/host/material.glsl describes them, and reads them.

func (b *Builder) addWords(floats ...float32) { b.list.Words = appendFloats(b.list.Words, floats...) }

func (b *Builder) addVector(v vec, last float32) { b.addWords(v.x, v.y, v.z, last) }

func (b *Builder) nextTexel() uint32 { return uint32(len(b.list.Words) / 4) }

func (b *Builder) beginWords() {
	b.layerWords = slices.Grow(b.layerWords[:0], len(b.materials))[:len(b.materials)]
	clear(b.layerWords)
	b.addVector(b.view.eye, b.view.frustum.Eye[3])
	b.addVector(b.view.back, b.options.HostUnit)
	b.addWords(b.options.HostAxes[:]...)
	for _, lamp := range b.list.Lamps {
		nearest := look.NearestToLight(lamp.Radius)
		b.addVector(vecOf(lamp.Position), 1/(lamp.Radius*lamp.Radius))
		b.addVector(vecOf(lamp.Color), nearest*nearest)
	}
}

func (b *Builder) endWords() {
	b.list.Words = inWholeRows(b.list.Words)
	b.padTags(len(b.list.Vertices))
}

// padTags gives empty tags to the vertices of plain batches.
func (b *Builder) padTags(count int) {
	used := len(b.list.Tags)
	b.list.Tags = slices.Grow(b.list.Tags, count-used)[:count]
	clear(b.list.Tags[used:])
}

// wordsOfLayer returns the texel where a piece's settings start.
func (b *Builder) wordsOfLayer(p *piece) uint32 {
	first, s, light := &b.layerWords[p.Style.Layer()], &p.material.Settings, &p.surface.Light
	if *first == 0 {
		*first = b.nextTexel()
		b.addWords(s[look.Lighting], s[look.Gloss], s[look.Softness], s[look.ErosionEdge])
		b.addWords(s[look.MotionX], s[look.MotionY], s[look.BumpX], s[look.BumpY])
		b.addWords(s[look.EmissionR], s[look.EmissionG], s[look.EmissionB], s[look.Cutoff])
		b.addVector(light.toLight, 0)
		b.addVector(light.color, 0)
		b.addVector(light.ambient, 0)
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
func (b *Builder) flagsOf(p *piece) (flags uint32) {
	for bit, set := range [...]bool{
		p.picture.unlit || b.options.HostLights, p.picture.glows, p.solid && p.picture.source.Cutoff > 0, p.picture.source.Alone,
	} {
		if set {
			flags |= 1 << bit
		}
	}
	return flags
}

// tag writes a piece's words, and points its vertices, which are the builder's points, to them.
func (b *Builder) tag(p *piece, start mark, between []int32) {
	layer, shader := b.wordsOfLayer(p), p.surface.Skin.Material.Code.Shader
	fours, first := 0, b.nextTexel()
	if shader != nil {
		fours = (len(shader.Carried) + 3) / 4
	}
	b.list.Words = append(b.list.Words, layer, b.flagsOf(p), uint32(len(b.near)), first+8+uint32(fours*len(between)))
	b.addVector(vecOf(p.Position), p.Size)
	b.addWords(p.Shape[:]...)
	b.addWords(p.Color[:]...)
	frame, next, share := p.picture.framesOf(p.Record)
	for _, i := range [2]int{frame, next} {
		c := &p.picture.uncut[i]
		b.addWords(c.Corner[0], c.Corner[1], c.Size[0], c.Size[1])
	}
	b.addWords(float32(frame), float32(next), share, p.Aspect)
	for i := range 4 {
		b.addWords(b.records[between[i%len(between)]].Progress.Erosion())
	}
	for _, index := range between {
		c := b.carrierOf(index, p.index, shader.Span())
		for word := range 4 * fours {
			b.list.Words = append(b.list.Words, c.word(word))
		}
	}
	for _, lamp := range b.near {
		b.list.Words = append(b.list.Words, uint32(lamp))
	}
	for len(b.list.Words)%4 != 0 {
		b.list.Words = append(b.list.Words, 0)
	}
	b.padTags(start.vertex)
	column, row := float32(first%shaders.HostRow), float32(first/shaders.HostRow)
	for i := range b.points {
		b.list.Tags = append(b.list.Tags, [4]float32{column, row, b.points[i].shares[0], b.points[i].shares[1]})
	}
}
