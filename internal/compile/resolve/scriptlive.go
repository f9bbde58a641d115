package resolve

import (
	"fmt"
	"slices"

	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/script"
)

// LiveSetting is what a script gives to one input in a game, where that can change.
type LiveSetting struct {
	*script.Output
	Script *Node
	Traced *script.Traced
	Input  *schema.Input
	Target string // as "node.input"
	// Written is the value under the file's own parameters. IsSteady says that it is the same on every frame.
	Written  effect.Value
	IsSteady bool
}

// withLive joins a script's settings with its trace, which may be nil. A game may reach keys that the editor never does.
func withLive(settings []*setting, n *Node, traced *script.Traced) []*setting {
	for i := 0; traced != nil && i < len(traced.Outputs); i++ {
		o := &traced.Outputs[i]
		at := slices.IndexFunc(settings, func(set *setting) bool { return set.track.Key == o.Key })
		if at < 0 {
			at = len(settings)
			settings = append(settings, &setting{script: n, track: script.Track{Key: o.Key, Line: o.Line, Changes: []script.Change{{}}}})
		}
		settings[at].live = &LiveSetting{Output: o, Script: n, Traced: traced}
	}
	return settings
}

// liveFor returns the setting if kernels are to read it from a game, or why no game can give it.
func (set *setting) liveFor(n *Node, in *schema.Input) (*LiveSetting, string) {
	live := set.live
	if live == nil {
		return nil, ""
	}
	live.Input, live.Target = in, n.ID+"."+in.Name
	live.Written, live.IsSteady = fitted(in, set.track.Changes[0].Value()), len(set.track.Changes) == 1
	switch {
	case !in.Kind.IsValue():
		n.Space.Graph.Built = append(n.Space.Graph.Built, live)
		return nil, ""
	case !live.IsNumeric:
		return nil, "in a game it may be given something other than a number, a vector or a colour"
	case len(live.Value) == 0:
		return nil, ""
	}
	sample := effect.NumberOf(0)
	if len(live.Value) > 1 {
		sample = effect.NumbersOf(make([]float64, len(live.Value))...)
	}
	return live, schema.CheckLiteral(in, fitted(in, sample))
}

// Report notes a fault at the setting's line.
func (s *LiveSetting) Report(cause string) {
	s.Script.Space.Graph.reportInScript(s.Script, s.Line, fmt.Sprintf("%q: %s", s.Key, cause))
}
