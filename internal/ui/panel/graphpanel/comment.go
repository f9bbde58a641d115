package graphpanel

import (
	"slices"
	"strings"

	"mote/internal/effect"
	"mote/internal/ui/graph"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
)

// comment draws a node's comment under its header, a step smaller than its rows.
func (g *graphPainter) comment(box *graph.Box) {
	if len(box.Comment) == 0 {
		return
	}
	band := box.CommentRect()
	g.Fill(g.view.RectToScreen(band), theme.Comment.Mix(theme.Node, 0.9), 0)
	col := widget.Column{Rest: band.Inset(graph.CommentMargin, (band.Height()-float32(len(box.Comment)*graph.CommentLineHeight))/2)}
	col.Rest.Max.X += graph.CommentMargin / 2 // for the rounding of small text
	g.panel.ui.WithRegular(graph.TextSizes[slices.Index(graph.TextSizes, g.view.TextSize())-1], func() {
		for _, line := range box.Comment {
			g.Text(g.view.RectToScreen(col.Take(graph.CommentLineHeight)), widget.AlignLeft, theme.Comment, line)
		}
	})
}

// isOnComment reports whether the pointer is on the comment of the box that it has hit.
func (gp *Panel) isOnComment(hit graph.Hit) bool {
	view := &gp.model.Canvas.View
	return hit.Box != nil && hit.Socket == nil && view.TextSize() >= graph.DetailedText &&
		hit.Box.CommentRect().Contains(view.ToCanvas(widget.Pointer()))
}

// commentHelp returns a node's comment for a tooltip, which cannot scroll.
func (g *graphPainter) commentHelp(box *graph.Box) string {
	const most = 700
	node := g.panel.model.Session.Graph().Nodes[box.ID]
	if node == nil {
		return ""
	}
	text := []rune(strings.TrimSpace(effect.CommentText(node.Comment)))
	if len(text) > most {
		return string(text[:most]) + "…"
	}
	return string(text)
}

// editComment puts the caret in a node's comment, in the inspector.
func (s *Selection) editComment(id string) {
	s.model.Canvas.Select(id)
	s.ui.Fields.Request(control.CommentKey(id))
	s.ui.RedrawBy(s.ui.Now)
}
