package effect

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"mote/internal/diag"
)

const sample = `// A fountain, 噴水.
{
  "format": 1,
  "fps": 30, // half speed
  "seed": 9223372036854775807,
  "parameters": {"power": {"value": 6, /* in m/s */ "min": 0, "max": 20}},
  "camera": {"position": [0, 2, 8], "ortho": 4},
  "author": {"name": "Zoë <z>", "id": 12345678901234567890},
  "nodes": {
    // where it starts
    "jet": {"type": "emitter.point", "at": [0, 120], "inputs": {
      /* plenty */
      "rate": 500,
      "lifetime": {"link": "火.out"}, // varied
    }},
    "火": {"type": "from.the.future", "tint": [1, null], "attributes": {"drift": 0.3}},
  },
}
`

func mustParse(t *testing.T, text string) *Document {
	t.Helper()
	doc, err := Parse("test.mote", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func TestParseReadsSettingsAndLines(t *testing.T) {
	doc := mustParse(t, sample)
	if doc.FPS != 30 || doc.Duration != 5 || doc.Seed != math.MaxInt64 || doc.Camera.Ortho != 4 {
		t.Errorf("settings: %+v", doc)
	}
	jet := doc.Nodes["jet"]
	if lifetime := jet.Inputs["lifetime"]; jet.Line != 11 || lifetime.Line != 14 || !lifetime.Equal(LinkTo("火.out")) {
		t.Errorf("jet is on line %d, its lifetime %v on line %d", jet.Line, lifetime, lifetime.Line)
	}
}

func TestEveryEncodingReadsTheSame(t *testing.T) {
	wide := func(text string, bigEndian bool) string {
		var out []byte
		for _, unit := range utf16.Encode([]rune(text)) {
			if bigEndian {
				unit = unit<<8 | unit>>8
			}
			out = append(out, byte(unit), byte(unit>>8))
		}
		return string(out)
	}
	want := string(mustParse(t, sample).Marshal())
	for name, text := range map[string]string{
		"BOM": "\ufeff" + sample, "CRLF": strings.ReplaceAll(sample, "\n", "\r\n"),
		"LE with BOM": wide("\ufeff"+sample, false), "BE with BOM": wide("\ufeff"+sample, true),
	} {
		if got := string(mustParse(t, text).Marshal()); got != want {
			t.Errorf("%s reads as\n%s", name, got)
		}
	}
	for _, bigEndian := range []bool{false, true} {
		if _, err := Parse("f", []byte(wide(sample, bigEndian))); err == nil {
			t.Errorf("UTF-16 with no byte-order mark was read (big-endian: %v)", bigEndian)
		}
	}
}

func TestBadFilesNameThePlaceAndCause(t *testing.T) {
	with := func(members string) string { return `{"format": 1, "nodes": {},` + "\n" + members + `}` }
	for _, c := range []struct{ text, want string }{
		{"", "f: the file is empty"},
		{"\x89PNG", "f:1: this is not UTF-8"},
		{"[1]", "f:1: an effect must be an object"},
		{"{\n\n\"a\" 1}", `f:3: broken JSON at column 5: expected ':' after "a", found "1"`},
		{"{\"a\": [1,\n2", "f:2: broken JSON at column 2: expected ',' or the ']' that ends the list from line 1"},
		{`{"a": [1,,2]}`, "expected a value"},
		{`{"a": NaN}`, `found "NaN"`},
		{`{"a": 1e999}`, "too large"},
		{`{"a": "C:\mesh"}`, "backslash"},
		{`{"é": "x\`, "column 7: this string has no closing quote"},
		{`{} /* `, "never closed"},
		{`{} {}`, "expected nothing more"},
		{strings.Repeat("[", 200000), "nested more than 64"},
		{strings.Repeat(" ", MaxFileSize+1), "larger than 64 MiB"},
		{"{\"nodes\": {\"a\": {},\n\"a\": {}}}", `f:2: duplicate node id "a"; the first is on line 1`},
		{`{"nodes": {}}`, `"format" is missing`},
		{`{"format": 1}`, `"nodes" is missing`},
		{`{"format": 98765, "nodes": 3}`, "format 98765 is newer"},
		{`{"format": "1"}`, `"format" must be 1, not "1"`},
		{with(`"fps": 0, "duration": -1`), "f:2: \"fps\" must be a number from 0.01 to 100000, not 0\nf:2: \"duration\""},
		{with(`"seed": 1.5`), `"seed" must be a whole number`},
		{with(`"seed": 9223372036854775808`), `"seed" must be a whole number`},
		{with(`"camera": {"fov": 180}`), `the camera's "fov"`},
		{with(`"camera": {"position": [0, 1, 0]}`), "same point"},
		{with(`"parameters": {"p": 3}`), `parameter "p" must be an object with a "value"`},
		{with(`"parameters": {"p": {"value": 3, "max": 2}}`), "3 is above the maximum, 2"},
		{`{"format": 1, "nodes": {"a": {"at": [1]}}}`, `node "a": "at" must be a list of 2 numbers`},
		{`{"format": 1, "nodes": {"a": {}}}`, `node "a": "type" is missing`},
	} {
		_, err := Parse("f", []byte(c.text))
		if _, ok := errors.AsType[diag.Problems](err); !ok || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.60q: got %v, want %q", c.text, err, c.want)
		}
	}
}

func TestLoadNamesWhatItCannotRead(t *testing.T) {
	folder := t.TempDir()
	for path, want := range map[string]string{folder: "folder",
		filepath.Join(folder, "absent.mote"): "absent.mote: no such file"} {
		if _, err := Load(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
}

func TestSaveKeepsUnknownKeysAndComments(t *testing.T) {
	doc, path := mustParse(t, sample), filepath.Join(t.TempDir(), "a.mote")
	if err := Save(SetInput("jet", "rate", NumberOf(7)).Apply(doc), path); err != nil {
		t.Fatal(err)
	}
	saved, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"// A fountain, 噴水.\n{", "// half speed\n  \"fps\": 30", "// in m/s\n    \"power\"", "// where it starts\n    \"jet\"",
		"// plenty\n        \"rate\": 7", "// varied\n        \"lifetime\"", `"seed": 9223372036854775807`,
		`{"name": "Zoë <z>", "id": 12345678901234567890}`, `"tint": [1, null]`, `"drift": 0.3`,
	} {
		if !strings.Contains(string(saved), want) {
			t.Errorf("%q is missing from\n%s", want, saved)
		}
	}
	if again := mustParse(t, string(saved)).Marshal(); string(again) != string(saved) {
		t.Errorf("a second save differs:\n%s", again)
	}
}

func TestChangingOneValueChangesOneLine(t *testing.T) {
	doc := mustParse(t, sample)
	before := strings.Split(string(doc.Marshal()), "\n")
	for _, edit := range []Edit{
		SetInput("jet", "rate", NumbersOf(1, 2, 3)), Connect("jet", "lifetime", "火"), SetSeed(2),
		SetParameter("power", NumberOf(7)), MoveNodes(map[string][2]float64{"jet": {5, 5}}),
	} {
		after, changed := strings.Split(string(edit.Apply(doc).Marshal()), "\n"), 0
		for i := range min(len(before), len(after)) {
			if before[i] != after[i] {
				changed++
			}
		}
		if changed != 1 || len(before) != len(after) {
			t.Errorf("%s changed %d lines", edit.Label, changed)
		}
	}
}

func TestAFirstInputOrPlaceOnlyAddsALine(t *testing.T) {
	doc := AddNode("bare", Node{Type: "force.drag"}).Apply(mustParse(t, sample))
	for line, edit := range map[string]Edit{
		`        "drag": 2`:   SetInput("bare", "drag", NumberOf(2)),
		`        "size": 3`:   SetInput("火", "size", NumberOf(3)),
		`      "at": [5, 5],`: MoveNodes(map[string][2]float64{"bare": {5, 5}}),
	} {
		if after := string(edit.Apply(doc).Marshal()); strings.Replace(after, line+"\n", "", 1) != string(doc.Marshal()) {
			t.Errorf("%s did more than add %s:\n%s", edit.Label, line, after)
		}
	}
}

func TestNearest(t *testing.T) {
	names := []string{"emitter.point", "force.gravity", "force.drag", "lifetime", "rate", "x"}
	for typed, want := range map[string]string{
		"emitter.piont": "emitter.point", "LIFETMIE": "lifetime", "gravity": "force.gravity", "rte": "rate",
		"force.vortx": "", "force.wind": "", "force.darg": "force.drag", "froce.drag": "force.drag",
		"banana": "", "y": "", "": "",
	} {
		if got, ok := Nearest(typed, names); got != want || ok != (want != "") {
			t.Errorf("Nearest(%q) = %q, %v; want %q", typed, got, ok, want)
		}
	}
}

func FuzzWhatLoadsSavesAndLoadsAgain(f *testing.F) {
	f.Add([]byte(sample))
	f.Add([]byte(grouped))
	f.Fuzz(func(t *testing.T, data []byte) {
		doc, err := Parse("f", data)
		if err != nil {
			return
		}
		if again := mustParse(t, string(doc.Marshal())); !again.Equal(doc) {
			t.Errorf("saved as something else:\n%s", doc.Marshal())
		}
	})
}
