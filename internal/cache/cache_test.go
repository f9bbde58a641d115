package cache

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"mote/internal/sim"
)

func TestListsOfEveryDistributionReadBack(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	distributions := map[string]func(i int) uint32{
		"constant": func(int) uint32 { return 7 << 20 }, "ramp": func(i int) uint32 { return uint32(i * 1000) },
		"bell":            func(int) uint32 { return uint32(int32(300 * r.NormFloat64())) },
		"spikes":          func(i int) uint32 { return uint32(i+r.IntN(3)) + uint32(r.IntN(50)/49)*r.Uint32() },
		"parabola":        func(i int) uint32 { return uint32(i*i*50 - 9000) },
		"grid":            func(i int) uint32 { return math.Float32bits(float32((i+5)%24) / 23) },
		"whole floats":    func(int) uint32 { return math.Float32bits(-float32(8 + r.IntN(8))) },
		"small and large": func(int) uint32 { return uint32(r.IntN(4) + r.IntN(2)*r.IntN(1<<16)) },
	}
	mostBytes := map[string]int{
		"constant": 6, "ramp": 6, "parabola": 16, "grid": 160, "whole floats": 200, "small and large": 730, "spikes": 320,
	}
	for width := range 33 {
		distributions[fmt.Sprint(width, " bits of noise")] = func(int) uint32 { return r.Uint32()>>width - 5 }
	}
	for _, name := range slices.Sorted(maps.Keys(distributions)) {
		for _, length := range []int{1, 2, 3, 13, 60, tileRows} {
			want := make([]uint32, length)
			for i := range want {
				want[i] = distributions[name](i)
			}
			for _, thrifty := range []bool{false, true} {
				w := listWriter{thrifty: thrifty}
				w.list(want)
				if most, ok := mostBytes[name]; ok && thrifty && length == tileRows && len(w.data) > most {
					t.Errorf("%s takes %d bytes", name, len(w.data))
				}
				w.noise(want)
				reader := listReader{wordReader: wordReader{data: slices.Grow(w.data, slackBytes)}}
				for range 2 {
					got := make([]uint32, length, length+slackWords)
					reader.list(got)
					if !slices.Equal(got, want) || reader.failed {
						t.Errorf("%d words of %s differ", length, name)
					}
				}
			}
		}
	}
}

func TestVectorAndPlainUnpackingAgree(t *testing.T) {
	packed := make([]byte, 4*tileRows+slackBytes)
	_, _ = rand.NewChaCha8([32]byte{}).Read(packed)
	for needed := range 33 {
		var got, want [tileRows]uint32
		unpack(got[:], packed, 99, needed, nil)
		unpackPlain(want[:], packed, 99, needed)
		if got != want {
			t.Errorf("they differ for %d bits", needed)
		}
	}
}

var testLayout = sim.NewLayout([]sim.Attribute{{Name: "heat", Kind: sim.Float}, {Name: "hits", Kind: sim.Int}})

// framesOf makes each frame from its particles' rows of words.
func framesOf(count int, rowsOf func(frame int) [][]uint32) (frames []*sim.Container) {
	for frame := range count {
		rows := rowsOf(frame)
		frames = append(frames, sim.NewContainer(testLayout, len(rows), func(column int) (words []uint32) {
			for _, row := range rows {
				words = append(words, row[column])
			}
			return words
		}))
	}
	return frames
}

func encoded(t testing.TB, frames []*sim.Container) *Span {
	t.Helper()
	span, err := NewEncoder(2).Encode(t.Context(), ExactFrames{Frames: frames, FPS: 10, Tolerance: 0.001}, testLayout)
	if err != nil {
		t.Fatal(err)
	}
	return span
}

func read(t *testing.T, span *Span, frame int, into *Frame) *Frame {
	t.Helper()
	if err := NewReader(2).Read(span, frame, 10, testLayout, into); err != nil {
		t.Fatal(err)
	}
	return into
}

func bytesOf(span *Span) []byte {
	var whole bytes.Buffer
	_, _ = span.WriteTo(&whole)
	return whole.Bytes()
}

// thrown has particle n alive on frames n to n + 3, on a parabola. Each frame lists them backwards.
func thrown(t testing.TB, particles int) *Span {
	t.Helper()
	return encoded(t, framesOf(9, func(frame int) (rows [][]uint32) {
		for id := particles - 1; id >= 0; id-- {
			if age := float32(frame-id%8) / 10; age >= 0 && age < 0.35 {
				bits := math.Float32bits
				rows = append(rows, []uint32{
					uint32(id), 5, uint32(id%8 - 1), bits(1), bits(age * age),
					0, 0, bits(2 * age), 0, 0, bits(age), uint32(frame / 2),
				})
			}
		}
		return rows
	}))
}

// wandering has particles that are knocked about, so they need inner keys of all sizes.
func wandering(t testing.TB) *Span {
	t.Helper()
	r, bits := rand.New(rand.NewPCG(4, 4)), math.Float32bits
	return encoded(t, framesOf(9, func(frame int) (rows [][]uint32) {
		for id := range uint32(40) {
			knock := bits(float32(r.IntN(4)/3) * r.Float32())
			rows = append(rows, []uint32{id, 0, id % 5, bits(0.5), knock, 0, 0, 0, knock, 0, knock, id * uint32(frame/3)})
		}
		return rows
	}))
}

// crowd has long lives and short ones, ids in sequence and scattered, and paths with a kink. A seed orders its frames.
func crowd(order uint64) []*sim.Container {
	shuffler := rand.New(rand.NewPCG(order, 0))
	return framesOf(12, func(frame int) (rows [][]uint32) {
		for n := range 6000 {
			r, bits := rand.New(rand.NewPCG(uint64(n), 1)), math.Float32bits
			first, last, high := 0, 11-n/600, uint32(0)
			if n >= 3000 {
				first, high = r.IntN(12), r.Uint32()
				last = first + r.IntN(4)
			}
			if since := float32(frame - r.IntN(12)); first <= frame && frame <= last {
				rows = append(rows, []uint32{
					uint32(n), high, uint32(first), r.Uint32(), bits(max(since, -since) / 10), bits(r.Float32()), 0,
					bits(max(min(since, 1), -1)), 0, 0, bits(since * since), r.Uint32(),
				})
			}
		}
		if order > 0 {
			shuffler.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
		}
		return rows
	})
}

func TestTheBytesDoNotDependOnTheOrderOfTheParticles(t *testing.T) {
	if !bytes.Equal(bytesOf(encoded(t, crowd(0))), bytesOf(encoded(t, crowd(1)))) {
		t.Error("they differ")
	}
}

func TestASpanInRecycledMemoryIsTheSame(t *testing.T) {
	encoder, exact := NewEncoder(2), ExactFrames{Frames: crowd(1), FPS: 10, Tolerance: 1e-3}
	first, err := encoder.Encode(t.Context(), exact, testLayout)
	if err != nil {
		t.Fatal(err)
	}
	want := bytesOf(first)
	encoder.Recycle([]*Span{first, thrown(t, 9)})
	second, err := encoder.Encode(t.Context(), exact, testLayout)
	if err != nil || !bytes.Equal(bytesOf(second), want) || &second.pages[0].data[0] != &first.pages[0].data[0] {
		t.Errorf("it differs, or took new memory; error: %v", err)
	}
}

func TestDraggingGivesWhatAFreshReadDoes(t *testing.T) {
	spans := []*Span{encoded(t, crowd(1)), thrown(t, 5000)}
	// The smaller amount of memory holds only one of the two pages.
	for _, mostKept := range []int64{mostKeptBytes, 1} {
		reader, fresh, dragged, r, frame := NewReader(1), NewReader(1), &Frame{}, rand.New(rand.NewPCG(3, 3)), 0
		reader.mostKept = mostKept
		for i := range 90 {
			span, want := spans[i/15%2], &Frame{}
			frame = (frame + len(span.Counts) + r.IntN(7) - 3) % len(span.Counts)
			err := errors.Join(reader.Read(span, frame, 10, testLayout, dragged), fresh.Read(span, frame, 10, testLayout, want))
			if err != nil {
				t.Fatal(err)
			}
			for column := range testLayout.Ports {
				if !slices.Equal(dragged.AppendColumn(nil, column), want.AppendColumn(nil, column)) {
					t.Fatalf("read %d, of frame %d, differs in column %d", i, frame, column)
				}
			}
		}
	}
}

// countedSource counts the pages that are read from it.
type countedSource struct {
	io.ReaderAt
	reads int
}

func (s *countedSource) ReadAt(data []byte, offset int64) (int, error) {
	s.reads++
	return s.ReaderAt.ReadAt(data, offset)
}

func TestDraggingKeepsThePagesThatFitAndJumpingKeepsNone(t *testing.T) {
	span := encoded(t, crowd(0))
	for _, c := range []struct {
		name     string
		frames   []int
		mostKept int64
		reads    int
	}{
		{"a drag", []int{1, 2, 3, 4, 5, 4, 0, 9}, mostKeptBytes, 3 * 2},
		{"a drag with room for one page", []int{1, 2, 3, 4, 5, 4, 0, 9}, 1, 3*2 + 5},
		{"jumps", []int{1, 8, 9, 2, 7}, mostKeptBytes, 5 * 2},
	} {
		source, reader := &countedSource{ReaderAt: bytes.NewReader(bytesOf(span))}, NewReader(1)
		stored, into := span.At(source, 0), &Frame{}
		reader.mostKept = c.mostKept
		for _, frame := range c.frames {
			if err := reader.Read(stored, frame, 10, testLayout, into); err != nil {
				t.Fatal(err)
			}
		}
		if source.reads != c.reads {
			t.Errorf("%s read %d pages, want %d", c.name, source.reads, c.reads)
		}
	}
}

func TestDraggingDoesNotDecodeAgainWhatIsSteady(t *testing.T) {
	span := encoded(t, crowd(0))
	frame := read(t, span, 1, &Frame{})
	columns, _ := frame.Block(0)
	const mark = 12345
	columns[birthStepColumn][0] = mark
	if read(t, span, 2, frame).AppendColumn(nil, birthStepColumn)[0] != mark {
		t.Error("the births were decoded again")
	}
}

func TestAnIDThatIsDoubledOrComesBackIsKept(t *testing.T) {
	ids := [][]uint32{{1, 2, 3}, {1, 3, 3}, {1, 2, 3, 4}, {}, {1, 4}}
	span := encoded(t, framesOf(len(ids), func(frame int) (rows [][]uint32) {
		for _, id := range ids[frame] {
			rows = append(rows, append([]uint32{id}, make([]uint32, len(testLayout.Ports)-1)...))
		}
		return rows
	}))
	for frame, want := range ids {
		got := read(t, span, frame, &Frame{}).AppendColumn(nil, idLowColumn)
		if !slices.Equal(slices.Sorted(slices.Values(got)), want) {
			t.Errorf("frame %d has %v", frame, got)
		}
	}
}

func TestAnyBirthIsExact(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	frames := framesOf(1, func(int) (rows [][]uint32) {
		for id, phase := range []float32{0, 1, 1e-30, 0.3, 0.99999994, -1, 1e20, float32(math.NaN())} {
			rows = append(rows, make([]uint32, len(testLayout.Ports)))
			copy(rows[id], []uint32{uint32(id), 0, r.Uint32(), math.Float32bits(phase)})
		}
		return rows
	})
	got := read(t, encoded(t, frames), 0, &Frame{})
	for column := range motionColumn {
		if !slices.Equal(got.AppendColumn(nil, column), frames[0].AppendColumn(nil, column)) {
			t.Errorf("column %d differs", column)
		}
	}
}

func TestATrendIsFoundDespiteBounces(t *testing.T) {
	var kicks [3][]kick
	for axis := range kicks {
		for i := range trendSamples {
			velocity := float32(100*i - 500)
			kicks[axis] = append(kicks[axis], kick{velocity, float32(-20*axis) - velocity/64})
		}
		kicks[axis][2*axis].change = 900
	}
	gained := func(quanta int32) uint32 { return uint32(quanta * accelerationParts) }
	if got := fitTrend(&kicks); got != (trend{drag: dragParts / 64, acceleration: [3]uint32{0, gained(-20), gained(-40)}}) {
		t.Errorf("it is %+v", got)
	}
}

func TestAnIndexThatInflatesWithoutEndIsRefused(t *testing.T) {
	ending := endingOf(make([]byte, 20<<20))
	if _, err := inflate(ending[:len(ending)-trailerSize]); !errors.Is(err, ErrDamaged) {
		t.Error(err)
	}
}

func TestKeysOfAnyFloatKeepAQuarterOfTheBound(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	exact := []float32{0, 1, -2, 0.5, 1000, float32(math.Inf(1)), float32(math.Inf(-1))}
	heats := append(slices.Clone(exact), math.MaxFloat32)
	for range 10_000 {
		heats = append(heats, float32(r.NormFloat64()*math.Pow(10, 20*r.Float64()-10)))
	}
	span := encoded(t, framesOf(2, func(frame int) (rows [][]uint32) {
		for id, heat := range heats {
			row := make([]uint32, len(testLayout.Ports))
			row[idLowColumn], row[attributeColumn] = uint32(id), math.Float32bits(heat)*uint32(frame)
			rows = append(rows, row)
		}
		return rows
	}))
	for i, word := range read(t, span, 1, &Frame{}).AppendColumn(nil, attributeColumn) {
		got := math.Float32frombits(word)
		if got != heats[i] && (i < len(exact) || !(math.Abs(float64(got/heats[i]-1)) <= 0.001/4)) {
			t.Fatalf("%v became %v", heats[i], got)
		}
	}
}

func TestAFrameHasTheKeyedAndTheInterpolatedAndNotTheDeadOrUnborn(t *testing.T) {
	got := read(t, thrown(t, 8), 5, &Frame{})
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

// sampleOfFormat1 is a fountain that bounces, with attributes. Its one span has 17 frames at 10 a second.
func sampleOfFormat1(t testing.TB) (*Span, *sim.Layout) {
	t.Helper()
	data, err := os.ReadFile("testdata/format1.motecache")
	if err != nil {
		t.Fatal(err)
	}
	systems, err := ReadFile(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	return systems[0].Spans[0], systems[0].Layout
}

func TestFormat1GivesWhatItAlwaysGave(t *testing.T) {
	span, layout := sampleOfFormat1(t)
	var got Frame
	if err := NewReader(2).Read(span, 11, 10, layout, &got); err != nil {
		t.Fatal(err)
	}
	for port, want := range map[string]float64{
		"position.x": 7.51963, "position.y": 172.64006, "velocity.y": -215.74433, "last_position.y": 193.21874,
	} {
		column, _ := layout.Column(port)
		sum := 0.0
		for _, word := range got.AppendColumn(nil, column) {
			sum += float64(math.Float32frombits(word))
		}
		if math.Abs(sum-want) > 1e-4 {
			t.Errorf("%s sums to %v, want %v", port, sum, want)
		}
	}
}

// FuzzPage gets past the checksum, as only a file made on purpose would.
func FuzzPage(f *testing.F) {
	old, oldLayout := sampleOfFormat1(f)
	spans, layouts := []*Span{old, thrown(f, 300), wandering(f)}, []*sim.Layout{oldLayout, testLayout, testLayout}
	for format, span := range spans {
		whole := bytesOf(span)
		for i := 0; i < len(whole); i += 1 + i/100 {
			changed := slices.Clone(whole)
			changed[i] ^= byte(i)
			f.Add(changed, uint8(i), uint8(format))
		}
	}
	reader := NewReader(1)
	f.Fuzz(func(t *testing.T, data []byte, time, format uint8) {
		forged := spans[format%3].At(bytes.NewReader(data), 0)
		forged.pages = []page{{size: len(data), checksum: crc32.Checksum(data, castagnoli), to: 8}}
		var got Frame
		for _, further := range []int{0, 1, 2, 4, 1} {
			frame := (int(time) + further) % 9
			if err := reader.Read(forged, frame, 10, layouts[format%3], &got); err != nil && !errors.Is(err, ErrDamaged) {
				t.Error(err)
			} else if err == nil && got.Count() != forged.Counts[frame] {
				t.Errorf("%d particles", got.Count())
			}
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
	index, _ := inflate(file.Bytes()[len(pages) : file.Len()-trailerSize])
	f.Add(index)
	f.Fuzz(func(t *testing.T, index []byte) {
		data := slices.Concat(pages, endingOf(index))
		systems, err := ReadFile(bytes.NewReader(data), int64(len(data)))
		for i := 0; i < len(systems) && err == nil; i++ {
			for _, span := range systems[i].Spans {
				if n, _ := span.WriteTo(io.Discard); n != span.Size() {
					t.Errorf("a span of %d bytes has %d in the file", span.Size(), n)
				}
				_ = NewReader(1).Read(span, span.First, 10, systems[i].Layout, &Frame{})
			}
		}
	})
}
