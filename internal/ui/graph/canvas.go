package graph

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/ui/geom"
)

// Canvas is the state of the node graph for one open document.
type Canvas struct {
	View    View
	history effect.GraphHistory
	file    string // the document's, beside which group files are found

	model     *Model
	modelled  *effect.Document      // what model shows; nil when it must be made again
	places    map[string]geom.Point // for nodes that the file does not place
	opened    *effect.Document      // the one that places were made for
	expanded  map[string]bool
	previewed previewed
	sought    map[string]string // by node, the input that was searched for to add it

	selected map[string]bool
	wire     Socket // the input end of the selected wire, if any
	frame    int    // one more than the index of the selected frame; 0 if none is
	gesture  gesture
}

// NewCanvas returns a canvas that shows and edits a history's document.
func NewCanvas(history *effect.History, file string) *Canvas {
	c := &Canvas{
		history:  effect.GraphHistory{History: history},
		file:     file,
		expanded: map[string]bool{},
		sought:   map[string]string{},
		selected: map[string]bool{},
	}
	c.placeTheRest()
	return c
}

// placeTheRest lays out the nodes that the file does not place. That is not written to the document, since opening a file
// must not change it.
func (c *Canvas) placeTheRest() {
	doc := c.history.Document()
	unplaced := func(id string) bool { return doc.Nodes[id].At == nil }
	c.places, c.opened = c.newModel(doc, unplaced).arrange(unplaced), doc
}

// SetFile tells the canvas that the document has been saved to another file.
func (c *Canvas) SetFile(file string) { c.file, c.modelled = file, nil }

// Model returns the shape of the current document.
func (c *Canvas) Model() *Model {
	if doc := c.history.Document(); doc != c.modelled {
		c.model, c.modelled = c.newModel(doc, func(string) bool { return false }), doc
	}
	return c.model
}

// IsSelected reports whether a node is selected.
func (c *Canvas) IsSelected(id string) bool { return c.selected[id] }

// IsWireSelected reports whether a wire is selected.
func (c *Canvas) IsWireSelected(w Wire) bool {
	return w.To.Node == c.wire.Node && w.To.Name == c.wire.Name && w.To.Link == c.wire.Link
}

// Selection returns the selected boxes.
func (c *Canvas) Selection() []*Box {
	return slices.DeleteFunc(slices.Clone(c.Model().Boxes), func(b *Box) bool { return !c.selected[b.ID] })
}

// HasSelection reports whether Delete would remove anything.
func (c *Canvas) HasSelection() bool {
	return len(c.Selection()) > 0 || slices.ContainsFunc(c.Model().Wires, c.IsWireSelected) || c.SelectedFrame() != nil ||
		slices.ContainsFunc(c.Model().Births, func(w Wire) bool { return c.IsWireSelected(w) && !w.IsInner() })
}

// Select selects just these nodes.
func (c *Canvas) Select(ids ...string) {
	c.selected, c.wire, c.frame = map[string]bool{}, Socket{}, 0
	for _, id := range ids {
		c.selected[id] = true
	}
}

// SelectWire selects just a wire.
func (c *Canvas) SelectWire(w Wire) { c.selected, c.wire, c.frame = map[string]bool{}, w.To, 0 }

// Stacked returns the boxes from back to front. The selected are in front.
func (c *Canvas) Stacked() []*Box {
	rest := slices.DeleteFunc(slices.Clone(c.Model().Boxes), func(b *Box) bool { return c.selected[b.ID] })
	return append(rest, c.Selection()...)
}

// Delete removes the selected nodes or wire.
func (c *Canvas) Delete() {
	if frame := c.SelectedFrame(); frame != nil {
		frames := slices.Clone(c.history.Document().Frames)
		c.history.Do(effect.SetFrames("Delete frame", slices.Delete(frames, frame.Index, frame.Index+1)))
	} else if c.wire.Node != "" {
		c.history.Do(unlink(Wire{To: c.wire}))
	} else {
		c.history.Do(effect.DeleteNodes(slices.Collect(maps.Keys(c.selected))...))
	}
	c.Select()
}

func moveTo(corners map[string]geom.Point) effect.Edit {
	places := make(map[string][2]float64, len(corners))
	for id, corner := range corners {
		corner = corner.Round()
		places[id] = [2]float64{float64(corner.X), float64(corner.Y)}
	}
	return effect.MoveNodes(places)
}

// pin writes the places that are shown into the document. Once one node is placed by hand the rest must be too,
// or they would be laid out elsewhere the next time the file is opened, and those that were pushed aside would spring back.
func (c *Canvas) pin() effect.Edit { return c.Model().written(c.history.Document()) }

// Add makes a node at a point of the canvas and selects it. If loose is not nil, the node is wired to it.
func (c *Canvas) Add(t *schema.Type, at geom.Point, loose *Socket) {
	if addsScaled(c, t, at, loose) {
		return
	}
	c.add(t, shortName(t), newNode(c.history.Document(), t), at, loose)
}

func shortName(t *schema.Type) string { return t.Name[strings.LastIndexByte(t.Name, '.')+1:] }

// AddSet is Add for a node that starts with one input set, such as the operation of a Math node.
func (c *Canvas) AddSet(t *schema.Type, input, choice string, at geom.Point, loose *Socket) {
	_, inputs := passage(t, map[string]effect.Value{input: effect.TextOf(choice)})
	c.add(t, choice, effect.Node{Type: t.Name, Inputs: inputs}, at, loose)
}

// AddShowing is Add for a node that shows one input, in a mode that uses it. It returns the node's id.
func (c *Canvas) AddShowing(t *schema.Type, input *schema.Input, at geom.Point, loose *Socket) string {
	doc := c.history.Document()
	node, id := newNode(doc, t), doc.FreeID(shortName(t))
	if !t.Uses(input, node.Inputs) {
		node.Inputs = map[string]effect.Value{input.UsedIf.Mode: effect.TextOf(input.UsedIf.Choices[0])}
	}
	c.sought[id] = input.Name
	c.add(t, id, node, at, loose)
	return id
}

func (c *Canvas) add(t *schema.Type, name string, node effect.Node, at geom.Point, loose *Socket) {
	id, corner := c.history.Document().FreeID(name), at.Shift(0, -HeaderHeight/2).Round()
	wiring := effect.Together("")
	if loose != nil {
		node = neutralAt(*loose, c.Model().input(*loose), c.history.Document(), t, node)
		if edit, ok := c.wireNew(t, id, node, *loose); ok {
			wiring = edit
		}
		if !loose.Output {
			corner.X -= BoxWidth
		}
	}
	node.At = &[2]float64{float64(corner.X), float64(corner.Y)}
	m, header := c.Model(), geom.Sized(corner, BoxWidth, HeaderHeight)
	home := cmp.Or(m.frameAt(at), m.smallestFrame(func(f *Frame) bool { return f.Rect.Overlaps(header) }))
	c.history.Do(c.keepFramed(effect.Together("Add "+t.Title, effect.AddNode(id, node), wiring), []string{id}, home, at))
	c.Select(id)
	c.View.Reveal(c.Model().Box(id))
}

// CanAdd reports whether a new node of a type could be wired to a socket.
func (c *Canvas) CanAdd(t *schema.Type, loose Socket) bool {
	_, ok := c.wireNew(t, "", effect.Node{}, loose)
	return ok
}

// wireNew returns the edit that joins a socket to the first that fits on a new node.
func (c *Canvas) wireNew(t *schema.Type, id string, node effect.Node, loose Socket) (effect.Edit, bool) {
	if loose.Kind == Birth {
		return c.Model().bearNew(t, id, loose)
	}
	if loose.Output {
		if through, _ := passage(t, node.Inputs); through != nil && c.previewed.suits(loose, t, through) {
			return link(loose.Link, id, through), true
		}
		if input := c.previewed.inputFor(loose, t); input != nil {
			return link(loose.Link, id, input), true
		}
		return effect.Edit{}, false
	}
	input := c.Model().input(loose)
	output := outputFor(input, t)
	if output < 0 {
		return effect.Edit{}, false
	}
	if output > 0 {
		id += "." + t.Outputs[output].Name
	}
	return link(id, loose.Node, input), true
}

func (m *Model) input(socket Socket) *schema.Input {
	if box := m.Box(socket.Node); box != nil {
		return box.Type.Input(socket.Name)
	}
	return nil
}

func link(target, node string, input *schema.Input) effect.Edit {
	if input.List {
		return effect.ConnectList(node, input.Name, target)
	}
	return effect.Connect(node, input.Name, target)
}

// Hit is what lies at a point. At most one of Socket and Wire is set; Row and Socket come with their Box.
type Hit struct {
	Box    *Box
	Row    *Row
	Socket *Socket
	Footer bool
	Wire   *Wire
	Frame  *Frame
	Sides  Sides // of the Frame; none on its title
}

// HitTest returns what is at a point of the screen.
func (c *Canvas) HitTest(screen geom.Point) Hit {
	p := c.View.ToCanvas(screen)
	reach := min(max(10, 8/c.View.Zoom()), 20)
	for _, box := range slices.Backward(c.Stacked()) {
		if !box.Rect.Inset(-reach, -reach).Contains(p) {
			continue
		}
		if socket := box.socketNear(p, reach); socket != nil {
			return Hit{Box: box, Socket: socket}
		}
		if box.Rect.Contains(p) {
			hit := Hit{Box: box, Footer: box.Footer.Contains(p)}
			if i := slices.IndexFunc(box.Rows, func(r Row) bool { return r.Rect.Contains(p) }); i >= 0 {
				hit.Row = &box.Rows[i]
			}
			return hit
		}
	}
	if wire := cmp.Or(wireNear(c.Model().Wires, p, reach/2), wireNear(c.Model().Births, p, reach/2)); wire != nil {
		return Hit{Wire: wire}
	}
	frame, sides := c.Model().frameGrip(p, c.View.Zoom())
	return Hit{Frame: frame, Sides: sides}
}

func (b *Box) socketNear(p geom.Point, reach float32) (nearest *Socket) {
	try := func(socket *Socket) {
		if distance := socket.At.Distance(p); distance < reach {
			nearest, reach = socket, distance
		}
	}
	for _, socket := range b.birthSockets() {
		try(&socket)
	}
	for i := range b.Outputs {
		try(&b.Outputs[i])
	}
	for i := range b.Rows {
		if b.Rows[i].HasSocket {
			try(&b.Rows[i].Socket)
		}
	}
	return nearest
}

func wireNear(wires []Wire, p geom.Point, reach float32) (nearest *Wire) {
	var path []geom.Point
	for i, wire := range wires {
		if !wire.Bounds().Contains(p) {
			continue
		}
		path = AppendWire(path[:0], wire.From.At, wire.To.At, 1)
		for j := 1; j < len(path); j++ {
			if distance := p.DistanceToSegment(path[j-1], path[j]); distance < reach {
				nearest, reach = &wires[i], distance
			}
		}
	}
	return nearest
}
