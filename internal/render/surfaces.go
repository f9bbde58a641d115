package render

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"mote/internal/asset/texture"
	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/render/texels"
	"mote/internal/shaders"
)

// surfaces is the code and the data of a scene's shaders. The code of all is joined, so that one draw call, and so one order,
// can hold any of them.
type surfaces struct {
	printed map[*look.Shader]*printedShader
	bodies  [look.StageCount][]string // each once
	code    surfaceCode
	joined  [look.StageCount][]string // the bodies that code was made of

	words   []uint32
	numbers texels.Buffer
}

// surfaceCode is what surface.glsl includes, in the vertex shader and in the fragment shader.
type surfaceCode struct{ vertex, fragment string }

// printedShader is what is worked out once for a shader.
type printedShader struct {
	bodies    [look.StageCount]string
	samplings []look.Sampling
	tables    []*kernel.Table

	sets   []int // of its samplings
	placed [look.StageCount]string
}

// placedBodies are the bodies, each after the list of sets that surface.glsl asks for.
func (p *printedShader) placedBodies(place func(sheetUse) texturePlace) [look.StageCount]string {
	if len(p.samplings) == 0 {
		return p.bodies
	}
	if slices.EqualFunc(p.samplings, p.sets, func(s look.Sampling, set int) bool { return place(useOf(s)).set == set }) {
		return p.placed
	}
	p.sets = p.sets[:0]
	var numbers []string
	for i, sampling := range p.samplings {
		p.sets = append(p.sets, place(useOf(sampling)).set)
		numbers = append(numbers, strconv.Itoa(p.sets[i]))
	}
	for stage, body := range p.bodies {
		if body != "" {
			p.placed[stage] = "\tconst int sets[] = int[](" + strings.Join(numbers, ", ") + ");\n" + body
		}
	}
	return p.placed
}

func (s *surfaces) begin(materials int) {
	// Every edit makes new shaders, so those of earlier scenes are forgotten now and then.
	if s.printed == nil || len(s.printed) > 256+materials {
		s.printed = map[*look.Shader]*printedShader{}
	}
	for stage := range s.bodies {
		s.bodies[stage] = s.bodies[stage][:0]
	}
	s.words = s.words[:0]
}

func (s *surfaces) of(shader *look.Shader) *printedShader {
	if s.printed[shader] == nil {
		p := &printedShader{samplings: shader.Samplings(), tables: shader.Tables()}
		for stage := range look.StageCount {
			if shader.Has(stage) {
				p.bodies[stage] = shaders.MaterialBody(shader, stage)
			}
		}
		s.printed[shader] = p
	}
	return s.printed[shader]
}

func useOf(sampling look.Sampling) sheetUse {
	return sheetUse{Sheet: sampling.Sheet, repeats: sampling.Wrap == texture.Repeat}
}

// add lays out a material's data, and writes its place and the numbers of its stages to its words of the table of materials.
func (s *surfaces) add(m *look.Material, words []float32, place func(sheetUse) texturePlace) {
	p := s.of(m.Shader)
	for stage, body := range p.placedBodies(place) {
		if body != "" && !slices.Contains(s.bodies[stage], body) {
			s.bodies[stage] = append(s.bodies[stage], body)
		}
		words[firstStageWord+stage] = float32(1 + slices.Index(s.bodies[stage], body))
	}
	words[firstNumberWord] = float32(len(s.words) / 4)
	for _, sampling := range p.samplings {
		at := place(useOf(sampling))
		s.words = append(s.words, uint32(at.set), uint32(at.firstLayer), uint32(sampling.Wrap), uint32(truth(sampling.Nearest)))
	}
	words[firstNumberWord+1] = float32(len(s.words) / 4)
	start := len(s.words) + 4*len(p.tables) + len(m.Shared)
	for _, table := range p.tables {
		s.words, start = append(s.words, uint32(start), uint32(len(table.Words)), 0, 0), start+len(table.Words)
	}
	words[firstNumberWord+2] = float32(len(s.words) / 4)
	s.words = append(s.words, m.Shared...)
	for _, table := range p.tables {
		for _, word := range table.Words {
			s.words = append(s.words, math.Float32bits(word))
		}
	}
	s.words = append(s.words, make([]uint32, -len(s.words)&3)...)
}

func (s *surfaces) finish() error {
	if !slices.EqualFunc(s.joined[:], s.bodies[:], slices.Equal) {
		for stage, bodies := range s.bodies {
			s.joined[stage] = slices.Clone(bodies)
		}
		s.code = surfaceCode{
			shaders.MaterialSwitch("shape", s.bodies[look.Shaping]) + shaders.MaterialSwitch("displace", s.bodies[look.Displacing]),
			shaders.MaterialSwitch("shade", s.bodies[look.Shading]),
		}
	}
	if len(s.words) == 0 {
		return nil
	}
	return texels.Upload(&s.numbers, numbersUnit, texels.FourWords, 0, s.words)
}
