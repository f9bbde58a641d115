package inspector

import (
	"mote/internal/effect"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
)

// commentedTitle is the title of a node, or with no id of the effect. It has the comment below, and a button for that beside it.
func (ip *Panel) commentedTitle(col *widget.Column, id, title, detail string, c theme.Color) {
	text, set := ip.model.Session.Document().HeadComment(), effect.SetHeadComment
	if id != "" {
		node := ip.model.Session.Graph().Nodes[id]
		if node.IsTerminal() { // no file holds it
			ip.inspectorTitle(col, title, detail, c)
			return
		}
		text, set = effect.CommentText(node.Comment), func(text string) effect.Edit { return effect.SetComment(id, text) }
	}
	fields, key := &ip.ui.Fields, control.CommentKey(id)
	button := geom.Sized(geom.Pt(col.Rest.Max.X-control.ResetWidth+2, col.Rest.Min.Y+1), control.ResetWidth-2, theme.FieldHeight)
	col.Rest.Max.X -= control.ResetWidth
	ip.inspectorTitle(col, title, detail, c)
	if text == "" && fields.Typing != key && ip.ui.IconButton("Add a comment", button, iconComment, theme.TextSoft) {
		fields.Request(key)
	}
	if text != "" || fields.Typing == key || fields.Wanted == key {
		cross := geom.Sized(geom.Pt(button.Min.X, col.Rest.Min.Y), button.Width(), button.Height())
		fields.Prose(key, col, text, theme.Comment, func(text string) { ip.model.Edit(set(text)) })
		if text != "" && ip.ui.IconButton("Remove the comment", cross, widget.IconCross, theme.TextFaint) {
			ip.model.Edit(set(""))
		}
		col.Take(8)
	}
	col.Rest.Max.X += control.ResetWidth
}

func iconComment(p widget.Painter, at geom.Point, c theme.Color) {
	p.Outline(geom.Sized(at.Shift(-7, -6), 14, 10), c, 3, 1.3)
	p.Triangle(at.Shift(-4, 3), at.Shift(1, 3), at.Shift(-4, 7.5), c)
}
