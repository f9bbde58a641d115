// Package graph is the node canvas without its pixels: where boxes, sockets and wires lie, what is under
// the pointer, and which edit a gesture makes.
//
// A Model is the shape of one document. A Canvas keeps the model in step with a History, and turns
// presses, moves and releases into edits.
package graph

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"mote/internal/effect"
	"mote/internal/nodes"
	"mote/internal/ui/geom"
)

// Sizes on the canvas, which are pixels at full zoom.
const (
	BoxWidth     = 190
	HeaderHeight = 28
	RowHeight    = 20
	boxPadding   = 4
)

// A node with up to fewInputs shows them all. A larger one shows its leadingInputs, and those in use.
const (
	fewInputs     = 5
	leadingInputs = 4
)

// Unknown is the kind of a socket that no declaration describes. It connects to anything.
const Unknown nodes.Kind = ""

// Socket is one end of a possible wire.
type Socket struct {
	Node   string
	Name   string
	Output bool
	Kind   nodes.Kind
	At     geom.Point
	Link   string // for an input, the target that it holds; for an output, the target that names it
}

// Row is one line of a box: an input, one link of a list input, or one of several outputs.
type Row struct {
	Rect      geom.Rect
	Socket    Socket
	HasSocket bool
	Input     *nodes.Input // nil for an output
	Value     effect.Value // the default if it is not Set
	Set       bool
	Item      bool // a link in a list
}

// Box is one node on the canvas.
type Box struct {
	ID      string
	Type    *nodes.Type // made up from the node itself if it is not Known
	Known   bool
	Rect    geom.Rect
	Rows    []Row
	Outputs []Socket
	Hidden  int       // inputs left out
	Footer  geom.Rect // shows or hides them; empty if the node has too few for that

	terminal bool // it stands for a group's inputs or outputs
}

// Wire is a link, from an output to an input.
type Wire struct{ From, To Socket }

// Model is the boxes and wires of one document.
type Model struct {
	Boxes  []*Box   // by id
	Wires  []Wire   // by the input's box, then from top to bottom
	Frames []*Frame // from back to front
	byID   map[string]*Box
}

var initialisms = []string{"cpu", "dna", "fov", "fps", "gpu", "hsv", "rgb", "uv"}

// Label returns a name from a file as the editor shows it: "inherit_velocity" is "Inherit velocity".
func Label(name string) string {
	words := strings.Split(name, "_")
	for i, word := range words {
		if slices.Contains(initialisms, word) {
			words[i] = strings.ToUpper(word)
		}
	}
	runes := []rune(strings.Join(words, " "))
	if len(runes) == 0 {
		return ""
	}
	return strings.ToUpper(string(runes[0])) + string(runes[1:])
}

// Describe returns a node's declaration, with an Unknown input for each that the node sets and the
// declaration lacks, so that nothing in a faulty file is out of sight. It reports whether the type is known.
func Describe(doc *effect.Document, id, file string) (*nodes.Type, bool) {
	node, declared := doc.Nodes[id], nodes.DescribeIn(doc, id, nodes.Options{File: file})
	full := nodes.Type{Name: node.Type, Title: node.Type, Outputs: []nodes.Output{{Name: "out", Kind: Unknown}}}
	if declared != nil {
		full = *declared
	}
	if node.Type == groupType {
		full.Title = Label(full.Title)
	}
	var strays []*nodes.Input
	for _, name := range slices.Sorted(maps.Keys(node.Inputs)) {
		if value := node.Inputs[name]; full.Input(name) == nil {
			isList := value.Kind == effect.List && len(value.Links()) > 0
			strays = append(strays, &nodes.Input{Name: name, Kind: Unknown, List: isList})
		}
	}
	full.Inputs = append(slices.Clip(full.Inputs), strays...)
	return &full, declared != nil
}

// newModel shapes every node. One that floats may lie over others; the rest are kept apart.
func (c *Canvas) newModel(doc *effect.Document, floats func(id string) bool) *Model {
	m := &Model{Frames: framesOf(doc), byID: make(map[string]*Box, len(doc.Nodes))}
	for _, id := range doc.IDs() {
		corner := c.places[id]
		if at := doc.Nodes[id].At; at != nil {
			corner = geom.Pt(float32(at[0]), float32(at[1]))
		}
		box := c.unmoved(id, corner)
		if box == nil {
			box = newBox(doc, id, c.file, corner, c.expanded[id])
		}
		m.Boxes, m.byID[id] = append(m.Boxes, box), box
	}
	separate(slices.DeleteFunc(slices.Clone(m.Boxes), func(b *Box) bool { return floats(b.ID) }))
	for _, box := range m.Boxes {
		for _, row := range box.Rows {
			if row.Input == nil || row.Socket.Link == "" {
				continue
			}
			if id, output := effect.SplitLink(doc.Nodes, row.Socket.Link); m.byID[id] != nil {
				m.Wires = append(m.Wires, Wire{From: m.byID[id].output(output), To: row.Socket})
			}
		}
	}
	return m
}

// unmoved returns a node's box from the last model if it still serves: during a drag, only places change.
func (c *Canvas) unmoved(id string, corner geom.Point) *Box {
	if c.gesture.kind != moving || c.modelled == nil {
		return nil
	}
	if box := c.model.Box(id); box != nil && box.Rect.Min == corner {
		return box
	}
	return nil
}

// Box returns the box of a node, or nil.
func (m *Model) Box(id string) *Box { return m.byID[id] }

func newBox(doc *effect.Document, id, file string, corner geom.Point, expanded bool) *Box {
	box := &Box{ID: id, Rect: geom.Sized(corner, BoxWidth, HeaderHeight+boxPadding), terminal: doc.Nodes[id].IsTerminal()}
	box.Type, box.Known = Describe(doc, id, file)
	box.Rows = make([]Row, 0, min(len(box.Type.Inputs), 2*leadingInputs))
	box.addOutputs()
	idle := 0
	for i, input := range box.Type.Inputs {
		value, set := doc.Nodes[id].Inputs[input.Name]
		if !set {
			value = input.Default
		}
		if !set && i >= leadingInputs && len(box.Type.Inputs) > fewInputs && !box.alwaysShows(input) {
			if idle++; !expanded {
				box.Hidden++
				continue
			}
		}
		box.addInput(input, value, set)
	}
	if idle > 0 {
		box.Footer = box.grow()
	}
	box.Rect.Max.Y += boxPadding
	return box
}

// alwaysShows picks the sockets that a node is of little use without. An emitter's lists are extras.
func (b *Box) alwaysShows(input *nodes.Input) bool {
	isEmitter := b.Type.Name != groupType && len(b.Outputs) > 0 && b.Outputs[0].Kind == nodes.Emitter
	return input.Kind.IsPart() && (!isEmitter || !input.List)
}

// grow makes room for one more row.
func (b *Box) grow() geom.Rect {
	b.Rect.Max.Y += RowHeight
	row, _ := b.Rect.CutBottom(RowHeight)
	return row
}

func (b *Box) addOutputs() {
	for i, output := range b.Type.Outputs {
		socket := Socket{Node: b.ID, Name: output.Name, Output: true, Kind: output.Kind, Link: b.ID, At: b.headerSocket()}
		if i > 0 {
			socket.Link += "." + output.Name
		}
		if len(b.Type.Outputs) > 1 {
			rect := b.grow()
			socket.At = geom.Pt(rect.Max.X, rect.Center().Y)
			b.Rows = append(b.Rows, Row{Rect: rect, Socket: socket})
		}
		b.Outputs = append(b.Outputs, socket)
	}
}

func (b *Box) headerSocket() geom.Point { return b.Rect.Min.Shift(BoxWidth, HeaderHeight/2) }

// output returns where a link to the named output starts. A faulty link starts at the header.
func (b *Box) output(name string) Socket {
	for _, socket := range b.Outputs {
		if name == "" || socket.Name == name {
			return socket
		}
	}
	return Socket{Node: b.ID, Name: name, Output: true, Kind: Unknown, Link: b.ID + "." + name, At: b.headerSocket()}
}

func (b *Box) addInput(input *nodes.Input, value effect.Value, set bool) {
	add := func(link string, item bool) {
		rect := b.grow()
		b.Rows = append(b.Rows, Row{
			Rect: rect, Input: input, Value: value, Set: set, Item: item, HasSocket: link != "" || wirable(input),
			Socket: Socket{Node: b.ID, Name: input.Name, Kind: input.Kind, Link: link, At: geom.Pt(rect.Min.X, rect.Center().Y)},
		})
	}
	if !set { // a link in a default is no wire of this node's
		add("", false)
		return
	}
	if value.Kind == effect.Link && !input.List {
		add(value.Text, false)
		return
	}
	add("", false)
	for _, target := range value.Links() {
		add(target, true)
	}
}

func wirable(input *nodes.Input) bool {
	return input.Kind.IsValue() || input.Kind.IsPart() || input.Kind == Unknown
}

// Fits reports whether an output of some kind may feed an input.
func Fits(from nodes.Kind, input *nodes.Input) bool {
	return wirable(input) && (from == Unknown || input.Kind == Unknown || input.Accepts(from))
}

// Refusal says why an output cannot feed an input of a node, or returns "".
func (m *Model) Refusal(from Socket, node string, input *nodes.Input) string {
	if !Fits(from.Kind, input) {
		return Label(input.Name) + " takes " + noun(input.Kind) + ", not " + noun(from.Kind)
	}
	if m.feeds(node, from.Node) {
		return "This would make a loop"
	}
	return ""
}

func noun(kind nodes.Kind) string {
	word := cmp.Or(string(kind), "link")
	if kind.IsValue() {
		word = "value"
	} else if kind == nodes.AnyPart {
		word = "whole node"
	}
	if strings.ContainsAny(word[:1], "aeiou") {
		return "an " + word
	}
	return "a " + word
}

// sources returns, for each node, the nodes that it links to, from top to bottom.
func (m *Model) sources() map[string][]string {
	sources := map[string][]string{}
	for _, wire := range m.Wires {
		sources[wire.To.Node] = append(sources[wire.To.Node], wire.From.Node)
	}
	return sources
}

// feeds reports whether source is consumer, or lies anywhere upstream of it.
func (m *Model) feeds(source, consumer string) bool {
	sources, seen := m.sources(), map[string]bool{consumer: true}
	for queue := []string{consumer}; len(queue) > 0; queue = queue[1:] {
		for _, id := range sources[queue[0]] {
			if !seen[id] {
				seen[id], queue = true, append(queue, id)
			}
		}
	}
	return seen[source]
}

// Bounds returns the rectangle around some boxes, and reports whether there are any.
func Bounds(boxes []*Box) (geom.Rect, bool) {
	if len(boxes) == 0 {
		return geom.Rect{}, false
	}
	bounds := boxes[0].Rect
	for _, box := range boxes[1:] {
		bounds = bounds.Union(box.Rect)
	}
	return bounds, true
}
