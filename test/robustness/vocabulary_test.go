package robustness

import (
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mote/assets"
	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/nodes"
)

var extend = flag.Bool("extend", false, "add new node types, inputs and choices to the stored vocabulary")

// vocabulary has a line for each thing that a file may rely on.
func vocabulary() (lines []string) {
	for _, declared := range nodes.Types() {
		lines = append(lines, describe(declared.Name, declared)...)
	}
	for _, name := range assets.Presets() {
		doc := effect.AddNode("g", effect.Node{Type: "group", Inputs: inputs{"of": effect.TextOf(name)}}).Apply(effect.New())
		placed := *resolve.Describe(nodes.All, doc, "g", resolve.Settings{})
		placed.Inputs = placed.Inputs[1:] // without "of"
		lines = append(lines, describe("group:"+name, &placed)...)
	}
	return lines
}

func describe(name string, declared *schema.Type) []string {
	lines := []string{name}
	for i, output := range declared.Outputs {
		lines = append(lines, fmt.Sprintf("%s output %d: %s, %s", name, i, output.Name, output.Kind))
	}
	for _, in := range declared.Inputs {
		line := fmt.Sprintf("%s %s: %s", name, in.Name, in.Kind)
		if in.List {
			line += " list"
		}
		if in.Default.Kind != effect.Null {
			line += fmt.Sprintf(" = %s", in.Default)
		}
		if in.Unset != "" {
			line += ", optional"
		}
		if in.Fixed {
			line += ", fixed"
		}
		if !math.IsInf(in.Min, 0) || !math.IsInf(in.Max, 0) {
			line += fmt.Sprintf(", from %v to %v", in.Min, in.Max)
		}
		lines = append(lines, line)
		if in.Kind != schema.Text { // whose choices are only suggestions
			for _, choice := range in.Choices {
				lines = append(lines, fmt.Sprintf("%s %s may be %s", name, in.Name, choice))
			}
		}
	}
	return lines
}

// A file leaves out the inputs that are at their defaults, and so does a cache's recipe. So a changed default
// would change every effect that relies on it, and leave its cache looking fresh.
func TestFormat1KeepsItsNodeTypesInputsAndDefaults(t *testing.T) {
	path := filepath.Join(samples, "vocabulary.txt")
	text, err := os.ReadFile(path)
	check(t, err)
	stored, present := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' }), vocabulary()
	for _, line := range stored {
		if !slices.Contains(present, line) {
			t.Errorf("files rely on this, which has gone or changed: %s", line)
		}
	}
	added := strings.Join(slices.DeleteFunc(present, func(line string) bool { return slices.Contains(stored, line) }), "\n")
	switch {
	case added == "":
	case *extend && !t.Failed():
		check(t, os.WriteFile(path, append(text, added+"\n"...), 0o644))
	default:
		t.Errorf("this is new; `go test ./test/robustness -run Defaults -extend` promises it:\n%s", added)
	}
}
