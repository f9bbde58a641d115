package ui

import (
	"slices"
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect"
	"mote/internal/nodes"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
)

const (
	rowSpacing = 5
	resetWidth = 24
)

// inspector shows the selected node's inputs, or the effect's settings.
func (e *editor) inspector(area geom.Rect) {
	paint().fill(area, colorPanel, 0)
	selection, id := e.canvas.Selection(), "settings"
	if len(selection) == 1 {
		id = "node " + selection[0].ID
	}
	// Each node keeps its own place in the scroll.
	scrolling(id, area, func(col *column) {
		col.rest.Min.X, col.rest.Max.X = area.Min.X+padding-splitterSize, area.Max.X-12
		col.take(padding)
		switch len(selection) {
		case 0:
			e.settings(col)
		case 1:
			e.inspectNode(col, selection[0])
		default:
			e.inspectorTitle(col, counted(len(selection), "node"), "", colorTextSoft)
			col.paragraph("Select one node to edit its inputs.", colorTextFaint)
		}
		col.take(padding)
	})
}

func (e *editor) inspectorTitle(col *column, title, detail string, c color) {
	p := paint()
	mark, row := col.take(26).CutLeft(20)
	p.fill(geom.Sized(geom.Pt(mark.Min.X, mark.Center().Y-6), 12, 12), c, 3)
	withFont(e.fonts.medium[headingText], func() { row.Min.X += p.text(row, alignLeft, colorText, title) + 10 })
	p.text(row.Inset(2, 0), alignRight, colorTextFaint, detail)
	col.take(4)
}

func (e *editor) note(col *column, text string, c color) {
	withFont(e.fonts.regular[smallText], func() { col.paragraph(text, c) })
}

func (e *editor) inspectNode(col *column, box *graph.Box) {
	problems := slices.DeleteFunc(e.problems(), func(p effect.Problem) bool { return p.Node != box.ID })
	e.inspectorTitle(col, box.Type.Title, box.ID, familyColor(box.Type.Family))
	e.note(col, prose(strings.Join(strings.Fields(box.Type.Doc), " ")), colorTextSoft)
	for _, problem := range problems {
		if box.Type.Input(problem.Input) == nil {
			col.take(rowSpacing)
			e.note(col, describeProblem(problem), severityColor(effect.Problems{problem}))
		}
	}
	if !box.Known {
		e.offerNearestType(col, box)
	}
	doc := e.session.Graph()
	if originalOf(doc, box.ID) != "" {
		e.overrideSummary(col, e.slots(box, box.Type.Inputs, problems))
	}
	for i, section := range sectionsOf(box.Type) {
		slots := e.slots(box, section.inputs, problems)
		switch {
		case section.title == "" && len(slots) > 0:
			col.rule()
		case section.title != "" && i == 0:
			col.take(10)
		}
		if section.title == "" || e.sectionHeading(col, section.title, slots) {
			for _, s := range slots {
				e.inspectInput(col, s)
			}
			col.take(3)
		}
	}
	e.inspection.reveal = ""
	e.attributeRows(col, box.ID, doc.Nodes[box.ID].Attributes)
}

func (e *editor) slots(box *graph.Box, inputs []*nodes.Input, problems effect.Problems) []slot {
	doc, slots := e.session.Graph(), make([]slot, len(inputs))
	for i, input := range inputs {
		s := slot{box: box, input: input, key: inputKey(box.ID, input.Name), problems: inputProblems(problems, input.Name)}
		if s.value, s.given = doc.Nodes[box.ID].Inputs[input.Name]; !s.given {
			s.value = input.Default
		}
		if input.Name != originalInput {
			s.original = originalOf(doc, box.ID)
		}
		s.set = func(value effect.Value) { e.edit(effect.SetInput(box.ID, input.Name, value)) }
		s.reset = func() { e.edit(effect.ResetInput(box.ID, input.Name)) }
		slots[i] = s
	}
	return slots
}

// inspectInput shows an input with all that there is to say about it.
func (e *editor) inspectInput(col *column, s slot) {
	top := col.rest.Min
	script, scripted := e.scriptAt(s.box.ID, s.input.Name)
	if len(s.problems) > 0 {
		marginMark(col, severityColor(s.problems))
	} else if s.given && s.original != "" {
		marginMark(col, colorAccent)
	}
	imgui.PushID(s.key)
	if e.inputRow(col, s); scripted.Kind != effect.Null {
		paint().fill(geom.Between(top, geom.Pt(col.rest.Max.X, col.rest.Min.Y)), colorPanel.alpha(0.45), 0) // it has no effect now
	}
	if script != "" {
		e.scriptRow(col, s, script, scripted)
	}
	imgui.PopID()
	for _, problem := range s.problems {
		cause := problem.Cause
		if _, isFile := assetKinds[s.input.Kind]; !isFile { // a capital would misspell the path that it starts with
			cause = sentence(cause)
		}
		col.take(2)
		e.note(col, cause, severityColor(effect.Problems{problem}))
	}
	if s.key == e.inspection.reveal {
		scrollTo(geom.Between(top, col.rest.Min).Inset(0, -padding))
		e.redrawBy(e.now)
	}
	col.take(rowSpacing)
}

// goTo selects a node and brings it into view, with one of its inputs if that is named.
func (e *editor) goTo(id, input string) {
	if box := e.canvas.Model().Box(id); box != nil {
		e.showTab(graphTab)
		e.canvas.Select(id)
		e.canvas.View.Reveal(box)
		e.inspection.reveal = inputKey(id, input)
		e.redrawBy(e.now)
	}
}

func (e *editor) offerNearestType(col *column, box *graph.Box) {
	var names []string
	for _, t := range nodes.Types() {
		names = append(names, t.Name)
	}
	if nearest, ok := effect.Nearest(box.Type.Name, names); ok {
		col.take(8)
		if button("Change to "+nearest, col.take(fieldHeight+2), colorSelection) {
			e.edit(effect.SetType(box.ID, nearest))
		}
	}
}
