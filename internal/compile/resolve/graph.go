package resolve

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"maps"
	"slices"
	"strings"

	"mote/internal/asset/vfs"
	"mote/internal/compile/schema"
	"mote/internal/effect"
)

// Node is a configured node with its inputs checked and its links followed.
type Node struct {
	ID          string // within a group, after the group node's and a slash
	Type        *schema.Type
	Inputs      map[*schema.Input]*Binding // only those that are set
	Attributes  map[string]*Binding
	Stream      uint32 // seeds its random numbers and its particles' ids
	Identity    string // its id before any renaming or grouping, which gives its stream and its place in every order
	Muted, Solo bool   // it is, or a group node around it is
	line        int
	Space       *Namespace

	Table  *ScriptTable  // set for the node that stands between a script and an input
	Passes *schema.Input // set for the node that passes a linked value into a group
	Draws  *schema.Input // set for the node that draws an input's random range

	original   *Node      // an instance's
	inner      *Namespace // a group node's
	exports    []*Binding // a group node's, by output
	incomplete bool       // an instance or group node of nothing, which is no fault until it is used
}

// Literal returns what is written for an input, or its default.
func (n *Node) Literal(in *schema.Input) effect.Value {
	if bound := n.Inputs[in]; bound != nil {
		return bound.Literal
	}
	return in.Default
}

// Namespace is a set of nodes whose links name each other: the document's, or one placing of a group.
type Namespace struct {
	Graph    *Graph
	Doc      *effect.Document
	file     vfs.File
	written  map[string]*effect.Node
	Resolved map[string]*Node      // nil for a node too faulty to use
	path     []string              // the nodes being resolved, for naming a cycle
	entered  map[string]int        // each node's place in path, from 1
	settings map[string][]*setting // its scripts', by the full id of the node that they set

	Outer          *Namespace
	Owner          *Node
	group          groupUse
	Prefix         string
	identityPrefix string
	ranges         []*Node // see tellRangesApart
	unplaced       bool    // it is only being checked, and its systems do not run
}

func newNamespace(g *Graph, doc *effect.Document, file vfs.File, written map[string]*effect.Node) *Namespace {
	return &Namespace{
		Graph: g, Doc: doc, file: file, written: written,
		Resolved: map[string]*Node{}, entered: map[string]int{}, settings: map[string][]*setting{},
	}
}

// ResolveAll checks every node, linked or not, and notes the systems.
func (s *Namespace) ResolveAll() {
	if !s.Graph.Settings.Sketch {
		s.runScripts()
	}
	for _, id := range slices.Sorted(maps.Keys(s.written)) {
		s.resolve(id)
	}
	s.checkScriptTargets()
}

func (s *Namespace) resolve(id string) *Node {
	if n, done := s.Resolved[id]; done {
		return n
	}
	s.path = append(s.path, id)
	s.entered[id] = len(s.path)
	n := s.build(s.Prefix+id, s.written[id])
	s.path = s.path[:len(s.path)-1]
	s.Resolved[id] = n
	if n != nil && n.Type.Name == schema.SystemType && !s.unplaced {
		s.Graph.SystemNodes = append(s.Graph.SystemNodes, n)
	}
	if n != nil && n.Type.Scene && !s.unplaced && !n.Muted {
		s.Graph.SceneNodes = append(s.Graph.SceneNodes, n)
	}
	if n != nil && n.Type.Scenery != nil {
		s.Graph.sceneryUsers = append(s.Graph.sceneryUsers, n)
	}
	if n != nil && n.Solo && !s.unplaced && (n.Type.Name == schema.SystemType || n.Type.HasOutput(schema.Renderer)) {
		s.Graph.Soloing = true
	}
	return n
}

func (s *Namespace) build(id string, written *effect.Node) *Node {
	n := &Node{
		ID: id, Type: s.Graph.library[written.Type], line: written.Line, Space: s,
		Inputs: map[*schema.Input]*Binding{}, Attributes: map[string]*Binding{},
	}
	s.identify(n, written)
	s.Graph.nodes++
	if s.Graph.nodes > mostNodes {
		if s.Graph.nodes == mostNodes+1 {
			s.Graph.Report(n, "", 0, tooManyNodes)
		}
		return nil
	}
	if n.Type == nil {
		s.Graph.Report(n, "", 0, s.Graph.library.UnknownType(written.Type))
		return nil
	}
	s.Graph.warnOfExtra(n, written.Extra, "type", "at", "stream", "muted", "solo", "inputs", "attributes")
	places := written.Type == schema.InstanceType || written.Type == schema.GroupType
	found := true
	switch written.Type {
	case schema.InstanceType:
		found = s.instantiate(n, written)
	case schema.GroupType:
		found = s.declareGroup(n, written)
	}
	if !found {
		if n.incomplete {
			return n
		}
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(written.Inputs)) {
		if !places || name != schema.OfInput {
			s.setInput(n, name, written.Inputs[name])
		}
	}
	for _, name := range slices.Sorted(maps.Keys(written.Attributes)) {
		v := written.Attributes[name]
		if cause := schema.CheckAttributeName(name); cause != "" {
			s.Graph.Report(n, "", v.Line, cause)
		} else if bound := s.bind(n, schema.AttributeInput(name), v); bound != nil {
			n.Attributes[name] = bound
		}
	}
	if n.inner != nil {
		s.bindRangeDefaults(n)
	}
	s.applyScripts(n)
	if n.inner != nil {
		n.expand()
	}
	return n
}

// identify gives a node what does not follow from its type and inputs.
func (s *Namespace) identify(n *Node, written *effect.Node) {
	n.Identity = s.identityPrefix + effect.StreamOf(n.ID[len(s.Prefix):], written)
	n.Stream = hashText(n.Identity)
	n.Muted = written.Muted || s.Owner != nil && s.Owner.Muted
	n.Solo = written.Solo || s.Owner != nil && s.Owner.Solo
	if s.unplaced || written.Stream == effect.OuterStream {
		return
	}
	if twin := s.Graph.identities[n.Identity]; twin != "" && twin != n.ID {
		s.Graph.Warn(n, "", 0, fmt.Sprintf(`it has the same random numbers as %q; give one of them another "stream"`, twin))
	}
	s.Graph.identities[n.Identity] = n.ID
}

// ByIdentity orders nodes in a way that renaming and grouping leave alone.
func ByIdentity(a, b *Node) int {
	return cmp.Or(cmp.Compare(a.Identity, b.Identity), cmp.Compare(a.ID, b.ID))
}

func (s *Namespace) setInput(n *Node, name string, v effect.Value) {
	in := n.Type.Input(name)
	if in == nil {
		cause := fmt.Sprintf("%s has no such input%s", n.Type.Name, schema.Suggestion(name, n.Type.InputNames()))
		s.Graph.Report(n, name, v.Line, cause)
	} else if bound := s.bind(n, in, v); bound != nil {
		n.Inputs[in] = bound
	}
}

func hashText(text string) uint32 {
	h := fnv.New32a()
	h.Write([]byte(text))
	return h.Sum32()
}

// OwnID is a node's id in its own graph, or "" for nil.
func (n *Node) OwnID() string {
	if n == nil {
		return ""
	}
	return strings.TrimPrefix(n.ID, n.Space.Prefix)
}

// AsWritten returns an input as it stands in the file, with its links unfollowed.
func (n *Node) AsWritten(input string) effect.Value { return n.Space.written[n.OwnID()].Inputs[input] }
