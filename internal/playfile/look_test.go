package playfile_test

import (
	"bytes"
	"reflect"
	"slices"
	"testing"

	"mote/internal/asset/texture"
	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/playfile"
	"mote/internal/program"
	"mote/internal/sim/sweep"
)

const shadedRing = `{"format": 1, "nodes": {
	"noise": {"type": "value.texture", "inputs": {"texture": "soft", "wrap": "mirror"}},
	"glow": {"type": "value.formula", "inputs": {"formula": "surface.uv.x * age + 0.25"}},
	"ring": {"type": "render.ring", "inputs": {"color": {"link": "noise"}, "erosion": {"link": "glow"}, "segments": 3}},
	"jet": {"type": "emitter.point"},
	"main": {"type": "system", "inputs": {"emitters": [{"link": "jet"}], "renderers": [{"link": "ring"}]}}}}`

// notStored names the fields of a look that no game needs.
var notStored = []string{
	"Look.Props", "Look.Guides", "Picture.Backplate", "Picture.BackplateExported", // the editor's own
	"Material.Count",    // a frame's
	"Material.OnlyAdds", // worked out from the layer's kernel
}

// change gives a value another, and reports whether it knew how.
func change(v reflect.Value) bool {
	switch {
	case v.Kind() == reflect.Bool:
		v.SetBool(!v.Bool())
	case v.CanInt():
		v.SetInt(v.Int() ^ 1)
	case v.CanUint():
		v.SetUint(v.Uint() ^ 1)
	case v.CanFloat():
		v.SetFloat(v.Float() + 1)
	case v.Kind() == reflect.String:
		v.SetString(v.String() + "x")
	case v.Kind() == reflect.Array:
		return change(v.Index(v.Len() - 1))
	case v.Kind() == reflect.Slice:
		v.Set(reflect.Append(v, reflect.Zero(v.Type().Elem())))
	case v.Kind() == reflect.Pointer && v.IsNil():
		v.Set(reflect.New(v.Type().Elem()))
	case v.Kind() == reflect.Pointer:
		v.SetZero()
	default:
		return false
	}
	return true
}

func TestEveryFieldOfALookIsStored(t *testing.T) {
	file := must(playfile.Encode(compiled(t, "ring.mote", []byte(shadedRing))))
	plain := must(playfile.EncodeUnchecked(must(playfile.Decode(file))))
	material := func(l *look.Look) *look.Material { return &l.Layers[0].Material }
	var sampling look.Sampling
	for _, find := range []func(l *look.Look) any{
		func(l *look.Look) any { return l }, func(l *look.Look) any { return &l.Picture },
		func(l *look.Look) any { return &l.Layers[0] }, func(l *look.Look) any { return material(l) },
		func(l *look.Look) any { return &material(l).Strand }, func(l *look.Look) any { return material(l).Shader },
		func(l *look.Look) any { return material(l).Model }, func(l *look.Look) any { return &material(l).Model.Vertices[0] },
		func(*look.Look) any { return &sampling },
	} {
		of := reflect.TypeOf(find(&must(playfile.Decode(file)).Look)).Elem()
		for i := range of.NumField() {
			p, name := must(playfile.Decode(file)), of.Name()+"."+of.Field(i).Name
			if slices.Contains(notStored, name) || name == "Look.Picture" || name == "Layer.Material" || name == "Material.Strand" {
				continue // the last three are gone through field by field
			}
			call := &material(&p.Look).Shader.Stages[look.Shading].Calls[0]
			sampling = call.Intrinsic.(look.Sampling)
			field := reflect.ValueOf(find(&p.Look)).Elem().Field(i)
			if name == "Sampling.Wrap" {
				sampling.Wrap = texture.Clamp
			} else if !change(field) {
				t.Errorf("this test cannot change %s", name)
			}
			call.Intrinsic = sampling
			if bytes.Equal(must(playfile.EncodeUnchecked(p)), plain) {
				t.Errorf("%s is not stored", name)
			}
		}
	}
}

func TestAnUnsoundShaderIsRefusedWithItsCause(t *testing.T) {
	file := must(playfile.Encode(compiled(t, "ring.mote", []byte(shadedRing))))
	type parts struct {
		*program.Playable
		*look.Material
		shading *kernel.Kernel
	}
	for cause, spoil := range map[string]func(s parts){
		`reads "@carried.0", which it is not`: func(s parts) { s.Shader.Carried = nil },
		`reads "@surface.19"`:                 func(s parts) { s.shading.Inputs[0] = "@surface.19" },
		`reads "age"`:                         func(s parts) { s.shading.Inputs[0] = "age" },
		`writes "@shade.13"`:                  func(s parts) { s.shading.Outputs[0].Port = "@shade.13" },
		"carry 241 words":                     func(s parts) { s.Shader.Carried = make([]bool, look.MostCarried+1) },
		"and is given 999":                    func(s parts) { s.Shared = make([]uint32, 999) },
		"it has params":                       func(s parts) { s.shading.Params = []kernel.Param{{Key: "x"}} },
		"only a layer of meshes":              func(s parts) { s.Kind, s.Model = look.Billboard, nil },
		"a trail's head cannot":               func(s parts) { s.Look.Layers[0].Head = true },
		"only one of the two":                 func(s parts) { s.Maps[look.SixWayPositive] = s.Texture },
		"no texture to read":                  func(s parts) { s.shading.Calls[0].Intrinsic = look.Sampling{} },
		"cannot take 1 arguments":             func(s parts) { s.shading.Calls[0].Args = s.shading.Calls[0].Args[:1] },
		"no shader's reads a texture":         func(s parts) { s.Look.Layers[0].Kernel = s.shading },
		"can only read textures": func(s parts) {
			call := &s.shading.Calls[0]
			call.Intrinsic, call.Args = &sweep.World{}, slices.Repeat(call.Args[:1], sweep.WorldArgs)
		},
	} {
		p := must(playfile.Decode(file))
		m := &p.Look.Layers[0].Material
		spoil(parts{p, m, m.Shader.Stages[look.Shading]})
		expectRefusal(t, must(playfile.EncodeUnchecked(p)), playfile.ErrUnsound, cause)
	}
}
