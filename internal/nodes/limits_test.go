package nodes_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mote/internal/compile"
	"mote/internal/effect"
	"mote/internal/nodes"
)

// numbered repeats a text with # for each number from 1, and ^ for the one before.
func numbered(count int, text string) string {
	var all strings.Builder
	for i := 1; i <= count; i++ {
		all.WriteString(strings.ReplaceAll(strings.ReplaceAll(text, "#", fmt.Sprint(i)), "^", fmt.Sprint(i-1)))
	}
	return all.String()
}

func chainOf(count int, formula string) string {
	return `"nodes": {"v0": {"type": "value.random"},` +
		numbered(count, `"v#": {"type": "value.formula", "inputs": {"formula": "`+formula+`", "a": {"link": "v^"}}},`) +
		fmt.Sprintf(`"jet": {"type": "emitter.point", "inputs": {"mass": {"link": "v%d"}}},
		"drops": {"type": "system", "inputs": {"emitters": [{"link": "jet"}]}}}`, count)
}

func systemOfMany(count int, behavior string) string {
	return `"nodes": {"jet": {"type": "emitter.point"},` + numbered(count, `"b#": `+behavior+`,`) +
		`"drops": {"type": "system", "inputs": {"emitters": [{"link": "jet"}], "behaviors": [` +
		numbered(count, `{"link": "b#"},`) + `]}}}`
}

func loadAndCompile(file, members string) error {
	doc, err := effect.Parse(file, []byte(`{"format": 1, `+members+`}`))
	if err != nil {
		return err
	}
	if compiled, problems := compile.Compile(nodes.All, doc, compile.Options{File: file}); compiled == nil {
		return problems
	}
	return nil
}

func TestGraphsBeyondALimitAreRefused(t *testing.T) {
	const place = `{"type": "group", "inputs": {"of": "g^"}}`
	nested := func(depth int, members string) string {
		return `"groups": {"g0": {"nodes": {"v": {"type": "value.random"}}},` + numbered(depth, `"g#": {"nodes": {`+members+`}},`) +
			fmt.Sprintf(`}, "nodes": {"top": {"type": "group", "inputs": {"of": "g%d"}}}`, depth)
	}
	for _, test := range []struct{ want, members string }{
		{`"top": an effect may have at most 100000 nodes`, nested(60, `"a": `+place+`, "b": `+place)},
		{"big.mote:1: an effect may have at most 100000 nodes", `"nodes": {` + numbered(effect.MaxNodes+1, `"#": {},`) + `}`},
		{"nested at most 64 deep", nested(64, `"a": `+place)},
		{"at most 100000 links and levels", chainOf(300, strings.Repeat("- ", 400)+"a")},
	} {
		if err := loadAndCompile("big.mote", test.members); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %.300v, want %s", err, test.want)
		}
	}
	if err := loadAndCompile("big.mote", nested(63, `"a": `+place)); err != nil {
		t.Errorf("groups 64 deep give %v", err)
	}
}

func TestALongCycleHasAShortMessage(t *testing.T) {
	members := strings.Replace(chainOf(1000, "a"), `{"link": "v0"}`, `{"link": "v1000"}`, 1)
	if err := loadAndCompile("big.mote", members); err == nil || !strings.Contains(err.Error(), "… → ") || len(err.Error()) > 400 {
		t.Errorf("got %.500v", err)
	}
}

func TestPathsFromWindowsAreFoundUnlessAmbiguous(t *testing.T) {
	folder := t.TempDir()
	write := func(name, text string) {
		t.Helper()
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	const library = "{\"format\": 1, // old line endings\r\"nodes\": {}, \"groups\": {\"g\": {\"nodes\": {},},},}"
	const members = `"nodes": {"top": {"type": "group", "inputs": {"of": "PARTS\\Fire.MOTE#g"}}}`
	write("parts/fire.mote", library)
	if err := loadAndCompile(filepath.Join(folder, "a.mote"), members); err != nil {
		t.Error(err)
	}
	write("parts/FIRE.mote", library)
	entries, _ := os.ReadDir(filepath.Join(folder, "parts"))
	err := loadAndCompile(filepath.Join(folder, "a.mote"), members)
	if ambiguous := err != nil && strings.Contains(err.Error(), `"FIRE.mote" or "fire.mote"`); ambiguous != (len(entries) == 2) {
		t.Errorf("%d files give %v", len(entries), err)
	}
}

// BenchmarkLoad parses and compiles graphs of several shapes, at two sizes.
func BenchmarkLoad(b *testing.B) {
	const system = `"life#": {"type": "value.random"}, "pull#": {"type": "force.gravity"}, "look#": {"type": "render.billboard"},
		"jet#": {"type": "emitter.point", "inputs": {"lifetime": {"link": "life#"}}},
		"drops#": {"type": "system", "inputs": {"emitters": [{"link": "jet#"}], "behaviors": [{"link": "pull#"}],
			"renderers": [{"link": "look#"}]}},`
	for _, count := range []int{500, 5000} {
		for _, shape := range [][2]string{
			{"systems", `"nodes": {` + numbered(count/5, system) + `}`},
			{"chain", chainOf(count, "a * 0.5 + 1")},
			{"forces", systemOfMany(count, `{"type": "force.drag"}`)},
			{"culls", systemOfMany(count, `{"type": "cull.box"}`)},
		} {
			b.Run(fmt.Sprintf("%s/%d", shape[0], count), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					if err := loadAndCompile("big.mote", shape[1]); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
