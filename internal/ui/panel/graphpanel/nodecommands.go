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
	"mote/internal/ui/model"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// Selection has the commands that act on the selected nodes.
type Selection struct {
	ui    *widget.Context
	model *model.Model
	nav   *navigator
}

// ClipboardCommands returns the commands that copy and paste nodes.
func (s *Selection) ClipboardCommands() []widget.Command {
	return []widget.Command{
		{Name: "Cut", Keys: []widget.Chord{widget.Ctrl(glfw.KeyX)}, State: widget.When(s.someSelected), Run: s.cutNodes},
		{Name: "Copy", Keys: []widget.Chord{widget.Ctrl(glfw.KeyC)}, State: widget.When(s.someSelected), Run: s.copyNodes},
		{Name: "Paste", Keys: []widget.Chord{widget.Ctrl(glfw.KeyV)}, Run: s.pasteNodes},
		{Name: "Duplicate", Keys: []widget.Chord{widget.Ctrl(glfw.KeyD)}, State: widget.When(s.someSelected), Run: s.duplicateNodes},
	}
}

// NodeCommands returns the commands that act on the selected nodes.
func (s *Selection) NodeCommands() []widget.Command {
	muted := func() bool { return s.allAre(s.selectedIDs(), func(n *effect.Node) bool { return n.Muted }) }
	solo := func() bool { return s.allAre(s.drawnIDs(), func(n *effect.Node) bool { return n.Solo }) }
	return []widget.Command{
		{
			Name:  "Rename…",
			Keys:  []widget.Chord{widget.Plain(glfw.KeyF2)},
			State: widget.When(func() bool { return s.soleID() != "" }),
			Run:   s.renameNode,
		},
		{
			Name:  "Comment…",
			Keys:  []widget.Chord{widget.Shift(glfw.KeyF2)},
			State: widget.When(func() bool { return len(s.model.Canvas.Selection()) == 1 && s.soleID() != "" }),
			Run:   func() { s.editComment(s.soleID()) },
		},
		{
			Name: "Mute", Keys: []widget.Chord{widget.Plain(glfw.KeyM)}, State: widget.When(s.someSelected), Checked: muted,
			Run: func() { s.model.Session.History.Do(effect.SetMuted(!muted(), s.selectedIDs()...)) },
		},
		{Name: "Solo", Keys: []widget.Chord{widget.Shift(glfw.KeyM)}, State: widget.When(s.someSelected), Checked: solo, Run: func() {
			if ids := s.drawnIDs(); len(ids) > 0 {
				s.model.Session.History.Do(effect.SetSolo(!solo(), ids...))
			} else {
				s.model.Warn("Solo chooses what is drawn: select a system, a group or a renderer")
			}
		}},
	}
}

// selectionMenu is the part of the context menu that acts on nodes.
func (gp *Panel) selectionMenu() {
	commands := slices.Concat(gp.Selection.ClipboardCommands(), gp.Selection.NodeCommands(), gp.Groups.Commands())
	if chosen := gp.ui.MenuItems(slices.DeleteFunc(commands, func(c widget.Command) bool { return !c.Enabled() })); chosen != nil {
		chosen()
	}
}

// selectedIDs leaves out the nodes that stand for a group's inputs and outputs.
func (s *Selection) selectedIDs() (ids []string) {
	for _, box := range s.model.Canvas.Selection() {
		if !s.model.Session.Graph().Nodes[box.ID].IsTerminal() {
			ids = append(ids, box.ID)
		}
	}
	return ids
}

func (s *Selection) someSelected() bool { return len(s.selectedIDs()) > 0 }

// soleID returns the id of the selected node, or "" unless there is just one.
func (s *Selection) soleID() string {
	if ids := s.selectedIDs(); len(ids) == 1 {
		return ids[0]
	}
	return ""
}

// drawnIDs returns the selected nodes that can be solo.
func (s *Selection) drawnIDs() []string {
	return slices.DeleteFunc(s.selectedIDs(), func(id string) bool {
		node, outputs := s.model.Session.Graph().Nodes[id], s.model.Canvas.Model().Box(id).Outputs
		return !node.Solo && node.Type != schema.SystemType && node.Type != schema.GroupType &&
			(len(outputs) == 0 || outputs[0].Kind != schema.Renderer)
	})
}

func (s *Selection) allAre(ids []string, test func(*effect.Node) bool) bool {
	return len(ids) > 0 && !slices.ContainsFunc(ids, func(id string) bool { return !test(s.model.Session.Graph().Nodes[id]) })
}

func (s *Selection) reworked() rework.Graph {
	return rework.Graph{Document: s.model.Canvas.Pinned(), File: s.model.Session.Path}
}

// reshape makes an edit and selects some nodes, unless it has been refused.
func (s *Selection) reshape(edit effect.Edit, refusal error, selected ...string) error {
	if refusal == nil {
		s.model.Session.History.Do(edit)
		s.model.Canvas.Select(selected...)
		s.nav.steered = true
	}
	return refusal
}

func (s *Selection) warnOf(err error) {
	if err != nil {
		s.model.Warn(format.Sentence(err.Error()))
	}
}

func (s *Selection) copyNodes() {
	if ids := s.selectedIDs(); s.ui.Clipboard != nil {
		s.ui.Clipboard.SetText(widget.ToBox(string(s.reworked().Copy(ids...).Marshal())))
		s.model.Notify("Copied " + format.Counted(len(ids), "node"))
	}
}

func (s *Selection) cutNodes() {
	if s.ui.Clipboard != nil {
		s.copyNodes()
		s.model.Canvas.Delete()
	}
}

func (s *Selection) pasteNodes() {
	if s.ui.Clipboard == nil {
		return
	}
	text, _ := s.ui.Clipboard.Text() // one that cannot be read holds no nodes
	clip, err := rework.ReadClip(widget.FromBox(text))
	s.warnOf(err)
	if err != nil {
		return
	}
	view, at := &s.model.Canvas.View, widget.Pointer()
	if !view.Area.Contains(at) {
		at = view.Area.Center()
	}
	s.paste(rework.Graph{Document: clip}, view.ToCanvas(at))
}

func (s *Selection) paste(clip rework.Graph, at geom.Point) {
	at = at.Round()
	edit, ids := s.reworked().Paste(clip, [2]float64{float64(at.X), float64(at.Y)})
	s.nav.steered = true
	s.model.Canvas.AddInFreeSpace("Paste", edit, ids)
}

func (s *Selection) duplicateNodes() {
	const lean = 24 // so that below is preferred to above
	edit, ids := s.reworked().Duplicate([2]float64{0, lean}, s.selectedIDs()...)
	s.nav.steered = true
	s.model.Canvas.AddInFreeSpace("Duplicate", edit, ids)
}

func (s *Selection) renameNode() {
	id := s.soleID()
	s.ui.Dialog = &naming.Prompt{
		Title: "Rename",
		Help:  "Whatever names it follows, and no particle changes.",
		Name:  id,
		Accept: func(name string) error {
			edit, err := s.reworked().Rename(id, name)
			return s.reshape(edit, err, name)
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
