package resolve

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/script"
)

// setting is what one script does to one input.
type setting struct {
	script *Node
	track  script.Track
	live   *LiveSetting // nil unless a game can change the value
	used   bool
}

// runScripts runs the namespace's scripts for every frame, before the nodes that they set are built.
func (s *Namespace) runScripts() {
	var scripts []*Node
	for _, id := range slices.Sorted(maps.Keys(s.written)) {
		if s.written[id].Type != schema.ScriptType {
			continue
		}
		if n := s.resolve(id); n != nil && !n.Muted {
			scripts = append(scripts, n)
		}
	}
	slices.SortFunc(scripts, ByIdentity)
	for _, n := range scripts {
		for _, set := range s.Graph.settingsOf(n) {
			t := set.track
			target, _, ok := cutLast(t.Key)
			switch written := s.written[target]; {
			case !ok:
				s.Graph.reportInScript(n, t.Line, fmt.Sprintf(`the key %q should read "node.input"`, t.Key))
			case written != nil && written.Type == schema.ScriptType:
				s.Graph.reportInScript(n, t.Line, fmt.Sprintf("%q: %s", t.Key, schema.NotStructure))
			default:
				s.settings[s.Prefix+target] = append(s.settings[s.Prefix+target], set)
			}
		}
	}
}

// settingsOf runs a script, and traces it too if a game is to run it.
func (g *Graph) settingsOf(n *Node) (settings []*setting) {
	job := g.scriptJob(n.Literal(n.Type.Input(schema.SourceInput)).Text)
	tracks, fault := script.Run(job)
	for _, t := range tracks {
		settings = append(settings, &setting{script: n, track: t})
	}
	if fault == nil && g.Settings.Live {
		var traced *script.Traced
		traced, fault = script.Trace(job)
		settings = withLive(settings, n, traced)
	}
	if fault != nil {
		g.reportInScript(n, fault.Line, fault.Cause)
	}
	return settings
}

func cutLast(key string) (id, input string, ok bool) {
	dot := strings.LastIndexByte(key, '.')
	return key[:max(dot, 0)], key[dot+1:], dot >= 0
}

func (g *Graph) scriptJob(source string) script.Job {
	last := max(math.Ceil(g.Doc.Duration*g.Doc.FPS-1e-9), math.Ceil(g.Settings.Horizon*g.Doc.FPS-1e-9))
	job := script.Job{Source: source, FPS: g.Doc.FPS, Frames: int(min(last+1, math.MaxInt32))}
	for _, name := range g.ParameterNames() {
		p := g.Doc.Parameters[name]
		given := script.Parameter{Name: name, Value: p.Value}
		if p.IsKeyed() {
			given.Value, given.At = effect.ListOf(p.Keys, effect.TextOf(p.Interpolation)), schema.ParameterOverTime(p)
		} else if name == schema.ObserverParameter && p.Value.Kind == effect.Null {
			given.Value = effect.NumberOf(0)
		}
		job.Parameters = append(job.Parameters, given)
	}
	return job
}

func (g *Graph) reportInScript(n *Node, line int, cause string) {
	problem := g.problemAt(n, schema.SourceInput, 0, cause)
	problem.TextLine = line
	g.add(problem)
}

// applyScripts lays the scripts' values over a node's own. Later ids win, and a script outside a group wins over one within.
func (s *Namespace) applyScripts(n *Node) {
	for space := s; space != nil; space = space.Outer {
		for _, set := range space.settings[n.ID] {
			set.used = true
			if cause := set.apply(n); cause != "" {
				s.Graph.reportInScript(set.script, set.track.Line, fmt.Sprintf("%q: %s", set.track.Key, cause))
			} else {
				s.Graph.noteScripted(n, set)
			}
		}
	}
}

// checkScriptTargets reports the settings that met no node.
func (s *Namespace) checkScriptTargets() {
	for _, id := range slices.Sorted(maps.Keys(s.settings)) {
		for _, set := range s.settings[id] {
			// A node that is there but too faulty to build has a problem of its own.
			if target, _, _ := cutLast(set.track.Key); !set.used && s.written[target] == nil {
				cause := fmt.Sprintf("%q: there is no node %q%s", set.track.Key, target, schema.Suggestion(target, s.ids()))
				s.Graph.reportInScript(set.script, set.track.Line, cause)
			}
		}
	}
}

// ids lists the namespace's nodes, and those within its groups.
func (s *Namespace) ids() (ids []string) {
	for _, id := range slices.Sorted(maps.Keys(s.written)) {
		ids = append(ids, id)
		if n := s.Resolved[id]; n != nil && n.inner != nil {
			for _, inner := range n.inner.ids() {
				ids = append(ids, id+"/"+inner)
			}
		}
	}
	return ids
}

// apply binds the input, or says why it cannot.
func (set *setting) apply(n *Node) string {
	_, name, _ := cutLast(set.track.Key)
	in, changes, fps := n.Type.Input(name), set.track.Changes, n.Space.Graph.Doc.FPS
	switch {
	case name == schema.OfInput && (n.original != nil || n.inner != nil),
		in != nil && (in.Kind.IsPart() || in.Kind == schema.SystemID || in.Kind == schema.ScriptText):
		return schema.NotStructure
	case in == nil:
		return fmt.Sprintf("%s has no input %q%s", n.Type.Name, name, schema.Suggestion(name, n.Type.InputNames()))
	case len(changes) > 1 && !in.Kind.IsValue():
		return "only numbers, vectors, colours and switches can change, and this does" + script.AtTime(float64(changes[1].Frame)/fps)
	}
	values := make([]effect.Value, len(changes))
	for i, change := range changes {
		values[i] = fitted(in, change.Value())
		if values[i].Kind != effect.Null {
			if cause := schema.CheckLiteral(in, values[i]); cause != "" {
				return cause + script.AtTime(float64(change.Frame)/fps)
			}
		}
	}
	live, cause := set.liveFor(n, in)
	if cause != "" {
		return cause
	}
	if len(changes) == 1 && live == nil {
		if values[0].Kind == effect.Null {
			return ""
		}
		// An asset's path starts from the script's file.
		n.Inputs[in] = set.script.Space.bind(n, in, values[0])
		name := values[0].Text
		if (in.Kind == schema.MeshPath || in.Kind == schema.ImagePath) && name != "" && !IsBuiltIn(in.Kind, name) {
			n.Space.Graph.ScriptedAssets = append(n.Space.Graph.ScriptedAssets, Asset{set.script.Space.file, name, in.Kind})
		}
		return ""
	}
	t := newScriptTable(fmt.Sprintf("%s by %s", n.Identity+"."+in.Name, set.script.Identity), changes, values)
	if live != nil {
		t.Live, t.Gaps = live, live.Gaps
	}
	if t.Gaps && n.inner != nil && n.Inputs[in] == nil && in.Default.Kind == effect.Null {
		return "the group's input has no value of its own, so it must be set on every frame"
	}
	n.Inputs[in] = t.over(n, in)
	return ""
}

// fitted brings a value into an input's range, as if it came along a link.
func fitted(in *schema.Input, v effect.Value) effect.Value {
	if !in.Kind.IsValue() {
		return v
	}
	if v.Kind == effect.Bool && in.Kind != schema.Bool {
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
	case in.Kind == schema.Bool:
		return effect.BoolOf(numbers[0] != 0)
	case in.Kind == schema.Int:
		return effect.NumberOf(math.Floor(numbers[0]))
	}
	return effect.NumberOf(numbers[0])
}
