package nodes

import (
	"fmt"
	"hash/fnv"
	"maps"
	"slices"
	"strings"

	"mote/internal/effect"
)

// node is a configured node with its inputs checked and its links followed.
type node struct {
	id         string
	def        *definition
	inputs     map[*Input]*binding // only those that are set
	attributes map[string]*binding
	stream     uint32 // seeds its random numbers and its particles' ids
	line       int
	space      *namespace
}

// binding is what feeds an input: a literal, or links.
type binding struct {
	literal effect.Value
	links   []link
	key     string // names the literal's numbers as parameters
	line    int
	faulty  bool // a fault has been reported, here or in what it links to
}

type link struct {
	node   *node
	output int
}

// namespace is a set of nodes whose links name each other.
type namespace struct {
	c        *compiler
	written  map[string]*effect.Node
	resolved map[string]*node // nil for a node too faulty to use
	path     []string         // the nodes being resolved, for naming a cycle
	entered  map[string]bool
}

func newNamespace(c *compiler, written map[string]*effect.Node) *namespace {
	return &namespace{c: c, written: written, resolved: map[string]*node{}, entered: map[string]bool{}}
}

// resolveAll checks every node, linked or not, and notes the systems.
func (s *namespace) resolveAll() {
	for _, id := range slices.Sorted(maps.Keys(s.written)) {
		s.resolve(id)
	}
}

func (s *namespace) resolve(id string) *node {
	if n, done := s.resolved[id]; done {
		return n
	}
	s.path, s.entered[id] = append(s.path, id), true
	n := s.build(id, s.written[id])
	s.path, s.resolved[id] = s.path[:len(s.path)-1], n
	if n != nil && n.def.Name == systemType {
		s.c.systemNodes = append(s.c.systemNodes, n)
	}
	return n
}

func (s *namespace) build(id string, written *effect.Node) *node {
	n := &node{
		id: id, def: registry[written.Type], stream: hashText(id), line: written.Line, space: s,
		inputs: map[*Input]*binding{}, attributes: map[string]*binding{},
	}
	if n.def == nil {
		s.c.report(n, "", 0, UnknownType(written.Type))
		return nil
	}
	s.c.warnOfExtra(n, written.Extra, "type", "at", "inputs", "attributes")
	for _, name := range slices.Sorted(maps.Keys(written.Inputs)) {
		v, in := written.Inputs[name], n.def.Input(name)
		if in == nil {
			s.c.report(n, name, v.Line, fmt.Sprintf("%s has no such input%s", n.def.Name, suggestion(name, n.def.inputNames())))
		} else if bound := s.bind(n, in, v); bound != nil {
			n.inputs[in] = bound
		}
	}
	for _, name := range slices.Sorted(maps.Keys(written.Attributes)) {
		v := written.Attributes[name]
		if cause := checkAttributeName(name); cause != "" {
			s.c.report(n, "", v.Line, cause)
		} else if bound := s.bind(n, attributeInput(name), v); bound != nil {
			n.attributes[name] = bound
		}
	}
	return n
}

// attributeInput lets a dynamic attribute be checked and read as an input is.
func attributeInput(name string) *Input {
	return new(definition).anything("attributes."+name, 0, "").Input
}

// bind checks a value for an input. It returns nil for null, which leaves the input out.
// A faulty value acts as the default, so that compiling can go on to find other faults.
func (s *namespace) bind(n *node, in *Input, v effect.Value) *binding {
	if v.Kind == effect.Null {
		return nil
	}
	bound := &binding{literal: in.Default, key: n.id + "." + in.Name, line: v.Line}
	items := []effect.Value{v}
	if in.List && v.Kind == effect.List {
		items = v.Items
	}
	for _, item := range items {
		var cause string
		switch {
		case item.Kind == effect.Link:
			cause = s.follow(bound, in, item.Text)
		case len(item.Links()) > 0 && in.Kind.IsValue():
			cause = "a link must stand for the whole input, not for a part of it"
		default:
			if cause = checkLiteral(in, item); cause == "" {
				bound.literal = item
			}
		}
		if cause != "" {
			s.c.report(n, in.Name, item.Line, cause)
			bound.faulty = true
		}
	}
	return bound
}

// follow adds a link to a binding, or says why it cannot.
func (s *namespace) follow(bound *binding, in *Input, target string) string {
	id, output := effect.SplitLink(s.written, target)
	if s.written[id] == nil {
		return fmt.Sprintf("the link leads to %q, and there is no such node%s", target, suggestion(target, slices.Sorted(maps.Keys(s.written))))
	}
	if _, done := s.resolved[id]; s.entered[id] && !done {
		return "the links form a cycle: " + strings.Join(s.path[slices.Index(s.path, id):], " → ") + " → " + id
	}
	from := s.resolve(id)
	if from == nil {
		bound.faulty = true
		return ""
	}
	index, cause := from.def.output(id, output)
	if cause != "" {
		return cause
	}
	return bound.connect(in, link{from, index})
}

func (bound *binding) connect(in *Input, l link) string {
	kind := l.node.def.Outputs[l.output].Kind
	switch {
	case in.Accepts(kind):
		bound.links = append(bound.links, l)
		return ""
	case !in.Kind.IsValue() && !in.Kind.IsPart():
		return "it cannot be linked, only written out"
	}
	return fmt.Sprintf("it takes %s, but %q is %s", in.Kind.noun(), l.node.id, kind.noun())
}

func (k Kind) noun() string {
	if k.IsValue() {
		return "a value"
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

func (t *Type) inputNames() []string {
	names := make([]string, len(t.Inputs))
	for i, in := range t.Inputs {
		names[i] = in.Name
	}
	return names
}

// Describe returns the sockets of one node of a document, or nil if its type is unknown.
func Describe(doc *effect.Document, id string) *Type {
	if n := doc.Nodes[id]; n != nil {
		return Lookup(n.Type)
	}
	return nil
}

func hashText(text string) uint32 {
	h := fnv.New32a()
	h.Write([]byte(text))
	return h.Sum32()
}

// combine hashes words into one. Stored effects depend on it, so it can never change.
func combine(words ...uint32) uint32 {
	h := uint64(0x9e3779b97f4a7c15)
	for _, word := range words {
		h = (h ^ uint64(word)) * 0xbf58476d1ce4e5b9
		h = (h ^ h>>29) * 0x94d049bb133111eb
		h ^= h >> 32
	}
	return uint32(h)
}
