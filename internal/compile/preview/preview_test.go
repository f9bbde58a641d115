package preview_test

import (
	"image/color"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"mote/assets"
	"mote/internal/compile"
	"mote/internal/compile/preview"
	"mote/internal/effect"
	"mote/internal/nodes"
)

const side = 32

func parse(t testing.TB, body string) *effect.Document {
	t.Helper()
	doc, err := effect.Parse("test", []byte(`{"format": 1, "fps": 10, `+body+`}`))
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func setOf(t testing.TB, members string) *preview.Set {
	t.Helper()
	return preview.NewSet(nodes.All, preview.Source{Doc: parse(t, `"nodes": {`+members+`}`)})
}

func formula(id, text string) string {
	return `"` + id + `": {"type": "value.formula", "inputs": {"formula": "` + text + `"}},`
}

func paint(t *testing.T, set *preview.Set, id string, frame int) preview.Picture {
	t.Helper()
	if set.Nodes[id]["value"] == nil || set.Faulty[id] {
		t.Fatalf("%s has no preview", id)
	}
	return set.Nodes[id]["value"].Paint(side, set.Clock(frame, 0))
}

func expect(t *testing.T, p preview.Picture, x, y int, want color.NRGBA) {
	t.Helper()
	got := p.NRGBAAt(x, y)
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 2 }
	if !near(got.R, want.R) || !near(got.G, want.G) || !near(got.B, want.B) || !near(got.A, want.A) {
		t.Errorf("pixel %d, %d is %v, not %v", x, y, got, want)
	}
}

var black, white, half = color.NRGBA{A: 255}, color.NRGBA{255, 255, 255, 255}, color.NRGBA{188, 188, 188, 255}

func TestOnlyWhatDependsOnTheSurfaceHasAPreview(t *testing.T) {
	set := setOf(t, formula("plain", "life")+formula("reads", "surface.uv.x")+`
		"sum": {"type": "value.math", "inputs": {"a": {"link": "reads"}, "b": {"link": "plain"}}},
		"image": {"type": "value.texture"}, "lookup": {"type": "value.texture", "inputs": {"uv": [0.5, 0.5, 0]}},
		"look": {"type": "render.billboard", "inputs": {"color": {"link": "image"}}}`)
	if got := slices.Sorted(maps.Keys(set.Nodes)); !slices.Equal(got, []string{"image", "reads", "sum"}) {
		t.Errorf("these have previews: %v", got)
	}
	if len(set.Nodes["image"]) != 3 {
		t.Errorf("the texture's outputs are %v", set.Nodes["image"])
	}
}

func TestValuesLieOnASquareOrABall(t *testing.T) {
	set := setOf(t, formula("corner", "surface.uv.x < 0.5 && surface.uv.y < 0.5")+formula("rim", "surface.fresnel > 0.5")+
		formula("near", "surface.gap < 0.5")+formula("high", "surface.position.y > 0.5")+
		formula("cut", "vec(1, 0, 0, surface.uv.x > 0.5)")+formula("nan", "sqrt(surface.uv.x - 2)"))
	corner, rim, cut := paint(t, set, "corner", 0), paint(t, set, "rim", 0), paint(t, set, "cut", 0)
	expect(t, corner, 0, 0, white)
	expect(t, corner, 0, side-1, black)
	expect(t, rim, side/2, side/2, black)
	expect(t, rim, 1, side/2, white)
	if rim.NRGBAAt(0, 0).A != 0 || corner.Moves {
		t.Error("a ball has no corners, and a value that reads no time stays still")
	}
	expect(t, paint(t, set, "near", 0), 0, side-1, white)
	expect(t, paint(t, set, "high", 0), side/2, 4, white)
	expect(t, paint(t, set, "high", 0), side/2, 12, black)
	expect(t, paint(t, set, "nan", 0), 0, 0, black)
	expect(t, cut, side-1, 0, color.NRGBA{R: 255, A: 255})
	if a, b := cut.NRGBAAt(0, 0), cut.NRGBAAt(3, 0); a == b || a.R != a.G || b.R != b.G {
		t.Errorf("what is clear shows %v and %v, which is no checker", a, b)
	}
}

func TestTheSampleParticleIsOfTheSystemThatIsFed(t *testing.T) {
	doc := parse(t, `"nodes": {`+formula("aging", "surface.color.r * life")+
		formula("own", "surface.color * vec(heat, boost, struck + 0.5, 1)")+`
		"a": {"type": "system"},
		"jet": {"type": "emitter.point", "inputs": {"lifetime": 2, "start": 0.5}, "attributes": {"heat": 0.5}},
		"mark": {"type": "action.set", "inputs": {"attribute": "struck", "value": 1}},
		"end": {"type": "event.age", "inputs": {"actions": [{"link": "mark"}]}},
		"look": {"type": "render.billboard", "attributes": {"boost": 0.5},
			"inputs": {"color": {"link": "own"}, "erosion": {"link": "aging"}}},
		"b": {"type": "system", "inputs": {"emitters": [{"link": "jet"}], "behaviors": [{"link": "end"}],
			"renderers": [{"link": "look"}]}}}`)
	compiled, problems := compile.Compile(nodes.All, doc, compile.Options{})
	if compiled == nil {
		t.Fatal(problems)
	}
	set := preview.NewSet(nodes.All, preview.Source{Doc: doc, Program: compiled.Program})
	expect(t, paint(t, set, "own", 0), 0, 0, half)
	for frame, want := range map[int]color.NRGBA{5: black, 15: half, 35: half} {
		picture := paint(t, set, "aging", frame)
		expect(t, picture, 0, 0, want)
		if !picture.Moves {
			t.Error("it does not say that it moves")
		}
	}
}

func TestAFaultSpoilsWhatItFeeds(t *testing.T) {
	set := setOf(t, formula("good", "surface.uv")+formula("typo", "surface.uv * nothing")+formula("open", "(")+`
		"fed": {"type": "value.math", "inputs": {"a": {"link": "good"}, "b": {"link": "typo"}}},
		"loop": {"type": "value.texture", "inputs": {"uv": {"link": "loop"}}},
		"odd": {"type": "no.such"}, "copy": {"type": "instance"}, "empty": {"type": "group"}`)
	if got := slices.Sorted(maps.Keys(set.Faulty)); !slices.Equal(got, []string{"fed", "loop", "odd", "open", "typo"}) {
		t.Errorf("these are faulty: %v", got)
	}
}

func TestGroupsHavePreviewsOutsideAndIn(t *testing.T) {
	doc := parse(t, `"groups": {"halve": {"inputs": {"x": {"default": 0}}, "outputs": {"value": {"link": "half"}},
		"nodes": {"half": {"type": "value.formula", "inputs": {"formula": "a / 2", "a": {"link": "inputs.x"}}}}}},
		"nodes": {`+formula("one", "surface.color.r")+`
		"still": {"type": "group", "inputs": {"of": "halve"}},
		"fed": {"type": "group", "inputs": {"of": "halve", "x": {"link": "one"}}}}`)
	inside := func(path ...string) *preview.Set {
		return preview.NewSet(nodes.All, preview.Source{Doc: doc, Path: path})
	}
	expect(t, paint(t, inside(), "fed", 0), 0, 0, half)
	expect(t, paint(t, inside("fed"), "half", 0), 0, 0, half)
	if inside().Nodes["still"] != nil || len(inside("still").Nodes)+len(inside("gone").Nodes) > 0 {
		t.Error("a group that is given no surface has a preview")
	}
	if inside("fed").Arguments["x"] == nil {
		t.Error("the group's input is not known to depend on the surface")
	}
}

func TestEveryExampleCanBePreviewed(t *testing.T) {
	for _, name := range assets.Examples() {
		data, _ := assets.Example(name)
		doc, err := effect.Parse(name, data)
		if err != nil {
			t.Fatal(err)
		}
		set := preview.NewSet(nodes.All, preview.Source{Doc: doc})
		for id, outputs := range set.Nodes {
			for _, value := range outputs {
				if !set.Faulty[id] && value.Paint(side, set.Clock(10, 0)).NRGBAAt(side/2, side/2).A != 255 {
					t.Errorf("%s: %s shows nothing", name, id)
				}
			}
		}
	}
}

// BenchmarkSet works out 500 nodes in 100 systems, as the editor does in the background after each edit.
func BenchmarkSet(b *testing.B) {
	var members string
	for i := range 100 {
		members += strings.ReplaceAll(`"jet#": {"type": "emitter.point"}, "uv#": {"type": "value.scroll"},
			"burn#": {"type": "value.dissolve", "inputs": {"uv": {"link": "uv#"}}},
			"look#": {"type": "render.billboard", "inputs": {"color": {"link": "burn#"}}},
			"all#": {"type": "system", "inputs": {"emitters": [{"link": "jet#"}], "renderers": [{"link": "look#"}]}},`,
			"#", strconv.Itoa(i))
	}
	source := preview.Source{Doc: parse(b, `"nodes": {`+members+`}`)}
	for b.Loop() {
		preview.NewSet(nodes.All, source)
	}
}

func BenchmarkPaint(b *testing.B) {
	for _, kind := range []string{"texture", "dissolve"} {
		set := setOf(b, `"it": {"type": "value.`+kind+`"}`)
		b.Run(kind, func(b *testing.B) {
			for b.Loop() {
				set.Nodes["it"]["color"].Paint(112, set.Clock(5, 0))
			}
		})
	}
}
