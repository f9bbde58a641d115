package resolve

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"mote/internal/asset"
	"mote/internal/compile/schema"
	"mote/internal/diag"
	"mote/internal/effect"
)

// Binding is what feeds an input: a literal, or links.
type Binding struct {
	Literal effect.Value
	Links   []Link
	Range   effect.Value // a random range as it was written; the link then leads to the node that draws it
	Mesh    *asset.Mesh
	Image   *asset.Image
	Key     string     // names the literal's numbers as parameters
	Space   *Namespace // where the literal was written
	Line    int
	Faulty  bool // a fault has been reported, here or in what it links to
	Unset   bool // it links to a group's input that is not set, or to a muted node
}

// Link leads to one output of a node.
type Link struct {
	Node   *Node
	Output int
}

// Kind is what the link carries.
func (l Link) Kind() schema.Kind { return l.Node.Type.Outputs[l.Output].Kind }

// bind checks a value for an input. It returns nil if that leaves the input out.
// A faulty value acts as the default, so that compiling can go on to find other faults.
func (s *Namespace) bind(n *Node, in *schema.Input, v effect.Value) *Binding {
	if v.Kind == effect.Null {
		return nil
	}
	bound := &Binding{Literal: in.Default, Key: n.ID + "." + in.Name, Space: s, Line: v.Line}
	items := []effect.Value{v}
	if in.List && v.Kind == effect.List {
		items = v.Items
	}
	for _, item := range items {
		var cause string
		switch {
		case item.Kind == effect.Link && in.Kind == schema.SystemID && s.written[item.Text] != nil:
			cause = fmt.Sprintf("a system is named, not linked: write %q: %q", in.Name, item.Text)
		case item.Kind == effect.Link:
			cause = s.follow(bound, in, item.Text)
		case in.Kind == schema.AnyOutput:
			cause = "a group's output must be a link, or a list of links"
		case item.IsRange():
			cause = bound.drawFrom(n, in, item)
		case len(item.Links()) > 0 && !in.Kind.IsPart():
			cause = "a link must stand for the whole input, not for a list or a part of it"
		default:
			cause = bound.write(in, item)
		}
		if cause == "" && item.Kind != effect.Null {
			cause = bound.load(n, in)
		}
		if cause != "" {
			s.Graph.add(diag.Problem{File: s.file.String(), Line: item.Line, Node: n.ID, Input: in.Name, Cause: cause})
			bound.Faulty = true
		}
	}
	if bound.Unset && !in.List {
		return nil
	}
	return bound
}

func (bound *Binding) write(in *schema.Input, literal effect.Value) string {
	cause := ""
	if in.Kind != schema.AnyOutput {
		cause = schema.CheckWritten(in, literal)
	}
	if cause == "" {
		bound.Literal = literal
	}
	return cause
}

// load parses a formula or reads an asset, so that its faults are found even if the node is not used.
func (bound *Binding) load(n *Node, in *schema.Input) (cause string) {
	g := bound.Space.Graph
	if bound.Unset || bound.Faulty {
		return ""
	}
	if in.Kind == schema.Formula {
		_, cause = g.ParseFormula(bound.Literal.Text)
	}
	name := bound.Literal.Text
	if (in.Kind != schema.MeshPath && in.Kind != schema.ImagePath) || name == "" || g.Settings.Sketch {
		return cause
	}
	var err error
	if in.Kind == schema.ImagePath {
		bound.Image, err = asset.LoadImage(bound.Space.file, name, g.Settings.Purpose)
	} else {
		bound.Mesh, err = asset.LoadMesh(bound.Space.file, name)
	}
	if err != nil {
		cause = err.Error()
		if filepath.Ext(name) == "" {
			cause += schema.Suggestion(name, in.Choices)
		}
		// A placeholder serves only for what is drawn. For a group's input, that is decided at the node that uses it.
		drawn := n.Type.HasOutput(schema.Renderer) || n.Type.Scene || n.Type.GivesValue() || n.inner != nil
		bound.Image, bound.Mesh = nil, nil
		if !drawn || !g.Settings.Placeholders {
			return cause
		}
		g.Warn(n, in.Name, bound.Line, cause)
		bound.Image, bound.Mesh = asset.PlaceholderImage(), asset.PlaceholderMesh()
	}
	if bound.Mesh != nil {
		for _, warning := range bound.Mesh.Warnings {
			g.Warn(n, in.Name, bound.Line, warning)
		}
	}
	return ""
}

// follow adds a link to a binding, or says why it cannot.
func (s *Namespace) follow(bound *Binding, in *schema.Input, target string) string {
	id, output := effect.SplitLink(s.written, target)
	if name, ok := strings.CutPrefix(target, schema.GroupInputPrefix); ok && s.written[id] == nil && s.Owner != nil {
		argument, cause := s.Argument(name)
		if cause != "" {
			return cause
		}
		return bound.adopt(in, argument)
	}
	if s.written[id] == nil {
		return fmt.Sprintf("the link leads to %q, and there is no such node%s", target, hint(s.Graph, target, s.written))
	}
	if _, done := s.Resolved[id]; s.entered[id] > 0 && !done {
		return "the links form a cycle: " + s.cycleFrom(id)
	}
	from := s.resolve(id)
	if from != nil && from.incomplete {
		s.Graph.Report(from, schema.OfInput, 0, "it is linked to, but does not say what it places")
	}
	if from == nil || from.incomplete {
		bound.Faulty = true
		return ""
	}
	index, cause := from.Type.Output(id, output)
	switch {
	case cause != "":
		return cause
	case from.inner != nil && from.Muted && in.Kind != schema.AnyPart && !s.Graph.Settings.Sketch:
		return bound.adopt(in, nil)
	case from.inner != nil:
		return bound.adopt(in, from.exports[index])
	}
	return bound.connect(in, Link{from, index})
}

// cycleFrom names the nodes being resolved, from one round to itself. It leaves out the middle of a long cycle.
func (s *Namespace) cycleFrom(id string) string {
	const shown = 8
	cycle := s.path[s.entered[id]-1:]
	if len(cycle) > 2*shown {
		cycle = slices.Concat(cycle[:shown], []string{"…"}, cycle[len(cycle)-shown:])
	}
	return strings.Join(cycle, " → ") + " → " + id
}

// adopt feeds an input with whatever feeds a group's input or output.
func (bound *Binding) adopt(in *schema.Input, from *Binding) string {
	if from == nil || (len(from.Links) == 0 && from.Literal.Kind == effect.Null && !from.Faulty) {
		bound.Unset = true
		return ""
	}
	if from.Faulty {
		bound.Faulty = true
		return ""
	}
	if len(from.Links) == 0 {
		bound.Key, bound.Space = from.Key, from.Space
		return bound.write(in, from.Literal)
	}
	if len(from.Links) > 1 && !in.List {
		return fmt.Sprintf("it takes one link, but the group gives it %d", len(from.Links))
	}
	for _, l := range from.Links {
		if cause := bound.connect(in, l); cause != "" {
			return cause
		}
	}
	return ""
}

func (bound *Binding) connect(in *schema.Input, l Link) string {
	muted := l.Node.Muted && !l.Node.Space.Graph.Settings.Sketch
	switch {
	case len(bound.Links) >= mostNodes:
		return fmt.Sprintf("a list may have at most %d links", mostNodes)
	case muted && in.Kind != schema.AnyPart && in.Kind != schema.AnyOutput: // muting leaves instances alone
		bound.Unset = true
		return ""
	case in.Kind == schema.AnyOutput || in.Accepts(l.Kind()):
		bound.Links = append(bound.Links, l)
		return ""
	case !in.Kind.IsValue() && !in.Kind.IsPart():
		return "it cannot be linked, only written out"
	}
	return fmt.Sprintf("it takes %s, but %q is %s", in.Kind.Noun(), l.Node.ID, l.Kind().Noun())
}
