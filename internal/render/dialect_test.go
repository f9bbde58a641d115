package render

import (
	"testing"

	"mote/internal/gl"
	"mote/internal/glutil"
	"mote/internal/platform/gltest"
	"mote/internal/shaders"
)

// Features are constants, so a compiler checks the code of all of them in any variant. Only macros need variants of their own.
func TestTheShadersAreValidInWebGLsDialect(t *testing.T) {
	gltest.Open(t)
	if !glutil.HasExtension("GL_ARB_ES3_compatibility") {
		t.Skip("this driver does not compile GLSL ES 3.00")
	}
	code := surfaceCode{
		vertex:   shaders.MaterialSwitch("shape", nil) + shaders.MaterialSwitch("displace", nil),
		fragment: shaders.MaterialSwitch("shade", nil),
	}
	variants := []variant{
		gridProgram, {vertex: "line.vert", fragment: "line.frag"},
		splatProgram(blendAnchors, 1), splatProgram(sumField, 4), splatProgram(sumSurface, 2), splatProgram(testAnchors, 1),
	}
	for _, name := range []string{"bloom", "resolve", "liquid", "twist", "metaball_find", "metaball_shade"} {
		variants = append(variants, screenProgram(name+".frag"))
	}
	for _, f := range []features{shades | deforms | writesDepth | multiplies, shades | decals} {
		variants = append(variants, variant{vertex: "particle.vert", fragment: "particle.frag", features: f, code: code})
	}
	for _, v := range variants {
		p, err := linkProgram(v, shaders.Web)
		if err != nil {
			t.Error(err)
			continue
		}
		gl.DeleteProgram(p.id)
	}
}
