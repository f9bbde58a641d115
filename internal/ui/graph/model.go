// Package graph is the node canvas without its pixels: where boxes, sockets and wires lie, what is under
// the pointer, and which edit a gesture makes.
//
// A Model is the shape of one document. A Canvas keeps the model in step with a History, and turns
// presses, moves and releases into edits.
package graph

import (
	"maps"
	"slices"
	"strings"

	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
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
const Unknown schema.Kind = ""

// Wire is a link, from an output to an input.
type Wire struct{ From, To Socket }

// Model is the boxes and wires of one document.
type Model struct {
	Boxes   []*Box   // by id
	Wires   []Wire   // by the input's box, then from top to bottom
	Births  []Wire   // see Birth
	Frames  []*Frame // from back to front
	byID    map[string]*Box
	feeders map[string][]string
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
func Describe(doc *effect.Document, id, file string) (*schema.Type, bool) {
	node, declared := doc.Nodes[id], resolve.Describe(nodes.All, doc, id, resolve.Settings{File: file})
	full := schema.Type{Name: node.Type, Title: node.Type, Outputs: []schema.Output{{Name: "out", Kind: Unknown}}}
	if declared != nil {
		full = *declared
	}
	if node.Type == schema.GroupType {
		full.Title = Label(full.Title)
	}
	var strays []*schema.Input
	for _, name := range slices.Sorted(maps.Keys(node.Inputs)) {
		if value := node.Inputs[name]; full.Input(name) == nil {
			isList := value.Kind == effect.List && len(value.Links()) > 0
			strays = append(strays, &schema.Input{Name: name, Kind: Unknown, List: isList})
		}
	}
	full.Inputs = append(slices.Clip(full.Inputs), strays...)
	return &full, declared != nil
}

// shape returns the boxes and frames just where a document has them, with no wires.
func (c *Canvas) shape(doc *effect.Document) *Model {
	m := &Model{Frames: framesOf(doc), byID: make(map[string]*Box, len(doc.Nodes))}
	for _, id := range doc.IDs() {
		corner := c.places[id]
		if at := doc.Nodes[id].At; at != nil {
			corner = geom.Pt(float32(at[0]), float32(at[1]))
		}
		box := c.unmoved(id, corner)
		if box == nil {
			box = newBox(doc, id, c.file, corner, c.sought[id], c.expanded[id], c.previewed[id])
		}
		m.Boxes, m.byID[id] = append(m.Boxes, box), box
	}
	return m
}

// newModel shapes every node. One that floats may lie over others; the rest are kept apart, and within their frames.
func (c *Canvas) newModel(doc *effect.Document, floats func(id string) bool) *Model {
	m := c.shape(doc)
	if !c.gesture.dragged || !c.gesture.places() { // nothing else moves during a drag
		m.settle(slices.DeleteFunc(slices.Clone(m.Boxes), func(b *Box) bool { return floats(b.ID) }))
	}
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
	m.findBirths()
	return m
}

// unmoved returns a node's box from the last model if it still serves: during a drag, only places change.
func (c *Canvas) unmoved(id string, corner geom.Point) *Box {
	if c.gesture.kind != moving || !c.gesture.dragged || c.modelled == nil {
		return nil
	}
	if box := c.model.Box(id); box != nil && box.Rect.Min == corner {
		return box
	}
	return nil
}

// Box returns the box of a node, or nil.
func (m *Model) Box(id string) *Box { return m.byID[id] }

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
