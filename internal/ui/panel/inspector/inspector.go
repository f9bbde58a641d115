// Package inspector edits the selected node or the effect's settings, and the parameters below them.
package inspector

import (
	"slices"
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/compile/schema"
	"mote/internal/diag"
	"mote/internal/effect"
	"mote/internal/effect/edit/keys"
	"mote/internal/nodes"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/model"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
	"mote/internal/ui/widget/inputmenu"
)

// Panel edits the selected node or the effect's settings, and the parameters below them.
type Panel struct {
	ui       *widget.Context
	model    *model.Model
	host     Host
	controls *control.Set

	folded map[string]bool // by a section's title, for all nodes alike
	Reveal string          // the key of an input to unfold and scroll to
}

// Host is what the inspector asks of the window around it.
type Host struct {
	ParametersFolded *bool // the layout's setting
	InputMenu        *inputmenu.Menu

	GoTo         func(node, input string)
	GoToPathSoon func(path string) // goes once this frame is over, since it may leave the group that is shown
	EditTrack    func(label string, track keys.Track)
	SetParameter func(name string, value effect.Value)

	KeepViewAsCamera, LookThroughCamera func()
	Following                           func() bool // whether the observer follows the camera
	FollowButtons                       func(row geom.Rect)
}

// New returns an inspector that edits values with some controls.
func New(ui *widget.Context, m *model.Model, controls *control.Set, host Host) *Panel {
	return &Panel{ui: ui, model: m, host: host, controls: controls}
}

// Show draws the selected node's inputs, or the effect's settings.
func (ip *Panel) Show(area geom.Rect) {
	ip.ui.Paint().Fill(area, theme.Panel, 0)
	selection, id := ip.model.Canvas.Selection(), "settings"
	if len(selection) == 1 {
		id = "node " + selection[0].ID
	}
	// Each node keeps its own place in the scroll.
	widget.Scrolling(id, area, func(col *widget.Column) {
		col.Rest.Min.X, col.Rest.Max.X = area.Min.X+theme.Padding-theme.SplitterSize, area.Max.X-12
		col.Take(theme.Padding)
		switch len(selection) {
		case 0:
			ip.settings(col)
		case 1:
			ip.inspectNode(col, selection[0])
		default:
			ip.inspectorTitle(col, format.Counted(len(selection), "node"), "", theme.TextSoft)
			ip.ui.Paragraph(col, "Select one node to edit its inputs.", theme.TextFaint)
		}
		col.Take(theme.Padding)
	})
}

func (ip *Panel) inspectorTitle(col *widget.Column, title, detail string, c theme.Color) {
	p := ip.ui.Paint()
	mark, row := col.Take(26).CutLeft(20)
	p.Fill(geom.Sized(geom.Pt(mark.Min.X, mark.Center().Y-6), 12, 12), c, 3)
	ip.ui.WithMedium(theme.HeadingText, func() { row.Min.X += p.Text(row, widget.AlignLeft, theme.Text, title) + 10 })
	p.Text(row.Inset(2, 0), widget.AlignRight, theme.TextFaint, detail)
	col.Take(4)
}

func (ip *Panel) inspectNode(col *widget.Column, box *graph.Box) {
	problems := slices.DeleteFunc(ip.model.Problems(), func(p diag.Problem) bool { return p.Node != box.ID })
	ip.commentedTitle(col, box.ID, box.Type.Title, box.ID, theme.CategoryColor(box.Type.Category))
	ip.ui.Note(col, format.Prose(strings.Join(strings.Fields(box.Type.Doc), " ")), theme.TextSoft)
	for _, problem := range problems {
		if box.Type.Input(problem.Input) == nil {
			col.Take(control.RowSpacing)
			ip.ui.Note(col, model.DescribeProblem(problem), model.SeverityColor(diag.Problems{problem}))
		}
	}
	if !box.Known {
		ip.offerNearestType(col, box)
	}
	doc := ip.model.Session.Graph()
	if box.Type.Name == effect.InputsType && doc.Inside != "" {
		ip.groupInputs(col, ip.slots(box, box.Type.Inputs, problems))
		return
	}
	ip.bornFrom(col, box)
	if originalOf(doc, box.ID) != "" {
		ip.overrideSummary(col, ip.slots(box, box.Type.Inputs, problems))
	}
	for i, section := range sectionsOf(box.Type) {
		slots := slices.DeleteFunc(ip.slots(box, section.Inputs, problems), func(s control.Slot) bool {
			return !box.Type.Shows(s.Input, doc.Nodes[box.ID].Inputs) && len(s.Problems) == 0
		})
		switch {
		case section.Title == "" && len(slots) > 0:
			ip.ui.Rule(col)
		case section.Title != "" && i == 0:
			col.Take(10)
		}
		if section.Title == "" || ip.sectionHeading(col, section.Title, slots) {
			for _, s := range slots {
				ip.inspectInput(col, s)
			}
			col.Take(3)
		}
	}
	ip.Reveal = ""
	ip.attributeRows(col, box.ID, doc.Nodes[box.ID].Attributes)
}

func (ip *Panel) slots(box *graph.Box, inputs []*schema.Input, problems diag.Problems) []control.Slot {
	doc, slots := ip.model.Session.Graph(), make([]control.Slot, len(inputs))
	for i, input := range inputs {
		s := control.Slot{
			Box:      box,
			Input:    input,
			Key:      control.InputKey(box.ID, input.Name),
			Problems: control.InputProblems(problems, input.Name),
		}
		s.Value, s.Given = doc.Nodes[box.ID].Inputs[input.Name]
		if !s.Given {
			s.Value = input.Default
		}
		if input.Name != OriginalInput {
			s.Original = originalOf(doc, box.ID)
		}
		s.Set = func(value effect.Value) { ip.model.Edit(effect.SetInput(box.ID, input.Name, value)) }
		s.Reset = func() { ip.model.Edit(effect.ResetInput(box.ID, input.Name)) }
		slots[i] = s
	}
	return slots
}

// inspectInput shows an input with all that there is to say about it.
func (ip *Panel) inspectInput(col *widget.Column, s control.Slot) {
	top := col.Rest.Min
	script, scripted := ip.scriptAt(s.Box.ID, s.Input.Name)
	if len(s.Problems) > 0 {
		marginMark(ip.ui, col, model.SeverityColor(s.Problems))
	} else if s.Given && s.Original != "" {
		marginMark(ip.ui, col, theme.Accent)
	}
	imgui.PushID(s.Key)
	ip.inputRow(col, s)
	ip.offerMenu(top, col, s)
	if scripted.Kind != effect.Null {
		// Dimmed, since it has no effect now.
		ip.ui.Paint().Fill(geom.Between(top, geom.Pt(col.Rest.Max.X, col.Rest.Min.Y)), theme.Panel.Alpha(0.45), 0)
	}
	if script != "" {
		ip.scriptRow(col, s, script, scripted)
	}
	imgui.PopID()
	for _, problem := range s.Problems {
		cause := problem.Cause
		if _, isFile := control.AssetKinds[s.Input.Kind]; !isFile { // a capital would misspell the path that it starts with
			cause = format.Sentence(cause)
		}
		col.Take(2)
		ip.ui.Note(col, cause, model.SeverityColor(diag.Problems{problem}))
	}
	if s.Key == ip.Reveal {
		widget.ScrollTo(geom.Between(top, col.Rest.Min).Inset(0, -theme.Padding))
		ip.ui.RedrawBy(ip.ui.Now)
	}
	col.Take(control.RowSpacing)
}

func (ip *Panel) offerNearestType(col *widget.Column, box *graph.Box) {
	var names []string
	for _, t := range nodes.Types() {
		names = append(names, t.Name)
	}
	if nearest, ok := effect.Nearest(box.Type.Name, names); ok {
		col.Take(8)
		if ip.ui.Button("Change to "+nearest, col.Take(theme.FieldHeight+2), theme.Selection) {
			ip.model.Edit(effect.SetType(box.ID, nearest))
		}
	}
}
