package nodes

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
	"mote/internal/effect"
)

// Within a group, links and formulas name its inputs with this.
const groupInputPrefix = "inputs."

var _ = declare(groupType, "Group", "Places a group of nodes, with the inputs and outputs that the group declares. It is compiled "+
	"inline, so it costs nothing.", func(n *definition) {
	n.input(ofInput, GroupName, effect.TextOf(""), "One of the effect's `groups`, a ready-made one, or `file.mote#name` for one in another file.",
		[]option{suggesting(assets.Presets()...)})
})

var groupFiles = fileCache[*effect.Document]{read: func(path string) (*effect.Document, []string, error) {
	doc, err := effect.Load(path)
	return doc, nil, err
}}

// presets are the documents of the ready-made groups. A test holds each to parsing.
var presets = sync.OnceValue(func() map[string]*effect.Document {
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
	file    string
}

// findGroup returns the group that a node names, or why it cannot.
func (s *namespace) findGroup(reference string) (groupUse, string) {
	use := groupUse{name: reference, doc: s.doc, file: s.file}
	path, name := reference, ""
	if hash := strings.LastIndexByte(reference, '#'); hash >= 0 {
		path, name = reference[:hash], reference[hash+1:]
	}
	if s.doc.Groups[reference] == nil && strings.HasSuffix(strings.ToLower(path), ".mote") {
		var err error
		use.name = name
		if use.doc, use.file, err = groupFiles.find(s.file, path); err != nil {
			return use, err.Error()
		}
	}
	if preset := presets()[reference]; preset != nil && s.doc.Groups[reference] == nil {
		use.doc, use.file = preset, "the ready-made group "+reference
	}
	if use.name == "" && len(use.doc.Groups) == 1 {
		use.name = slices.Collect(maps.Keys(use.doc.Groups))[0]
	}
	if use.written = use.doc.Groups[use.name]; use.written == nil {
		if use.name == "" && len(use.doc.Groups) > 0 {
			return use, fmt.Sprintf("say which group, as in %q", path+"#"+slices.Min(slices.Collect(maps.Keys(use.doc.Groups))))
		}
		return use, fmt.Sprintf("there is no group %q%s", reference, hint(s.c, use.name, use.doc.Groups, assets.Presets()...))
	}
	var chain []string
	for space := s; space.outer != nil; space = space.outer {
		if chain = slices.Insert(chain, 0, space.group.name); space.group.written == use.written {
			return use, fmt.Sprintf("group %q contains itself: %s → %s", use.name, strings.Join(chain, " → "), use.name)
		}
	}
	if len(chain) >= deepestNesting {
		return use, fmt.Sprintf("groups may be nested at most %d deep", deepestNesting)
	}
	return use, ""
}

// FindGroup returns the document that holds the group which a group node names, with its file and the group's name there.
func FindGroup(doc *effect.Document, reference string, options Options) (home *effect.Document, file, name string, err error) {
	use, cause := newCompiler(doc, options).root().findGroup(reference)
	if cause != "" {
		return nil, "", "", errors.New(cause)
	}
	return use.doc, use.file, use.name, nil
}

// describeTerminal returns the sockets of the node that stands for the inputs or the outputs of the group being viewed.
func describeTerminal(view *effect.Document, terminal string) *Type {
	group := view.Groups[view.Inside]
	t := &Type{Name: terminal, Family: Lookup(groupType).Family}
	if terminal == effect.OutputsType {
		t.Title, t.Doc = "Outputs", "What the group gives to the graph around it. Link to + to add an output."
		for _, output := range group.Outputs {
			t.Inputs = append(t.Inputs, &Input{Name: output.Name, List: output.Value.Kind == effect.List, Unset: "nothing"})
		}
		t.Inputs = append(t.Inputs, &Input{Name: effect.SpareOutput, Unset: "new output", Help: "Link a node here to add an output."})
		return t
	}
	t.Title, t.Doc = "Inputs", "What each placing of the group can set. The values here are the defaults."
	for _, declared := range group.Inputs {
		in, _ := groupInput(declared)
		t.Inputs, t.Outputs = append(t.Inputs, in), append(t.Outputs, Output{in.Name, in.Kind})
	}
	return t
}

// CanBeGroupInput reports whether a group may have an input of the kind.
func (k Kind) CanBeGroupInput() bool { return slices.Contains(groupInputKinds, string(k)) }

// declareGroup gives a group node the inputs that its group declares. It reports false if it has no group.
func (s *namespace) declareGroup(n *node, written *effect.Node) bool {
	bound := s.bind(n, n.def.Input(ofInput), written.Inputs[ofInput])
	if bound == nil || bound.literal.Text == "" {
		n.incomplete = bound == nil || !bound.faulty
		return false
	}
	use, cause := bound.space.findGroup(bound.literal.Text)
	if cause == "" && bound.space != s {
		cause = "a group's name cannot come from another group's input"
	}
	if cause != "" {
		s.c.report(n, ofInput, bound.line, cause)
		return false
	}
	s.c.usedGroups[use.written] = true
	n.inner = newNamespace(s.c, use.doc, use.file, use.written.Nodes)
	n.inner.outer, n.inner.group, n.inner.owner, n.inner.prefix, n.inner.unplaced = s, use, n, n.id+"/", s.unplaced
	if n.inner.identityPrefix = n.identity + "/"; written.Stream == effect.OuterStream {
		n.inner.identityPrefix = s.identityPrefix
	}
	n.def = &definition{Type: Type{Name: fmt.Sprintf("group %q", use.name), Title: use.name, Family: n.def.Family, Doc: cmp.Or(use.written.Doc, n.def.Doc)}}
	for _, declared := range use.written.Inputs {
		in, cause := groupInput(declared)
		if cause != "" {
			s.c.add(effect.Problem{File: use.file, Line: declared.Line, Node: n.id, Input: declared.Name, Cause: cause})
		}
		n.def.Inputs = append(n.def.Inputs, in)
	}
	return true
}

var groupInputKinds = []string{
	string(Float), string(Int), string(Bool), string(Vector), string(Color), string(Any), string(Text), string(Curve), string(Gradient), string(Keys),
	string(Points), string(Formula), string(SystemID), string(MeshPath), string(ImagePath),
	string(Emitter), string(Behavior), string(Action), string(Shape), string(Renderer),
}

func groupInput(declared effect.GroupInput) (*Input, string) {
	in := &Input{Name: declared.Name, Kind: Kind(declared.Kind), Help: declared.Doc, Min: math.Inf(-1), Max: math.Inf(1), Unset: "not set"}
	if numbers, _ := declared.Default.Numbers(); in.Kind == "" {
		byKind := map[effect.Kind]Kind{effect.Bool: Bool, effect.Text: Text, effect.Number: Float}
		in.Kind = cmp.Or(byKind[declared.Default.Kind], map[int]Kind{3: Vector, 4: Color}[len(numbers)], Any)
	}
	if !in.Kind.CanBeGroupInput() {
		in.Kind = Any
		return in, fmt.Sprintf("%q is not one of %s", declared.Kind, strings.Join(groupInputKinds, ", "))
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
	in.List = in.Kind.IsPart() && in.Kind != Shape
	if in.Name == ofInput {
		return in, `a group's input cannot be called "of"`
	}
	if declared.Default.Kind != effect.Null {
		if cause := checkLiteral(in, declared.Default); cause != "" {
			return in, "its default is wrong: " + cause
		}
		in.Default = declared.Default
	}
	return in, ""
}

// expand builds a group node's own copy of the group's nodes, once its inputs are bound.
func (n *node) expand() {
	inner := n.inner
	for _, in := range n.def.Inputs {
		if bound := n.inputs[in]; bound == nil && in.Default.Kind != effect.Null {
			n.inputs[in] = &binding{literal: in.Default, key: n.id + "." + in.Name, space: inner}
		} else if bound != nil && len(bound.links) > 0 && in.Kind.IsValue() {
			n.inputs[in] = &binding{links: []link{{node: n.inlet(in, bound)}}, line: bound.line, space: bound.space}
		}
	}
	inner.resolveAll()
	for _, output := range inner.group.written.Outputs {
		bound := inner.bind(n, &Input{Name: "outputs." + output.Name, Kind: anyOutput, List: true}, output.Value)
		kind := AnyPart
		if bound != nil && len(bound.links) > 0 {
			kind = bound.links[0].kind()
		} else if bound != nil && bound.literal.Kind != effect.Null {
			kind = Any
		}
		n.def.Outputs, n.exports = append(n.def.Outputs, Output{output.Name, kind}), append(n.exports, bound)
	}
}

// inlet passes a linked value into a group, within the input's range and under the group node's attributes.
func (n *node) inlet(in *Input, bound *binding) *node {
	def := &definition{}
	def.gives(in.Kind, func(p *particle) value {
		return p.input(in, map[Kind]int{Float: 1, Int: 1, Bool: 1, Vector: 3, Color: 4}[in.Kind])
	})
	return &node{id: n.id, def: def, inputs: map[*Input]*binding{in: bound}, attributes: n.attributes, line: n.line, space: n.space}
}

// argument returns what feeds one of the enclosing group's inputs, which is nil if nothing does.
func (s *namespace) argument(name string) (*binding, string) {
	if s.owner == nil {
		return nil, "only a group has inputs, and this node is in none"
	}
	in := s.owner.def.Input(name)
	if in == nil {
		return nil, fmt.Sprintf("group %q has no input %q%s", s.group.name, name, suggestion(name, s.owner.def.inputNames()))
	}
	return s.owner.inputs[in], ""
}

// checkUnusedGroups finds the faults of groups that no node places.
func (c *compiler) checkUnusedGroups() {
	for _, name := range slices.Sorted(maps.Keys(c.doc.Groups)) {
		if group := c.doc.Groups[name]; !c.usedGroups[group] {
			trial := newNamespace(c, c.doc, c.options.File, map[string]*effect.Node{
				name: {Type: groupType, Inputs: map[string]effect.Value{ofInput: effect.TextOf(name)}, Line: group.Line},
			})
			trial.unplaced = true
			trial.resolveAll()
		}
	}
}
