package resolve

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"mote/assets"
	"mote/internal/asset"
	"mote/internal/asset/vfs"
	"mote/internal/compile/schema"
	"mote/internal/diag"
	"mote/internal/effect"
)

// GroupFiles holds the documents that groups have been placed from.
var GroupFiles = asset.FileCache[*effect.Document]{Read: func(file vfs.File) (*effect.Document, []vfs.File, error) {
	doc, err := effect.Read(file)
	return doc, nil, err
}}

// Presets are the documents of the ready-made groups. A test checks that each parses.
var Presets = sync.OnceValue(func() map[string]*effect.Document {
	docs := map[string]*effect.Document{}
	for _, name := range assets.Presets() {
		data, _ := assets.Preset(name)
		docs[name], _ = effect.Parse(name, data)
	}
	return docs
})

// groupUse is a group being placed.
type groupUse struct {
	name    string
	written *effect.Group
	doc     *effect.Document
	file    vfs.File
}

// findGroup returns the group that a node names, or why it cannot.
func (s *Namespace) findGroup(reference string) (groupUse, string) {
	use := groupUse{name: reference, doc: s.Doc, file: s.file}
	path, name := reference, ""
	if hash := strings.LastIndexByte(reference, '#'); hash >= 0 {
		path, name = reference[:hash], reference[hash+1:]
	}
	if s.Doc.Groups[reference] == nil && strings.HasSuffix(strings.ToLower(path), ".mote") {
		var err error
		use.name = name
		use.doc, use.file, err = GroupFiles.Find(s.file, path)
		if err != nil {
			return use, err.Error()
		}
	}
	if preset := Presets()[reference]; preset != nil && s.Doc.Groups[reference] == nil {
		use.doc, use.file = preset, vfs.At("the ready-made group "+reference)
	}
	if use.name == "" && len(use.doc.Groups) == 1 {
		use.name = slices.Collect(maps.Keys(use.doc.Groups))[0]
	}
	use.written = use.doc.Groups[use.name]
	if use.written == nil {
		if use.name == "" && len(use.doc.Groups) > 0 {
			return use, fmt.Sprintf("say which group, as in %q", path+"#"+slices.Min(slices.Collect(maps.Keys(use.doc.Groups))))
		}
		return use, fmt.Sprintf("there is no group %q%s", reference, hint(s.Graph, use.name, use.doc.Groups, assets.Presets()...))
	}
	var chain []string
	for space := s; space.Outer != nil; space = space.Outer {
		chain = slices.Insert(chain, 0, space.group.name)
		if space.group.written == use.written {
			return use, fmt.Sprintf("group %q contains itself: %s → %s", use.name, strings.Join(chain, " → "), use.name)
		}
	}
	if len(chain) >= deepestNesting {
		return use, fmt.Sprintf("groups may be nested at most %d deep", deepestNesting)
	}
	return use, ""
}

// FindGroup returns the document that holds the group which a group node names, with its file and the group's name there.
func FindGroup(
	library schema.Library, doc *effect.Document, reference, from string,
) (home *effect.Document, file, name string, err error) {
	use, cause := NewGraph(library, doc, Settings{File: from}, nil).Root().findGroup(reference)
	if cause != "" {
		return nil, "", "", errors.New(cause)
	}
	return use.doc, use.file.String(), use.name, nil
}

// describeTerminal returns the sockets of the node that stands for the inputs or the outputs of the group being viewed.
func describeTerminal(library schema.Library, view *effect.Document, terminal string) *schema.Type {
	group := view.Groups[view.Inside]
	t := &schema.Type{Name: terminal, Category: library[schema.GroupType].Category}
	if terminal == effect.OutputsType {
		t.Title, t.Doc = "Outputs", "What the group gives to the graph around it. Link to + to add an output."
		for _, output := range group.Outputs {
			t.Inputs = append(t.Inputs, &schema.Input{Name: output.Name, List: output.Value.Kind == effect.List, Unset: "nothing"})
		}
		spare := &schema.Input{Name: effect.SpareOutput, Unset: "new output", Help: "Link a node here to add an output."}
		t.Inputs = append(t.Inputs, spare)
		return t
	}
	t.Title, t.Doc = "Inputs", "What each placing of the group can set. The values here are the defaults."
	for _, declared := range group.Inputs {
		in, _ := groupInput(declared)
		t.Inputs = append(t.Inputs, in)
		t.Outputs = append(t.Outputs, schema.Output{Name: in.Name, Kind: in.Kind})
	}
	return t
}

// declareGroup gives a group node the inputs that its group declares. It reports false if it has no group.
func (s *Namespace) declareGroup(n *Node, written *effect.Node) bool {
	bound := s.bind(n, n.Type.Input(schema.OfInput), written.Inputs[schema.OfInput])
	if bound == nil || bound.Literal.Text == "" {
		n.incomplete = bound == nil || !bound.Faulty
		return false
	}
	use, cause := bound.Space.findGroup(bound.Literal.Text)
	if cause == "" && bound.Space != s {
		cause = "a group's name cannot come from another group's input"
	}
	if cause != "" {
		s.Graph.Report(n, schema.OfInput, bound.Line, cause)
		return false
	}
	s.Graph.usedGroups[use.written] = true
	n.inner = newNamespace(s.Graph, use.doc, use.file, use.written.Nodes)
	n.inner.Outer = s
	n.inner.Owner = n
	n.inner.group = use
	n.inner.Prefix = n.ID + "/"
	n.inner.unplaced = s.unplaced
	n.inner.identityPrefix = n.Identity + "/"
	if written.Stream == effect.OuterStream {
		n.inner.identityPrefix = s.identityPrefix
	}
	n.Type = &schema.Type{
		Name: fmt.Sprintf("group %q", use.name), Title: use.name, Category: n.Type.Category,
		Doc: cmp.Or(use.written.Doc, n.Type.Doc),
	}
	for _, declared := range use.written.Inputs {
		in, cause := groupInput(declared)
		if cause != "" {
			s.Graph.add(diag.Problem{File: use.file.String(), Line: declared.Line, Node: n.ID, Input: declared.Name, Cause: cause})
		}
		n.Type.Inputs = append(n.Type.Inputs, in)
	}
	return true
}

func groupInput(declared effect.GroupInput) (*schema.Input, string) {
	in := &schema.Input{
		Name: declared.Name, Kind: schema.Kind(declared.Kind), Help: declared.Doc, Unit: declared.Unit,
		Min: math.Inf(-1), Max: math.Inf(1), Unset: "not set",
	}
	if numbers, _ := declared.Default.Numbers(); in.Kind == "" {
		byKind := map[effect.Kind]schema.Kind{effect.Bool: schema.Bool, effect.Text: schema.Text, effect.Number: schema.Float}
		byWidth := map[int]schema.Kind{3: schema.Vector, 4: schema.Color}
		in.Kind = cmp.Or(byKind[declared.Default.Kind], byWidth[len(numbers)], schema.Any)
	}
	if r, err := effect.ReadRange(declared.Default); err == nil && declared.Kind == "" {
		in.Kind = cmp.Or(map[int]schema.Kind{3: schema.Vector, 4: schema.Color}[r.Width()], schema.Float)
	}
	if !in.Kind.CanBeGroupInput() {
		in.Kind = schema.Any
		return in, fmt.Sprintf("%q is not one of %s", declared.Kind, strings.Join(schema.GroupInputKinds, ", "))
	}
	if declared.Min != nil {
		in.Min = *declared.Min
	}
	if declared.Max != nil {
		in.Max = *declared.Max
	}
	if declared.Min != nil && declared.Max != nil {
		in.Slider = [2]float64{in.Min, in.Max}
	}
	if low, high := max(declared.Slider[0], in.Min), min(declared.Slider[1], in.Max); low < high {
		in.Slider = [2]float64{low, high}
	}
	in.List = in.Kind.IsPart() && in.Kind != schema.Shape
	if in.Name == schema.OfInput {
		return in, `a group's input cannot be called "of"`
	}
	if declared.Default.Kind != effect.Null {
		if cause := schema.CheckWritten(in, declared.Default); cause != "" {
			return in, "its default is wrong: " + cause
		}
		in.Default = declared.Default
	}
	return in, ""
}

// expand builds a group node's own copy of the group's nodes, once its inputs are bound.
func (n *Node) expand() {
	inner := n.inner
	for _, in := range n.Type.Inputs {
		if bound := n.Inputs[in]; bound == nil && in.Default.Kind != effect.Null {
			n.Inputs[in] = &Binding{Literal: in.Default, Key: n.ID + "." + in.Name, Space: inner}
		} else if bound != nil && len(bound.Links) > 0 && in.Kind.IsValue() {
			n.Inputs[in] = &Binding{Links: []Link{{Node: n.argumentNode(in, bound)}}, Line: bound.Line, Space: bound.Space}
		}
	}
	inner.ResolveAll()
	inner.tellRangesApart()
	for _, output := range inner.group.written.Outputs {
		bound := inner.bind(n, &schema.Input{Name: "outputs." + output.Name, Kind: schema.AnyOutput, List: true}, output.Value)
		kind := schema.AnyPart
		if bound != nil && len(bound.Links) > 0 {
			kind = bound.Links[0].Kind()
		} else if bound != nil && bound.Literal.Kind != effect.Null {
			kind = schema.Any
		}
		n.Type.Outputs = append(n.Type.Outputs, schema.Output{Name: output.Name, Kind: kind})
		n.exports = append(n.exports, bound)
	}
}

// argumentNode returns a node that passes a linked value into a group. It clamps the value to the input's range, and lets
// the nodes that compute it read the group node's attributes.
func (n *Node) argumentNode(in *schema.Input, bound *Binding) *Node {
	return &Node{
		ID: n.ID, Type: &schema.Type{Outputs: []schema.Output{{Name: "value", Kind: in.Kind}}}, Passes: in,
		Inputs: map[*schema.Input]*Binding{in: bound}, Attributes: n.Attributes, line: n.line, Space: n.Space,
	}
}

// Argument returns what feeds one of the enclosing group's inputs, which is nil if nothing does.
func (s *Namespace) Argument(name string) (*Binding, string) {
	if s.Owner == nil {
		return nil, "only a group has inputs, and this node is in none"
	}
	in := s.Owner.Type.Input(name)
	if in == nil {
		return nil, fmt.Sprintf("group %q has no input %q%s", s.group.name, name, schema.Suggestion(name, s.Owner.Type.InputNames()))
	}
	return s.Owner.Inputs[in], ""
}

// checkUnusedGroups finds the faults of groups that no node places.
func (g *Graph) checkUnusedGroups() {
	for _, name := range slices.Sorted(maps.Keys(g.Doc.Groups)) {
		if group := g.Doc.Groups[name]; !g.usedGroups[group] {
			trial := newNamespace(g, g.Doc, g.file, map[string]*effect.Node{
				name: {Type: schema.GroupType, Inputs: map[string]effect.Value{schema.OfInput: effect.TextOf(name)}, Line: group.Line},
			})
			trial.unplaced = true
			trial.ResolveAll()
		}
	}
}
