package playfile_test

import (
	"errors"
	"flag"
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"mote/internal/kernel"
	"mote/internal/playfile"
	"mote/internal/program"
	"mote/play"
)

var mutants = flag.Int("mutants", 60, "the number of changed programs that TestAChangedProgram tries")

var origin = play.At(0, 0, 0)

var camera = play.Camera{Position: play.Vec3{0, 1, 8}, Forward: play.Vec3{0, 0, -1}, FOV: 60, Near: 0.1, Width: 320, Height: 200}

// exercise does with a file all that a game can, and returns its events. The error is the loader's.
func exercise(t *testing.T, file []byte) ([]play.Event, error) {
	t.Helper()
	p, err := playfile.Decode(file)
	if err != nil {
		kinds := []error{playfile.ErrUnsound, playfile.ErrNewer, playfile.ErrTooLarge}
		if !slices.ContainsFunc(kinds, func(kind error) bool { return errors.Is(err, kind) }) {
			t.Errorf("the refusal has no cause: %v", err)
		}
		return nil, err
	}
	w := must(play.NewWorld(play.Settings{Threads: 2, MostParticlesEach: 2000}))
	defer w.Close()
	e, err := w.Load(file)
	// Such an effect is sound, and only slow.
	if err != nil || p.Prewarm > 200 || p.Plan.FPS > 200 {
		return nil, err
	}
	must(w.AddSphere(origin, 0.5))
	info, still, moving := must(e.Info()), must(e.Play(origin, 1)), must(e.Play(origin, 2))
	list := play.DrawList{Options: play.DrawOptions{MostVertices: 10_000}}
	for frame := range 4 {
		list.Options.Shaders = frame%2 == 1
		// An instance may have failed by now, and these calls then say so.
		_ = moving.Move(play.At(float32(frame), 0, 0))
		for _, parameter := range info.Parameters {
			_ = moving.Set(parameter.Name, []float32{float32(frame), 1, 1, 1}[:parameter.Width]...)
		}
		for _, trigger := range info.Triggers {
			_ = still.Trigger(trigger, play.Vec3{}, play.Vec3{0, 1, 0})
		}
		if err := errors.Join(w.Update(0.15), w.Draw(camera, &list)); err != nil {
			t.Fatal(err)
		}
		if slices.ContainsFunc(list.Indices, func(i uint32) bool { return int(i) >= len(list.Vertices) }) {
			t.Error("a triangle has a corner that is no vertex")
		}
	}
	for _, system := range info.Systems {
		_, _ = moving.Particles(nil, system)
	}
	_, _ = moving.Bounds()
	_, _ = moving.Status()
	for _, batch := range list.Batches {
		if size := must(w.Texture(batch.Texture)); size.Width*size.Height < 1<<16 {
			must(w.Pixels(nil, batch.Texture, play.Gamma8))
		}
	}
	for _, id := range must(e.Materials()) {
		must(w.Material(id))
	}
	events := make([]play.Event, 100)
	return events[:w.Events(events)], nil
}

// fields collects all that can be changed within a value, by its way there without indices.
type fields map[string][]reflect.Value

func (f fields) add(way string, v reflect.Value) {
	const mostElements = 64 // so that pixels and vertices take little time
	if v.Kind() != reflect.Struct && v.Kind() != reflect.Array && v.CanSet() {
		f[way] = append(f[way], v)
	}
	switch v.Kind() {
	case reflect.Pointer:
		// A kernel is the same wherever it is used, and would otherwise take most of the changes.
		if v.Type() == reflect.TypeFor[*kernel.Kernel]() {
			way = "kernel"
		}
		f.add(way+"*", v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Type().Field(i); field.IsExported() {
				f.add(way+"."+field.Name, v.Field(i))
			}
		}
	case reflect.Slice, reflect.Array:
		for i := 0; i < v.Len(); i += 1 + v.Len()/mostElements {
			f.add(way+"[]", v.Index(i))
		}
	default:
	}
}

// change gives one value an awkward one, or that of another like it.
func (f fields) change(random *rand.Rand) (way string) {
	ways := slices.Sorted(maps.Keys(f))
	way = ways[random.IntN(len(ways))]
	if random.IntN(3) == 0 {
		way = []string{"kernel*.Code[].Imm", "kernel*.Params[].Bits", "kernel*.Outputs[].Ref"}[random.IntN(3)]
	}
	v, other := f[way][random.IntN(len(f[way]))], f[way][random.IntN(len(f[way]))]
	whole := []int64{0, 1, -1, 2, 7, 1 << 16, math.MaxInt32, math.MinInt64, 0x7fc00000, 0x7f7fffff}[random.IntN(10)]
	switch {
	case random.IntN(3) == 0:
		v.Set(other)
	case v.Type() == reflect.TypeFor[kernel.Op]():
		v.SetUint(random.Uint64N(uint64(kernel.OpCount)))
	case v.CanInt():
		v.SetInt(whole)
	case v.CanUint():
		v.SetUint(uint64(whole))
	case v.CanFloat():
		v.SetFloat([]float64{0, -1, 1e-30, 1e30, math.Inf(1), math.NaN()}[random.IntN(6)])
	case v.Kind() == reflect.Bool:
		v.SetBool(!v.Bool())
	case v.Kind() == reflect.Slice && random.IntN(2) == 0:
		v.Set(reflect.AppendSlice(v.Slice3(0, v.Len(), v.Len()), v))
	case v.Kind() == reflect.Slice:
		v.Set(v.Slice(0, random.IntN(v.Len()+1)))
	case v.Kind() == reflect.Pointer && !v.IsNil() && v.Type() != reflect.TypeFor[*kernel.Kernel]():
		v.Set(reflect.New(v.Type().Elem())) // the format has no way to say that most of these are missing
	default:
		v.SetZero()
	}
	return way
}

// beyondSample adds the game's colliders, and the kinds of layer that the sample lacks.
const beyondSample = `
	"world": {"type": "shape.world"},
	"hit": {"type": "event.collision", "inputs": {"shape": {"link": "world"}}},
	"net": {"type": "spring.weave", "inputs": {"rules": [[1, 0, 0], [0, 1, 0]]}},
	"sheet": {"type": "emitter.grid", "inputs": {"rate": 0, "burst": 1, "counts": [3, 3, 1], "position": [0, 1, 0],
		"initializers": [{"link": "net"}]}},
	"faces": {"type": "render.faces"}, "pipes": {"type": "render.tube", "inputs": {"texture": "tile.png"}},
	"blobs": {"type": "render.metaballs"}, "lamps": {"type": "render.light"},
	"tiled": {"type": "value.texture", "inputs": {"texture": "tile.png"}},
	"sway": {"type": "value.formula", "inputs": {"formula": "surface.normal * age"}},
	"bands": {"type": "render.ring", "inputs": {"segments": 3, "color": {"link": "tiled"}, "offset": {"link": "sway"},
		"lighting": 1}},
	"marks": {"type": "render.decal", "inputs": {"texture": "tile.png", "color": {"link": "sway"}}},
	"cloth": {"type": "system", "inputs": {"emitters": [{"link": "sheet"}], "behaviors": [{"link": "gravity"}, {"link": "hit"}],
		"renderers": [{"link": "faces"}, {"link": "pipes"}, {"link": "blobs"}, {"link": "lamps"}, {"link": "bands"},
			{"link": "marks"}]}},`

func TestAChangedProgramIsRefusedOrPlaysSafely(t *testing.T) {
	file, played, refused := exported(t, sampleFolder, beyondSample), 0, 0
	for seed := range uint64(*mutants) {
		p, random, all := must(playfile.Decode(file)), rand.New(rand.NewPCG(seed, 15)), fields{}
		all.add("", reflect.ValueOf(p))
		ways := []string{all.change(random), all.change(random)}
		changed, ok := encodable(p)
		if !ok {
			continue
		}
		t.Logf("seed %d changes %v", seed, ways)
		if _, err := exercise(t, changed); err != nil {
			refused++
		} else {
			played++
		}
	}
	if min(played, refused) < *mutants/5 {
		t.Errorf("%d were played and %d refused, so one of the two is hardly tested", played, refused)
	}
}

// encodable is false for a program that the format cannot express, such as one without a plan.
func encodable(p *program.Playable) (file []byte, ok bool) {
	defer func() { _ = recover() }()
	file, err := playfile.EncodeUnchecked(p)
	return file, err == nil
}

// FuzzMoteplay changes a file that is not compressed, and corrects its length and its checksum.
func FuzzMoteplay(f *testing.F) {
	sample := must(playfile.EncodeUnchecked(must(playfile.Decode(exported(f, sampleFolder, "")))))
	f.Add(sample[playfile.HeaderSize:])
	small := compiled(f, "small.mote", []byte(`{"format": 1, "nodes": {"jet": {"type": "emitter.point"},
		"main": {"type": "system", "inputs": {"emitters": [{"link": "jet"}]}}}}`))
	f.Add(must(playfile.EncodeUnchecked(small))[playfile.HeaderSize:])
	f.Add(must(playfile.Encode(small))[playfile.HeaderSize:])
	f.Fuzz(func(t *testing.T, body []byte) {
		file := slices.Concat(sample[:playfile.HeaderSize], body)
		playfile.Seal(file)
		_, _ = exercise(t, file) // which checks the error
	})
}
