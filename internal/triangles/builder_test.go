package triangles

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"mote/internal/asset"
	"mote/internal/asset/model"
	"mote/internal/look"
)

func TestStretchesCutALinkWhereItsTextureRepeats(t *testing.T) {
	type pair = [2]float32
	for u, want := range map[pair][]stretch{
		{0, 1}:       {{pair{0, 1}, pair{0, 1}}},
		{2.25, 2.5}:  {{pair{0, 1}, pair{0.25, 0.5}}},
		{3, 3}:       {{pair{0, 1}, pair{0, 0}}},
		{-0.5, 1.5}:  {{pair{0, 0.25}, pair{0.5, 1}}, {pair{0.25, 0.75}, pair{0, 1}}, {pair{0.75, 1}, pair{0, 0.5}}},
		{1.25, 0.25}: {{pair{0.25, 1}, pair{1, 0.25}}, {pair{0, 0.25}, pair{0.25, 0}}},
	} {
		if got := new(Builder).stretches(&piece{}, u[0], u[1]); !slices.Equal(got, want) {
			t.Errorf("from u %v to %v the stretches are %v, want %v", u[0], u[1], got, want)
		}
	}
	if got := len(new(Builder).stretches(&piece{}, 0, 1e30)); got != 32 {
		t.Errorf("an endless repeat has %d stretches, want 32", got)
	}
}

// A file can hold any kernel, so a record can hold any words.
func TestAnyRecordsGiveIndicesInRange(t *testing.T) {
	cube, err := model.New(asset.BuiltInMesh("cube").Mesh, nil)
	if err != nil {
		t.Fatal(err)
	}
	var all look.Look
	var content look.Content
	for kind := range look.KindCount {
		m := look.Material{Kind: kind}
		m.Settings[look.Longest], m.Settings[look.Gloss] = 100, 0.5
		if kind == look.Mesh {
			m.Model = cube
			copy(m.Settings[look.ScaleX:], []float32{1, 1, 1})
		}
		all.Layers, content.Materials = append(all.Layers, look.Layer{Material: m}), append(content.Materials, m)
	}
	skins := NewSkins(&all)
	var surfaces []Surface
	for i := range skins.Layers {
		surfaces = append(surfaces, Surface{Skin: &skins.Layers[i]})
	}
	camera := Camera{Position: mgl32.Vec3{0, 0, 1}, Forward: mgl32.Vec3{0, 0, -1}, Up: mgl32.Vec3{0, 1, 0}}
	camera.Spread, camera.Far, camera.Width, camera.Height = 1, 100, 100, 100

	random, builder, list, made := rand.New(rand.NewPCG(1, 2)), Builder{}, List{}, 0
	for range 300 {
		content.Records = content.Records[:0]
		for range 200 {
			content.Records = append(content.Records, spoiltRecord(random))
		}
		for _, kind := range []look.Kind{look.Ribbon, look.Tube} {
			m := &content.Materials[kind]
			m.Facing = look.AboutAxis * look.Facing(random.IntN(2))
			m.Strand = look.Strand{FlatCaps: random.IntN(2) == 0, Tiled: random.IntN(2) == 0, Smooth: uint8(random.IntN(4))}
		}
		builder.Build(&list, &content, surfaces, &camera, Options{MostVertices: 1 << 20})
		if len(list.Indices) > 0 && int(slices.Max(list.Indices)) >= len(list.Vertices) {
			t.Fatalf("an index is %d, of %d vertices", slices.Max(list.Indices), len(list.Vertices))
		}
		made += len(list.Indices)
	}
	if made < 100_000 {
		t.Errorf("only %d indices were made, so little was tested", made)
	}
}

// spoiltRecord is likely to find neighbours, and has up to two awkward words.
func spoiltRecord(random *rand.Rand) look.Record {
	r := look.Record{
		Position: [3]float32{random.Float32(), random.Float32(), 4*random.Float32() - 2}, Size: 0.2, Radius: 1, Aspect: 1,
		Color: [4]float32{1, 1, 1, 1}, ID: [2]uint32{random.Uint32N(20)}, Style: look.Style(random.Uint32N(7) | random.Uint32N(2)<<16),
	}
	for i := range r.Shape {
		word := random.Uint32N(2)
		if r.Style.Layer() == int(look.Faces) {
			word |= 3 << 16
		}
		r.Shape[i] = math.Float32frombits(word)
	}
	const notANumber, infinity, negative = 0x7fc00000, 0x7f800000, 1 << 31
	awkward := []uint32{0, notANumber, infinity, infinity | negative, infinity - 1, math.MaxUint32, random.Uint32()}
	for range random.IntN(3) {
		r.Words()[random.IntN(look.RecordWords)] = awkward[random.IntN(len(awkward))]
	}
	return r
}
