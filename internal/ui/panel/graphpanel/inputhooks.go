package graphpanel

import (
	"mote/internal/compile/schema"
	"mote/internal/effect/edit/feed"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
)

// hasInputMenu reports whether a right click is meant for one input. From afar, or within a selection of several nodes, it is
// meant for the nodes.
func (gp *Panel) hasInputMenu(hit graph.Hit) bool {
	canvas := gp.model.Canvas
	if hit.Row == nil || hit.Row.Input == nil || canvas.View.TextSize() < graph.DetailedText {
		return false
	}
	amongSeveral := canvas.IsSelected(hit.Box.ID) && len(canvas.Selection()) > 1
	return !amongSeveral && !hit.Row.Input.Kind.IsPart() && hit.Row.Input.Kind != graph.Unknown
}

// addNode adds the node that was picked. An emitter would read a curve for its size or colour only at birth, so a wire
// from one of those leads to its renderers' own curve instead.
func (gp *Panel) addNode(t *schema.Type, place geom.Point, loose *graph.Socket) {
	if loose != nil && !loose.Output && (t.Name == feed.CurveType || t.Name == feed.GradientType) {
		in, ok := gp.model.Canvas.Model().Input(gp.model.Session.Graph(), loose.Node, loose.Name)
		if ok && in.OfEmitter() && gp.host.InputMenu.LeadToRenderers(in) {
			return
		}
	}
	gp.model.Canvas.Add(t, place, loose)
}
