package nodes

import (
	"slices"

	"mote/internal/compile/schema"
)

// takesAtLeast marks an input of the maths node that only the functions of so many arguments use.
func takesAtLeast(count int) schema.Option {
	var names []string
	for _, name := range functionNames() {
		if f, _ := findFunction(name); len(f.args) >= count {
			names = append(names, name)
		}
	}
	return schema.OnlyWith("operation", names...)
}

// mathsPassages gives each function its identity, or where it has none, a start that is of more use than zeros.
func mathsPassages() (passages []schema.Passage) {
	type values = map[string]float64
	one := values{"b": 1}
	starts := map[string]values{
		"multiply": one, "divide": one, "pow": one, "mod": one, "min": one, "smoothstep": one,
		"clamp": {"c": 1}, "step": {"a": 0.5}, "hsv": {"b": 1, "c": 1},
	}
	for _, name := range functionNames() {
		p := schema.Passage{Mode: "operation", Choice: name, Input: "a", Values: starts[name]}
		switch name {
		case "step":
			p.Input = "b"
		case "smoothstep":
			p.Input = "c"
		}
		if name == "multiply" {
			passages = slices.Insert(passages, 0, p)
		} else {
			passages = append(passages, p)
		}
	}
	return passages
}
