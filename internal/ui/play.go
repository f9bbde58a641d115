package ui

import (
	"fmt"
	"sync/atomic"
	"time"

	"github.com/go-gl/gl/all-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/compile"
	"mote/internal/compile/schema"
	"mote/internal/diag"
	"mote/internal/effect"
	"mote/internal/glutil"
	"mote/internal/platform"
	"mote/internal/render"
	"mote/internal/runner"
	"mote/internal/timeline"
	"mote/internal/ui/geom"
	"mote/internal/ui/panel/viewport"
	"mote/internal/ui/session"
)

// PlayOptions says what Play shows.
type PlayOptions struct {
	Name     string // for the title
	Document *effect.Document
	Effect   *compile.Effect // the document, compiled
	Threads  int             // for the simulation; 0 for every core
	GPU      bool            // simulate there, or fail
	Warn     func(diag.Problems)
}

func (o PlayOptions) title(loading bool) string {
	if loading {
		return o.Name + " (loading…) - Mote"
	}
	return o.Name + " - Mote"
}

// Play loops an effect alone in a window until the user closes it. Call it from the main goroutine.
func Play(opts PlayOptions) error {
	window, err := platform.OpenWindow(opts.title(true), 1280, 720)
	if err != nil {
		return err
	}
	defer window.Close()
	fitToScreen(window.Window)
	width, height := window.GetFramebufferSize()
	drawLoading(width, height, time.Now())
	window.SwapBuffers()
	s, err := openPlayerWindow(opts, window)
	if err != nil {
		return err
	}
	defer s.close()
	defer func() {
		window.Hide() // closing waits for a step or a compilation that has begun
		glfw.PollEvents()
	}()
	for !window.ShouldClose() {
		drawn, err := s.advance(time.Now())
		if err != nil {
			return err
		}
		if drawn {
			window.SwapBuffers()
		}
		s.waitForEvents()
	}
	return nil
}

// playerWindow is an effect playing in a window with no interface.
type playerWindow struct {
	PlayOptions
	compute
	window   *platform.Window
	renderer *render.Renderer
	picture  uint32 // a framebuffer that reads the renderer's texture
	player   *timeline.Player
	clock    session.Clock
	ticked   time.Time
	waiting  bool // for the player
	loaded   bool // the first frame has come
	camera   render.Camera
	shot     func(seconds float64) effect.Camera
	steered  bool // the user has moved the camera, so it does not follow the effect's
	pointer  geom.Point
	dragging map[glfw.MouseButton]bool
	stale    atomic.Bool // the window does not show the newest frame, camera or size
	warned   map[diag.Problem]bool
}

func openPlayerWindow(opts PlayOptions, window *platform.Window) (*playerWindow, error) {
	s := &playerWindow{
		PlayOptions: opts,
		window:      window,
		camera:      render.NewCamera(opts.Document.Camera.Values()),
		shot:        schema.CameraOverTime(opts.Document.Camera),
		clock:       session.Clock{Playing: true, Loop: true},
		dragging:    map[glfw.MouseButton]bool{},
		warned:      map[diag.Problem]bool{},
	}
	var err error
	if opts.GPU {
		err = s.openSimulator(window)
	}
	if err == nil {
		s.renderer, err = render.New()
	}
	if err != nil {
		s.closeSimulator()
		return nil, err
	}
	gl.GenFramebuffers(1, &s.picture)
	glfw.SwapInterval(1)
	s.listen()
	s.clock.SetRange(opts.Document.FPS, opts.Document.LastFrame())
	s.player = timeline.NewPlayer(timeline.Options{Threads: opts.Threads, Uncached: true, GPU: s.simulator, OnFrame: func() {
		s.stale.Store(true)
		glfw.PostEmptyEvent()
	}})
	s.player.UseGPU(opts.GPU)
	s.player.SetEffect(opts.Effect)
	s.stale.Store(true)
	return s, nil
}

// close stops the player first, since it works in the shared contexts.
func (s *playerWindow) close() {
	s.player.Close()
	s.closeSimulator()
	gl.DeleteFramebuffers(1, &s.picture)
	s.renderer.Close()
}

func (s *playerWindow) listen() {
	s.window.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, _ glfw.ModifierKey) {
		if action == glfw.Press {
			s.press(key)
		}
	})
	s.window.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		s.dragging[button] = action == glfw.Press
	})
	s.window.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) { s.move(geom.Pt(float32(x), float32(y))) })
	s.window.SetScrollCallback(func(_ *glfw.Window, _, steps float64) {
		s.camera.Zoom(steps)
		s.steered = true
		s.stale.Store(true)
	})
	s.window.SetRefreshCallback(func(*glfw.Window) { s.stale.Store(true) })
	s.window.SetFramebufferSizeCallback(func(*glfw.Window, int, int) { s.stale.Store(true) })
}

func (s *playerWindow) press(key glfw.Key) {
	switch key {
	case glfw.KeyEscape:
		s.window.SetShouldClose(true)
	case glfw.KeySpace:
		s.clock.Playing, s.ticked = !s.clock.Playing, time.Time{}
	case glfw.KeyC:
		s.steered = false
		s.stale.Store(true)
	default:
	}
}

func (s *playerWindow) move(to geom.Point) {
	width, height := s.window.GetSize()
	by := to.Sub(s.pointer).Scale(1 / float32(max(min(width, height), 1)))
	s.pointer = to
	switch {
	case s.dragging[glfw.MouseButtonLeft]:
		s.camera.Orbit(float64(by.X), float64(by.Y))
	case s.dragging[glfw.MouseButtonRight] || s.dragging[glfw.MouseButtonMiddle]:
		s.camera.Pan(float64(by.X), float64(by.Y))
	default:
		return
	}
	s.steered = true
	s.stale.Store(true)
}

// advance lets time pass, and draws the window's picture if it has changed. It reports whether it drew.
func (s *playerWindow) advance(now time.Time) (bool, error) {
	// Clear stale before reading the status, so that a frame which arrives between the two sets it again.
	stale, status := s.stale.Swap(false), s.player.Status()
	if err := s.check(status); err != nil {
		return false, err
	}
	// Wait for the GPU's shaders too. Otherwise the CPU would play meanwhile, though the user asked for the GPU.
	s.waiting = status.Pending || status.Compiling
	shown := s.clock.Frame
	if !s.ticked.IsZero() {
		s.clock.Tick(now.Sub(s.ticked), s.waiting)
	}
	frame := s.player.Frame()
	s.ticked = now
	if s.clock.Frame != shown {
		s.player.Seek(s.clock.Frame)
	}
	width, height := s.window.GetFramebufferSize()
	if !s.loaded && !s.waiting {
		s.loaded, stale = true, true
		s.window.SetTitle(s.title(false))
	}
	if s.loaded && !stale || width < 1 || height < 1 {
		return false, nil
	}
	if !s.loaded {
		drawLoading(width, height, now)
		return true, nil
	}
	return true, s.draw(frame, width, height)
}

// check passes each warning on once, and returns whatever has stopped the effect from playing as it was asked to.
func (s *playerWindow) check(status timeline.Status) error {
	switch {
	case status.GPUFailure != "":
		return fmt.Errorf("the GPU failed: %s", status.GPUFailure)
	case status.Problems.Fatal():
		return status.Problems
	}
	for _, problem := range status.Problems {
		if !s.warned[problem] {
			s.warned[problem] = true
			s.Warn(diag.Problems{problem})
		}
	}
	return nil
}

func (s *playerWindow) draw(frame *runner.Frame, width, height int) error {
	if frame != nil && !s.steered {
		now := s.shot(float64(frame.Number) / s.Document.FPS)
		s.camera = render.NewCamera(now.Values())
	}
	scene := render.Scene{
		Camera: viewport.Lens(s.camera, geom.Pt(float32(width), float32(height))), Width: width, Height: height,
		Preview: true, AnyOrder: true, Background: viewport.DefaultBackground.Linear(),
	}
	if frame != nil {
		scene.Content = frame.Content
	}
	if err := s.renderer.Draw(scene); err != nil {
		return err
	}
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, s.picture)
	gl.FramebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, s.renderer.Texture(), 0)
	gl.BlitFramebuffer(0, 0, int32(width), int32(height), 0, 0, int32(width), int32(height), gl.COLOR_BUFFER_BIT, gl.NEAREST)
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, 0)
	gl.Finish() // the player takes the frame's buffer back at the next call of Frame
	if glutil.ContextLost() {
		return glutil.ErrContextLost
	}
	return glutil.TakeError()
}

func (s *playerWindow) waitForEvents() {
	switch wait := s.clock.UntilNext() - time.Since(s.ticked); {
	case s.stale.Load():
		glfw.PollEvents()
	case !s.loaded:
		glfw.WaitEventsTimeout(loadingInterval.Seconds())
	case !s.clock.Playing || s.waiting:
		glfw.WaitEvents()
	case wait > 0:
		glfw.WaitEventsTimeout(wait.Seconds())
	default:
		glfw.PollEvents()
	}
}
