package render

import (
	"errors"
	"fmt"

	"mote/internal/gl"
	"mote/internal/look"
	"mote/internal/render/lens"
	"mote/internal/sorting"
)

// Host is a game's picture, over which particles are to be drawn.
type Host struct {
	Lens        lens.Lens
	Framebuffer uint32
	Viewport    [4]int32 // the left, the bottom, the width and the height
	Depth       DepthSource
	// DepthTexture is for TextureDepth. It is a plain 2D one, with a texel for each pixel of the framebuffer.
	DepthTexture uint32
	Output       HostOutput
	// FormatKey, unless it is 0, stands for the framebuffer's format, which is then asked for only once. In a browser each
	// answer waits for the GPU's process.
	FormatKey uint32
	// WriteDepth adds the depth of the opaque particles to the framebuffer's.
	WriteDepth bool
	// Alone replaces the viewport by the particles, with premultiplied alpha. The host's picture is not read.
	Alone bool
	// Rehearse first compiles every program that the content's materials can need, with or without particles.
	Rehearse bool
}

// DepthSource says where a host's solids are found.
type DepthSource uint8

// The sources.
const (
	FramebufferDepth DepthSource = iota // its own, if it has any
	TextureDepth
	NoHostDepth
)

// HostOutput says what a host's framebuffer holds.
type HostOutput uint8

// The outputs.
const (
	Finished       HostOutput = iota // sRGB; the particles get their bloom and tone map
	FinishedLinear                   // the same as linear light, which the host encodes later
	LinearLight                      // light of any strength, which the host gives its own bloom and tone map
)

// TextureUnits is how many the renderer uses, from the first.
const TextureUnits = unitCount

// hosting is what drawing for a host keeps.
type hosting struct {
	Host
	format      hostFormat
	formats     map[uint32]hostFormat
	color       hostCopy
	depth       hostCopy
	sampler     uint32
	answer      *int32 // of a query; apart, since C may not be handed memory that holds Go pointers
	rehearsal   rehearsal
	writesDepth bool // in this frame
}

// rehearsal is a frame with no particles, which makes every draw call all the same.
type rehearsal uint8

const (
	noRehearsal rehearsal = iota
	plainRehearsal
	prepassRehearsal
)

// Expect returns the sorter of the next DrawFor, which can sift that draw's records as they are written.
func (r *Renderer) Expect(l *lens.Lens, farthest float32) *sorting.Sorter {
	view := l.Frustum(farthest)
	r.stream.sorter.Expect(&view)
	return &r.stream.sorter
}

// DrawFor lays the content over a host's picture. It expects OpenGL's state as a new context has it, but for bindings and
// blending, and restores none: that is for the caller, who knows what the host needs.
func (r *Renderer) DrawFor(host *Host, content *look.Content) error {
	if err := host.check(); err != nil {
		return err
	}
	if r.closed {
		return errors.New("the renderer is closed")
	}
	h := &r.hosting
	h.Host = *host
	scene := Scene{Content: *content, Camera: cameraAt(&h.Lens), Width: h.Lens.Width, Height: h.Lens.Height, lens: &h.Lens}
	scene.AnyOrder = true
	if h.Output == LinearLight {
		scene.Picture.Grades[look.Bloom] = 0
	}
	r.calls, r.lights.seen = 0, r.lights.seen[:0]
	if len(content.Records) == 0 && !h.Alone && !h.Rehearse {
		return nil
	}
	if err := h.inspect(); err != nil {
		return err
	}
	if h.Rehearse {
		if err := r.rehearse(scene); err != nil {
			return err
		}
	}
	defer func() { r.drawn = false }() // the picture is the host's
	return r.Draw(scene)
}

func (h *Host) check() error {
	switch {
	case h.Depth > NoHostDepth:
		return fmt.Errorf("there is no source of depth numbered %d", h.Depth)
	case h.Output > LinearLight:
		return fmt.Errorf("there is no output numbered %d", h.Output)
	case h.Depth == TextureDepth && h.DepthTexture == 0:
		return errors.New("the depth is to come from a texture, but none is given")
	}
	return nil
}

// cameraAt stands where a lens does, for what needs only that and the kind of view. A game names no target, so this
// one is at a usual distance.
func cameraAt(l *lens.Lens) Camera {
	const distance = 5
	c := Camera{Position: l.Eye, Target: l.Eye.Add(l.Forward.Mul(distance)), FOV: defaultFOV}
	if l.Ortho {
		c.Ortho = 2 / l.Projection().At(1, 1)
	}
	return c
}

// lookThrough puts a lens in place of the block's camera.
func (b *frameBlock) lookThrough(l *lens.Lens) {
	b.view, b.projection, b.nearPlane, b.farPlane = narrow(l.View()), narrow(l.Projection()), float32(l.Near), float32(l.Far)
	// Strands are cut at 1/500 of this, which is then just beyond the near plane.
	b.targetDistance = float32(505 * l.Near)
}

// Lamps lists the lights that reached into the last picture, until the next is drawn.
func (r *Renderer) Lamps() []sorting.Light { return r.lights.seen }

func (r *Renderer) rehearse(scene Scene) error {
	h := &r.hosting
	defer func() { h.rehearsal, r.stream.mayHaveAll = noRehearsal, false }()
	scene.Records, r.stream.mayHaveAll = nil, true
	if h.Output != LinearLight {
		scene.Picture.Grades[look.Bloom] = 1
	}
	for _, h.rehearsal = range [...]rehearsal{plainRehearsal, prepassRehearsal} {
		if err := r.Draw(scene); err != nil {
			return err
		}
	}
	for pass := 0; pass < 2 && batchOfKind(scene.Materials, look.Tube) != 0; pass++ {
		if _, err := r.programs.use(twistProgram(pass)); err != nil {
			return err
		}
	}
	return nil
}

// hostHides reports whether a host has solids that hide particles.
func (r *Renderer) hostHides() bool { return r.scene.lens != nil && r.hosting.Depth != NoHostDepth }

// drawHostSolids lays down the host's depth, as that of a holdout.
func (r *Renderer) drawHostSolids() error {
	h := &r.hosting
	for i := 0; h.rehearsal == prepassRehearsal && i < len(r.scene.Materials); i++ {
		m := &r.scene.Materials[i]
		r.prepass.hasModels, r.prepass.mayBeLiquid[i+1] = r.prepass.hasModels || m.Overlaps(), m.Kind == look.Metaball
	}
	if !r.hostHides() {
		return nil
	}
	texture := h.DepthTexture
	if h.Depth == FramebufferDepth {
		if err := h.copyDepth(); err != nil {
			return err
		}
		texture = h.depth.texture
	}
	p, err := r.useHostProgram("host_depth.frag", 0)
	if err != nil {
		return err
	}
	// Depth that was taken at a sample is not that of the pixel's middle, nor of another sample.
	const toSample = 0.45
	slack := toSample * (truth(h.format.multisampled) + truth(r.target.depth == multisampledDepth && r.depth.clipControl))
	gl.Uniform2f(p.at("doubt"), slack, h.depthGrain())
	r.target.resumeScene()
	bindTexture(hostUnit, gl.TEXTURE_2D, texture)
	// The host's texture may be set to compare, or to use mipmaps that it lacks.
	gl.BindSampler(hostUnit, h.plainSampler())
	gl.ColorMask(false, false, false, false)
	r.drawScreen()
	gl.ColorMask(true, true, true, true)
	gl.BindSampler(hostUnit, 0)
	bindTexture(hostUnit, gl.TEXTURE_2D, 0)
	return nil
}

// keepSolidDepth copies the depth for the host, before the prepass adds that of translucent things.
func (r *Renderer) keepSolidDepth() error {
	h := &r.hosting
	h.writesDepth = false
	if r.scene.lens == nil || !h.WriteDepth || h.format.depthBits == 0 {
		return nil
	}
	for i := range r.scene.Materials {
		switch m := &r.scene.Materials[i]; m.Kind {
		case look.Mesh, look.Tube, look.Faces, look.Metaball:
			h.writesDepth = h.writesDepth || !m.Distorts && r.stream.mayHave(i+1)
		default:
		}
	}
	if h.writesDepth {
		r.target.copyDepth()
	}
	return nil
}

// resolveForHost takes the place of resolve.
func (r *Renderer) resolveForHost() error {
	h, t := &r.hosting, &r.target
	if !h.Alone {
		if err := h.copyColor(); err != nil {
			return err
		}
	}
	p, err := r.useHostProgram("host_picture.frag", 0)
	if err != nil {
		return err
	}
	r.showLight(p)
	p.setBool("unclamped", h.Output == LinearLight)
	p.setBool("alone", h.Alone)
	// Sampling decodes an sRGB texture. WebGL also encodes what is drawn into one, which OpenGL does only if asked.
	encoded := h.Output == Finished && !h.format.srgb
	p.setBool("decodes", encoded)
	p.setBool("encodes", encoded || h.format.srgb && !gl.WebGL)
	bindTexture(hostUnit, gl.TEXTURE_2D, h.color.texture)
	gl.Disable(gl.BLEND)
	gl.BindFramebuffer(gl.FRAMEBUFFER, h.Framebuffer)
	gl.Viewport(h.Viewport[0], h.Viewport[1], h.Viewport[2], h.Viewport[3])
	if h.rehearsal != noRehearsal {
		gl.Viewport(0, 0, 0, 0)
	}
	r.drawScreen()
	if !h.writesDepth {
		return nil
	}

	if _, err := r.useHostProgram("host_depth.frag", 1); err != nil {
		return err
	}
	t.solidDepth.bind(depthUnit)
	gl.Enable(gl.DEPTH_TEST)
	gl.DepthFunc(gl.LESS)
	if h.Lens.Depths == lens.ReversedDepth {
		gl.DepthFunc(gl.GREATER)
	}
	gl.DepthMask(true)
	gl.ColorMask(false, false, false, false)
	r.drawScreen()
	return nil
}

// useHostProgram also sets the uniforms of host.glsl.
func (r *Renderer) useHostProgram(fragment string, pass int) (*program, error) {
	p, err := r.programs.use(variant{vertex: "screen.vert", fragment: fragment, pass: pass})
	if err != nil {
		return nil, err
	}
	l, box := &r.hosting.Lens, &r.hosting.Viewport
	var scale, offset [2]float32
	for axis, own := range [...]int{l.Width, l.Height} {
		scale[axis] = float32(l.Mirror[axis] * float64(own) / float64(box[2+axis]))
		offset[axis] = float32(own)/2 - scale[axis]*(float32(box[axis])+float32(box[2+axis])/2)
	}
	gl.Uniform4f(p.at("toOwn"), scale[0], scale[1], offset[0], offset[1])
	gl.Uniform4f(p.at("hostBox"), float32(max(box[0], 0)), float32(max(box[1], 0)), float32(box[0]+box[2]), float32(box[1]+box[3]))
	toView := narrow(l.ToView)
	z, w := toView.Row(2), toView.Row(3)
	gl.Uniform4f(p.at("toZ"), z[0], z[1], z[2], z[3])
	gl.Uniform4f(p.at("toW"), w[0], w[1], w[2], w[3])
	p.setBool("reversed", l.Depths == lens.ReversedDepth)
	return p, nil
}
