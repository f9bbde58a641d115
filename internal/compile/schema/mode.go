package schema

import (
	"slices"

	"mote/internal/effect"
)

// Condition says that an input counts only with some choices of another, which is the node's mode.
type Condition struct {
	Mode    string // "" if it always counts
	Choices []string
}

// OnlyWith marks an input that only some choices of a mode use. The editor hides it with the others.
func OnlyWith(mode string, choices ...string) Option {
	return func(in *Input) { in.UsedIf = Condition{mode, choices} }
}

// Uses reports whether a node with some values makes use of an input. It does if its mode is linked or faulty.
func (t *Type) Uses(in *Input, values map[string]effect.Value) bool {
	if in.UsedIf.Mode == "" {
		return true
	}
	mode := t.Input(in.UsedIf.Mode)
	if mode == nil {
		return true
	}
	value, set := values[mode.Name]
	if !set {
		value = mode.Default
	}
	return value.Kind != effect.Text || !slices.Contains(mode.Choices, value.Text) || slices.Contains(in.UsedIf.Choices, value.Text)
}

// Shows reports whether the editor lists an input of a node with some values: it does if that is used or linked.
func (t *Type) Shows(in *Input, values map[string]effect.Value) bool {
	return t.Uses(in, values) || len(values[in.Name].Links()) > 0
}

// Passage says how a node starts when the editor puts it on a wire, for one choice of its mode.
type Passage struct {
	Mode, Choice string
	Input        string             // takes the wire
	Values       map[string]float64 // for its other inputs; if any leave the wire's value as it is, these do
}
