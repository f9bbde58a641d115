package graphpanel

import (
	"cmp"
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
	"mote/internal/ui/widget/picker"
)

// Groups makes, enters, leaves and saves groups of nodes.
type Groups struct {
	ui         *widget.Context
	model      *model.Model
	host       Host
	selection  *Selection
	picker     *picker.Popup
	resetPanel func() // for another canvas
}

// Commands returns the commands that make, enter and leave groups.
func (gr *Groups) Commands() []widget.Command {
	isGroup, inside := widget.When(gr.groupSelected), widget.When(func() bool { return len(gr.model.Trail) > 0 })
	return []widget.Command{
		{
			Name: "Group…", Keys: []widget.Chord{widget.Ctrl(glfw.KeyG)},
			State: widget.When(gr.selection.someSelected), Run: gr.groupNodes,
		},
		{Name: "Ungroup", Keys: []widget.Chord{widget.CtrlShift(glfw.KeyG)}, State: isGroup, Run: func() {
			id := gr.selection.soleID()
			edit, ids, err := gr.selection.reworked().Ungroup(id)
			if err == nil {
				edit = gr.model.Canvas.Ungrouped(edit, id, ids)
			}
			gr.selection.warnOf(gr.selection.reshape(edit, err, ids...))
		}},
		{Name: "Enter group", Keys: []widget.Chord{widget.Plain(glfw.KeyI)}, State: isGroup, Run: gr.enterGroup},
		{
			Name:  "Leave group",
			Keys:  []widget.Chord{widget.Plain(glfw.KeyU)},
			State: inside,
			Run:   func() { gr.Leave(len(gr.model.Trail) - 1) },
		},
		{
			Name:  "Expose an input…",
			Keys:  []widget.Chord{widget.CtrlShift(glfw.KeyE)},
			State: widget.When(func() bool { return len(gr.model.Trail) > 0 && gr.selection.soleID() != "" }),
			Run:   gr.exposeInput,
		},
		{Name: "Rename or remove a socket…", State: inside, Run: gr.changeSocket},
		{Name: "Save to library…", State: isGroup, Run: gr.saveToLibrary},
	}
}

func (gr *Groups) groupSelected() bool {
	node := gr.model.Session.Graph().Nodes[gr.selection.soleID()]
	return node != nil && node.Type == schema.GroupType
}

func (gr *Groups) groupNodes() {
	ids := gr.selection.selectedIDs()
	gr.ui.Dialog = &naming.Prompt{
		Title: "Group " + format.Counted(len(ids), "node"), Help: "The wires that cross its edge become its inputs and outputs.",
		Name: gr.selection.reworked().FreeGroupName(), Accept: func(name string) error {
			edit, err := gr.selection.reworked().Group(name, ids...)
			if err == nil {
				edit = gr.model.Canvas.Grouped(edit, name)
			}
			return gr.selection.reshape(edit, err, name)
		},
	}
}

func (gr *Groups) enterGroup() {
	id := gr.selection.soleID()
	if g := gr.selection.reworked(); g.GroupOf(g.Nodes[id]) == "" {
		edit, err := g.Localize(id)
		gr.selection.warnOf(gr.selection.reshape(edit, err, id))
		if err != nil {
			return
		}
		gr.model.Notify("The group is now a copy in this effect")
	}
	gr.host.ApplyScript()
	group := gr.model.Session.Graph().Nodes[id].Inputs["of"].Text
	gr.model.Session.History.Enter(group)
	gr.model.Trail = append(gr.model.Trail, model.Visit{Group: group, Node: id, Outer: gr.model.Canvas})
	gr.resetPanel()
	gr.host.CloseScript()
	gr.model.Canvas = graph.NewCanvas(gr.model.Session.History, gr.model.Session.Path)
}

// Leave goes out until a number of groups are left entered.
func (gr *Groups) Leave(depth int) {
	trail, group := gr.model.Trail, ""
	if depth > 0 {
		group = trail[depth-1].Group
	}
	gr.model.Session.History.Enter(group)
	gr.model.Canvas, gr.model.Trail = trail[depth].Outer, trail[:depth]
	gr.resetPanel()
	gr.selection.nav.steered = true // so that the outer view stays as it was left
	gr.host.CloseScript()
	gr.model.Canvas.SetFile(gr.model.Session.Path)
}

// breadcrumb shows the groups that have been entered, and returns the rest of the area.
func (gr *Groups) breadcrumb(area geom.Rect) geom.Rect {
	isGone := func(v model.Visit) bool { return gr.model.Session.Document().Groups[v.Group] == nil }
	if gone := slices.IndexFunc(gr.model.Trail, isGone); gone >= 0 {
		gr.Leave(gone) // its making has been undone
	}
	trail, p := gr.model.Trail, gr.ui.Paint()
	if len(trail) == 0 {
		return area
	}
	bar, area := area.CutTop(theme.FieldHeight + 8)
	p.Fill(bar, theme.Canvas, 0)
	bar = bar.Inset(8, 4)
	name := "Effect"
	for depth, v := range trail {
		var crumb, arrow geom.Rect
		crumb, bar = bar.CutLeft(gr.ui.TextWidth(name) + 24)
		if gr.ui.Button(name, crumb, theme.Field) {
			gr.host.ApplyScript()
			gr.Leave(depth)
		}
		arrow, bar = bar.CutLeft(22)
		p.Text(arrow, widget.AlignCenter, theme.TextFaint, "/")
		name = v.Group
	}
	p.Text(bar, widget.AlignLeft, theme.Text, name)
	return area
}

func (gr *Groups) exposeInput() {
	id := gr.selection.soleID()
	var choices []picker.Choice
	for _, in := range gr.selection.reworked().Exposable(id) {
		choices = append(choices, picker.Choice{
			Title: graph.Label(in.Name), Detail: string(in.Kind), Help: in.Help, Color: theme.KindColor(in.Kind),
			Pick: func() { gr.model.Session.History.Do(gr.selection.reworked().Expose(id, in)) },
		})
	}
	gr.picker.Open("Expose…", gr.model.Canvas.View.Area.Center(), choices)
}

func (gr *Groups) changeSocket() {
	g := gr.selection.reworked()
	var choices []picker.Choice
	offer := func(socket, side string, rename func(old, name string) (effect.Edit, error), remove func(string) effect.Edit) {
		choices = append(choices, picker.Choice{Title: "Rename " + socket, Detail: side, Color: theme.Accent, Pick: func() {
			gr.ui.Dialog = &naming.Prompt{
				Title: "Rename " + side,
				Help:  "Whatever links to it follows.",
				Name:  socket,
				Accept: func(name string) error {
					return gr.selection.reshape(rename(socket, name))
				},
			}
		}}, picker.Choice{
			Title: "Remove " + socket, Detail: side, Color: theme.Error,
			Pick: func() { gr.model.Session.History.Do(remove(socket)) },
		})
	}
	for _, input := range g.Groups[g.Inside].Inputs {
		offer(input.Name, "input", g.RenameInput, g.RemoveInput)
	}
	for _, output := range g.Groups[g.Inside].Outputs {
		offer(output.Name, "output", g.RenameOutput, g.RemoveOutput)
	}
	gr.picker.Open("Socket…", gr.model.Canvas.View.Area.Center(), choices)
}

// saveToLibrary asks for a name, and saves the selected group for use in any effect.
func (gr *Groups) saveToLibrary() {
	id := gr.selection.soleID()
	library, err := rework.UserLibrary()
	gr.selection.warnOf(err)
	if err != nil {
		return
	}
	save := func(name string) error {
		err := library.Save(gr.selection.reworked(), id, name)
		if err == nil {
			gr.model.Notify("Saved " + name + " to your library")
		}
		return err
	}
	gr.ui.Dialog = &naming.Prompt{
		Title: "Save to library",
		Help:  "It will be in the add menu of every effect.",
		Name:  id,
		Accept: func(name string) error {
			if !library.Has(name) {
				return save(name)
			}
			gr.ui.Dialog = &widget.Question{
				Title: "Replace " + name + "?",
				Text:  "Your library has a group of that name.",
				Answers: []widget.Answer{
					{Label: "Replace", Then: func() { gr.selection.warnOf(save(name)) }}, {Label: "Cancel"},
				},
			}
			return nil
		},
	}
}

// libraryChoices offers the user's own groups in the add menu.
func (gr *Groups) libraryChoices(place geom.Point) (choices []picker.Choice) {
	library, err := rework.UserLibrary()
	if err != nil {
		return nil
	}
	for _, entry := range library.Entries() {
		choices = append(choices, picker.Choice{
			Title:  cmp.Or(graph.Label(entry.Name), "Group"),
			Detail: "library",
			Group:  "Library",
			Help:   entry.Help,
			Color:  theme.CategoryColor("Structure"),
			Pick: func() {
				gr.selection.warnOf(entry.Err)
				if entry.Err == nil {
					gr.selection.paste(entry.Clip, place)
				}
			},
		})
	}
	return choices
}
