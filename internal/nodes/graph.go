package nodes

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"maps"
	"slices"

	"mote/internal/effect"
)

// node is a configured node with its inputs checked and its links followed.
type node struct {
	id          string // within a group, after the group node's and a slash
	def         *definition
	inputs      map[*Input]*binding // only those that are set
	attributes  map[string]*binding
	stream      uint32 // seeds its random numbers and its particles' ids
	identity    string // its id before any renaming or grouping, which gives its stream and its place in every order
	muted, solo bool   // it is, or a group node around it is
	line        int
	space       *namespace

	original   *node      // an instance's
	inner      *namespace // a group node's
	exports    []*binding // a group node's, by output
	incomplete bool       // an instance or group node of nothing, which is no fault until it is used
}

// namespace is a set of nodes whose links name each other: the document's, or one placing of a group.
type namespace struct {
	c        *compiler
	doc      *effect.Document
	file     string
	written  map[string]*effect.Node
	resolved map[string]*node      // nil for a node too faulty to use
	path     []string              // the nodes being resolved, for naming a cycle
	entered  map[string]int        // each node's place in path, from 1
	settings map[string][]*setting // its scripts', by the full id of the node that they set

	outer          *namespace
	owner          *node
	group          groupUse
	prefix         string
	identityPrefix string
	unplaced       bool // it is only being checked, and its systems do not run
}

func newNamespace(c *compiler, doc *effect.Document, file string, written map[string]*effect.Node) *namespace {
	return &namespace{
		c: c, doc: doc, file: file, written: written,
		resolved: map[string]*node{}, entered: map[string]int{}, settings: map[string][]*setting{},
	}
}

// resolveAll checks every node, linked or not, and notes the systems.
func (s *namespace) resolveAll() {
	s.runScripts()
	for _, id := range slices.Sorted(maps.Keys(s.written)) {
		s.resolve(id)
	}
	s.checkScriptTargets()
}

func (s *namespace) resolve(id string) *node {
	if n, done := s.resolved[id]; done {
		return n
	}
	s.path, s.entered[id] = append(s.path, id), len(s.path)+1
	n := s.build(s.prefix+id, s.written[id])
	s.path, s.resolved[id] = s.path[:len(s.path)-1], n
	if n != nil && n.def.Name == systemType && !s.unplaced {
		s.c.systemNodes = append(s.c.systemNodes, n)
	}
	if n != nil && n.def.scene != nil && !s.unplaced && !n.muted {
		s.c.sceneNodes = append(s.c.sceneNodes, n)
	}
	if n != nil && n.solo && !s.unplaced && (n.def.Name == systemType || n.def.renderer != nil) {
		s.c.soloing = true
	}
	return n
}

func (s *namespace) build(id string, written *effect.Node) *node {
	n := &node{
		id: id, def: registry[written.Type], line: written.Line, space: s,
		inputs: map[*Input]*binding{}, attributes: map[string]*binding{},
	}
	s.identify(n, written)
	if s.c.nodes++; s.c.nodes > mostNodes {
		if s.c.nodes == mostNodes+1 {
			s.c.report(n, "", 0, tooManyNodes)
		}
		return nil
	}
	if n.def == nil {
		s.c.report(n, "", 0, UnknownType(written.Type))
		return nil
	}
	s.c.warnOfExtra(n, written.Extra, "type", "at", "stream", "muted", "solo", "inputs", "attributes")
	places := written.Type == instanceType || written.Type == groupType
	if (written.Type == instanceType && !s.instantiate(n, written)) || (written.Type == groupType && !s.declareGroup(n, written)) {
		if n.incomplete {
			return n
		}
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(written.Inputs)) {
		if !places || name != ofInput {
			s.setInput(n, name, written.Inputs[name])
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
	s.applyScripts(n)
	if n.inner != nil {
		n.expand()
	}
	return n
}

// identify gives a node what does not follow from its type and inputs.
func (s *namespace) identify(n *node, written *effect.Node) {
	n.identity = s.identityPrefix + effect.StreamOf(n.id[len(s.prefix):], written)
	n.stream = hashText(n.identity)
	n.muted = written.Muted || s.owner != nil && s.owner.muted
	n.solo = written.Solo || s.owner != nil && s.owner.solo
	if s.unplaced || written.Stream == effect.OuterStream {
		return
	}
	if twin := s.c.identities[n.identity]; twin != "" && twin != n.id {
		s.c.warn(n, "", 0, fmt.Sprintf(`it has the same random numbers as %q; give one of them another "stream"`, twin))
	}
	s.c.identities[n.identity] = n.id
}

// byIdentity orders nodes in a way that renaming and grouping leave alone.
func byIdentity(a, b *node) int {
	return cmp.Or(cmp.Compare(a.identity, b.identity), cmp.Compare(a.id, b.id))
}

func (s *namespace) setInput(n *node, name string, v effect.Value) {
	in := n.def.Input(name)
	if in == nil {
		s.c.report(n, name, v.Line, fmt.Sprintf("%s has no such input%s", n.def.Name, suggestion(name, n.def.inputNames())))
	} else if bound := s.bind(n, in, v); bound != nil {
		n.inputs[in] = bound
	}
}

// attributeInput lets a dynamic attribute be checked and read as an input is.
func attributeInput(name string) *Input {
	return new(definition).anything("attributes."+name, 0, "").Input
}

func (t *Type) inputNames() []string {
	names := make([]string, len(t.Inputs))
	for i, in := range t.Inputs {
		names[i] = in.Name
	}
	return names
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
