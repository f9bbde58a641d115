package layers

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"mote/internal/compile"
	"mote/internal/effect"
	"mote/internal/nodes"
)

const sprayGroup = `"spray": {"inputs": {"delay": {"default": 0.5, "max": 2}}, "nodes": {
	"late": {"type": "emitter.point", "inputs": {"start": {"link": "inputs.delay"}}},
	"fixed": {"type": "emitter.point", "inputs": {"stop": 1, "lifetime": {"link": "life"}}},
	"life": {"type": "value.formula", "inputs": {"formula": "inputs.delay * 3"}},
	"mist": {"type": "system", "inputs": {"emitters": [{"link": "late"}, {"link": "fixed"}]}}}}`

// parse makes an effect of 5 s at 10 frames a second. "@id" is short for a link.
func parse(t *testing.T, members string) *effect.Document {
	t.Helper()
	parts := strings.Split(members, `"@`)
	for i := 1; i < len(parts); i++ {
		parts[i] = `{"link": "` + strings.Replace(parts[i], `"`, `"}`, 1)
	}
	doc, err := effect.Parse("test", []byte(`{"format": 1, "fps": 10, "parameters": {"long": {"value": 3}},
		"groups": {`+sprayGroup+`}, "nodes": {`+strings.Join(parts, "")+`}}`))
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

// jet is a system with one emitter.
func jet(inputs string) string {
	return `"jet": {"type": "emitter.point", "inputs": {` + inputs + `}},
		"drops": {"type": "system", "inputs": {"emitters": ["@jet"]}},`
}

// read compiles first, as the editor does, so every effect here is a valid one.
func read(t *testing.T, doc *effect.Document, trail ...string) *Sheet {
	t.Helper()
	compiled, problems := compile.Compile(nodes.All, doc, compile.Options{})
	if compiled == nil {
		t.Fatal(problems)
	}
	return Read(doc, Options{Trail: trail, Scripts: compiled.Scripts})
}

func barOf(t *testing.T, s *Sheet, name string) *Bar {
	t.Helper()
	for _, b := range s.Bars() {
		if b.Name == name {
			return b
		}
	}
	t.Fatalf("there is no bar %s", name)
	return nil
}

func times(b *Bar) string {
	switch {
	case b.Idle():
		return "idle"
	case b.Vague:
		return "vague"
	}
	return fmt.Sprintf("%.4g %.4g %.4g", b.First, b.Last, b.End())
}

func TestABarHasItsFirstBirthItsLastAndTheLastDeath(t *testing.T) {
	const values = `"dice": {"type": "value.random", "inputs": {"min": 0.5, "max": 1.5}},
		"off": {"type": "value.random", "muted": true},
		"long": {"type": "value.parameter", "inputs": {"name": "long"}},
		"twice": {"type": "value.math", "inputs": {"operation": "multiply", "a": "@dice", "b": 2}},
		"sum": {"type": "value.formula", "inputs": {"formula": "long - a / 2 + random(id)", "a": "@dice"}},
		"far": {"type": "value.formula", "inputs": {"formula": "length(position)"}},
		"swell": {"type": "value.keyframes", "inputs": {"keys": [[0, 0], [1, 0], [2, 50], [3, 0], [4, 0]]}},
		"hump": {"type": "value.keyframes", "inputs": {"keys": [[0, 0], [1, 0, {"out": 90}], [2, 0], [3, 50], [4, 0]]}},
		"jump": {"type": "value.keyframes", "inputs": {"keys": [[0, 0, {"interpolation": "step"}], [1, 50], [2, 0]]}},
		"shrunk": {"type": "value.curve", "inputs": {"keys": [[0, 1], [1, 1]], "scale": 0.5}},
		"lit": {"type": "value.keyframes", "inputs": {"keys": [[0, false], [1, true], [2, false]]}},`
	for inputs, want := range map[string]string{
		``:                                  "0 +Inf +Inf",
		`"start": 1, "stop": 2`:             "1 2 4",
		`"start": 2, "stop": 1`:             "idle",
		`"rate": 0`:                         "idle",
		`"enabled": false`:                  "idle",
		`"rate": 0, "burst": 5, "start": 1`: "1 1 3",
		`"rate": 0, "burst": 5, "repeat": 0.1, "start": 0.1, "stop": 0.4`: "0.1 0.3 2.3",
		`"rate": 0, "burst": 5, "endless": true`:                          "0 0 +Inf",
		`"rate": 0, "per_meter": 5, "stop": 1`:                            "0 1 3",
		`"rate": "@swell"`:                                                "1 3 5",
		`"rate": "@hump"`:                                                 "1 4 6",
		`"rate": "@jump"`:                                                 "1 2 4",
		`"stop": 1, "lifetime": "@shrunk"`:                                "0 1 1.5",
		`"enabled": "@lit"`:                                               "1 2 4",
		`"stop": 1, "lifetime": {"random": [0.2, 0.7]}`:                   "0 1 1.7",
		`"stop": 1, "lifetime": "@dice"`:                                  "0 1 2.5",
		`"stop": 1, "lifetime": "@off"`:                                   "0 1 3",
		`"stop": 1, "lifetime": "@long"`:                                  "0 1 4",
		`"stop": 1, "lifetime": "@twice"`:                                 "0 1 4",
		`"stop": 1, "lifetime": "@sum"`:                                   "0 1 4.75",
		`"stop": 1, "lifetime": "@far"`:                                   "vague",
	} {
		if got := times(barOf(t, read(t, parse(t, values+jet(inputs))), "jet")); got != want {
			t.Errorf("%s gives %s, not %s", inputs, got, want)
		}
	}
}

func TestFedSystemsLiveWhenTheirParentsFeedThem(t *testing.T) {
	const family = `"kid": {"type": "emitter.point", "inputs": {"start": 0.5, "stop": 1, "lifetime": 0.25}},
		"kids": {"type": "system"},
		"spawn": {"type": "action.spawn", "inputs": {"system": "kids", "emitter": "@kid"}},
		"carry": {"type": "modifier.sub_emitter", "inputs": {"system": "kids", "emitter": "@kid"}},
		"trace": {"type": "modifier.trace", "inputs": {"system": "kids"}},
		"echo": {"type": "modifier.trace", "inputs": {"system": "drops"}},
		"again": {"type": "action.spawn", "inputs": {"system": "drops", "emitter": "@kid"}},
		"death": {"type": "event.death", "inputs": {"actions": ["@spawn"]}},
		"rebirth": {"type": "event.death", "inputs": {"actions": ["@again"]}},
		"aged": {"type": "event.age", "inputs": {"age": 0.5, "actions": ["@spawn"]}},
		"jet": {"type": "emitter.point", "inputs": {"start": 1, "stop": 2}},
		"drops": {"type": "system", "inputs": {"emitters": ["@jet"], "behaviors": ["@%s"]}}`
	for behavior, want := range map[string][2]string{
		"death": {"kid", "3 4 4.25"}, "aged": {"kid", "1.5 2.5 2.75"}, "carry": {"kid", "1.5 3 3.25"},
		"trace": {"trace", "1 4 5"}, "echo": {"echo", "1 4 5"}, "rebirth": {"kid", "3 +Inf +Inf"},
	} {
		s := Read(parse(t, fmt.Sprintf(family, behavior)), Options{})
		b := barOf(t, s, want[0])
		if _, err := s.Begin(b, Whole, nil); times(b) != want[1] || b.Parent != "drops" || err == nil {
			t.Errorf("%s gives %s from %q, not %s; a drag gives %v", behavior, times(b), b.Parent, want[1], err)
		}
	}
}

func TestRowsComeFromGroupsAndStayWhenMuted(t *testing.T) {
	doc := parse(t, jet("")+`"left": {"type": "group", "muted": true, "inputs": {"of": "spray"}}`)
	describe := func(s *Sheet) (text string) {
		for _, row := range s.Rows {
			text += fmt.Sprintln(s.Name(row)+"@"+row.Node, row.Silent, len(row.Bars), s.NodesOf(row))
		}
		return text
	}
	s := read(t, effect.SetMuted(true, "jet").Apply(doc))
	if got := describe(s); got != "drops@drops false 1 [drops jet]\nleft/mist@left true 2 [left]\n" {
		t.Errorf("the rows are\n%s", got)
	}
	if got := times(barOf(t, s, "left/fixed")); got != "0 1 2.5" || !barOf(t, s, "jet").Muted {
		t.Errorf("the muted group's bar has %s, and the muted emitter's is %+v", got, barOf(t, s, "jet"))
	}
	solo := effect.Together("", effect.SetMuted(false, "left"), effect.SetSolo(true, "left")).Apply(doc)
	if got := describe(read(t, solo, "left")); got != "drops@ true 1 []\nmist@mist false 2 [fixed late life mist]\n" {
		t.Errorf("inside the group, the rows are\n%s", got)
	}
}

// changes lists the inputs that differ after an edit.
func changes(doc *effect.Document, edit effect.Edit) string {
	var lines []string
	after := edit.Apply(doc)
	for _, id := range doc.IDs() {
		inputs := maps.Clone(after.Nodes[id].Inputs)
		maps.Copy(inputs, doc.Nodes[id].Inputs)
		for _, name := range slices.Sorted(maps.Keys(inputs)) {
			if now := after.Nodes[id].Inputs[name]; !now.Equal(doc.Nodes[id].Inputs[name]) {
				lines = append(lines, id+"."+name+"="+now.String())
			}
		}
	}
	return strings.Join(lines, " ")
}

func TestDrags(t *testing.T) {
	const (
		keyed = `"own": {"type": "value.keyframes", "inputs": {"keys": [[0, 1, {"out": 3}], [1, 2]]}},
			"both": {"type": "value.keyframes", "inputs": {"keys": [[1, 1]]}},
			"look": {"type": "value.keyframes", "inputs": {"keys": [[2, 1]]}},
			"wide": {"type": "value.keyframes", "inputs": {"keys": [[3, 1]]}},
			"a": {"type": "emitter.point", "inputs": {"size": "@own", "speed": "@both", "mass": "@wide"}},
			"b": {"type": "emitter.point", "inputs": {"start": 1, "speed": "@both"}},
			"c": {"type": "emitter.point", "inputs": {"mass": "@wide"}},
			"sprite": {"type": "render.billboard", "inputs": {"size": "@look"}},
			"pair": {"type": "system", "inputs": {"emitters": ["@a", "@b"], "renderers": ["@sprite"]}},
			"other": {"type": "system", "inputs": {"emitters": ["@c"]}}`
		twin = `"twin": {"type": "instance", "inputs": {"of": "@jet", "stop": 3}},
			"more": {"type": "system", "inputs": {"emitters": ["@twin", "@jet"]}}`
		trail = `"trace": {"type": "modifier.trace", "inputs": {"system": "trail"}}, "size": {"type": "value.keyframes"},
			"trail": {"type": "system", "inputs": {"scale": "@size"}},`
		dice   = `"dice": {"type": "value.random", "inputs": {"min": 0.5}},`
		group  = `"left": {"type": "group", "inputs": {"of": "spray"}}`
		script = `"boss": {"type": "script", "inputs": {"source": "def update(t, o, p):\n  return {'jet.stop': 2}"}},`
		plain  = `"start": 1, "stop": 2`
	)
	for _, c := range []struct {
		name, nodes, bars string
		grip              Grip
		frame             int
		want              string
	}{
		{"shift", jet(plain), "jet", Whole, 13, "jet.start=1.3 jet.stop=2.3"},
		{"no move", jet(""), "jet", Whole, 0, ""},
		{"onto a frame", jet(`"start": 0.13, "stop": 1`), "jet", Whole, 2, "jet.start=0.2 jet.stop=1.07"},
		{"a random start", jet(`"start": {"random": [1, 2]}`), "jet", Whole, 5, `jet.start={"random": [0.5, 1.5]}`},
		{"start", jet(plain), "jet", Start, 5, "jet.start=0.5"},
		{"start past the stop", jet(plain), "jet", Start, 40, "jet.start=1.9"},
		{"stop", jet(""), "jet", Stop, 7, "jet.stop=0.7"},
		{"stop before the start", jet(plain), "jet", Stop, 0, "jet.stop=1.1"},
		{"stop past the end", jet(plain), "jet", Stop, 51, "jet.stop=null"},
		{"tail", jet(plain), "jet", Tail, 25, "jet.lifetime=0.5"},
		{"tail of a range", jet(`"stop": 1, "lifetime": {"random": [1, 2]}`), "jet", Tail, 20, `jet.lifetime={"random": [0.5, 1]}`},
		{"tail of a node", dice + jet(`"stop": 1, "lifetime": "@dice"`), "jet", Tail, 30, "dice.max=2 dice.min=1"},
		{"tail of a shared node", dice + jet(`"stop": 1, "lifetime": "@dice", "size": "@dice"`), "jet", Tail, 30,
			"cannot drag “jet”: a wire from “dice” drives its lifetime"},
		{"endless", jet(`"endless": true`), "jet", Tail, 30, "cannot drag “jet”: its particles are endless"},
		{"one of two", keyed, "a", Whole, 5, `a.start=0.5 own.keys=[[0.5, 1, {"out": 3}], [1.5, 2]]`},
		{"a whole system", keyed, "a b", Whole, 5,
			`a.start=0.5 b.start=1.5 both.keys=[[1.5, 1]] look.keys=[[2.5, 1]] own.keys=[[0.5, 1, {"out": 3}], [1.5, 2]]`},
		{"none goes before 0", keyed, "b a", Whole, 5, ""},
		{"two trimmed", keyed, "a b", Start, 5, "a.start=0.5 b.start=1.5"},
		{"a fed system's keys", trail + jet(`"behaviors": ["@trace"]`), "jet trace", Whole, 10,
			"jet.start=1 size.keys=[[1, 0], [2, 1]]"},
		{"an original", jet(plain) + twin, "jet", Whole, 20, "jet.start=2 jet.stop=3 twin.stop=4"},
		{"an instance", jet(plain) + twin, "twin", Whole, 20, "twin.start=2 twin.stop=4"},
		{"a group's input", group, "left/late", Whole, 40, "left.delay=2"},
		{"inside a group", group, "left/fixed", Whole, 5,
			"cannot drag “left/fixed”: its start is set inside the group “left”. Press I to enter that"},
		{"a wire", dice + jet(`"stop": "@dice"`), "jet", Whole, 5, "cannot drag “jet”: a wire from “dice” drives its stop"},
		{"beside a wire", dice + jet(`"stop": "@dice"`), "jet", Start, 5, "jet.start=0.5"},
		{"a script", script + jet(""), "jet", Whole, 5, "cannot drag “jet”: the script “boss” sets its stop"},
	} {
		t.Run(c.name, func(t *testing.T) {
			doc := parse(t, c.nodes)
			s := read(t, doc)
			var bars []*Bar
			for name := range strings.FieldsSeq(c.bars) {
				bars = append(bars, barOf(t, s, name))
			}
			drag, err := s.Begin(bars[0], c.grip, bars)
			got := fmt.Sprint(err)
			if err == nil {
				got = changes(doc, drag.To(c.frame))
				read(t, drag.To(c.frame).Apply(doc))
			}
			if got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestFaultyNodesAreLeftOut(t *testing.T) {
	s := Read(parse(t, jet(`"start": "soon", "stop": "@nowhere", "rate": "@keys", "lifetime": "@loop"`)+`
		"keys": {"type": "value.keyframes", "inputs": {"keys": 3}},
		"loop": {"type": "value.constant", "inputs": {"value": "@loop"}},
		"odd": {"type": "emitter.odd"}, "lost": {"type": "system", "inputs": {"emitters": ["@odd", "@keys"]}}`), Options{})
	if len(s.Rows) != 2 || len(s.Bars()) != 1 || s.Locked(s.Bars()[0], Start) == nil {
		t.Errorf("there are %d rows, with the bars %+v", len(s.Rows), s.Bars())
	}
}

func TestEveryExampleHasBarsWithKnownLifetimes(t *testing.T) {
	const folder = "../../../../assets/examples/"
	names, _ := fs.Glob(os.DirFS(folder), "*.mote")
	if len(names) == 0 {
		t.Fatal("there are no examples")
	}
	for _, name := range names {
		doc, err := effect.Load(folder + name)
		if err != nil {
			t.Fatal(err)
		}
		for _, row := range Read(doc, Options{}).Rows {
			if len(row.Bars) == 0 || slices.ContainsFunc(row.Bars, func(b *Bar) bool { return b.Vague }) {
				t.Errorf("%s: %s has %d bars, or a vague one", name, row.ID, len(row.Bars))
			}
		}
	}
}
