package nodes

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"mote/internal/effect"
)

// binding is what feeds an input: a literal, or links.
type binding struct {
	literal effect.Value
	links   []link
	mesh    *meshAsset
	image   *imageAsset
	key     string     // names the literal's numbers as parameters
	space   *namespace // where the literal was written
	line    int
	faulty  bool // a fault has been reported, here or in what it links to
	unset   bool // it links to a group's input that is not set, or to a muted node
}

type link struct {
	node   *node
	output int
}

func (l link) kind() Kind { return l.node.def.Outputs[l.output].Kind }

// anyOutput is the kind of a group's output, which takes whatever is linked to it.
const anyOutput Kind = "output"

// bind checks a value for an input. It returns nil if that leaves the input out.
// A faulty value acts as the default, so that compiling can go on to find other faults.
func (s *namespace) bind(n *node, in *Input, v effect.Value) *binding {
	if v.Kind == effect.Null {
		return nil
	}
	bound := &binding{literal: in.Default, key: n.id + "." + in.Name, space: s, line: v.Line}
	items := []effect.Value{v}
	if in.List && v.Kind == effect.List {
		items = v.Items
	}
	for _, item := range items {
		var cause string
		switch {
		case item.Kind == effect.Link && in.Kind == SystemID && s.written[item.Text] != nil:
			cause = fmt.Sprintf("a system is named, not linked: write %q: %q", in.Name, item.Text)
		case item.Kind == effect.Link:
			cause = s.follow(bound, in, item.Text)
		case in.Kind == anyOutput:
			cause = "a group's output must be a link, or a list of links"
		case len(item.Links()) > 0 && !in.Kind.IsPart():
			cause = "a link must stand for the whole input, not for a list or a part of it"
		default:
			cause = bound.write(in, item)
		}
		if cause == "" && item.Kind != effect.Null {
			cause = bound.load(n, in)
		}
		if cause != "" {
			s.c.add(effect.Problem{File: s.file, Line: item.Line, Node: n.id, Input: in.Name, Cause: cause})
			bound.faulty = true
		}
	}
	if bound.unset && !in.List {
		return nil
	}
	return bound
}

func (bound *binding) write(in *Input, literal effect.Value) string {
	cause := ""
	if in.Kind != anyOutput {
		cause = checkLiteral(in, literal)
	}
	if cause == "" {
		bound.literal = literal
	}
	return cause
}

// load parses a formula or reads an asset, so that its faults are found even if the node is not used.
func (bound *binding) load(n *node, in *Input) (cause string) {
	c := bound.space.c
	if bound.unset || bound.faulty {
		return ""
	}
	if in.Kind == Formula {
		_, cause = c.parseFormula(bound.literal.Text)
	}
	name := bound.literal.Text
	if (in.Kind != MeshPath && in.Kind != ImagePath) || name == "" {
		return cause
	}
	var err error
	if in.Kind == ImagePath {
		bound.image, err = loadImage(bound.space.file, name, c.options.Purpose)
	} else {
		bound.mesh, err = loadMesh(bound.space.file, name)
	}
	if err != nil {
		if cause = err.Error(); filepath.Ext(name) == "" {
			cause += suggestion(name, in.Choices)
		}
		// A group's input is judged where it is used.
		drawn := n.def.renderer != nil || n.def.scene != nil || n.inner != nil
		if bound.image, bound.mesh = nil, nil; !drawn || !c.options.Placeholders {
			return cause
		}
		c.warn(n, in.Name, bound.line, cause)
		bound.image, bound.mesh = placeholderImage(), placeholderMesh()
	}
	if bound.mesh != nil {
		for _, warning := range bound.mesh.warnings {
			c.warn(n, in.Name, bound.line, warning)
		}
	}
	return ""
}

// follow adds a link to a binding, or says why it cannot.
func (s *namespace) follow(bound *binding, in *Input, target string) string {
	id, output := effect.SplitLink(s.written, target)
	if name, ok := strings.CutPrefix(target, groupInputPrefix); ok && s.written[id] == nil && s.owner != nil {
		argument, cause := s.argument(name)
		if cause != "" {
			return cause
		}
		return bound.adopt(in, argument)
	}
	if s.written[id] == nil {
		return fmt.Sprintf("the link leads to %q, and there is no such node%s", target, hint(s.c, target, s.written))
	}
	if _, done := s.resolved[id]; s.entered[id] > 0 && !done {
		return "the links form a cycle: " + s.cycleFrom(id)
	}
	from := s.resolve(id)
	if from != nil && from.incomplete {
		s.c.report(from, ofInput, 0, "it is linked to, but does not say what it places")
	}
	if from == nil || from.incomplete {
		bound.faulty = true
		return ""
	}
	index, cause := from.def.output(id, output)
	switch {
	case cause != "":
		return cause
	case from.inner != nil && from.muted && in.Kind != AnyPart:
		return bound.adopt(in, nil)
	case from.inner != nil:
		return bound.adopt(in, from.exports[index])
	}
	return bound.connect(in, link{from, index})
}

// cycleFrom names the nodes being resolved, from one round to itself. It leaves out the middle of a long cycle.
func (s *namespace) cycleFrom(id string) string {
	const shown = 8
	cycle := s.path[s.entered[id]-1:]
	if len(cycle) > 2*shown {
		cycle = slices.Concat(cycle[:shown], []string{"…"}, cycle[len(cycle)-shown:])
	}
	return strings.Join(cycle, " → ") + " → " + id
}

// adopt feeds an input with whatever feeds a group's input or output.
func (bound *binding) adopt(in *Input, from *binding) string {
	if from == nil || (len(from.links) == 0 && from.literal.Kind == effect.Null && !from.faulty) {
		bound.unset = true
		return ""
	}
	if bound.faulty = bound.faulty || from.faulty; from.faulty {
		return ""
	}
	if len(from.links) == 0 {
		bound.key, bound.space = from.key, from.space
		return bound.write(in, from.literal)
	}
	if len(from.links) > 1 && !in.List {
		return fmt.Sprintf("it takes one link, but the group gives it %d", len(from.links))
	}
	for _, l := range from.links {
		if cause := bound.connect(in, l); cause != "" {
			return cause
		}
	}
	return ""
}

func (bound *binding) connect(in *Input, l link) string {
	switch {
	case len(bound.links) >= mostNodes:
		return fmt.Sprintf("a list may have at most %d links", mostNodes)
	case l.node.muted && in.Kind != AnyPart && in.Kind != anyOutput: // an instance outlives its original's muting
		bound.unset = true
		return ""
	case in.Kind == anyOutput || in.Accepts(l.kind()):
		bound.links = append(bound.links, l)
		return ""
	case !in.Kind.IsValue() && !in.Kind.IsPart():
		return "it cannot be linked, only written out"
	}
	return fmt.Sprintf("it takes %s, but %q is %s", in.Kind.noun(), l.node.id, l.kind().noun())
}

func (k Kind) noun() string {
	switch {
	case k.IsValue():
		return "a value"
	case k == AnyPart:
		return "an emitter, behavior, action, shape or renderer"
	}
	return withArticle(string(k))
}

// output finds the output that a link names, or says why it cannot.
func (t *Type) output(id, name string) (int, string) {
	names := make([]string, len(t.Outputs))
	for i, out := range t.Outputs {
		if names[i] = out.Name; name == "" || name == out.Name {
			return i, ""
		}
	}
	if len(names) == 0 {
		return 0, fmt.Sprintf("%q has no output to link to", id)
	}
	return 0, fmt.Sprintf("%q has no output %q, only %s", id, name, strings.Join(names, ", "))
}
