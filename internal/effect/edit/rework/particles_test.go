package rework

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"mote/assets"
	"mote/internal/compile"
	"mote/internal/compile/schema"
	"mote/internal/diag"
	"mote/internal/effect"
	"mote/internal/nodes"
	"mote/internal/runner"
)

func parse(t testing.TB, text string) *effect.Document {
	t.Helper()
	doc, err := effect.Parse("test", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func mustCompile(t testing.TB, doc *effect.Document) *compile.Effect {
	t.Helper()
	compiled, problems := compile.Compile(nodes.All, doc, compile.Options{})
	if compiled == nil {
		t.Fatalf("%v in\n%s", problems, doc.Marshal())
	}
	return compiled
}

// particles returns every id and attribute of each system, without its name, and then what is drawn.
func particles(t testing.TB, doc *effect.Document, seconds float64) (systems []string, drawn string) {
	t.Helper()
	s := runner.NewSimulation(mustCompile(t, parse(t, string(doc.Marshal()))).Program, 1)
	defer s.Close()
	if err := s.RunTo(seconds); err != nil {
		t.Fatal(err)
	}
	snapshot, err := s.Snapshot()
	if err != nil {
		t.Fatal(err)
	}
	for i := range snapshot.Program.Plan.Types {
		table := snapshot.Table(i)
		systems = append(systems, fmt.Sprint(table.IDs, table.Columns))
	}
	return systems, fmt.Sprint(snapshot.AppendRecords(nil))
}

func some(random *rand.Rand, doc *effect.Document) []string {
	share := random.Float64()
	return slices.DeleteFunc(doc.IDs(), func(string) bool { return random.Float64() > share })
}

func one[T any](random *rand.Rand, from []T) (chosen T) {
	if len(from) > 0 {
		chosen = from[random.IntN(len(from))]
	}
	return chosen
}

// reshape returns a random edit that should change no particle.
func reshape(random *rand.Rand, g Graph) (effect.Edit, error) {
	name, id := fmt.Sprintf("%c%d", 'a'+random.IntN(26), random.IntN(1000)), one(random, g.IDs())
	switch random.IntN(4) {
	case 0:
		return g.Rename(id, name)
	case 1:
		return g.Group(name, some(random, g.Document)...)
	case 2:
		if in := one(random, g.Exposable(id)); in != nil {
			return g.Expose(id, in), nil
		}
		return g.Rename(id, name)
	}
	groups := slices.DeleteFunc(g.IDs(), func(id string) bool { return g.Nodes[id].Type != schema.GroupType })
	edit, _, err := g.Ungroup(one(random, groups))
	return edit, err
}

// tangle has what the examples lack: names that reach into and out of groups, and a linked input with a range.
const tangle = `{"format": 1, "groups": {"pop": {
	"inputs": {"pace": {"default": 2, "min": 1, "max": 3}, "into": {"kind": "system", "default": "bits"}},
	"outputs": {"event": {"link": "when"}},
	"nodes": {
		"up": {"type": "value.formula", "inputs": {"formula": "vec(0, inputs.pace, 0)"}},
		"jet": {"type": "emitter.point", "inputs": {"rate": 0, "burst": 2, "spread": 90, "velocity": {"link": "up"}}},
		"own": {"type": "action.spawn", "inputs": {"system": {"link": "inputs.into"}, "emitter": {"link": "jet"}}},
		"out": {"type": "action.spawn", "inputs": {"system": "dust", "emitter": {"link": "jet"}}},
		"when": {"type": "event.age", "inputs": {"age": 0.1, "actions": [{"link": "own"}, {"link": "out"}]}},
		"bits": {"type": "system"}}}},
	"nodes": {
		"luck": {"type": "value.random", "inputs": {"min": 0, "max": 5}},
		"pop": {"type": "group", "inputs": {"of": "pop", "pace": {"link": "luck"}}},
		"jet": {"type": "emitter.point", "inputs": {"rate": 40, "spread": 40, "velocity": [0, 3, 0]}},
		"twin": {"type": "instance", "inputs": {"of": {"link": "jet"}, "rate": 20}},
		"sway": {"type": "script", "inputs": {"source":
			"def update(time, observer, parameters):\n    return {'jet.rate': 40 + 90 * time, \"pop/jet.spread\": 60}"}},
		"fire": {"type": "group", "inputs": {"of": "fire"}},
		"dust": {"type": "system"},
		"main": {"type": "system", "inputs": {"emitters": [{"link": "jet"}, {"link": "twin"}], "behaviors": [{"link": "pop"}]}}}}`

func examples() map[string]string {
	all := map[string]string{}
	for _, name := range assets.Examples() {
		data, _ := assets.Example(name)
		all[name] = string(data)
	}
	for i := range 8 {
		all[fmt.Sprint("tangle", i)] = tangle
	}
	return all
}

func TestReshapingChangesNoParticle(t *testing.T) {
	all, made := examples(), map[string]int{}
	for seed, name := range sorted(all) {
		t.Run(name, func(t *testing.T) {
			random, doc := rand.New(rand.NewPCG(uint64(seed), 8)), parse(t, all[name])
			doc.Prewarm = 0
			seconds := map[string]float64{"fireworks": 2.5, "grenades": 2.5}[name] + 0.3 // until they have spawned
			systems, drawn := particles(t, doc, seconds)
			history := effect.NewHistory(doc)
			for range 24 {
				history.Enter(one(random, append(sorted(history.Document().Groups), "", "")))
				edit, err := reshape(random, Graph{Document: history.Graph()})
				if err != nil {
					if _, broke := errors.AsType[diag.Problem](err); broke {
						t.Errorf("%v, from\n%s", err, history.Document().Marshal())
					}
					continue
				}
				history.Do(edit)
				made[edit.Label]++
			}
			if after, shown := particles(t, history.Document(), seconds); !slices.Equal(systems, after) || drawn != shown {
				t.Errorf("the particles changed (drawn alike: %v) in\n%s", drawn == shown, history.Document().Marshal())
			}
		})
	}
	for _, label := range []string{"Rename", "Group", "Ungroup"} {
		if made[label] < 30 {
			t.Errorf("only %d edits were %s", made[label], label)
		}
	}
}
