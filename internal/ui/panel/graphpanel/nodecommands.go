package graphpanel

import (
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/effect/edit/rework"
	"mote/internal/ui/dialog/naming"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// ClipboardCommands returns the commands that copy and paste nodes.
func (gp *Panel) ClipboardCommands() []widget.Command {
	return []widget.Command{
		{Name: "Cut", Keys: []widget.Chord{widget.Ctrl(glfw.KeyX)}, State: widget.When(gp.someSelected), Run: gp.cutNodes},
		{Name: "Copy", Keys: []widget.Chord{widget.Ctrl(glfw.KeyC)}, State: widget.When(gp.someSelected), Run: gp.copyNodes},
		{Name: "Paste", Keys: []widget.Chord{widget.Ctrl(glfw.KeyV)}, Run: gp.pasteNodes},
		{Name: "Duplicate", Keys: []widget.Chord{widget.Ctrl(glfw.KeyD)}, State: widget.When(gp.someSelected), Run: gp.duplicateNodes},
	}
}

// NodeCommands returns the commands that act on the selected nodes.
func (gp *Panel) NodeCommands() []widget.Command {
	muted := func() bool { return gp.allAre(gp.selectedIDs(), func(n *effect.Node) bool { return n.Muted }) }
	solo := func() bool { return gp.allAre(gp.drawnIDs(), func(n *effect.Node) bool { return n.Solo }) }
	return []widget.Command{
		{
			Name:  "Rename…",
			Keys:  []widget.Chord{widget.Plain(glfw.KeyF2)},
			State: widget.When(func() bool { return gp.SoleID() != "" }),
			Run:   gp.renameNode,
		},
		{
			Name: "Mute", Keys: []widget.Chord{widget.Plain(glfw.KeyM)}, State: widget.When(gp.someSelected), Checked: muted,
			Run: func() { gp.model.Session.History.Do(effect.SetMuted(!muted(), gp.selectedIDs()...)) },
		},
		{Name: "Solo", Keys: []widget.Chord{widget.Shift(glfw.KeyM)}, State: widget.When(gp.someSelected), Checked: solo, Run: func() {
			if ids := gp.drawnIDs(); len(ids) > 0 {
				gp.model.Session.History.Do(effect.SetSolo(!solo(), ids...))
			} else {
				gp.model.Warn("Solo chooses what is drawn: select a system, a group or a renderer")
			}
		}},
	}
}

// selectionMenu is the part of the context menu that acts on nodes.
func (gp *Panel) selectionMenu() {
	commands := slices.Concat(gp.ClipboardCommands(), gp.NodeCommands(), gp.GroupCommands())
	if chosen := gp.ui.MenuItems(slices.DeleteFunc(commands, func(c widget.Command) bool { return !c.Enabled() })); chosen != nil {
		chosen()
	}
}

// selectedIDs leaves out the nodes that stand for a group's inputs and outputs.
func (gp *Panel) selectedIDs() (ids []string) {
	for _, box := range gp.model.Canvas.Selection() {
		if !gp.model.Session.Graph().Nodes[box.ID].IsTerminal() {
			ids = append(ids, box.ID)
		}
	}
	return ids
}

func (gp *Panel) someSelected() bool { return len(gp.selectedIDs()) > 0 }

// SoleID returns the id of the selected node, or "" unless there is just one.
func (gp *Panel) SoleID() string {
	if ids := gp.selectedIDs(); len(ids) == 1 {
		return ids[0]
	}
	return ""
}

// drawnIDs returns the selected nodes that can be solo.
func (gp *Panel) drawnIDs() []string {
	return slices.DeleteFunc(gp.selectedIDs(), func(id string) bool {
		node, outputs := gp.model.Session.Graph().Nodes[id], gp.model.Canvas.Model().Box(id).Outputs
		return !node.Solo && node.Type != "system" && node.Type != "group" && (len(outputs) == 0 || outputs[0].Kind != schema.Renderer)
	})
}

func (gp *Panel) allAre(ids []string, test func(*effect.Node) bool) bool {
	return len(ids) > 0 && !slices.ContainsFunc(ids, func(id string) bool { return !test(gp.model.Session.Graph().Nodes[id]) })
}

func (gp *Panel) reworked() rework.Graph {
	return rework.Graph{Document: gp.model.Canvas.Pinned(), File: gp.model.Session.Path}
}

// reshape makes an edit and selects some nodes, unless it has been refused.
func (gp *Panel) reshape(edit effect.Edit, refusal error, selected ...string) error {
	if refusal == nil {
		gp.model.Session.History.Do(edit)
		gp.model.Canvas.Select(selected...)
		gp.steered = true
	}
	return refusal
}

func (gp *Panel) warnOf(err error) {
	if err != nil {
		gp.model.Warn(format.Sentence(err.Error()))
	}
}

func (gp *Panel) copyNodes() {
	if ids := gp.selectedIDs(); gp.ui.Clipboard != nil {
		gp.ui.Clipboard.SetText(widget.ToBox(string(gp.reworked().Copy(ids...).Marshal())))
		gp.model.Notify("Copied " + format.Counted(len(ids), "node"))
	}
}

func (gp *Panel) cutNodes() {
	if gp.ui.Clipboard != nil {
		gp.copyNodes()
		gp.model.Canvas.Delete()
	}
}

func (gp *Panel) pasteNodes() {
	if gp.ui.Clipboard == nil {
		return
	}
	text, _ := gp.ui.Clipboard.Text() // one that cannot be read holds no nodes
	clip, err := rework.ReadClip(widget.FromBox(text))
	gp.warnOf(err)
	if err != nil {
		return
	}
	view, at := &gp.model.Canvas.View, widget.Pointer()
	if !view.Area.Contains(at) {
		at = view.Area.Center()
	}
	gp.paste(rework.Graph{Document: clip}, view.ToCanvas(at))
}

func (gp *Panel) paste(clip rework.Graph, at geom.Point) {
	at = at.Round()
	edit, ids := gp.reworked().Paste(clip, [2]float64{float64(at.X), float64(at.Y)})
	gp.steered = true
	gp.model.Canvas.Admit("Paste", edit, ids)
}

func (gp *Panel) duplicateNodes() {
	const lean = 24 // so that below is preferred to above
	edit, ids := gp.reworked().Duplicate([2]float64{0, lean}, gp.selectedIDs()...)
	gp.steered = true
	gp.model.Canvas.Admit("Duplicate", edit, ids)
}

func (gp *Panel) renameNode() {
	id := gp.SoleID()
	gp.ui.Dialog = &naming.Prompt{
		Title: "Rename",
		Help:  "Whatever names it follows, and no particle changes.",
		Name:  id,
		Accept: func(name string) error {
			edit, err := gp.reworked().Rename(id, name)
			return gp.reshape(edit, err, name)
		},
	}
}

// markOf returns the word that a muted or a solo node wears, or "".
func (g *graphPainter) markOf(box *graph.Box) (label string, ink theme.Color) {
	switch node := g.panel.model.Session.Graph().Nodes[box.ID]; {
	case node == nil:
	case node.Muted:
		return "Muted", theme.TextSoft
	case node.Solo:
		return "Solo", theme.Warning
	}
	return "", 0
}

// markArea is the place for that word in the header of a box, on the screen.
func (g *graphPainter) markArea(box *graph.Box) geom.Rect {
	header, _ := box.Rect.CutTop(graph.HeaderHeight)
	tag, _ := header.Inset(10, 5).CutRight(48)
	return g.view.RectToScreen(tag)
}

// marks fades a muted node, and labels it or a solo one in its header. From afar, a solo one has a stripe.
func (g *graphPainter) marks(box *graph.Box, area geom.Rect, radius float32) {
	label, ink := g.markOf(box)
	if label == "" {
		return
	}
	muted := g.panel.model.Session.Graph().Nodes[box.ID].Muted
	if muted {
		g.Fill(area, theme.Canvas.Alpha(0.6), radius)
	}
	if size := g.view.TextSize(); size >= graph.DetailedText {
		tag := g.markArea(box)
		g.Fill(tag, ink, 4*g.zoom)
		widget.WithFont(
			g.panel.ui.Fonts.Medium[graph.TextSizes[slices.Index(graph.TextSizes, size)-1]],
			func() { g.Text(tag, widget.AlignCenter, theme.Shadow, label) },
		)
	} else if !muted {
		stripe, _ := area.CutTop(3)
		g.Fill(stripe, ink, 1.5)
	}
}
