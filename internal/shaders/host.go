package shaders

import (
	_ "embed" // for the text of a host's material
	"fmt"
	"strings"

	"mote/internal/asset/texture"
	"mote/internal/look"
)

//go:embed host/material.glsl
var hostMaterial string

// HostRow is the width, in texels of four words, of the textures that hold a host's words and numbers.
const HostRow = 1024

// HostMaterial is the structure of a material that a game draws with its own renderer.
type HostMaterial struct {
	Kind    look.Kind
	Facing  look.Facing
	Nearest bool
	Shader  *look.Shader // with a Shading stage alone, or nil; its shared words start the numbers
	Tables  []int        // the texel of the numbers where each of the shader's starts
	// Textures is how many it has. The shader's Samplings come first.
	Textures int
	Maps     [look.MapCount]HostMap
}

// HostMap says where a look.Map is. It has no frames if the material lacks it.
type HostMap struct {
	Texture   int
	FirstCell int // a texel of the numbers; each frame has one, with its corner and its size
	Frames    int
}

// GLSL returns declarations for a fragment shader, valid both as GLSL 3.30 and as GLSL ES 3.00. They end in moteShade.
func (h *HostMaterial) GLSL() string {
	var text strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&text, format+"\n", args...) }
	line("precision highp float;\nprecision highp int;")
	for i := range h.Textures {
		line("uniform highp sampler2D moteTexture%d;", i)
	}
	line("const bool BILLBOARD = %t, MESH = %t, RIBBON = %t, DECAL = %t;",
		h.Kind == look.Billboard, h.Kind == look.Mesh, h.Kind == look.Ribbon, h.Kind == look.Decal)
	line("const bool STRAND = %t, FACES = %t, FLAT = %t, STREAK = %t;", h.Kind.Strand(), h.Kind == look.Faces,
		h.Kind == look.Billboard && h.Facing == look.Flat, h.Facing == look.AlongVelocity)
	line("const bool SHARP = %t, OWN_UV = %t;", h.Nearest, h.Shader.Writes(look.Shading, look.ShadeUV))
	line("const int ROW = %d, CARRIED = %d;", HostRow, h.carriedFours())
	line("const float MOTION_REST = %d.0, MOTION_SWING = %d.0;", look.MotionRest, look.MotionSwing)
	for which, name := range [look.MapCount]string{"MOTION_MAP", "NORMAL_MAP", "SIX_WAY_POSITIVE", "SIX_WAY_NEGATIVE"} {
		line("const ivec3 %s = ivec3(%d, %d, %d);", name, h.Maps[which].Texture, h.Maps[which].FirstCell, h.Maps[which].Frames)
	}
	text.WriteString(MaterialPrelude())
	before, after, _ := strings.Cut(hostMaterial, "#include PRINTED")
	text.WriteString(before)

	line("vec4 textureAt(int which, vec2 uv, vec4 steps) {")
	for i := range h.Textures {
		line("\tif (which == %d) return textureGrad(moteTexture%[1]d, uv, steps.xy, steps.zw);", i)
	}
	line("\treturn vec4(0);\n}\n\nvec4 sampled(int which, vec2 uv) {\n\tvec4 steps = stepsOf(uv);")
	for i, s := range h.Shader.Samplings() {
		if s.Nearest {
			line("\tif (which == %d) steps = vec4(0);", i)
		} else if s.Wrap == texture.Repeat {
			line("\tif (which == %d) steps = unwound(steps);", i)
		}
	}
	line("\treturn textureAt(which, uv, steps);\n}\n\nuint gathered(int table, uint index) {")
	for i, table := range h.Shader.Tables() {
		line("\tif (table == %d) return numberAt(%d + int(min(index, %du)));", i, 4*h.Tables[i], len(table.Words)-1)
	}
	line("\treturn 0u;\n}\n\nvoid shade(Surface s, inout Shade o) {")
	if h.Shader != nil {
		text.WriteString(MaterialBody(h.Shader, look.Shading))
	}
	return text.String() + "}" + after
}

func (h *HostMaterial) carriedFours() int {
	if h.Shader == nil {
		return 0
	}
	return (len(h.Shader.Carried) + 3) / 4
}
