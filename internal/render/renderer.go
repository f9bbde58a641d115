// Package render draws one frame of an effect, on OpenGL 3.3 or WebGL 2. Only records that stay on the GPU need 4.3.
//
// Passes blend premultiplied linear light into a floating-point target, which is then resolved to
// 8-bit sRGB. The editor shows that texture and the command line reads it back, so both see the same picture:
//
//	renderer, err := render.New()
//	err = renderer.Draw(render.Scene{Camera: render.DefaultCamera(), Width: 640, Height: 360, Content: frame.Content})
//	picture, err := renderer.Image()
//
// A Renderer belongs to the context that was current when it was made, and keeps no history.
package render

import (
	"errors"
	"fmt"
	"image"
	"runtime"

	"mote/internal/gl"
	"mote/internal/glutil"
	"mote/internal/look"
	"mote/internal/render/lens"
	"mote/internal/render/texels"
)

// Scene is everything that a picture depends on.
type Scene struct {
	look.Content
	Camera        Camera
	Width, Height int        // in pixels
	Background    [4]float32 // linear, straight alpha
	Output        Output
	// AnyOrder spares the sort if all that blends only adds light. The last bits then depend on the order of the records.
	AnyOrder bool

	// These are for a viewport.

	Preview bool // every prop and the backplate are seen, whatever an export does with them
	Grid    bool // the ground's grid and the guides
	Checker bool // in place of the background
	View    View
	Pace    Pace

	lens *lens.Lens // a host's, which overrides Camera; see DrawFor
}

// Pace draws each pass over the records in several calls, so that other contexts get a turn in between. The picture is the same.
// Records on the GPU always take one call, since their number is not known here.
type Pace struct {
	Parts   int    // under 2 for one call
	Between func() // called after each part but the last
}

// View is a way of showing the particles.
type View uint8

// The views.
const (
	Shaded View = iota
	Wireframe
	Overdraw // how many times each pixel is drawn
)

// Renderer holds the GL objects and the buffers that are reused from frame to frame.
type Renderer struct {
	can       abilities
	scene     Scene // the one being drawn
	frame     frameUniforms
	target    target
	depth     depthScale
	programs  programs
	lines     linePass
	materials materials
	stream    stream
	props     texels.Buffer
	propWords []uint32
	metaballs metaballSurfaces
	lights    lights
	decals    decalDepth
	twists    twists
	prepass   depthPrepass
	bloom     []surface
	backplate backplate
	hosting   hosting
	calls     int
	output    Output
	drawn     bool // the target holds a whole picture
	closed    bool
}

// New prepares to draw in the current context. Shaders are compiled as scenes need them.
func New() (*Renderer, error) {
	can, err := findAbilities()
	if err != nil {
		return nil, fmt.Errorf("cannot start the renderer: %w", err)
	}
	r := &Renderer{can: can, frame: newFrameUniforms(), target: newTarget(can), programs: newPrograms()}
	r.depth = depthScale{clipControl: can.clipControl, perPixel: pixelTolerance()}
	if err := errors.Join(r.lines.open(), glutil.TakeError()); err != nil {
		r.Close()
		return nil, fmt.Errorf("cannot start the renderer: %w", err)
	}
	return r, nil
}

// Draw replaces the picture with the scene's, and changes none of the scene's slices.
// It sets the GL state that it needs, and leaves framebuffer 0 bound with blending off.
func (r *Renderer) Draw(scene Scene) error {
	if r.closed {
		return errors.New("the renderer is closed")
	}
	r.scene, r.output, r.drawn, r.calls = scene, scene.Output, false, 0
	defer func() { r.scene = Scene{} }()
	defer unbind()
	resetState()
	for _, pass := range [...]func(*Renderer) error{
		(*Renderer).prepare, (*Renderer).drawHostSolids, (*Renderer).drawProps, (*Renderer).drawSolids, (*Renderer).drawFlats,
		(*Renderer).drawDecals, (*Renderer).drawGuides, (*Renderer).keepSolidDepth,
		(*Renderer).drawBlended, (*Renderer).drawFilters, (*Renderer).drawDecalFilters,
		(*Renderer).drawDistortion, (*Renderer).drawBloom, (*Renderer).resolve,
	} {
		if err := pass(r); err != nil {
			return err
		}
	}
	r.drawn = true
	return nil
}

func (r *Renderer) prepare() error {
	s := &r.scene
	depth := r.depthNeeded()
	if depth != noDepth && batchOfKind(s.Materials, look.Decal) != 0 {
		depth = multisampledDepth // which is what decals read
	}
	if s.Picture.Aliased {
		depth = min(depth, plainDepth)
	}
	if err := r.target.resize(s.Width, s.Height, depth); err != nil {
		return err
	}
	r.depth.set(s.Camera.usable())
	view := r.frame.set(s, r.target.depth == multisampledDepth)
	if err := r.materials.set(s.Materials, s.Props); err != nil {
		return err
	}
	r.stream.sorter.AnyOrder, r.stream.pace = s.AnyOrder, s.Pace
	if s.lens == nil { // a game keeps its threads to itself
		r.stream.sorter.SetThreads(runtime.GOMAXPROCS(0))
	}
	if err := r.stream.set(&s.Content, &r.materials, &view); err != nil {
		return fmt.Errorf("drawing %d particles: %w", max(len(s.Records), s.Device.Most), err)
	}
	if err := r.findTwists(); err != nil {
		return err
	}
	if err := r.findLights(&view); err != nil {
		return fmt.Errorf("drawing the lights: %w", err)
	}
	r.prepass.plan(s, &r.stream)
	r.target.beginScene()
	return nil
}

// depthNeeded goes by the layers and not by their records, so that an effect's edges look alike in all frames.
func (r *Renderer) depthNeeded() depthKind {
	needed := noDepth
	if r.hostHides() {
		needed = plainDepth
	}
	for i := range r.scene.Materials {
		switch r.scene.Materials[i].Kind {
		case look.Mesh, look.Tube, look.Faces:
			return multisampledDepth
		case look.Metaball:
			needed = plainDepth
		default:
		}
	}
	for i := range r.scene.Props {
		if r.scene.Preview || r.scene.Props[i].Role != look.LeftOut {
			return multisampledDepth
		}
	}
	return needed
}

func (r *Renderer) drawGuides() error {
	if !r.scene.Grid || r.scene.View == Overdraw {
		return nil
	}
	gl.DepthMask(false)
	if _, err := r.programs.use(gridProgram); err != nil {
		return err
	}
	r.drawScreen()
	r.lines.draw(r.scene.Guides)
	r.calls++
	return nil
}

// drawScreen runs the current program on every pixel.
func (r *Renderer) drawScreen() {
	gl.DrawArrays(gl.TRIANGLES, 0, 3)
	r.calls++
}

// Calls is the number of draw calls that the last picture took.
func (r *Renderer) Calls() int { return r.calls }

// Texture is the last picture as a GL texture: 8 bits, sRGB-encoded, straight alpha, bottom row first.
// Sampling does not decode it. Its name stays the same when the size changes.
func (r *Renderer) Texture() uint32 { return r.target.picture.texture }

// Image reads the last picture back: 8-bit sRGB, straight alpha, top row first.
func (r *Renderer) Image() (*image.NRGBA, error) {
	if !r.drawn || r.output != Encoded {
		return nil, errors.New("no picture has been drawn")
	}
	if err := checkMemory(r.target.width, r.target.height, imageBytes); err != nil {
		return nil, err
	}
	defer unbind()
	return r.target.read()
}

// Close frees the GL objects. A second call does nothing.
func (r *Renderer) Close() {
	if r.closed {
		return
	}
	r.frame.close()
	r.target.close()
	r.programs.close()
	r.lines.close()
	r.materials.close()
	r.stream.close()
	r.props.Close()
	r.metaballs.close()
	r.lights.fetched.close()
	r.decals.close()
	r.twists.close()
	r.prepass.close()
	r.backplate.close()
	r.hosting.close()
	for i := range r.bloom {
		r.bloom[i].close()
	}
	*r = Renderer{closed: true}
}

// resetState turns off what other users of the context, such as the editor's panels, may leave on.
func resetState() {
	resetDriver()
	for _, capability := range [...]uint32{gl.SCISSOR_TEST, gl.DEPTH_TEST, gl.CULL_FACE, gl.DITHER, gl.POLYGON_OFFSET_FILL} {
		gl.Disable(capability)
	}
}

func blend(equation, source, destination uint32) {
	gl.Enable(gl.BLEND)
	gl.BlendEquation(equation)
	gl.BlendFunc(source, destination)
}

func blendPremultiplied() { blend(gl.FUNC_ADD, gl.ONE, gl.ONE_MINUS_SRC_ALPHA) }

func unbind() {
	gl.Disable(gl.BLEND)
	gl.Disable(gl.DEPTH_TEST)
	gl.DepthMask(true)
	gl.ColorMask(true, true, true, true)
	gl.PolygonMode(gl.FRONT_AND_BACK, gl.FILL)
	gl.BlendEquation(gl.FUNC_ADD)
	gl.ActiveTexture(gl.TEXTURE0)
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
	gl.BindVertexArray(0)
	gl.UseProgram(0)
}
