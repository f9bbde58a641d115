package ui

import (
	"strings"
	"testing"
	"time"

	"github.com/go-gl/gl/all-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/compile"
	"mote/internal/diag"
	"mote/internal/effect"
	"mote/internal/nodes"
	"mote/internal/platform"
	"mote/internal/timeline"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
)

const fountain = `
	"jet": {"type": "emitter.point", "inputs": {"rate": 500, "velocity": [0, 4, 0], "spread": 20}},
	"look": {"type": "render.billboard", "inputs": {"size": 0.2, "color": [0, 1, 0, 1]}},
	"drops": {"type": "system", "inputs": {"emitters": [{"link": "jet"}], "renderers": [{"link": "look"}]}},`

func isGreen(r, g, b uint8) bool { return g > 200 && r < 60 && b < 60 }

// audience watches a playerWindow on a clock of its own.
type audience struct {
	*playerWindow
	t    *testing.T
	time time.Time
}

func watchPlay(t *testing.T, text string, onGPU bool) *audience {
	t.Helper()
	doc, err := effect.Parse("test", []byte(`{"format": 1, "nodes": {`+text+`}}`))
	if err != nil {
		t.Fatal(err)
	}
	compiled, problems := compile.Compile(nodes.All, doc, compile.Options{})
	if problems.Fatal() {
		t.Fatal(problems)
	}
	window, err := platform.OpenWindow("Mote", 320, 200)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(window.Close)
	s, err := openPlayerWindow(
		PlayOptions{Document: doc, Effect: compiled, GPU: onGPU, Warn: func(p diag.Problems) { t.Error(p) }},
		window,
	)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.close)
	return &audience{s, t, time.Unix(0, 0)}
}

// pass lets tenths of a second go by, each once the last has been drawn.
func (a *audience) pass(tenths int) error {
	for ; ; tenths-- {
		for {
			if _, err := a.advance(a.time); err != nil {
				return err
			}
			if !a.waiting && !a.player.Status().Pending && !a.stale.Load() {
				break
			}
			glfw.WaitEventsTimeout(0.01)
		}
		if tenths == 0 {
			return nil
		}
		a.time = a.time.Add(100 * time.Millisecond)
	}
}

func (a *audience) expectFrame(tenths, want int) {
	a.t.Helper()
	if err := a.pass(tenths); err != nil || a.player.Frame().Number != want {
		a.t.Fatalf("frame %d, not %d: %v", a.player.Frame().Number, want, err)
	}
}

// green counts the window's green pixels, and returns the middle of them.
func (a *audience) green() (count int, middle geom.Point) {
	width, height := a.window.GetFramebufferSize()
	pixels := make([]byte, 4*width*height)
	gl.ReadPixels(0, 0, int32(width), int32(height), gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(pixels))
	for i := range width * height {
		if isGreen(pixels[4*i], pixels[4*i+1], pixels[4*i+2]) {
			count, middle = count+1, middle.Shift(float32(i%width), float32(i/width))
		}
	}
	return count, middle.Scale(1 / float32(max(count, 1)))
}

func TestPlayKeepsTimePausesLoopsAndCloses(t *testing.T) {
	for _, onGPU := range []bool{false, true} {
		t.Run(map[bool]string{false: "cpu", true: "gpu"}[onGPU], func(t *testing.T) {
			a := watchPlay(t, fountain, onGPU)
			a.clock.SetRange(60, 60)
			a.expectFrame(5, 30)
			if green, _ := a.green(); green < 20 || a.player.Status().OnGPU != onGPU {
				t.Errorf("%d green pixels, and the status %+v", green, a.player.Status())
			}
			a.press(glfw.KeySpace)
			a.expectFrame(3, 30)
			a.press(glfw.KeySpace)
			a.expectFrame(5, 60)
			a.expectFrame(2, 6)
			a.press(glfw.KeyEscape)
			if !a.window.ShouldClose() {
				t.Error("Escape does not close it")
			}
		})
	}
}

func TestPlayFollowsADragAndANewSizeWhilePaused(t *testing.T) {
	a := watchPlay(t, strings.Replace(fountain, `"rate"`, `"position": [1.5, 0, 0], "rate"`, 1), false)
	a.expectFrame(5, 30)
	a.press(glfw.KeySpace)
	_, before := a.green()
	a.move(geom.Pt(50, 100))
	a.dragging[glfw.MouseButtonLeft] = true
	a.move(geom.Pt(250, 100)) // half a turn
	a.expectFrame(0, 30)
	small, after := a.green()
	if before.X < 165 || after.X > 155 {
		t.Errorf("the fountain went from %v to %v", before, after)
	}
	a.window.SetSize(640, 400)
	for !a.stale.Load() {
		glfw.WaitEvents()
	}
	a.window.SwapBuffers() // the driver resizes its buffers then
	a.expectFrame(0, 30)
	if large, at := a.green(); large < 3*small || at.Distance(after.Scale(2)) > 8 {
		t.Errorf("%d green pixels at %v became %d at %v", small, after, large, at)
	}
}

func TestPlayFollowsTheCamerasKeysUntilTheViewIsMoved(t *testing.T) {
	// The text closes "nodes", to give the file a camera.
	a := watchPlay(t, fountain+`}, "camera": {"target": {"keys": [[0, [0, 1, 0]], [1, [2, 1, 0]]]}`, false)
	a.expectFrame(5, 30)
	if _, at := a.green(); a.camera.Target[0] != 1 || at.X > 150 {
		t.Errorf("it looks at %v, and the fountain is at %v", a.camera.Target, at)
	}
	a.dragging[glfw.MouseButtonLeft] = true
	a.move(geom.Pt(5, 0))
	a.expectFrame(5, 60)
	held := a.camera.Target[0]
	a.press(glfw.KeyC)
	a.expectFrame(0, 60)
	if held != 1 || a.camera.Target[0] != 2 {
		t.Errorf("it looked at x = %v after a drag, and at %v after C", held, a.camera.Target[0])
	}
}

func TestPlayFailsRatherThanGoOnWrongly(t *testing.T) {
	a := watchPlay(t, strings.Replace(fountain, `"rate"`, `"burst": 2e9, "rate"`, 1), false)
	if err := a.pass(1); err == nil || !strings.Contains(err.Error(), "drops") && !strings.Contains(err.Error(), "jet") {
		t.Errorf("too many particles give %v", err)
	}
	if err := a.check(timeline.Status{GPUFailure: "out of memory"}); err == nil || !strings.Contains(err.Error(), "out of memory") {
		t.Errorf("a failed GPU gives %v", err)
	}
}

func TestPlayShowsThatItIsLoadingAndCanBeClosedMeanwhile(t *testing.T) {
	a := watchPlay(t, fountain, false)
	endless, _ := compile.Compile(
		nodes.All,
		effect.SetTiming(effect.MaxFPS, effect.MaxDuration).Apply(a.Document),
		compile.Options{},
	)
	a.player.SetEffect(endless)
	a.player.Seek(endless.LastFrame) // far from ready
	drawn, err := a.advance(a.time)
	width, height := a.window.GetFramebufferSize()
	var dot [4]uint8
	gl.ReadPixels(int32(width/2-12), int32(height/2), 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(&dot[0]))
	lit := theme.Color(dot[0])<<24|theme.Color(dot[1])<<16|theme.Color(dot[2])<<8|0xff == theme.Accent
	if !drawn || err != nil || !lit {
		t.Errorf("drawn: %v, with %v and a first dot of %v", drawn, err, dot)
	}
	a.press(glfw.KeyEscape)
	if !a.window.ShouldClose() {
		t.Error("Escape does not close it")
	}
}
