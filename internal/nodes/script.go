package nodes

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"mote/internal/effect"
	"mote/internal/script"
)

const (
	scriptType   = "script"
	sourceInput  = "source"
	notStructure = "a script sets values, and cannot change the graph's structure"
	blankScript  = "def update(time, observer, parameters):\n    # Return {\"node.input\": value} for each input to set.\n    return {}\n"
)

var _ = declare(scriptType, "Script", "Sets the inputs of other nodes before each step, from the time, the observer and the parameters. "+
	"It runs without being linked to anything.", func(n *definition) {
	n.input(sourceInput, Source, effect.TextOf(blankScript),
		"Starlark that defines `update(time, observer, parameters)`, which returns `{\"node.input\": value}`.", nil)
})

// setting is what one script does to one input.
type setting struct {
	script *node
	track  script.Track
	used   bool
}

// runScripts runs the namespace's scripts for every frame, before the nodes that they set are built.
func (s *namespace) runScripts() {
	var scripts []*node
	for _, id := range slices.Sorted(maps.Keys(s.written)) {
		if s.written[id].Type != scriptType {
			continue
		}
		if n := s.resolve(id); n != nil && !n.muted {
			scripts = append(scripts, n)
		}
	}
	slices.SortFunc(scripts, byIdentity)
	for _, n := range scripts {
		tracks, fault := script.Run(s.c.scriptJob(socket{n.def.Input(sourceInput)}.of(n).Text))
		if fault != nil {
			s.c.reportInScript(n, fault.Line, fault.Cause)
		}
		for _, t := range tracks {
			target, _, ok := cutLast(t.Key)
			switch written := s.written[target]; {
			case !ok:
				s.c.reportInScript(n, t.Line, fmt.Sprintf(`the key %q should read "node.input"`, t.Key))
			case written != nil && written.Type == scriptType:
				s.c.reportInScript(n, t.Line, fmt.Sprintf("%q: %s", t.Key, notStructure))
			default:
				s.settings[s.prefix+target] = append(s.settings[s.prefix+target], &setting{script: n, track: t})
			}
		}
	}
}

func cutLast(key string) (id, input string, ok bool) {
	dot := strings.LastIndexByte(key, '.')
	return key[:max(dot, 0)], key[dot+1:], dot >= 0
}

func (c *compiler) scriptJob(source string) script.Job {
	last := max(math.Ceil(c.doc.Duration*c.doc.FPS-1e-9), math.Ceil(c.options.Horizon*c.doc.FPS-1e-9))
	job := script.Job{Source: source, FPS: c.doc.FPS, Frames: int(min(last+1, math.MaxInt32))}
	for _, name := range c.parameterNames() {
		p := c.doc.Parameters[name]
		given := script.Parameter{Name: name, Value: p.Value}
		if p.IsKeyed() {
			given.Value, given.At = effect.ListOf(p.Keys, effect.TextOf(p.Interpolation)), ParameterOverTime(p)
		} else if name == observerParameter && p.Value.Kind == effect.Null {
			given.Value = effect.NumberOf(0)
		}
		job.Parameters = append(job.Parameters, given)
	}
	return job
}

func (c *compiler) reportInScript(n *node, line int, cause string) {
	problem := c.problemAt(n, sourceInput, 0, cause)
	problem.TextLine = line
	c.add(problem)
}

// applyScripts lays the scripts' values over a node's own. Later ids win, and a script outside a group wins over one within.
func (s *namespace) applyScripts(n *node) {
	for space := s; space != nil; space = space.outer {
		for _, set := range space.settings[n.id] {
			set.used = true
			if cause := set.apply(n); cause != "" {
				s.c.reportInScript(set.script, set.track.Line, fmt.Sprintf("%q: %s", set.track.Key, cause))
			} else {
				s.c.noteScripted(n, set)
			}
		}
	}
}

// checkScriptTargets reports the settings that met no node.
func (s *namespace) checkScriptTargets() {
	for _, id := range slices.Sorted(maps.Keys(s.settings)) {
		for _, set := range s.settings[id] {
			// A node that is there but too faulty to build has a problem of its own.
			if target, _, _ := cutLast(set.track.Key); !set.used && s.written[target] == nil {
				s.c.reportInScript(set.script, set.track.Line, fmt.Sprintf("%q: there is no node %q%s", set.track.Key, target, suggestion(target, s.ids())))
			}
		}
	}
}

// ids lists the namespace's nodes, and those within its groups.
func (s *namespace) ids() (ids []string) {
	for _, id := range slices.Sorted(maps.Keys(s.written)) {
		ids = append(ids, id)
		if n := s.resolved[id]; n != nil && n.inner != nil {
			for _, inner := range n.inner.ids() {
				ids = append(ids, id+"/"+inner)
			}
		}
	}
	return ids
}

// apply binds the input, or says why it cannot.
func (set *setting) apply(n *node) string {
	_, name, _ := cutLast(set.track.Key)
	in, changes, fps := n.def.Input(name), set.track.Changes, n.space.c.doc.FPS
	switch {
	case name == ofInput && (n.original != nil || n.inner != nil), in != nil && (in.Kind.IsPart() || in.Kind == SystemID || in.Kind == Source):
		return notStructure
	case in == nil:
		return fmt.Sprintf("%s has no input %q%s", n.def.Name, name, suggestion(name, n.def.inputNames()))
	case len(changes) > 1 && !in.Kind.IsValue():
		return "only numbers, vectors, colours and switches can change, and this does" + script.AtTime(float64(changes[1].Frame)/fps)
	}
	values := make([]effect.Value, len(changes))
	for i, change := range changes {
		if values[i] = fitted(in, change.Value()); values[i].Kind != effect.Null {
			if cause := checkLiteral(in, values[i]); cause != "" {
				return cause + script.AtTime(float64(change.Frame)/fps)
			}
		}
	}
	if len(changes) == 1 {
		// An asset's path starts from the script's file.
		n.inputs[in] = set.script.space.bind(n, in, values[0])
		if name := values[0].Text; (in.Kind == MeshPath || in.Kind == ImagePath) && name != "" && !isBuiltIn(in.Kind, name) {
			n.space.c.scriptedAssets = append(n.space.c.scriptedAssets, Asset{set.script.space.file, name, in.Kind})
		}
		return ""
	}
	t := newScriptTable(fmt.Sprintf("%s by %s", n.identity+"."+in.Name, set.script.identity), changes, values)
	if t.gaps && n.inner != nil && n.inputs[in] == nil && in.Default.Kind == effect.Null {
		return "the group's input has no value of its own, so it must be set on every frame"
	}
	n.inputs[in] = t.over(n, in)
	return ""
}

// fitted brings a value into an input's range, as if it came along a link.
func fitted(in *Input, v effect.Value) effect.Value {
	if !in.Kind.IsValue() {
		return v
	}
	if v.Kind == effect.Bool && in.Kind != Bool {
		v = effect.NumberOf(map[bool]float64{true: 1}[v.Bool])
	}
	numbers, ok := v.Numbers()
	if !ok || v.Kind == effect.Bool {
		return v
	}
	for i, x := range numbers {
		numbers[i] = min(max(x, in.Min), in.Max)
	}
	switch {
	case v.Kind == effect.List:
		return effect.NumbersOf(numbers...)
	case in.Kind == Bool:
		return effect.BoolOf(numbers[0] != 0)
	case in.Kind == Int:
		return effect.NumberOf(math.Floor(numbers[0]))
	}
	return effect.NumberOf(numbers[0])
}
