package ui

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

func (e *editor) clipboardCommands() []widget.Command {
	return []widget.Command{
		{Name: "Cut", Keys: []widget.Chord{widget.Ctrl(glfw.KeyX)}, State: widget.When(e.someSelected), Run: e.cutNodes},
		{Name: "Copy", Keys: []widget.Chord{widget.Ctrl(glfw.KeyC)}, State: widget.When(e.someSelected), Run: e.copyNodes},
		{Name: "Paste", Keys: []widget.Chord{widget.Ctrl(glfw.KeyV)}, Run: e.pasteNodes},
		{Name: "Duplicate", Keys: []widget.Chord{widget.Ctrl(glfw.KeyD)}, State: widget.When(e.someSelected), Run: e.duplicateNodes},
	}
}

func (e *editor) nodeCommands() []widget.Command {
	muted := func() bool { return e.allAre(e.selectedIDs(), func(n *effect.Node) bool { return n.Muted }) }
	solo := func() bool { return e.allAre(e.drawnIDs(), func(n *effect.Node) bool { return n.Solo }) }
	return []widget.Command{
		{Name: "Rename…", Keys: []widget.Chord{widget.Plain(glfw.KeyF2)}, State: widget.When(func() bool { return e.soleID() != "" }), Run: e.renameNode},
		{
			Name: "Mute", Keys: []widget.Chord{widget.Plain(glfw.KeyM)}, State: widget.When(e.someSelected), Checked: muted,
			Run: func() { e.model.Session.History.Do(effect.SetMuted(!muted(), e.selectedIDs()...)) },
		},
		{Name: "Solo", Keys: []widget.Chord{widget.Shift(glfw.KeyM)}, State: widget.When(e.someSelected), Checked: solo, Run: func() {
			if ids := e.drawnIDs(); len(ids) > 0 {
				e.model.Session.History.Do(effect.SetSolo(!solo(), ids...))
			} else {
				e.model.Warn("Solo chooses what is drawn: select a system, a group or a renderer")
			}
		}},
	}
}

// selectionMenu is the part of the context menu that acts on nodes.
func (e *editor) selectionMenu() {
	commands := slices.Concat(e.clipboardCommands(), e.nodeCommands(), e.groupCommands())
	if chosen := e.ui.MenuItems(slices.DeleteFunc(commands, func(c widget.Command) bool { return !c.Enabled() })); chosen != nil {
		chosen()
	}
}

// selectedIDs leaves out the nodes that stand for a group's inputs and outputs.
func (e *editor) selectedIDs() (ids []string) {
	for _, box := range e.model.Canvas.Selection() {
		if !e.model.Session.Graph().Nodes[box.ID].IsTerminal() {
			ids = append(ids, box.ID)
		}
	}
	return ids
}

func (e *editor) someSelected() bool { return len(e.selectedIDs()) > 0 }

func (e *editor) soleID() string {
	if ids := e.selectedIDs(); len(ids) == 1 {
		return ids[0]
	}
	return ""
}

// drawnIDs returns the selected nodes that can be solo.
func (e *editor) drawnIDs() []string {
	return slices.DeleteFunc(e.selectedIDs(), func(id string) bool {
		node, outputs := e.model.Session.Graph().Nodes[id], e.model.Canvas.Model().Box(id).Outputs
		return !node.Solo && node.Type != "system" && node.Type != "group" && (len(outputs) == 0 || outputs[0].Kind != schema.Renderer)
	})
}

func (e *editor) allAre(ids []string, test func(*effect.Node) bool) bool {
	return len(ids) > 0 && !slices.ContainsFunc(ids, func(id string) bool { return !test(e.model.Session.Graph().Nodes[id]) })
}

func (e *editor) reworked() rework.Graph {
	return rework.Graph{Document: e.model.Canvas.Pinned(), File: e.model.Session.Path}
}

// reshape makes an edit and selects some nodes, unless it has been refused.
func (e *editor) reshape(edit effect.Edit, refusal error, selected ...string) error {
	if refusal == nil {
		e.model.Session.History.Do(edit)
		e.model.Canvas.Select(selected...)
		e.graph.steered = true
	}
	return refusal
}

func (e *editor) warnOf(err error) {
	if err != nil {
		e.model.Warn(format.Sentence(err.Error()))
	}
}

func (e *editor) copyNodes() {
	if ids := e.selectedIDs(); e.ui.Clipboard != nil {
		e.ui.Clipboard.SetText(widget.ToBox(string(e.reworked().Copy(ids...).Marshal())))
		e.model.Notify("Copied " + format.Counted(len(ids), "node"))
	}
}

func (e *editor) cutNodes() {
	if e.ui.Clipboard != nil {
		e.copyNodes()
		e.model.Canvas.Delete()
	}
}

func (e *editor) pasteNodes() {
	if e.ui.Clipboard == nil {
		return
	}
	text, _ := e.ui.Clipboard.Text() // one that cannot be read holds no nodes
	clip, err := rework.ReadClip(widget.FromBox(text))
	if e.warnOf(err); err != nil {
		return
	}
	view, at := &e.model.Canvas.View, widget.Pointer()
	if !view.Area.Contains(at) {
		at = view.Area.Center()
	}
	e.paste(rework.Graph{Document: clip}, view.ToCanvas(at))
}

func (e *editor) paste(clip rework.Graph, at geom.Point) {
	at = at.Round()
	edit, ids := e.reworked().Paste(clip, [2]float64{float64(at.X), float64(at.Y)})
	e.graph.steered = true
	e.model.Canvas.Admit("Paste", edit, ids)
}

func (e *editor) duplicateNodes() {
	const lean = 24 // so that below is preferred to above
	edit, ids := e.reworked().Duplicate([2]float64{0, lean}, e.selectedIDs()...)
	e.graph.steered = true
	e.model.Canvas.Admit("Duplicate", edit, ids)
}

func (e *editor) renameNode() {
	id := e.soleID()
	e.ui.Dialog = &naming.Prompt{Title: "Rename", Help: "Whatever names it follows, and no particle changes.", Name: id, Accept: func(name string) error {
		edit, err := e.reworked().Rename(id, name)
		return e.reshape(edit, err, name)
	}}
}

// markOf returns the word that a muted or a solo node wears, or "".
func (g *graphPainter) markOf(box *graph.Box) (label string, ink theme.Color) {
	switch node := g.e.model.Session.Graph().Nodes[box.ID]; {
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
	muted := g.e.model.Session.Graph().Nodes[box.ID].Muted
	if muted {
		g.Fill(area, theme.Canvas.Alpha(0.6), radius)
	}
	if size := g.view.TextSize(); size >= graph.DetailedText {
		tag := g.markArea(box)
		g.Fill(tag, ink, 4*g.zoom)
		widget.WithFont(g.e.ui.Fonts.Medium[graph.TextSizes[slices.Index(graph.TextSizes, size)-1]], func() { g.Text(tag, widget.AlignCenter, theme.Shadow, label) })
	} else if !muted {
		stripe, _ := area.CutTop(3)
		g.Fill(stripe, ink, 1.5)
	}
}
