package cache

import (
	"bytes"
	"hash/crc32"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"mote/internal/sim"
)

func TestWordsOfEveryDistributionReadBack(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for name, word := range map[string]func(i int) uint32{
		"noise": func(int) uint32 { return r.Uint32() }, "constant": func(int) uint32 { return 7 << 20 },
		"ramp":   func(i int) uint32 { return uint32(i * 1000) },
		"bell":   func(int) uint32 { return uint32(int32(300 * r.NormFloat64())) },
		"spikes": func(int) uint32 { return uint32(r.IntN(50)/49) * r.Uint32() },
	} {
		for _, length := range []int{0, 1, 2, 13, 4096, planeChunk + 5} {
			want := make([]uint32, length)
			for i := range want {
				want[i] = word(i)
			}
			var w wordWriter
			w.words(slices.Clone(want))
			reader := wordReader{data: w.data}
			if !slices.Equal(reader.words(nil, length), want) || reader.failed || len(reader.data) > 0 {
				t.Errorf("%d words of %s differ", length, name)
			}
			if length == 4096 && (name == "ramp" || name == "constant") && len(w.data) > 32 {
				t.Errorf("%s takes %d bytes", name, len(w.data))
			}
		}
	}
}

func TestShortenedFloatsKeepAQuarterOfTheBound(t *testing.T) {
	r, dropped := rand.New(rand.NewPCG(2, 2)), droppedBits(0.001)
	through := func(x float32) float32 {
		return math.Float32frombits(lengthen(shorten(math.Float32bits(x), dropped), dropped))
	}
	for range 10_000 {
		if x := float32(r.NormFloat64() * math.Pow(10, 20*r.Float64()-10)); math.Abs(float64(through(x)/x-1)) > 0.001/4 {
			t.Fatalf("%v became %v", x, through(x))
		}
	}
	for _, x := range []float32{0, 1, -2, 0.5, 1000, float32(math.Inf(1)), float32(math.Inf(-1))} {
		if through(x) != x {
			t.Errorf("%v became %v", x, through(x))
		}
	}
	if math.IsInf(float64(through(math.MaxFloat32)), 0) {
		t.Error("the largest float overflowed")
	}
}

var testLayout = sim.NewLayout([]sim.Attribute{{Name: "heat", Kind: sim.Float}, {Name: "hits", Kind: sim.Int}})

// thrown has particle n alive on frames n to n + 3, on a parabola. Each frame lists them backwards.
func thrown(t testing.TB, particles int) *Span {
	t.Helper()
	exact := ExactFrames{FPS: 10, Tolerance: 0.001}
	for frame := range 9 {
		var rows [][]uint32
		for id := particles - 1; id >= 0; id-- {
			if age := float32(frame-id%8) / 10; age >= 0 && age < 0.35 {
				bits := math.Float32bits
				rows = append(rows, []uint32{
					uint32(id), 5, uint32(id%8 - 1), bits(1), bits(age * age),
					0, 0, bits(2 * age), 0, 0, bits(age), uint32(frame / 2),
				})
			}
		}
		exact.Frames = append(exact.Frames, sim.NewContainer(testLayout, len(rows), func(column int) (words []uint32) {
			for _, row := range rows {
				words = append(words, row[column])
			}
			return words
		}))
	}
	span, err := NewEncoder(2).Encode(t.Context(), exact, testLayout)
	if err != nil {
		t.Fatal(err)
	}
	return span
}

func TestAFrameHasTheKeyedAndTheInterpolatedAndNotTheDeadOrUnborn(t *testing.T) {
	var got sim.Container
	if err := NewReader(2).Read(thrown(t, 8), 5, 10, testLayout, &got); err != nil {
		t.Fatal(err)
	}
	if ids := got.AppendColumn(nil, idLowColumn); !slices.Equal(ids, []uint32{2, 3, 4, 5}) {
		t.Fatalf("the ids are %v", ids)
	}
	for row, age := range []float64{0.3, 0.2, 0.1, 0} {
		read := func(column int) float64 { return float64(math.Float32frombits(got.AppendColumn(nil, column)[row])) }
		if math.Abs(read(motionColumn)-age*age) > 0.001 || math.Abs(read(attributeColumn)-age) > 0.0003 ||
			got.AppendColumn(nil, attributeColumn+1)[row] != 2 {
			t.Errorf("at age %v it is at %v with heat %v", age, read(motionColumn), read(attributeColumn))
		}
	}
}

// FuzzPage gets past the checksum, as only a file made on purpose would.
func FuzzPage(f *testing.F) {
	span := thrown(f, 300)
	var whole bytes.Buffer
	_, _ = span.WriteTo(&whole)
	for i := 0; i < whole.Len(); i += 3 {
		changed := slices.Clone(whole.Bytes())
		changed[i] ^= byte(i)
		f.Add(changed, uint8(i))
	}
	f.Fuzz(func(t *testing.T, data []byte, time uint8) {
		forged := span.At(bytes.NewReader(data), 0)
		forged.pages = []page{{size: len(data), checksum: crc32.Checksum(data, castagnoli), to: 8}}
		var got sim.Container
		if err := NewReader(1).Read(forged, int(time%9), 10, testLayout, &got); err == nil && got.Count() > pageParticles {
			t.Errorf("%d particles", got.Count())
		}
	})
}

// FuzzIndex does the same for a file's index.
func FuzzIndex(f *testing.F) {
	var file bytes.Buffer
	w, _ := NewFileWriter(&file, []System{{Name: "a", Layout: testLayout}})
	_ = w.Add(0, thrown(f, 20))
	pages := slices.Clone(file.Bytes())
	_ = w.Finish()
	f.Add(file.Bytes()[len(pages) : file.Len()-trailerSize])
	f.Fuzz(func(t *testing.T, index []byte) {
		data := slices.Concat(pages, index, trailerOf(index))
		systems, err := ReadFile(bytes.NewReader(data), int64(len(data)))
		for i := 0; i < len(systems) && err == nil; i++ {
			for _, span := range systems[i].Spans {
				if n, _ := span.WriteTo(io.Discard); n != span.Size() {
					t.Errorf("a span of %d bytes has %d in the file", span.Size(), n)
				}
				_ = NewReader(1).Read(span, span.First, 10, systems[i].Layout, &sim.Container{})
			}
		}
	})
}
