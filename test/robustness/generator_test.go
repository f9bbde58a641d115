package robustness

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/nodes"
)

// generator builds a random valid document from the node types' declarations, so a new type needs no entry.
type generator struct {
	*rand.Rand
	doc     *effect.Document
	systems []string // the ids that may be spawned into
	room    int      // how many more nodes may be added where there is a choice
	drawing bool     // the value being made may depend on the surface
	*graph
}

// graph is the nodes of the effect, or of the group being built.
type graph struct {
	nodes map[string]*effect.Node
	group *effect.Group
	made  map[schema.Kind][]string // finished parts, which can be shared without making a cycle
}

func newGraph(group *effect.Group) *graph {
	return &graph{map[string]*effect.Node{}, group, map[schema.Kind][]string{}}
}

func randomDocument(seed uint64) *effect.Document {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), doc: effect.New(), graph: newGraph(nil)}
	d := g.doc
	d.FPS, d.Duration, d.Prewarm, d.Seed = pick(g, 10, 12.5, 24), 0.6, pick(g, 0, 0, 0.15), int64(g.Uint64())
	d.Nodes, d.Groups = g.nodes, map[string]*effect.Group{}
	d.Parameters = map[string]effect.Parameter{
		"power": {Value: g.numbers(1, 0, 3)},
		"swell": {Value: g.numbers(1, 0, 3), Keys: g.keys(1, 0, 3), Interpolation: pick(g, effect.Interpolations...)},
	}
	g.systems = []string{"système 2", "a.b"}[:1+g.IntN(2)]
	for _, id := range g.systems {
		g.room = 6 + g.IntN(24)
		// They spawn into each other freely, and this keeps them finite.
		g.system(id).Inputs["limit"] = effect.NumberOf(float64(pick(g, 40, 700, 2500)))
	}
	g.nodes[unlimitedTarget] = &effect.Node{Type: "system", Inputs: inputs{"behaviors": g.add(g.node(nodes.Lookup("force.drag")))}}
	g.room = 20
	free := g.system("drops")
	delete(free.Inputs, "limit")
	// Each type has its turn, whatever chance does.
	for i, declared := range nodes.Types() {
		if uint64(i)%usualSeeds == seed%usualSeeds {
			g.feature(declared, free)
		}
	}
	if g.oneIn(12) {
		g.add(&effect.Node{Type: "group", Inputs: inputs{"of": effect.TextOf(pick(g, "sparks", "lightning", "smoke"))}})
	}
	g.script()
	return d
}

type inputs = map[string]effect.Value

func pick[T any](g *generator, among ...T) T { return among[g.IntN(len(among))] }

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func (g *generator) add(n *effect.Node) effect.Value {
	id := fmt.Sprint(pick(g, "n", "n", "é ", `"\`), len(g.nodes))
	g.room--
	if g.oneIn(4) {
		n.At = &[2]float64{g.NormFloat64() * 500, float64(g.IntN(900))}
	}
	if g.oneIn(12) {
		n.Stream = "was " + id
	}
	g.nodes[id] = n
	return effect.LinkTo(id)
}

func (g *generator) system(id string) *effect.Node {
	n := g.node(nodes.Lookup("system"))
	// Enough for several blocks, so that threads have something to share.
	crowd := g.node(nodes.Lookup("emitter.box"))
	maps.Copy(crowd.Inputs, inputs{"rate": g.numbers(1, 1000, 6000), "batch": effect.NumberOf(1), "speed": g.numbers(1, 1, 5)})
	appendLink(n, "emitters", g.add(crowd))
	g.nodes[id] = n
	return n
}

func appendLink(n *effect.Node, input string, link effect.Value) {
	n.Inputs[input] = effect.ListOf(append(n.Inputs[input].Items, link)...)
}

// feature puts a node of a type to work in a system.
func (g *generator) feature(declared *schema.Type, system *effect.Node) {
	behave := func(name string, with inputs) {
		appendLink(system, "behaviors", g.add(&effect.Node{Type: name, Inputs: with}))
	}
	switch {
	case declared.Name == "spring.weave":
		grid := g.node(nodes.Lookup("emitter.grid"))
		appendLink(grid, "initializers", g.add(g.node(declared)))
		appendLink(system, "emitters", g.add(grid))
	case gives(declared, schema.Emitter), gives(declared, schema.Behavior), gives(declared, schema.Renderer):
		appendLink(system, string(declared.Outputs[0].Kind)+"s", g.add(g.node(declared)))
	case gives(declared, schema.Action):
		behave("event.age", inputs{"age": g.numbers(1, 0, 0.5), "actions": g.add(g.node(declared))})
	case gives(declared, schema.Shape):
		behave("event.collision", inputs{"shape": g.add(g.node(declared))})
	case readsSurface(declared):
		g.drawing = true
		look := &effect.Node{Type: "render.billboard", Inputs: inputs{"uv": g.computedBy(declared, widths[declared.Outputs[0].Kind])}}
		if declared.Outputs[0].Kind == schema.Color {
			look.Inputs = inputs{"color": look.Inputs["uv"]}
		}
		g.drawing = false
		appendLink(system, "renderers", g.add(look))
	case gives(declared, schema.Any):
		result := g.computedBy(declared, widths[declared.Outputs[0].Kind])
		behave("modifier.set", inputs{"attribute": effect.TextOf("result"), "value": result})
	case strings.HasPrefix(declared.Name, "scene."):
		g.add(g.node(declared))
	}
}

// unlimitedTarget is a system with no limit, which is spawned into only a few particles at a time.
const unlimitedTarget = "dust"

// node sets a random choice of a type's inputs, and all that it cannot do without.
func (g *generator) node(declared *schema.Type) *effect.Node {
	n := &effect.Node{Type: declared.Name, Inputs: inputs{}}
	for _, in := range declared.Inputs {
		if !in.Kind.IsValue() || g.oneIn(3) || ranges[in.Name] != [2]float64{} && in.Unset == "" {
			if v := g.input(declared, in); v.Kind != effect.Null {
				n.Inputs[in.Name] = v
			}
		}
	}
	if declared.Input("attribute") != nil {
		target := pick(g, attributes...)
		n.Inputs["attribute"], n.Inputs["value"] = effect.TextOf(target.name), g.value(target.width, 0.1, 2)
		n.Inputs["kind"] = effect.TextOf(target.kind)
	}
	if gives(declared, schema.Emitter) && g.oneIn(4) {
		n.Attributes = inputs{"drift": g.value(1, -1, 1)}
	}
	if declared.Name == "emitter.grid" && !g.oneIn(4) {
		appendLink(n, "initializers", g.add(g.node(nodes.Lookup("spring.weave"))))
	}
	if fired := g.nodes[n.Inputs["emitter"].Text]; declared.Name == "action.spawn" && fired != nil &&
		!slices.Contains([]string{"emitter.grid", "instance", "group"}, fired.Type) && g.oneIn(2) {
		n.Inputs["system"] = effect.TextOf(unlimitedTarget)
	}
	return n
}

var attributes = []struct {
	name, kind string
	width      int
}{
	{"position", "auto", 3}, {"velocity", "auto", 3}, {"color", "auto", 4},
	{"size", "auto", 1}, {"mass", "auto", 1}, {"lifetime", "auto", 1},
	{"spin", "auto", 3}, {"heat", "float", 1}, {"hits", "int", 1}, {"mark", "byte", 1}, {"home", "vector", 3}, {"dye", "color", 4},
}

// ranges are for the inputs that decide how much work a run is, or whether anything happens within it.
var ranges = map[string][2]float64{
	"rate": {0, 20}, "burst": {0, 3}, "batch": {1, 3}, "per_meter": {0, 0.5}, "counts": {1, 4}, "repeat": {0.2, 1},
	"lifetime": {0, 1}, "start": {0, 0.2}, "stop": {0.3, 1}, "age": {0, 0.5}, "solver_rate": {60, 300},
}

func (g *generator) input(declared *schema.Type, in *schema.Input) effect.Value {
	switch {
	case in.List:
		var links []effect.Value
		for range g.IntN(map[bool]int{true: 5, false: 3}[declared.Name == "system"]) {
			if g.room <= 0 && declared.Name != "system" {
				break
			}
			if link := g.part(in.Kind); !slices.ContainsFunc(links, link.Equal) {
				links = append(links, link)
			}
		}
		return effect.ListOf(links...)
	case in.Kind.IsPart():
		return g.part(in.Kind)
	case in.Kind.IsValue():
		return g.valueFor(declared, in)
	}
	return g.literal(in)
}

// part links to a new node of a kind, to one that is in use already, to an instance of one, or to a group's.
func (g *generator) part(kind schema.Kind) effect.Value {
	var link effect.Value
	switch made := g.made[kind]; {
	case len(made) > 0 && g.oneIn(8):
		return effect.LinkTo(pick(g, made...))
	case len(made) > 0 && g.oneIn(5):
		original := pick(g, made...)
		n := &effect.Node{Type: "instance", Inputs: inputs{"of": effect.LinkTo(original)}}
		declared := nodes.Lookup(g.nodes[original].Type)
		for _, in := range declared.Inputs {
			if in.Kind.IsValue() && in.Kind != schema.Any && g.oneIn(5) {
				n.Inputs[in.Name] = g.valueFor(declared, in)
			}
		}
		link = g.add(n)
	case g.room > 0 && g.oneIn(8):
		return g.placed(func() effect.Value { return g.part(kind) })
	default:
		unfit := func(t *schema.Type) bool { return !gives(t, kind) || t.Name == "spring.weave" }
		n := g.node(pick(g, slices.DeleteFunc(nodes.Types(), unfit)...))
		n.Muted = kind == schema.Behavior && g.oneIn(15)
		link = g.add(n)
	}
	g.made[kind] = append(g.made[kind], link.Text)
	return link
}

// placed builds something within a new group, and links to the output of a node that places it.
func (g *generator) placed(build func() effect.Value) effect.Value {
	outer, group := g.graph, &effect.Group{Inputs: []effect.GroupInput{{Name: "amount", Kind: "float", Default: effect.NumberOf(1)}}}
	name := fmt.Sprint("group", len(g.doc.Groups))
	g.doc.Groups[name], g.graph = group, newGraph(group)
	g.room--
	group.Nodes, group.Outputs = g.nodes, []effect.Field{{Name: "out", Value: build()}}
	g.script()
	g.graph = outer
	n := &effect.Node{Type: "group", Inputs: inputs{"of": effect.TextOf(name)}}
	// A literal must suit each input that it reaches, as only 1 is sure to. A link suits any.
	if g.oneIn(4) {
		n.Inputs["amount"] = effect.Range{Ends: [2]effect.Value{g.numbers(1, -2, 3), g.numbers(1, -2, 3)}}.Value()
	} else if !g.oneIn(3) {
		n.Inputs["amount"] = g.computed(1)
	}
	return effect.LinkTo(g.add(n).Text + pick(g, "", ".out"))
}

// script sometimes adds one that drives a few of the graph's numbers.
func (g *generator) script() {
	if !g.oneIn(3) {
		return
	}
	var entries []string
	for _, id := range slices.Sorted(maps.Keys(g.nodes)) {
		for _, in := range nodes.Lookup(g.nodes[id].Type).Inputs {
			if in.Kind == schema.Float && !in.Fixed && g.oneIn(10) {
				low, high := rangeOf(in)
				entries = append(entries, fmt.Sprintf("%q: %v + %v * %s", id+"."+in.Name, low, high-low,
					pick(g, "time", `parameters["swell"] / 3`, "abs(math.sin(9 * time)) if time > 0.2 else None")))
			}
		}
	}
	source := "def update(time, observer, parameters):\n    return {" + strings.Join(entries, ", ") + "}\n"
	g.add(&effect.Node{Type: "script", Inputs: inputs{"source": effect.TextOf(source)}})
}
