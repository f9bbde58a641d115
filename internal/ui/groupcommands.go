package ui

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
	"mote/internal/ui/panel/picker"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// visit is a group that has been entered, and the canvas to go back to.
type visit struct {
	group string
	node  string // through which it was entered
	outer *graph.Canvas
}

func (e *editor) groupCommands() []widget.Command {
	isGroup, inside := widget.When(e.groupSelected), widget.When(func() bool { return len(e.graph.trail) > 0 })
	return []widget.Command{
		{Name: "Group…", Keys: []widget.Chord{widget.Ctrl(glfw.KeyG)}, State: widget.When(e.someSelected), Run: e.groupNodes},
		{Name: "Ungroup", Keys: []widget.Chord{widget.CtrlShift(glfw.KeyG)}, State: isGroup, Run: func() {
			edit, ids, err := e.reworked().Ungroup(e.soleID())
			e.warnOf(e.reshape(edit, err, ids...))
		}},
		{Name: "Enter group", Keys: []widget.Chord{widget.Plain(glfw.KeyI)}, State: isGroup, Run: e.enterGroup},
		{Name: "Leave group", Keys: []widget.Chord{widget.Plain(glfw.KeyU)}, State: inside, Run: func() { e.leaveGroups(len(e.graph.trail) - 1) }},
		{Name: "Expose an input…", Keys: []widget.Chord{widget.CtrlShift(glfw.KeyE)}, State: widget.When(func() bool { return len(e.graph.trail) > 0 && e.soleID() != "" }), Run: e.exposeInput},
		{Name: "Rename or remove a socket…", State: inside, Run: e.changeSocket},
		{Name: "Save to library…", State: isGroup, Run: e.saveToLibrary},
	}
}

func (e *editor) groupSelected() bool {
	node := e.model.Session.Graph().Nodes[e.soleID()]
	return node != nil && node.Type == "group"
}

func (e *editor) groupNodes() {
	ids := e.selectedIDs()
	e.ui.Dialog = &naming.Prompt{
		Title: "Group " + format.Counted(len(ids), "node"), Help: "The wires that cross its edge become its inputs and outputs.",
		Name: e.reworked().FreeGroupName(), Accept: func(name string) error {
			edit, err := e.reworked().Group(name, ids...)
			return e.reshape(edit, err, name)
		},
	}
}

func (e *editor) enterGroup() {
	id := e.soleID()
	if g := e.reworked(); g.GroupOf(g.Nodes[id]) == "" {
		edit, err := g.Localize(id)
		if e.warnOf(e.reshape(edit, err, id)); err != nil {
			return
		}
		e.model.Notify("The group is now a copy in this effect")
	}
	e.script.Apply()
	group := e.model.Session.Graph().Nodes[id].Inputs["of"].Text
	e.model.Session.History.Enter(group)
	e.graph = graphPanel{trail: append(e.graph.trail, visit{group, id, e.model.Canvas})}
	e.script.Reset()
	e.model.Canvas = graph.NewCanvas(e.model.Session.History, e.model.Session.Path)
}

// pathPrefix is what the compiler puts before the ids of the nodes on the canvas.
func (e *editor) pathPrefix() (prefix string) {
	for _, v := range e.graph.trail {
		prefix += v.node + "/"
	}
	return prefix
}

// leaveGroups goes out until a number of groups are left entered.
func (e *editor) leaveGroups(depth int) {
	trail, group := e.graph.trail, ""
	if depth > 0 {
		group = trail[depth-1].group
	}
	e.model.Session.History.Enter(group)
	e.model.Canvas, e.graph = trail[depth].outer, graphPanel{trail: trail[:depth], steered: true}
	e.script.Reset()
	e.model.Canvas.SetFile(e.model.Session.Path)
}

// breadcrumb shows the groups that have been entered, and returns the rest of the area.
func (e *editor) breadcrumb(area geom.Rect) geom.Rect {
	if gone := slices.IndexFunc(e.graph.trail, func(v visit) bool { return e.model.Session.Document().Groups[v.group] == nil }); gone >= 0 {
		e.leaveGroups(gone) // its making has been undone
	}
	trail, p := e.graph.trail, e.ui.Paint()
	if len(trail) == 0 {
		return area
	}
	bar, area := area.CutTop(theme.FieldHeight + 8)
	p.Fill(bar, theme.Canvas, 0)
	bar = bar.Inset(8, 4)
	name := "Effect"
	for depth, v := range trail {
		var crumb, arrow geom.Rect
		crumb, bar = bar.CutLeft(e.ui.TextWidth(name) + 24)
		if e.ui.Button(name, crumb, theme.Field) {
			e.script.Apply()
			e.leaveGroups(depth)
		}
		arrow, bar = bar.CutLeft(22)
		p.Text(arrow, widget.AlignCenter, theme.TextFaint, "/")
		name = v.group
	}
	p.Text(bar, widget.AlignLeft, theme.Text, name)
	return area
}

func (e *editor) exposeInput() {
	id := e.soleID()
	var choices []picker.Choice
	for _, in := range e.reworked().Exposable(id) {
		choices = append(choices, picker.Choice{
			Title: graph.Label(in.Name), Detail: string(in.Kind), Help: in.Help, Color: theme.KindColor(in.Kind),
			Pick: func() { e.model.Session.History.Do(e.reworked().Expose(id, in)) },
		})
	}
	e.picker.Open("Expose…", e.model.Canvas.View.Area.Center(), choices)
}

func (e *editor) changeSocket() {
	g := e.reworked()
	var choices []picker.Choice
	offer := func(socket, side string, rename func(old, name string) (effect.Edit, error), remove func(string) effect.Edit) {
		choices = append(choices, picker.Choice{Title: "Rename " + socket, Detail: side, Color: theme.Accent, Pick: func() {
			e.ui.Dialog = &naming.Prompt{Title: "Rename " + side, Help: "Whatever links to it follows.", Name: socket, Accept: func(name string) error {
				return e.reshape(rename(socket, name))
			}}
		}}, picker.Choice{Title: "Remove " + socket, Detail: side, Color: theme.Error, Pick: func() { e.model.Session.History.Do(remove(socket)) }})
	}
	for _, input := range g.Groups[g.Inside].Inputs {
		offer(input.Name, "input", g.RenameInput, g.RemoveInput)
	}
	for _, output := range g.Groups[g.Inside].Outputs {
		offer(output.Name, "output", g.RenameOutput, g.RemoveOutput)
	}
	e.picker.Open("Socket…", e.model.Canvas.View.Area.Center(), choices)
}

func (e *editor) saveToLibrary() {
	id := e.soleID()
	library, err := rework.UserLibrary()
	if e.warnOf(err); err != nil {
		return
	}
	save := func(name string) error {
		err := library.Save(e.reworked(), id, name)
		if err == nil {
			e.model.Notify("Saved " + name + " to your library")
		}
		return err
	}
	e.ui.Dialog = &naming.Prompt{Title: "Save to library", Help: "It will be in the add menu of every effect.", Name: id, Accept: func(name string) error {
		if !library.Has(name) {
			return save(name)
		}
		e.ui.Dialog = &widget.Question{Title: "Replace " + name + "?", Text: "Your library has a group of that name.", Answers: []widget.Answer{
			{Label: "Replace", Then: func() { e.warnOf(save(name)) }}, {Label: "Cancel"},
		}}
		return nil
	}}
}

// libraryChoices offers the user's own groups in the add menu.
func (e *editor) libraryChoices(place geom.Point) (choices []picker.Choice) {
	library, err := rework.UserLibrary()
	if err != nil {
		return nil
	}
	for _, entry := range library.Entries() {
		choices = append(choices, picker.Choice{
			Title: cmp.Or(graph.Label(entry.Name), "Group"), Detail: "library", Group: "Library", Help: entry.Help, Color: theme.FamilyColor("Structure"),
			Pick: func() {
				if e.warnOf(entry.Err); entry.Err == nil {
					e.paste(entry.Clip, place)
				}
			},
		})
	}
	return choices
}
