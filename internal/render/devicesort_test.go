package render

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/look"
	"mote/internal/platform/gltest"
	"mote/internal/shaders/sort"
)

// upload makes a buffer as look.DeviceSprites describes, whose header claims count records.
func upload[T any](tb testing.TB, records []T, count int) uint32 {
	tb.Helper()
	var record T
	size := len(records) * int(unsafe.Sizeof(record))
	buffer := generate(gl.GenBuffers)
	tb.Cleanup(func() { release(gl.DeleteBuffers, buffer) })
	gl.BindBuffer(gl.ARRAY_BUFFER, buffer)
	gl.BufferData(gl.ARRAY_BUFFER, headerBytes+size, nil, gl.STATIC_DRAW)
	gl.BufferSubData(gl.ARRAY_BUFFER, 0, wordBytes, gl.Ptr([]uint32{uint32(count)}))
	gl.BufferSubData(gl.ARRAY_BUFFER, headerBytes, size, unsafe.Pointer(unsafe.SliceData(records)))
	return buffer
}

func shuffled[T any](values []T) []T {
	values = slices.Clone(values)
	rand.Shuffle(len(values), func(i, j int) { values[i], values[j] = values[j], values[i] })
	return values
}

// onDevice moves a scene's sprites to the GPU, in a new order every time.
func onDevice(tb testing.TB, scene Scene) Scene {
	tb.Helper()
	scene.Device = look.DeviceSprites{Buffer: upload(tb, shuffled(scene.Sprites), len(scene.Sprites)), Most: len(scene.Sprites)}
	scene.Sprites = nil
	return scene
}

func openDeviceSorter(tb testing.TB, stride int) *deviceSorter {
	tb.Helper()
	gltest.Open(tb)
	s, err := newDeviceSorter(stride)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(s.close)
	return s
}

func sortOnDevice[T any](tb testing.TB, s *deviceSorter, records []T, view *frustum) []T {
	tb.Helper()
	if err := s.backToFront(upload(tb, shuffled(records), len(records)), len(records), view); err != nil {
		tb.Fatal(err)
	}
	var control sortControl
	gl.BindBuffer(gl.ARRAY_BUFFER, s.control)
	gl.GetBufferSubData(gl.ARRAY_BUFFER, 0, int(unsafe.Sizeof(control)), unsafe.Pointer(&control))
	sorted := make([]T, control.draw[1])
	gl.BindBuffer(gl.ARRAY_BUFFER, s.sorted)
	gl.GetBufferSubData(gl.ARRAY_BUFFER, 0, len(sorted)*s.stride*wordBytes, unsafe.Pointer(unsafe.SliceData(sorted)))
	return sorted
}

func wantTheCPUOrder(t *testing.T, s *deviceSorter, name string, sprites []look.Sprite, view *frustum) {
	t.Helper()
	want := new(sorter).backToFront(sprites, view)
	got := sortOnDevice(t, s, sprites, view)
	if !slices.EqualFunc(got, want, func(sprite look.Sprite, e entry) bool { return sprite == sprites[e.index()] }) {
		t.Errorf("%s: the GPU's %d sprites are not the CPU's %d in their order", name, len(got), len(want))
	}
}

// withLooks makes every fourth sprite and the two after it looks of one particle, in rising order.
func withLooks(sprites []look.Sprite) []look.Sprite {
	for i := range sprites {
		index := [...]look.Style{0, 1, 1 << 14, 0}[i%4]
		if index > 0 {
			sprites[i].Position, sprites[i].ID = sprites[i-1].Position, sprites[i-1].ID
		}
		sprites[i].Style |= index << look.LookShift
	}
	return sprites
}

func TestDeviceOrderIsTheCPUs(t *testing.T) {
	s := openDeviceSorter(t, look.SpriteWords)
	headOn, slanted := frustumOf(front, 64, 64), frustumOf(Camera{Position: [3]float64{1, 0.7, 1.3}}, 64, 48)
	for _, count := range []int{1, 2, 255, 257, 2048, 2049, 70_001, 700} {
		for name, change := range map[string]func(i int, sprite *look.Sprite){
			"deep":         func(int, *look.Sprite) {},
			"flat":         func(_ int, sprite *look.Sprite) { sprite.Position[2] = 0 },
			"layered":      func(i int, sprite *look.Sprite) { sprite.Position[2] = float32(i % 7) },
			"at one point": func(i int, sprite *look.Sprite) { sprite.Position, sprite.ID = [3]float32{}, [2]uint32{uint32(i), 9} },
			"out of sight": func(_ int, sprite *look.Sprite) { sprite.Position[1] = 1e3 },
		} {
			sprites := cloud(count, 0.1)
			for i := range sprites {
				change(i, &sprites[i])
			}
			name = fmt.Sprint(count, " ", name)
			wantTheCPUOrder(t, s, name, sprites, &headOn)
			wantTheCPUOrder(t, s, name+" with looks, from the side", withLooks(sprites), &slanted)
		}
	}
}

func TestDeviceOrderHoldsWhenASpanHasSeveralTiles(t *testing.T) {
	const tileLength = 2048 // as in common.glsl
	view := frustumOf(Camera{Position: front.Position, Ortho: 100}, 64, 64)
	sprites := cloud(sort.MostSpans*tileLength+3000, 0.1)
	for i := range sprites {
		sprites[i].ID = [2]uint32{uint32(i), 0}
	}
	wantTheCPUOrder(t, openDeviceSorter(t, look.SpriteWords), "two million", sprites, &view)
}

func TestDeviceCullingDropsWhatTheCPUDrops(t *testing.T) {
	var sprites []look.Sprite
	for word := range 9 {
		for _, value := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), 0, math.Copysign(0, -1), -1, 2.5, 3, 10, 3e38} {
			sprite := square(0, 0, 0, 1, red)
			sprite.ID[0] = uint32(len(sprites))
			(*[look.SpriteWords]float32)(unsafe.Pointer(&sprite))[word] = float32(value)
			sprites = append(sprites, sprite)
		}
	}
	view := frustumOf(front, 64, 64)
	wantTheCPUOrder(t, openDeviceSorter(t, look.SpriteWords), "odd values", sprites, &view)
}

func TestDeviceSorterCarriesLongerRecords(t *testing.T) {
	type record struct {
		sprite look.Sprite
		more   [5]uint32
	}
	sprites, view := cloud(5000, 0.1), frustumOf(front, 64, 64)
	records := make([]record, len(sprites))
	for i, sprite := range sprites {
		records[i] = record{sprite, [5]uint32{uint32(i), 1, 2, 3, ^uint32(i)}}
	}
	got := sortOnDevice(t, openDeviceSorter(t, look.SpriteWords+5), records, &view)
	if !slices.EqualFunc(got, new(sorter).backToFront(sprites, &view), func(r record, e entry) bool { return r == records[e.index()] }) {
		t.Error("the records are not whole and in order")
	}
}

func TestDeviceSpritesGiveTheSamePicture(t *testing.T) {
	r := openRenderer(t)
	for _, count := range []int{3000, 0, 40, 9000} {
		sprites := withLooks(cloud(count, 0.3))
		for i := range sprites {
			sprites[i].Roll = float32(i * i)
			sprites[i].Style |= look.Style(i%3/2) * look.Additive
		}
		for _, camera := range []Camera{front, CameraOf(nil)} {
			scene := Scene{Camera: camera, Width: 96, Height: 64, Sprites: sprites, Grid: true}
			want := picture(t, r, scene)
			for range 2 {
				if !bytes.Equal(picture(t, r, onDevice(t, scene)).Pix, want.Pix) {
					t.Errorf("%d sprites seen from %v look different from the GPU", count, camera.Position)
				}
			}
		}
	}
}

func TestDeviceSpritesEndAtTheCountOrTheBuffersEnd(t *testing.T) {
	r := openRenderer(t)
	sprites := []look.Sprite{square(-1, 0, 0, 1, red), square(1, 0, 0, 1, blue)}
	for _, c := range []struct{ count, most, want int }{{0, 2, 0}, {1, 2, 1}, {2, 1, 1}, {1000, 1000, 2}} {
		scene := frontScene()
		scene.Device = look.DeviceSprites{Buffer: upload(t, sprites, c.count), Most: c.most}
		if !bytes.Equal(picture(t, r, scene).Pix, picture(t, r, frontScene(sprites[:c.want]...)).Pix) {
			t.Errorf("a count of %d and at most %d did not draw %d", c.count, c.most, c.want)
		}
	}
}

func TestDeviceSpritesThatCannotBeDrawnAreAnErrorThatTheRendererSurvives(t *testing.T) {
	r := openRenderer(t)
	good := onDevice(t, frontScene(square(0, 0, 0, 1, red)))
	for want, device := range map[string]look.DeviceSprites{
		"largest storage block": {Buffer: good.Device.Buffer, Most: math.MaxInt32},
		"buffer 9999":           {Buffer: 9999, Most: 1},
	} {
		scene := frontScene()
		scene.Device = device
		if err := r.Draw(scene); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error = %v, want one with %q", err, want)
		}
		wantPixel(t, picture(t, r, good), 32, 32, [4]int{255, 0, 0, 255})
	}
}

func TestDeviceFramesAllocateNothing(t *testing.T) {
	r := openRenderer(t)
	scene := onDevice(t, frontScene(cloud(1000, 0.1)...))
	allocations := testing.AllocsPerRun(5, func() {
		if err := r.Draw(scene); err != nil {
			t.Fatal(err)
		}
	})
	if allocations > 0 {
		t.Errorf("a frame allocates %v times", allocations)
	}
}

func BenchmarkDeviceSprites(b *testing.B) {
	for _, count := range []int{1_000_000, 10_000_000} {
		run := func(name string, work func(r *Renderer, scene Scene) error) {
			b.Run(fmt.Sprintf("%s/sprites=%d", name, count), func(b *testing.B) {
				r := openRenderer(b)
				picture(b, r, onDevice(b, frontScene(cloud(1, 1)...))) // compiles the sorter
				if largest := r.sprites.deviceSorter.largestBlock; headerBytes+count*look.SpriteWords*wordBytes > largest {
					b.Skipf("the driver's largest storage block is %d MiB", largest>>20)
				}
				scene := onDevice(b, Scene{Camera: CameraOf(nil), Width: 1280, Height: 720, Sprites: cloud(count, 0.02), Grid: true, Background: black})
				picture(b, r, scene) // sizes the buffers
				for b.Loop() {
					if err := work(r, scene); err != nil {
						b.Fatal(err)
					}
					gl.Finish()
				}
			})
		}
		run("draw", (*Renderer).Draw)
		run("sort", func(r *Renderer, scene Scene) error {
			view := frustumOf(scene.Camera, scene.Width, scene.Height)
			return r.sprites.deviceSorter.backToFront(scene.Device.Buffer, scene.Device.Most, &view)
		})
	}
}
