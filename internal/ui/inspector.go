package ui

import (
	"slices"
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/compile/schema"
	"mote/internal/diag"
	"mote/internal/effect"
	"mote/internal/nodes"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/model"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

const (
	rowSpacing = 5
	resetWidth = 24
)

// inspector shows the selected node's inputs, or the effect's settings.
func (e *editor) inspector(area geom.Rect) {
	e.ui.Paint().Fill(area, theme.Panel, 0)
	selection, id := e.model.Canvas.Selection(), "settings"
	if len(selection) == 1 {
		id = "node " + selection[0].ID
	}
	// Each node keeps its own place in the scroll.
	widget.Scrolling(id, area, func(col *widget.Column) {
		col.Rest.Min.X, col.Rest.Max.X = area.Min.X+theme.Padding-splitterSize, area.Max.X-12
		col.Take(theme.Padding)
		switch len(selection) {
		case 0:
			e.settings(col)
		case 1:
			e.inspectNode(col, selection[0])
		default:
			e.inspectorTitle(col, format.Counted(len(selection), "node"), "", theme.TextSoft)
			e.ui.Paragraph(col, "Select one node to edit its inputs.", theme.TextFaint)
		}
		col.Take(theme.Padding)
	})
}

func (e *editor) inspectorTitle(col *widget.Column, title, detail string, c theme.Color) {
	p := e.ui.Paint()
	mark, row := col.Take(26).CutLeft(20)
	p.Fill(geom.Sized(geom.Pt(mark.Min.X, mark.Center().Y-6), 12, 12), c, 3)
	e.ui.WithMedium(theme.HeadingText, func() { row.Min.X += p.Text(row, widget.AlignLeft, theme.Text, title) + 10 })
	p.Text(row.Inset(2, 0), widget.AlignRight, theme.TextFaint, detail)
	col.Take(4)
}

func (e *editor) inspectNode(col *widget.Column, box *graph.Box) {
	problems := slices.DeleteFunc(e.model.Problems(), func(p diag.Problem) bool { return p.Node != box.ID })
	e.inspectorTitle(col, box.Type.Title, box.ID, theme.FamilyColor(box.Type.Family))
	e.ui.Note(col, format.Prose(strings.Join(strings.Fields(box.Type.Doc), " ")), theme.TextSoft)
	for _, problem := range problems {
		if box.Type.Input(problem.Input) == nil {
			col.Take(rowSpacing)
			e.ui.Note(col, model.DescribeProblem(problem), model.SeverityColor(diag.Problems{problem}))
		}
	}
	if !box.Known {
		e.offerNearestType(col, box)
	}
	doc := e.model.Session.Graph()
	if originalOf(doc, box.ID) != "" {
		e.overrideSummary(col, e.slots(box, box.Type.Inputs, problems))
	}
	for i, section := range sectionsOf(box.Type) {
		slots := e.slots(box, section.inputs, problems)
		switch {
		case section.title == "" && len(slots) > 0:
			e.ui.Rule(col)
		case section.title != "" && i == 0:
			col.Take(10)
		}
		if section.title == "" || e.sectionHeading(col, section.title, slots) {
			for _, s := range slots {
				e.inspectInput(col, s)
			}
			col.Take(3)
		}
	}
	e.inspection.reveal = ""
	e.attributeRows(col, box.ID, doc.Nodes[box.ID].Attributes)
}

func (e *editor) slots(box *graph.Box, inputs []*schema.Input, problems diag.Problems) []slot {
	doc, slots := e.model.Session.Graph(), make([]slot, len(inputs))
	for i, input := range inputs {
		s := slot{box: box, input: input, key: inputKey(box.ID, input.Name), problems: inputProblems(problems, input.Name)}
		if s.value, s.given = doc.Nodes[box.ID].Inputs[input.Name]; !s.given {
			s.value = input.Default
		}
		if input.Name != originalInput {
			s.original = originalOf(doc, box.ID)
		}
		s.set = func(value effect.Value) { e.model.Edit(effect.SetInput(box.ID, input.Name, value)) }
		s.reset = func() { e.model.Edit(effect.ResetInput(box.ID, input.Name)) }
		slots[i] = s
	}
	return slots
}

// inspectInput shows an input with all that there is to say about it.
func (e *editor) inspectInput(col *widget.Column, s slot) {
	top := col.Rest.Min
	script, scripted := e.scriptAt(s.box.ID, s.input.Name)
	if len(s.problems) > 0 {
		marginMark(e.ui, col, model.SeverityColor(s.problems))
	} else if s.given && s.original != "" {
		marginMark(e.ui, col, theme.Accent)
	}
	imgui.PushID(s.key)
	if e.inputRow(col, s); scripted.Kind != effect.Null {
		e.ui.Paint().Fill(geom.Between(top, geom.Pt(col.Rest.Max.X, col.Rest.Min.Y)), theme.Panel.Alpha(0.45), 0) // it has no effect now
	}
	if script != "" {
		e.scriptRow(col, s, script, scripted)
	}
	imgui.PopID()
	for _, problem := range s.problems {
		cause := problem.Cause
		if _, isFile := assetKinds[s.input.Kind]; !isFile { // a capital would misspell the path that it starts with
			cause = format.Sentence(cause)
		}
		col.Take(2)
		e.ui.Note(col, cause, model.SeverityColor(diag.Problems{problem}))
	}
	if s.key == e.inspection.reveal {
		widget.ScrollTo(geom.Between(top, col.Rest.Min).Inset(0, -theme.Padding))
		e.ui.RedrawBy(e.ui.Now)
	}
	col.Take(rowSpacing)
}

// goTo selects a node and brings it into view, with one of its inputs if that is named.
func (e *editor) goTo(id, input string) {
	if box := e.model.Canvas.Model().Box(id); box != nil {
		e.showTab(graphTab)
		e.model.Canvas.Select(id)
		e.model.Canvas.View.Reveal(box)
		e.inspection.reveal = inputKey(id, input)
		e.ui.RedrawBy(e.ui.Now)
	}
}

func (e *editor) offerNearestType(col *widget.Column, box *graph.Box) {
	var names []string
	for _, t := range nodes.Types() {
		names = append(names, t.Name)
	}
	if nearest, ok := effect.Nearest(box.Type.Name, names); ok {
		col.Take(8)
		if e.ui.Button("Change to "+nearest, col.Take(theme.FieldHeight+2), theme.Selection) {
			e.model.Edit(effect.SetType(box.ID, nearest))
		}
	}
}
