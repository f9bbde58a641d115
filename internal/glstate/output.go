package glstate

import "github.com/go-gl/gl/all-core/gl"

// output is how triangles become pixels. A plain call such as glViewport sets every index, so each is saved.
type output struct {
	blends    [mostIndexed]blend
	viewports [mostIndexed]viewport

	clearColor, blendColor                 [4]float32
	clearDepth                             float64
	offsetFactor, offsetUnits, offsetClamp float32
	polygonModes                           [2]int32
	depthMask                              bool
	depthTest, frontFace, provoking        uint32
	culled                                 uint32
	clipOrigin, clipDepths                 uint32
}

var blendNames = [...]uint32{
	gl.BLEND_EQUATION_RGB, gl.BLEND_EQUATION_ALPHA, gl.BLEND_SRC_RGB, gl.BLEND_DST_RGB, gl.BLEND_SRC_ALPHA, gl.BLEND_DST_ALPHA,
}

type blend struct {
	on       bool
	mask     [4]bool
	settings [len(blendNames)]uint32
}

type viewport struct {
	box       [4]float32
	depths    [2]float64
	scissor   [4]int32
	scissored bool
}

func (g *Guard) saveOutput() {
	o := &g.output
	for i := range uint32(g.drawBuffers) {
		g.saveBlend(i, &o.blends[i])
	}
	for i := range uint32(g.viewports) {
		g.saveViewport(i, &o.viewports[i])
	}
	gl.GetFloatv(gl.COLOR_CLEAR_VALUE, &o.clearColor[0])
	gl.GetFloatv(gl.BLEND_COLOR, &o.blendColor[0])
	gl.GetDoublev(gl.DEPTH_CLEAR_VALUE, &o.clearDepth)
	gl.GetFloatv(gl.POLYGON_OFFSET_FACTOR, &o.offsetFactor)
	gl.GetFloatv(gl.POLYGON_OFFSET_UNITS, &o.offsetUnits)
	if g.has.offsetClamp {
		gl.GetFloatv(gl.POLYGON_OFFSET_CLAMP, &o.offsetClamp)
	}
	gl.GetIntegerv(gl.POLYGON_MODE, &o.polygonModes[0])
	o.depthMask, o.depthTest = g.number(gl.DEPTH_WRITEMASK) != 0, g.name(gl.DEPTH_FUNC)
	o.frontFace, o.provoking = g.name(gl.FRONT_FACE), g.name(gl.PROVOKING_VERTEX)
	o.culled = g.name(gl.CULL_FACE_MODE)
	if g.has.clipControl {
		o.clipOrigin, o.clipDepths = g.name(gl.CLIP_ORIGIN), g.name(gl.CLIP_DEPTH_MODE)
		gl.ClipControl(gl.LOWER_LEFT, gl.NEGATIVE_ONE_TO_ONE)
	}
	gl.ColorMask(true, true, true, true)
	gl.DepthRange(0, 1)
	gl.PolygonMode(gl.FRONT_AND_BACK, gl.FILL)
	gl.FrontFace(gl.CCW)
	gl.ProvokingVertex(gl.LAST_VERTEX_CONVENTION)
}

func (g *Guard) restoreOutput() {
	o := &g.output
	for i := range uint32(g.drawBuffers) {
		g.restoreBlend(i, &o.blends[i])
	}
	for i := range uint32(g.viewports) {
		g.restoreViewport(i, &o.viewports[i])
	}
	gl.ClearColor(o.clearColor[0], o.clearColor[1], o.clearColor[2], o.clearColor[3])
	gl.BlendColor(o.blendColor[0], o.blendColor[1], o.blendColor[2], o.blendColor[3])
	gl.ClearDepth(o.clearDepth)
	gl.PolygonOffset(o.offsetFactor, o.offsetUnits)
	if g.has.offsetClamp {
		gl.PolygonOffsetClamp(o.offsetFactor, o.offsetUnits, o.offsetClamp)
	}
	gl.PolygonMode(gl.FRONT_AND_BACK, uint32(o.polygonModes[0]))
	if g.has.compatibility {
		gl.PolygonMode(gl.BACK, uint32(o.polygonModes[1]))
	}
	gl.DepthMask(o.depthMask)
	gl.DepthFunc(o.depthTest)
	gl.FrontFace(o.frontFace)
	gl.CullFace(o.culled)
	gl.ProvokingVertex(o.provoking)
	if g.has.clipControl {
		gl.ClipControl(o.clipOrigin, o.clipDepths)
	}
}

func turnIndexed(capability, index uint32, on bool) {
	if on {
		gl.Enablei(capability, index)
	} else {
		gl.Disablei(capability, index)
	}
}

func (g *Guard) saveBlend(index uint32, b *blend) {
	b.on = gl.IsEnabledi(gl.BLEND, index)
	gl.GetBooleani_v(gl.COLOR_WRITEMASK, index, &b.mask[0])
	for i, name := range blendNames {
		if g.has.indexedBlends {
			gl.GetIntegeri_v(name, index, &g.answer)
		} else {
			gl.GetIntegerv(name, &g.answer)
		}
		b.settings[i] = uint32(g.answer)
	}
}

func (g *Guard) restoreBlend(index uint32, b *blend) {
	turnIndexed(gl.BLEND, index, b.on)
	gl.ColorMaski(index, b.mask[0], b.mask[1], b.mask[2], b.mask[3])
	s := &b.settings
	if g.has.indexedBlends {
		gl.BlendEquationSeparatei(index, s[0], s[1])
		gl.BlendFuncSeparatei(index, s[2], s[3], s[4], s[5])
		return
	}
	gl.BlendEquationSeparate(s[0], s[1])
	gl.BlendFuncSeparate(s[2], s[3], s[4], s[5])
}

func (g *Guard) saveViewport(index uint32, v *viewport) {
	if g.has.viewportArrays {
		gl.GetFloati_v(gl.VIEWPORT, index, &v.box[0])
		gl.GetDoublei_v(gl.DEPTH_RANGE, index, &v.depths[0])
		gl.GetIntegeri_v(gl.SCISSOR_BOX, index, &v.scissor[0])
		v.scissored = gl.IsEnabledi(gl.SCISSOR_TEST, index)
		return
	}
	gl.GetFloatv(gl.VIEWPORT, &v.box[0])
	gl.GetDoublev(gl.DEPTH_RANGE, &v.depths[0])
	gl.GetIntegerv(gl.SCISSOR_BOX, &v.scissor[0])
	v.scissored = gl.IsEnabled(gl.SCISSOR_TEST)
}

func (g *Guard) restoreViewport(index uint32, v *viewport) {
	if g.has.viewportArrays {
		gl.ViewportIndexedfv(index, &v.box[0])
		gl.DepthRangeIndexed(index, v.depths[0], v.depths[1])
		gl.ScissorIndexedv(index, &v.scissor[0])
		turnIndexed(gl.SCISSOR_TEST, index, v.scissored)
		return
	}
	gl.Viewport(int32(v.box[0]), int32(v.box[1]), int32(v.box[2]), int32(v.box[3]))
	gl.DepthRange(v.depths[0], v.depths[1])
	gl.Scissor(v.scissor[0], v.scissor[1], v.scissor[2], v.scissor[3])
	turn(gl.SCISSOR_TEST, v.scissored)
}
