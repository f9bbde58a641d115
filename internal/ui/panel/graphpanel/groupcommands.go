package graphpanel

import (
	"cmp"
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"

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

// GroupCommands returns the commands that make, enter and leave groups.
func (gp *Panel) GroupCommands() []widget.Command {
	isGroup, inside := widget.When(gp.groupSelected), widget.When(func() bool { return len(gp.model.Trail) > 0 })
	return []widget.Command{
		{Name: "Group…", Keys: []widget.Chord{widget.Ctrl(glfw.KeyG)}, State: widget.When(gp.someSelected), Run: gp.groupNodes},
		{Name: "Ungroup", Keys: []widget.Chord{widget.CtrlShift(glfw.KeyG)}, State: isGroup, Run: func() {
			edit, ids, err := gp.reworked().Ungroup(gp.SoleID())
			gp.warnOf(gp.reshape(edit, err, ids...))
		}},
		{Name: "Enter group", Keys: []widget.Chord{widget.Plain(glfw.KeyI)}, State: isGroup, Run: gp.enterGroup},
		{
			Name:  "Leave group",
			Keys:  []widget.Chord{widget.Plain(glfw.KeyU)},
			State: inside,
			Run:   func() { gp.LeaveGroups(len(gp.model.Trail) - 1) },
		},
		{
			Name:  "Expose an input…",
			Keys:  []widget.Chord{widget.CtrlShift(glfw.KeyE)},
			State: widget.When(func() bool { return len(gp.model.Trail) > 0 && gp.SoleID() != "" }),
			Run:   gp.exposeInput,
		},
		{Name: "Rename or remove a socket…", State: inside, Run: gp.changeSocket},
		{Name: "Save to library…", State: isGroup, Run: gp.SaveToLibrary},
	}
}

func (gp *Panel) groupSelected() bool {
	node := gp.model.Session.Graph().Nodes[gp.SoleID()]
	return node != nil && node.Type == "group"
}

func (gp *Panel) groupNodes() {
	ids := gp.selectedIDs()
	gp.ui.Dialog = &naming.Prompt{
		Title: "Group " + format.Counted(len(ids), "node"), Help: "The wires that cross its edge become its inputs and outputs.",
		Name: gp.reworked().FreeGroupName(), Accept: func(name string) error {
			edit, err := gp.reworked().Group(name, ids...)
			return gp.reshape(edit, err, name)
		},
	}
}

func (gp *Panel) enterGroup() {
	id := gp.SoleID()
	if g := gp.reworked(); g.GroupOf(g.Nodes[id]) == "" {
		edit, err := g.Localize(id)
		gp.warnOf(gp.reshape(edit, err, id))
		if err != nil {
			return
		}
		gp.model.Notify("The group is now a copy in this effect")
	}
	gp.host.ApplyScript()
	group := gp.model.Session.Graph().Nodes[id].Inputs["of"].Text
	gp.model.Session.History.Enter(group)
	gp.model.Trail = append(gp.model.Trail, model.Visit{Group: group, Node: id, Outer: gp.model.Canvas})
	gp.state = state{}
	gp.host.CloseScript()
	gp.model.Canvas = graph.NewCanvas(gp.model.Session.History, gp.model.Session.Path)
}

// LeaveGroups goes out until a number of groups are left entered.
func (gp *Panel) LeaveGroups(depth int) {
	trail, group := gp.model.Trail, ""
	if depth > 0 {
		group = trail[depth-1].Group
	}
	gp.model.Session.History.Enter(group)
	gp.model.Canvas, gp.model.Trail = trail[depth].Outer, trail[:depth]
	gp.state = state{steered: true}
	gp.host.CloseScript()
	gp.model.Canvas.SetFile(gp.model.Session.Path)
}

// breadcrumb shows the groups that have been entered, and returns the rest of the area.
func (gp *Panel) breadcrumb(area geom.Rect) geom.Rect {
	if gone := slices.IndexFunc(
		gp.model.Trail,
		func(v model.Visit) bool { return gp.model.Session.Document().Groups[v.Group] == nil },
	); gone >= 0 {
		gp.LeaveGroups(gone) // its making has been undone
	}
	trail, p := gp.model.Trail, gp.ui.Paint()
	if len(trail) == 0 {
		return area
	}
	bar, area := area.CutTop(theme.FieldHeight + 8)
	p.Fill(bar, theme.Canvas, 0)
	bar = bar.Inset(8, 4)
	name := "Effect"
	for depth, v := range trail {
		var crumb, arrow geom.Rect
		crumb, bar = bar.CutLeft(gp.ui.TextWidth(name) + 24)
		if gp.ui.Button(name, crumb, theme.Field) {
			gp.host.ApplyScript()
			gp.LeaveGroups(depth)
		}
		arrow, bar = bar.CutLeft(22)
		p.Text(arrow, widget.AlignCenter, theme.TextFaint, "/")
		name = v.Group
	}
	p.Text(bar, widget.AlignLeft, theme.Text, name)
	return area
}

func (gp *Panel) exposeInput() {
	id := gp.SoleID()
	var choices []picker.Choice
	for _, in := range gp.reworked().Exposable(id) {
		choices = append(choices, picker.Choice{
			Title: graph.Label(in.Name), Detail: string(in.Kind), Help: in.Help, Color: theme.KindColor(in.Kind),
			Pick: func() { gp.model.Session.History.Do(gp.reworked().Expose(id, in)) },
		})
	}
	gp.Picker.Open("Expose…", gp.model.Canvas.View.Area.Center(), choices)
}

func (gp *Panel) changeSocket() {
	g := gp.reworked()
	var choices []picker.Choice
	offer := func(socket, side string, rename func(old, name string) (effect.Edit, error), remove func(string) effect.Edit) {
		choices = append(choices, picker.Choice{Title: "Rename " + socket, Detail: side, Color: theme.Accent, Pick: func() {
			gp.ui.Dialog = &naming.Prompt{
				Title: "Rename " + side,
				Help:  "Whatever links to it follows.",
				Name:  socket,
				Accept: func(name string) error {
					return gp.reshape(rename(socket, name))
				},
			}
		}}, picker.Choice{
			Title: "Remove " + socket, Detail: side, Color: theme.Error,
			Pick: func() { gp.model.Session.History.Do(remove(socket)) },
		})
	}
	for _, input := range g.Groups[g.Inside].Inputs {
		offer(input.Name, "input", g.RenameInput, g.RemoveInput)
	}
	for _, output := range g.Groups[g.Inside].Outputs {
		offer(output.Name, "output", g.RenameOutput, g.RemoveOutput)
	}
	gp.Picker.Open("Socket…", gp.model.Canvas.View.Area.Center(), choices)
}

// SaveToLibrary asks for a name, and saves the selected group for use in any effect.
func (gp *Panel) SaveToLibrary() {
	id := gp.SoleID()
	library, err := rework.UserLibrary()
	gp.warnOf(err)
	if err != nil {
		return
	}
	save := func(name string) error {
		err := library.Save(gp.reworked(), id, name)
		if err == nil {
			gp.model.Notify("Saved " + name + " to your library")
		}
		return err
	}
	gp.ui.Dialog = &naming.Prompt{
		Title: "Save to library",
		Help:  "It will be in the add menu of every effect.",
		Name:  id,
		Accept: func(name string) error {
			if !library.Has(name) {
				return save(name)
			}
			gp.ui.Dialog = &widget.Question{
				Title: "Replace " + name + "?",
				Text:  "Your library has a group of that name.",
				Answers: []widget.Answer{
					{Label: "Replace", Then: func() { gp.warnOf(save(name)) }}, {Label: "Cancel"},
				},
			}
			return nil
		},
	}
}

// libraryChoices offers the user's own groups in the add menu.
func (gp *Panel) libraryChoices(place geom.Point) (choices []picker.Choice) {
	library, err := rework.UserLibrary()
	if err != nil {
		return nil
	}
	for _, entry := range library.Entries() {
		choices = append(choices, picker.Choice{
			Title: cmp.Or(
				graph.Label(entry.Name),
				"Group",
			),
			Detail: "library",
			Group:  "Library",
			Help:   entry.Help,
			Color:  theme.FamilyColor("Structure"),
			Pick: func() {
				gp.warnOf(entry.Err)
				if entry.Err == nil {
					gp.paste(entry.Clip, place)
				}
			},
		})
	}
	return choices
}
