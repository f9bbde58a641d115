package render

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/glutil"
	"mote/internal/look"
)

// Mesa reads its version override once, so the tests run again in a process of their own.
// Those that need 4.3 are left out, as are the slow ones whose shaders others use too.
func TestEverythingDrawsOnOpenGL33(t *testing.T) {
	if os.Getenv("MESA_GL_VERSION_OVERRIDE") == "3.3" {
		r, info := openRenderer(t), glutil.CurrentInfo()
		if info.Software && info.AtLeast(4, 0) {
			t.Errorf("the override gave %v", info)
		}
		err := r.Draw(onDevice(t, frontScene(square(0, 0, 0, 1, red))))
		if !info.AtLeast(4, 3) && (err == nil || !strings.Contains(err.Error(), "4.3")) {
			t.Errorf("sprites on the GPU gave the error %v, want one that asks for OpenGL 4.3", err)
		}
		return
	}
	const skipped = "-test.skip=^Test(Device|Gallery|ASplash)"
	command := exec.CommandContext(t.Context(), os.Args[0], skipped) //nolint:gosec // this very test binary
	command.Env = append(os.Environ(), "MESA_GL_VERSION_OVERRIDE=3.3", "MESA_GLSL_VERSION_OVERRIDE=330",
		"MESA_EXTENSION_OVERRIDE=-GL_ARB_clip_control")
	var output bytes.Buffer
	command.Stdout, command.Stderr = &output, &output
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Parallel() // the other tests run meanwhile
	if err := command.Wait(); err != nil {
		t.Errorf("%v\n%s", err, &output)
	}
}

func TestTheTextureHoldsThePictureBottomUp(t *testing.T) {
	r := openRenderer(t)
	want := picture(t, r, frontScene(square(1, 1, 0, 1, [4]float32{0.5, 0, 0, 0.5})))
	flipRows(want.Pix, want.Stride)
	got := make([]byte, len(want.Pix))
	gl.BindTexture(gl.TEXTURE_2D, r.Texture())
	gl.GetTexImage(gl.TEXTURE_2D, 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(got))
	if !bytes.Equal(got, want.Pix) {
		t.Error("the texture is not the image upside down")
	}
}

func TestDrawIgnoresStateLeftByOthers(t *testing.T) {
	r := openRenderer(t)
	gl.Enable(gl.SCISSOR_TEST)
	gl.Scissor(0, 0, 1, 1)
	gl.Enable(gl.CULL_FACE)
	gl.CullFace(gl.FRONT_AND_BACK)
	gl.BlendEquation(gl.MIN)
	gl.ActiveTexture(gl.TEXTURE3)
	wantPixel(t, picture(t, r, frontScene(square(0, 0, 0, 1, red))), 32, 32, [4]int{255, 0, 0, 255})
}

func TestAnImpossibleSizeIsAnErrorThatTheRendererSurvives(t *testing.T) {
	r := openRenderer(t)
	for _, size := range [][2]int{{0, 64}, {64, -1}, {1 << 20, 64}, {64, math.MaxInt}} {
		err := r.Draw(Scene{Width: size[0], Height: size[1]})
		if err == nil || !strings.Contains(err.Error(), fmt.Sprintf("%dx%d", size[0], size[1])) {
			t.Errorf("%v: error = %v, want one that names the size", size, err)
		}
		if _, err := r.Image(); err == nil {
			t.Errorf("%v: Image gave a picture after a failed Draw", size)
		}
		wantPixel(t, picture(t, r, Scene{Width: 3, Height: 5, Background: blue}), 2, 4, [4]int{0, 0, 255, 255})
	}
}

func TestAClosedRendererRefusesToDraw(t *testing.T) {
	r := openRenderer(t)
	r.Close()
	if r.Draw(frontScene()) == nil {
		t.Error("Draw gave no error")
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	r := openRenderer(t)
	scene := frontScene(cloud(1000, 0.1)...)
	scene.Grid, scene.Guides = true, []look.Line{{To: [3]float32{1, 1, 0}, Color: red}}
	allocations := testing.AllocsPerRun(5, func() {
		if err := r.Draw(scene); err != nil {
			t.Fatal(err)
		}
	})
	if allocations > 0 {
		t.Errorf("a frame allocates %v times", allocations)
	}
}

func BenchmarkDraw(b *testing.B) {
	for _, count := range []int{0, 10_000, 100_000, 1_000_000} {
		b.Run(fmt.Sprintf("sprites=%d", count), func(b *testing.B) {
			r := openRenderer(b)
			scene := sceneFrom(DefaultCamera(), 1280, 720, cloud(count, 0.02)...)
			scene.Grid, scene.Background = true, black
			picture(b, r, scene) // sizes the buffers
			for b.Loop() {
				if err := r.Draw(scene); err != nil {
					b.Fatal(err)
				}
				gl.Finish()
			}
		})
	}
}
