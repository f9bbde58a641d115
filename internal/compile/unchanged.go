package compile

import (
	"maps"
	"slices"

	"mote/internal/compile/lower"
	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/effect"
)

// unchanged reports whether a family from an earlier compile is what compiling these systems would give.
func unchanged(before, now *lower.Compiler, family cachedFamily, systems []*lower.System) bool {
	c := comparison{before, now, map[[2]*resolve.Node]bool{}}
	return c.settings() && c.parameters(family.Parameters) && slices.EqualFunc(family.systems, systems, c.systems)
}

// comparison walks two resolved graphs side by side. Each method takes the earlier graph's part first, and
// reports whether the two would give the same code.
type comparison struct {
	before, now *lower.Compiler
	alike       map[[2]*resolve.Node]bool // without it, a graph of diamonds takes exponential time
}

func (c comparison) settings() bool {
	a, b := c.before, c.now
	return a.Doc.FPS == b.Doc.FPS && a.Doc.Seed == b.Doc.Seed && a.Program.Prewarm == b.Program.Prewarm &&
		a.Soloing == b.Soloing && a.Options == b.Options && a.Settings.Purpose == b.Settings.Purpose
}

func (c comparison) parameters(asked map[string]*effect.Parameter) bool {
	for name, was := range asked {
		now, exists := c.now.Doc.Parameters[name]
		if exists != (was != nil) {
			return false
		}
		if exists && (!now.Value.Equal(was.Value) || !now.Keys.Equal(was.Keys) || now.Interpolation != was.Interpolation) {
			return false
		}
	}
	return true
}

func (c comparison) systems(a, b *lower.System) bool {
	return c.nodes(a.Node, b.Node) && slices.EqualFunc(a.Origins, b.Origins, func(a, b *resolve.Node) bool {
		return c.nodes(a, b) && c.before.Driven[a] == c.now.Driven[b]
	})
}

func (c comparison) nodes(a, b *resolve.Node) bool {
	pair := [2]*resolve.Node{a, b}
	if !c.alike[pair] {
		c.alike[pair] = a.ID == b.ID && a.Type.Name == b.Type.Name && a.Stream == b.Stream &&
			a.Muted == b.Muted && a.Solo == b.Solo &&
			c.inputs(a, b) && maps.EqualFunc(a.Attributes, b.Attributes, c.bindings) &&
			c.groupInputs(a, b) && c.targets(a, b) && c.searches(a, b) && sameTable(a.Table, b.Table)
	}
	return c.alike[pair]
}

func (c comparison) inputs(a, b *resolve.Node) bool {
	if len(a.Inputs) != len(b.Inputs) {
		return false
	}
	for in, bound := range a.Inputs {
		if other := counterpart(b, in); other == nil || !c.bindings(bound, b.Inputs[other]) {
			return false
		}
	}
	return true
}

// counterpart finds the input of a node that matches one of the other graph. A group's inputs are made anew by each compile.
func counterpart(n *resolve.Node, in *schema.Input) *schema.Input {
	if _, shared := n.Inputs[in]; shared {
		return in
	}
	for other := range n.Inputs {
		if other.Name == in.Name && other.Kind == in.Kind && other.Min == in.Min && other.Max == in.Max {
			return other
		}
	}
	return nil
}

// groupInputs compares the inputs of the groups around two nodes, if a formula or a name in the nodes might read them.
func (c comparison) groupInputs(a, b *resolve.Node) bool {
	before, now := a.Space.Owner, b.Space.Owner
	if !hasNames(a) || before == nil || now == nil {
		return !hasNames(a) || before == now
	}
	return slices.EqualFunc(before.Type.Inputs, now.Type.Inputs, func(x, y *schema.Input) bool {
		return x.Name == y.Name && x.Kind == y.Kind && (x.Kind.IsPart() || c.bindings(before.Inputs[x], now.Inputs[y]))
	})
}

func hasNames(n *resolve.Node) bool {
	return slices.ContainsFunc(n.Type.Inputs, func(in *schema.Input) bool {
		return in.Kind == schema.Formula || in.Kind == schema.Text
	})
}

// searches compares the systems that two nodes search. A radius that varies is estimated over the effect's duration.
func (c comparison) searches(a, b *resolve.Node) bool {
	if a.Type.Input("max_radius") == nil {
		return true
	}
	before, now := c.before.Searched(a), c.now.Searched(b)
	return c.before.Doc.Duration == c.now.Doc.Duration && (before == nil) == (now == nil) &&
		(before == nil || before.Node.ID == now.Node.ID)
}

func (c comparison) targets(a, b *resolve.Node) bool {
	if lower.CodeOf(a).Spawner == nil {
		return true
	}
	before, now := c.before.Target(a), c.now.Target(b)
	return before != nil && now != nil && before.Node.ID == now.Node.ID
}

func (c comparison) bindings(a, b *resolve.Binding) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Key == b.Key && a.Mesh == b.Mesh && a.Image == b.Image && a.Faulty == b.Faulty && a.Unset == b.Unset &&
		a.Literal.Equal(b.Literal) &&
		slices.EqualFunc(a.Links, b.Links, func(a, b resolve.Link) bool { return a.Output == b.Output && c.nodes(a.Node, b.Node) })
}

func sameTable(a, b *resolve.ScriptTable) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Rows.Width == b.Rows.Width && slices.Equal(a.Rows.Table.Words, b.Rows.Table.Words)
}
