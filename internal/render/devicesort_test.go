//go:build !wasm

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
	"mote/internal/render/devicesort"
	"mote/internal/render/texels"
	"mote/internal/slack"
	"mote/internal/sorting"
)

// deviceBuffer makes a buffer as look.DeviceRecords describes, whose header claims count records.
func deviceBuffer(tb testing.TB, records []look.Record, count int) uint32 {
	tb.Helper()
	size := len(records) * recordBytes
	buffer := generate(gl.GenBuffers)
	tb.Cleanup(func() { release(gl.DeleteBuffers, buffer) })
	gl.BindBuffer(gl.ARRAY_BUFFER, buffer)
	gl.BufferData(gl.ARRAY_BUFFER, headerBytes+size, nil, gl.DYNAMIC_COPY)
	// Only the GPU writes a simulation's records. A driver may keep a buffer that the CPU writes in the CPU's memory.
	staging := generate(gl.GenBuffers)
	defer release(gl.DeleteBuffers, staging)
	gl.BindBuffer(gl.COPY_READ_BUFFER, staging)
	gl.BufferData(gl.COPY_READ_BUFFER, headerBytes+size, nil, gl.STREAM_COPY)
	gl.BufferSubData(gl.COPY_READ_BUFFER, 0, wordBytes, gl.Ptr([]uint32{uint32(count)}))
	gl.BufferSubData(gl.COPY_READ_BUFFER, headerBytes, size, unsafe.Pointer(unsafe.SliceData(records)))
	gl.CopyBufferSubData(gl.COPY_READ_BUFFER, gl.ARRAY_BUFFER, 0, 0, headerBytes+size)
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
	scene.Device = look.DeviceRecords{Buffer: deviceBuffer(tb, shuffled(scene.Records), len(scene.Records)),
		Most: len(scene.Records)}
	scene.Records = nil
	return scene
}

func openDeviceSorter(tb testing.TB) *deviceSorter {
	tb.Helper()
	gltest.Open(tb)
	s, err := newDeviceSorter()
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(s.Close)
	return s
}

// testBatches is how many the records of these tests may use.
const testBatches = 300

// testRules are of a plain layer, one whose records can be too thin, and two flat ones that share a batch.
var testRules = []sorting.Rule{
	{}, {Thickness: 1, Batch: 2}, {Thickness: 2, Batch: 3, Flat: true}, {Thickness: 0.5, Batch: 3, Flat: true},
}

func readBuffer[T any](buffer uint32, count int) []T {
	values := make([]T, count+1)
	gl.BindBuffer(gl.ARRAY_BUFFER, buffer)
	gl.GetBufferSubData(gl.ARRAY_BUFFER, 0, count*int(unsafe.Sizeof(values[0])), unsafe.Pointer(&values[0]))
	return values[:count]
}

func newSortJob(tb testing.TB, records []look.Record, view *sorting.Frustum) *devicesort.Job {
	tb.Helper()
	commands := generate(gl.GenBuffers)
	tb.Cleanup(func() { release(gl.DeleteBuffers, commands) })
	gl.BindBuffer(gl.ARRAY_BUFFER, commands)
	gl.BufferData(gl.ARRAY_BUFFER, testBatches*int(unsafe.Sizeof(sorting.Command{})),
		gl.Ptr(make([]sorting.Command, testBatches)), gl.STATIC_DRAW)
	var table texels.Buffer
	tb.Cleanup(table.Close)
	words := make([][materialWords]float32, len(testRules))
	for i, rule := range testRules {
		words[i][thicknessWord], words[i][batchWord], words[i][flatWord] = rule.Thickness, float32(rule.Batch), truth(rule.Flat)
	}
	if err := texels.Upload(&table, materialsUnit, texels.FourFloats, 0, words); err != nil {
		tb.Fatal(err)
	}
	device := look.DeviceRecords{Buffer: deviceBuffer(tb, records, len(records)), Most: len(records)}
	return &devicesort.Job{Records: device, View: view, Materials: table.Name(), Commands: commands, Batches: testBatches}
}

func wantTheCPUOrder(t *testing.T, s *deviceSorter, name string, records []look.Record, view *sorting.Frustum) {
	t.Helper()
	batches := make([]sorting.Command, testBatches)
	want := new(sorting.Sorter).InOrder(records, view, testRules, batches)
	given := shuffled(records)
	job := newSortJob(t, given, view)
	if err := s.Run(job); err != nil {
		t.Fatal(err)
	}
	got := readBuffer[[2]uint32](s.Entries(), int(readBuffer[uint32](s.Control(), 1)[0]))
	if !slices.EqualFunc(got, want,
		func(found [2]uint32, e sorting.Entry) bool {
			return *given[found[1]].Words() == *records[e.Index()].Words()
		}) {
		t.Errorf("%s: the GPU's %d records are not the CPU's %d in their order", name, len(got), len(want))
	}
	if !slices.Equal(readBuffer[sorting.Command](job.Commands, testBatches), batches) {
		t.Errorf("%s: the GPU's batches are not the CPU's", name)
	}
}

// withLooks makes every fourth record and the two after it looks of one particle, in rising layers.
func withLooks(records []look.Record, layers [3]look.Style) []look.Record {
	for i := range records {
		if i%4 == 1 || i%4 == 2 {
			records[i].Position, records[i].ID, records[i].Age = records[i-1].Position, records[i-1].ID, records[i-1].Age
		}
		records[i].Style = layers[i%4%3]
	}
	return records
}

func TestDeviceOrderIsTheCPUs(t *testing.T) {
	s := openDeviceSorter(t)
	headOn, slanted := frustumOf(front, 64, 64, 0), frustumOf(Camera{Position: [3]float64{1, 0.7, 1.3}}, 64, 48, 3)
	for _, count := range []int{1, 2, 255, 257, 2048, 2049, 70_001, 700} {
		for name, change := range map[string]func(i int, sprite *look.Record){
			"deep":    func(int, *look.Record) {},
			"flat":    func(_ int, sprite *look.Record) { sprite.Position[2] = 0 },
			"layered": func(i int, sprite *look.Record) { sprite.Position[2] = float32(i % 7) },
			"at one point": func(i int, sprite *look.Record) {
				sprite.Position, sprite.ID = [3]float32{}, [2]uint32{uint32(i), 9}
			},
			"out of sight": func(_ int, sprite *look.Record) { sprite.Position[1] = 1e3 },
		} {
			sprites := cloud(count, 0.1)
			for i := range sprites {
				change(i, &sprites[i])
			}
			name = fmt.Sprint(count, " ", name)
			wantTheCPUOrder(t, s, name, sprites, &headOn)
			wantTheCPUOrder(t, s, name+" with looks, from the side", withLooks(sprites, [3]look.Style{0, 1, 1 << 14}), &slanted)
		}
	}
}

// A span has one tile up to two million records, which is more than a driver need have room for.
func TestDeviceOrderHoldsWhenASpanHasSeveralTiles(t *testing.T) {
	const tileLength = 2048 // as in common.glsl
	s, view := openDeviceSorter(t), frustumOf(Camera{Position: front.Position, Ortho: 100}, 64, 64, 0)
	for _, spans := range []uint32{3, 70} {
		s.MostSpans = spans
		sprites := cloud(int(spans+4)*tileLength+3000, 0.1)
		for i := range sprites {
			sprites[i].ID = [2]uint32{uint32(i), 0}
		}
		wantTheCPUOrder(t, s, fmt.Sprint(spans, " spans"), sprites, &view)
	}
}

func TestDeviceCullingDropsWhatTheCPUDrops(t *testing.T) {
	var sprites []look.Record
	for _, word := range []int{0, 1, 2, 8} { // the position and the radius
		for _, value := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), 0, math.Copysign(0, -1), -1, 2.5, 3, 10, 3e38} {
			sprite := square(0, 0, 0, 1, red)
			sprite.ID[0] = uint32(len(sprites))
			sprite.Words()[word] = math.Float32bits(float32(value))
			sprites = append(sprites, sprite)
		}
	}
	view := frustumOf(front, 64, 64, 0)
	wantTheCPUOrder(t, openDeviceSorter(t), "odd values", sprites, &view)
}

func TestDeviceOrderHonoursBatchesAndBias(t *testing.T) {
	records, view := cloud(5000, 0.1), frustumOf(front, 64, 64, 0)
	for i := range records {
		records[i].Style, records[i].Bias = [...]look.Style{0, 1, 2, 0, 290}[i%5]<<16, float32(i%7-3)*5
	}
	wantTheCPUOrder(t, openDeviceSorter(t), "in batches", records, &view)
}

func TestDeviceOrderFollowsTheRulesOfSolids(t *testing.T) {
	s, records := openDeviceSorter(t), cloud(5000, 0.1)
	for i := range records {
		layer := look.Style(i % len(testRules))
		records[i].Style, records[i].Size = (layer+1)<<16|layer, float32(i%101)/200
	}
	for _, camera := range []Camera{front, DefaultCamera()} {
		view := frustumOf(camera, 64, 64, 0)
		wantTheCPUOrder(t, s, "solids", records, &view)
	}
}

func TestDeviceSpritesGiveTheSamePicture(t *testing.T) {
	r := openRenderer(t)
	for _, count := range []int{3000, 0, 40, 9000} {
		sprites := withLooks(cloud(count, 0.3), [3]look.Style{0, 1, 2})
		for i := range sprites {
			sprites[i] = rolled(sprites[i], float32(i*i%360))
			if i%3 == 2 {
				sprites[i] = additive(sprites[i])
			}
		}
		for _, camera := range []Camera{front, DefaultCamera()} {
			scene := sceneFrom(camera, 96, 64, sprites...)
			scene.Grid, scene.Materials = true, append(scene.Materials, scene.Materials[softLayer])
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
	sprites := []look.Record{square(-1, 0, 0, 1, red), square(1, 0, 0, 1, blue)}
	for _, c := range []struct{ count, most, want int }{{0, 2, 0}, {1, 2, 1}, {2, 1, 1}, {1000, 1000, 2}} {
		scene := frontScene()
		scene.Device = look.DeviceRecords{Buffer: deviceBuffer(t, sprites, c.count), Most: c.most}
		if !bytes.Equal(picture(t, r, scene).Pix, picture(t, r, frontScene(sprites[:c.want]...)).Pix) {
			t.Errorf("a count of %d and at most %d did not draw %d", c.count, c.most, c.want)
		}
	}
}

func TestDeviceSpritesThatCannotBeDrawnAreAnErrorThatTheRendererSurvives(t *testing.T) {
	r := openRenderer(t)
	good := onDevice(t, frontScene(square(0, 0, 0, 1, red)))
	for want, device := range map[string]look.DeviceRecords{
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

func TestDeviceAndCPUBuffersShrinkAfterABurst(t *testing.T) {
	r := openRenderer(t)
	sizeOf := func(buffer uint32) int {
		var size int32
		gl.BindBuffer(gl.ARRAY_BUFFER, buffer)
		gl.GetBufferParameteriv(gl.ARRAY_BUFFER, gl.BUFFER_SIZE, &size)
		return int(size)
	}
	burst, few := sceneFrom(front, 8, 8, cloud(50_000, 0.001)...), sceneFrom(front, 8, 8, cloud(20, 1)...)
	want := picture(t, r, few)
	for name, lull := range map[string]Scene{"CPU": few, "GPU": onDevice(t, few)} {
		r.stream.close()
		r.stream = stream{}
		sizes := func() [3]int {
			return [...]int{sizeOf(r.stream.records.Name()), sizeOf(r.stream.order.Name()), sizeOf(r.stream.device.Entries())}
		}
		burstAndLull := func() (large, after [3]int) {
			picture(t, r, onDevice(t, burst))
			picture(t, r, burst)
			large = sizes()
			for range slack.LeastWait {
				if !bytes.Equal(picture(t, r, lull).Pix, want.Pix) {
					t.Fatalf("records on the %s: the picture changed", name)
				}
			}
			return large, sizes()
		}
		large, after := burstAndLull()
		for i := range large {
			if after[i] > large[i]/4 {
				t.Errorf("records on the %s: buffer %d went from %d bytes to %d", name, i, large[i], after[i])
			}
		}
		if lull.Device.Buffer != 0 {
			continue // software OpenGL is slow to sort, and the rest is the same
		}
		large, after = burstAndLull()
		if after != large {
			t.Errorf("records on the %s: a second burst's buffers went from %d bytes to %d", name, large, after)
		}
	}
}

func BenchmarkDeviceSprites(b *testing.B) {
	for _, count := range []int{10_000, 100_000, 1_000_000, 3_000_000, 10_000_000} {
		run := func(name string, work func(r *Renderer, scene Scene) error) {
			b.Run(fmt.Sprintf("%s/sprites=%d", name, count), func(b *testing.B) {
				r := openRenderer(b)
				picture(b, r, onDevice(b, frontScene(cloud(1, 1)...))) // compiles the sorter
				if largest := r.stream.device.LargestBlock(); headerBytes+count*recordBytes > largest {
					b.Skipf("the driver's largest storage block is %d MiB", largest>>20)
				}
				scene := onDevice(b, sceneFrom(DefaultCamera(), 1280, 720, cloud(count, 0.02)...))
				scene.Grid, scene.Background = true, black
				picture(b, r, scene) // sizes the buffers
				for b.Loop() {
					if err := work(r, scene); err != nil {
						b.Fatal(err)
					}
					gl.Finish()
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/sprite")
			})
		}
		run("draw", (*Renderer).Draw)
		run("sort", func(r *Renderer, scene Scene) error {
			view := frustumOf(scene.Camera, scene.Width, scene.Height, 0)
			return r.stream.device.Run(&devicesort.Job{
				Records: scene.Device, View: &view, Materials: r.materials.table.Name(),
				Commands: r.stream.commandTable.Name(), Batches: len(r.stream.commands),
			})
		})
	}
}
