package graph

import (
	"slices"

	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/nodes"
	"mote/internal/ui/geom"
)

// Birth is the kind of a wire from a node that makes particles to the system that they join. Such a wire is no link:
// it shows an input that names the system. It runs from that input's outlet to the intake of the box that holds the system.
// So that each can be told apart, its To has the Name of that input, and as its Link the node that it comes from.
const Birth schema.Kind = "birth"

// noteSystems finds the systems that a box is or holds, and those that the nodes inside it feed.
func (b *Box) noteSystems(doc *effect.Document, file string) {
	switch doc.Nodes[b.ID].Type {
	case schema.SystemType:
		b.holds.Systems = []string{b.ID}
	case schema.GroupType:
		b.holds = resolve.ContentsOf(nodes.All, doc, b.ID, resolve.Settings{File: file})
	}
}

// Intake returns the socket at which births arrive, and reports whether the box is or holds a system.
func (b *Box) Intake() (Socket, bool) {
	return Socket{Node: b.ID, Kind: Birth, At: b.Rect.Min.Shift(0, HeaderHeight/2)}, len(b.holds.Systems) > 0
}

// Outlet returns the socket from which births leave, and reports whether the row names a system.
func (r *Row) Outlet() (Socket, bool) {
	if r.Input == nil || r.Input.Kind != schema.SystemID || r.Input.Searched || r.Socket.Link != "" {
		return Socket{}, false
	}
	at := geom.Pt(r.Rect.Max.X, r.Rect.Center().Y)
	return Socket{Node: r.Socket.Node, Name: r.Input.Name, Output: true, Kind: Birth, Link: r.Value.Text, At: at}, true
}

// birthSockets returns a box's intake and outlets.
func (b *Box) birthSockets() (sockets []Socket) {
	if intake, has := b.Intake(); has {
		sockets = append(sockets, intake)
	}
	for i := range b.Rows {
		if outlet, has := b.Rows[i].Outlet(); has {
			sockets = append(sockets, outlet)
		}
	}
	return sockets
}

// findBirths joins each outlet to the box that holds its system. One that is outside this graph gets no wire.
func (m *Model) findBirths() {
	holders := map[string]*Box{}
	for _, box := range m.Boxes {
		for _, system := range box.holds.Systems {
			holders[system] = box
		}
	}
	m.feeders = map[string][]string{}
	join := func(from Socket) {
		if holder := holders[from.Link]; holder != nil {
			to, _ := holder.Intake()
			to.Name, to.Link = from.Name, from.Node
			m.Births = append(m.Births, Wire{From: from, To: to})
			if !slices.Contains(m.feeders[to.Node], from.Node) {
				m.feeders[to.Node] = append(m.feeders[to.Node], from.Node)
			}
		}
	}
	for _, box := range m.Boxes {
		for i := range box.Rows {
			outlet, has := box.Rows[i].Outlet()
			// A group's default is looked up inside the group first.
			if has && (box.Rows[i].Set || !slices.Contains(box.holds.Systems, box.ID+"/"+outlet.Link)) {
				join(outlet)
			}
		}
		for _, system := range box.holds.Feeds {
			join(Socket{Node: box.ID, Output: true, Kind: Birth, Link: system, At: box.Rect.Max.Shift(0, -2*boxPadding)})
		}
	}
}

// Feeders returns the nodes that spawn into the systems of a box.
func (m *Model) Feeders(id string) []string { return m.feeders[id] }

// IsInner reports whether a wire of births starts inside a group, where alone it can be changed.
func (w Wire) IsInner() bool { return w.From.Kind == Birth && w.From.Name == "" }

// pressBirth takes a wire of births in hand. At an intake that is the selected wire, or else the last to arrive.
func (g *gesture) pressBirth(socket Socket, births []Wire, isSelected func(Wire) bool) {
	g.kind, g.anchor = wiring, socket
	for _, wire := range births {
		if !socket.Output && wire.To.Node == socket.Node && !wire.IsInner() && (g.lifted == nil || !isSelected(*g.lifted)) {
			g.anchor, g.lifted = wire.From, &wire
		}
	}
}

// offerBirths offers the systems of the box under a wire of births, or its outlets if the wire comes from an intake.
func (m *Model) offerBirths(loose *Loose) {
	anchor, over := loose.Anchor, loose.Over
	if over == nil || over.ID == anchor.Node {
		return
	}
	for _, end := range over.birthSockets() {
		if end.Output == anchor.Output {
			continue
		}
		outlet, holder := anchor, over
		if end.Output {
			outlet, holder = end, m.Box(anchor.Node)
		}
		for _, system := range holder.holds.Systems {
			loose.End = end.At
			loose.Options = append(loose.Options, Option{
				Name: system, Kind: Birth, Help: "The new particles join this system.", Edit: bear(outlet.Node, outlet.Name, system),
			})
		}
	}
	switch {
	case len(loose.Options) > 0:
	case anchor.Output:
		loose.Refusal = "New particles can only join a system"
	default:
		loose.Refusal = "This node spawns no particles"
	}
}

func bear(node, input, system string) effect.Edit {
	return effect.Together("Connect", effect.SetInput(node, input, effect.TextOf(system)))
}

// unbear takes away the wire of births that ends at a socket.
func unbear(to Socket) effect.Edit {
	return effect.Together("Disconnect", effect.ResetInput(to.Link, to.Name))
}

// bearNew is wireNew for a wire of births.
func (m *Model) bearNew(t *schema.Type, id string, loose Socket) (effect.Edit, bool) {
	if loose.Output {
		return bear(loose.Node, loose.Name, id), t.Name == schema.SystemType
	}
	i := slices.IndexFunc(t.Inputs, func(in *schema.Input) bool { return in.Kind == schema.SystemID && !in.Searched })
	holder := m.Box(loose.Node)
	if i < 0 || holder == nil || len(holder.holds.Systems) == 0 {
		return effect.Edit{}, false
	}
	return bear(id, t.Inputs[i].Name, holder.holds.Systems[0]), true
}

// forArranging returns the model with births taken into account. A system comes right after the one that feeds it.
// A feeder that is linked to nothing is treated as linked to its system, unless that would close a loop.
func (m *Model) forArranging() *Model {
	if len(m.Births) == 0 {
		return m
	}
	arranged, consumer := &Model{Wires: slices.Clone(m.Wires), byID: m.byID}, map[string]string{}
	for _, wire := range m.Wires {
		consumer[wire.From.Node] = wire.To.Node
	}
	end := func(id string) string { // the node that all its links lead to
		for left := len(m.Boxes); left > 0 && consumer[id] != ""; left-- {
			id = consumer[id]
		}
		return id
	}
	for _, wire := range m.Births {
		if consumer[wire.From.Node] == "" && !arranged.feeds(wire.To.Node, wire.From.Node) {
			arranged.Wires, consumer[wire.From.Node] = append(arranged.Wires, wire), wire.To.Node
		}
	}
	children, isChild := map[string][]string{}, map[string]bool{}
	for _, wire := range m.Births {
		if parent, child := end(wire.From.Node), end(wire.To.Node); parent != child {
			children[parent], isChild[child] = append(children[parent], child), true
		}
	}
	listed := map[string]bool{}
	var list func(id string)
	list = func(id string) {
		if !listed[id] {
			listed[id], arranged.Boxes = true, append(arranged.Boxes, m.byID[id])
			for _, child := range children[id] {
				list(child)
			}
		}
	}
	for _, box := range m.Boxes {
		if !isChild[box.ID] {
			list(box.ID)
		}
	}
	for _, box := range m.Boxes {
		list(box.ID) // what is left feeds itself in a ring
	}
	return arranged
}
