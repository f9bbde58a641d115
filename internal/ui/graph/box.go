package graph

import (
	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/effect/edit/feed"
	"mote/internal/ui/geom"
)

// Socket is one end of a possible wire.
type Socket struct {
	Node   string
	Name   string
	Output bool
	Kind   schema.Kind
	At     geom.Point
	Link   string // for an input, the target that it holds; for an output, the target that names it
}

// Row is one line of a box: an input, one link of a list input, or one of several outputs.
type Row struct {
	Rect      geom.Rect
	Socket    Socket
	HasSocket bool
	Input     *schema.Input // nil for an output
	Value     effect.Value  // the default if it is not Set
	Set       bool
	Item      bool // a link in a list
	End       int  // a range of vectors has a row for each end, and this is 1 for the second
}

// Box is one node on the canvas.
type Box struct {
	ID      string
	Type    *schema.Type // made up from the node itself if it is not Known
	Known   bool
	Rect    geom.Rect
	Rows    []Row
	Outputs []Socket
	Hidden  int       // inputs left out
	Footer  geom.Rect // shows or hides them; empty if the node has too few for that
	Preview geom.Rect // for a picture of its value; empty if it has none
	Comment []string  // the lines that are shown of it

	holds    resolve.Contents
	terminal bool // it stands for a group's inputs or outputs
}

func newBox(doc *effect.Document, id, file string, corner geom.Point, sought string, expanded, previewed bool) *Box {
	box := &Box{ID: id, Rect: geom.Sized(corner, BoxWidth, HeaderHeight+boxPadding), terminal: doc.Nodes[id].IsTerminal()}
	box.Type, box.Known = Describe(doc, id, file)
	box.Rows = make([]Row, 0, min(len(box.Type.Inputs), 2*leadingInputs))
	box.addComment(doc.Nodes[id].Comment)
	box.noteSystems(doc, file)
	box.addOutputs()
	idle, place, large := 0, 0, usualInputs(box.Type) > fewInputs
	for _, input := range box.Type.Inputs {
		if !input.Extra {
			place++
		}
		if !box.Type.Shows(input, doc.Nodes[id].Inputs) {
			continue
		}
		value, set := doc.Nodes[id].Inputs[input.Name]
		if !set {
			value = input.Default
		}
		idles := !set && !box.alwaysShows(input) && input.Name != sought
		if idles && input.Extra && !large {
			continue
		}
		if idles && large && (input.Extra || place > leadingInputs) {
			idle++
			if !expanded {
				box.Hidden++
				continue
			}
		}
		box.addInput(input, value, set)
		box.addSecondEnd()
	}
	if idle > 0 {
		box.Footer = box.grow()
	}
	if previewed {
		box.addPreview()
	}
	box.Rect.Max.Y += boxPadding
	return box
}

// usualInputs counts those that are not extra.
func usualInputs(t *schema.Type) (count int) {
	for _, input := range t.Inputs {
		if !input.Extra {
			count++
		}
	}
	return count
}

// alwaysShows picks the sockets that a node is of little use without. An emitter's lists are extras.
func (b *Box) alwaysShows(input *schema.Input) bool {
	isEmitter := b.Type.Name != schema.GroupType && len(b.Outputs) > 0 && b.Outputs[0].Kind == schema.Emitter
	return input.Kind == schema.SystemID || input.Kind.IsPart() && (!isEmitter || !input.List)
}

// addSecondEnd repeats the last row if it holds a range of vectors, whose six numbers do not fit in one.
func (b *Box) addSecondEnd() {
	row := b.Rows[len(b.Rows)-1]
	if !row.Value.IsRange() {
		return
	}
	if ends, ok := feed.Ends(row.Value, row.Input.Kind.Width()); ok && len(ends[0]) == 3 {
		row.Rect, row.End, row.HasSocket = b.grow(), 1, false
		b.Rows = append(b.Rows, row)
	}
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

func (b *Box) addInput(input *schema.Input, value effect.Value, set bool) {
	add := func(link string, item bool) {
		rect := b.grow()
		b.Rows = append(b.Rows, Row{
			Rect: rect, Input: input, Value: value, Set: set, Item: item, HasSocket: link != "" || wirable(input),
			Socket: Socket{Node: b.ID, Name: input.Name, Kind: input.Kind, Link: link, At: geom.Pt(rect.Min.X, rect.Center().Y)},
		})
	}
	if !set { // a link that is only the default is not drawn as a wire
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
