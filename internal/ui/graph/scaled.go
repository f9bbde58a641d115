package graph

import (
	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/effect/edit/feed"
	"mote/internal/ui/geom"
)

// Input returns an input of one of the document's nodes, and reports whether there is one.
func (m *Model) Input(doc *effect.Document, node, name string) (feed.Input, bool) {
	box := m.Box(node)
	if box == nil || doc.Nodes[node] == nil || box.Type.Input(name) == nil {
		return feed.Input{}, false
	}
	return feed.Input{Input: box.Type.Input(name), Doc: doc, Node: node, Type: box.Type}, true
}

// AddScaled feeds an input from a new curve or gradient that multiplies what it has now. It selects the node, and returns its
// id. The node goes to a point of the canvas, or beside the input if that is nil.
func AddScaled(c *Canvas, in feed.Input, t *schema.Type, at *geom.Point) string {
	node, scale := in.Scaled(t.Name)
	id := in.Doc.FreeID(shortName(t))
	edit := c.Feed(in.Node, in.Name, id, node)
	if at != nil {
		corner := at.Shift(-BoxWidth, -HeaderHeight/2).Round()
		node.At = &[2]float64{float64(corner.X), float64(corner.Y)}
		wired := effect.Together("", effect.AddNode(id, node), effect.Connect(in.Node, in.Name, id))
		edit = c.keepFramed(wired, []string{id}, c.Model().frameAt(*at), *at)
	}
	c.history.EndGesture()
	c.history.Continue(effect.Together("Add "+t.Title, edit))
	if scale != nil {
		c.history.Continue(effect.Together("Add "+t.Title, c.Feed(id, "scale", c.history.Document().FreeID(in.Name), *scale)))
	}
	c.history.EndGesture()
	c.Select(id)
	c.View.Reveal(c.Model().Box(id))
	return id
}

// addsScaled is Add for a curve or a gradient at the end of a wire from an input. It reports false for any other.
func addsScaled(c *Canvas, t *schema.Type, at geom.Point, loose *Socket) bool {
	if loose == nil || loose.Output || t.Name != feed.CurveType && t.Name != feed.GradientType {
		return false
	}
	in, ok := c.Model().Input(c.history.Document(), loose.Node, loose.Name)
	if !ok || !in.Kind.IsValue() {
		return false
	}
	AddScaled(c, in, t, &at)
	return true
}
