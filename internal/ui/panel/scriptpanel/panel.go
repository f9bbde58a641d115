// Package scriptpanel is the text box in which a script is edited.
package scriptpanel

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/compile/schema"
	"mote/internal/diag"
	"mote/internal/effect"
	"mote/internal/ui/code"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/job"
	"mote/internal/ui/model"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

const (
	codeLineHeight = 19
	// applyDelay is the pause in typing after which a script is compiled. Half-typed lines are then rarely faulted.
	applyDelay = 600 * time.Millisecond
	blinkTime  = 530 * time.Millisecond
)

var codeColors = [...]theme.Color{
	code.Plain: theme.TextSoft, code.Comment: theme.TextFaint, code.Text: 0x9fcb7aff,
	code.Number: 0xf0b06aff, code.Name: theme.Text, code.Keyword: 0xc39cf5ff,
}

// Panel is the text box under the graph, open while a node with a source is selected.
type Panel struct {
	ui    *widget.Context
	model *model.Model

	node, input string // "" while it is closed
	buffer      *code.Buffer
	applied     string          // the document's text, as last seen
	compiling   job.Job[string] // compiles typed text before it is applied, and gives that text back
	Focused     bool
	touchedAt   time.Time // when the text or the caret last changed
	reveal      bool      // the caret is to be scrolled to

	text   string // what lines was made from
	lines  [][]code.Span
	origin geom.Point // of the first character
	column float32    // its width
}

// New returns a closed panel.
func New(ui *widget.Context, m *model.Model) *Panel { return &Panel{ui: ui, model: m} }

// Reset closes the panel, and drops what has not been applied.
func (s *Panel) Reset() { *s = Panel{ui: s.ui, model: s.model} }

// Focus gives the panel the keyboard.
func (s *Panel) Focus() { s.Focused, s.touchedAt = true, s.ui.Now }

// followSelection opens the panel on the selected node, and takes in changes that were made elsewhere.
func (s *Panel) followSelection() {
	var id string
	var input *schema.Input
	if selection := s.model.Canvas.Selection(); len(selection) == 1 {
		inputs := selection[0].Type.Inputs
		if at := slices.IndexFunc(inputs, func(in *schema.Input) bool { return in.Kind == schema.ScriptText }); at >= 0 {
			id, input = selection[0].ID, inputs[at]
		}
	}
	// The graph must not change size under a drag.
	if id != s.node && !imgui.IsAnyMouseDown() {
		s.Apply()
		s.Reset()
		s.node = id
	}
	node := s.model.Session.Graph().Nodes[id]
	if node == nil || id != s.node {
		return
	}
	value, given := node.Inputs[input.Name]
	if !given {
		value = input.Default
	}
	if s.buffer == nil || value.Text != s.applied {
		s.input, s.buffer, s.applied = input.Name, code.New(value.Text), value.Text
	}
}

// unapplied reports whether the text differs from the document's.
func (s *Panel) unapplied() bool { return s.buffer != nil && s.buffer.String() != s.applied }

// Apply puts what has been typed in the document.
func (s *Panel) Apply() {
	if s.unapplied() {
		s.applied = s.buffer.String()
		s.model.Session.History.Do(effect.SetInput(s.node, s.input, effect.TextOf(s.applied)))
	}
}

// applySoon waits for a pause in the typing, and then compiles in the background, so that a slow script holds nothing up.
func (s *Panel) applySoon() {
	if text, ready := s.compiling.Collect(); ready && text == s.buffer.String() {
		s.Apply()
	}
	switch due := s.touchedAt.Add(applyDelay); {
	case s.compiling.Busy(), !s.unapplied():
	case !s.Focused:
		s.Apply()
	case s.ui.Now.Before(due):
		s.ui.RedrawBy(due)
	default:
		text := s.buffer.String()
		precompile := s.model.Session.Precompiler(effect.SetInput(s.node, s.input, effect.TextOf(text)))
		s.compiling.Start(s.model.Worker(), func() string {
			precompile()
			return text
		})
	}
}

// Show draws the panel at the foot of an area, if it is open, and returns the rest.
func (s *Panel) Show(area geom.Rect) geom.Rect {
	s.followSelection()
	if s.buffer == nil {
		return area
	}
	area, rest := area.CutBottom(float32(int(area.Height() * 0.56)))
	if box := s.model.Canvas.Model().Box(s.node); s.lines == nil && box != nil { // it has just opened, perhaps over its node
		s.model.Canvas.View.Area = rest
		s.model.Canvas.View.Reveal(box)
	}
	if imgui.IsMouseClicked(widget.LeftButton) || imgui.IsMouseClicked(widget.RightButton) {
		s.Focused = s.Focused && area.Contains(widget.Pointer())
	}
	s.Focused = s.Focused && s.ui.Dialog == nil
	if s.Focused {
		s.typeScript()
	}
	s.applySoon()
	if text := s.buffer.String(); s.lines == nil || text != s.text {
		s.text, s.lines = text, code.Lines(text)
	}
	problems := slices.DeleteFunc(s.model.Problems(), func(p diag.Problem) bool { return p.Node != s.node })
	heading, box := area.CutTop(30)
	s.heading(heading, problems)
	s.ui.Paint().Fill(box, theme.Well, 0)
	imgui.SetCursorScreenPos(imgui.Vec2(box.Min))
	if imgui.BeginChildV(
		"script "+s.node,
		imgui.Vec2{X: max(box.Width(), 1), Y: max(box.Height(), 1)},
		false,
		imgui.WindowFlagsHorizontalScrollbar,
	) {
		widget.WithFont(s.ui.Fonts.Mono, func() { s.showText(box, problems) })
	}
	imgui.EndChild()
	return rest
}

func (s *Panel) heading(area geom.Rect, problems diag.Problems) {
	p, row := s.ui.Paint(), area.Inset(theme.Padding, 0)
	p.Fill(area, theme.Panel, 0)
	edge, _ := area.CutTop(1)
	p.Fill(edge, theme.Line, 0)
	if s.Focused {
		p.Fill(edge, theme.Accent, 0)
	}
	s.ui.WithMedium(theme.BodyText, func() { row.Min.X += p.Text(row, widget.AlignLeft, theme.Text, s.node) + theme.Padding })
	state, ink := "Applied as you type", theme.TextFaint
	if s.unapplied() {
		state = "Editing…"
	} else if len(problems) > 0 {
		state, ink = format.Counted(len(problems), "problem"), model.SeverityColor(problems)
	}
	s.ui.WithRegular(theme.SmallText, func() { p.Text(row, widget.AlignRight, ink, state) })
}

// cell is the room of some columns of a line.
func (s *Panel) cell(line, from, to int) geom.Rect {
	return geom.Sized(
		s.origin.Shift(float32(from)*s.column, float32(line*codeLineHeight)),
		float32(to-from)*s.column,
		codeLineHeight,
	)
}

func (s *Panel) width(line int) int {
	if spans := s.lines[line]; len(spans) > 0 {
		return spans[len(spans)-1].End()
	}
	return 0
}

func (s *Panel) showText(box geom.Rect, problems diag.Problems) {
	const margin, scrollbar = 6, 10
	corner := geom.Point(imgui.CursorScreenPos())
	s.column = s.ui.TextWidth(strings.Repeat("0", 100)) / 100
	gutter, page := box.CutLeft(float32(max(len(strconv.Itoa(len(s.lines))), 2)+2) * s.column)
	s.origin = corner.Shift(gutter.Width()+margin, margin)
	room := geom.Rect{Min: corner, Max: corner.Add(geom.Point(imgui.ContentRegionAvail()))}
	for line := range s.lines {
		room = room.Union(s.cell(line, 0, s.width(line)+3).Inset(0, -margin))
	}
	s.pointAtScript(widget.Sense("text", room))
	if line, column := s.buffer.Locate(s.buffer.Caret()); s.reveal {
		caret := s.cell(line, column, column+1).Inset(-margin, -margin)
		imgui.SetScrollX(imgui.ScrollX() + max(caret.Max.X-page.Max.X+scrollbar, 0) + min(caret.Min.X-page.Min.X, 0))
		imgui.SetScrollY(imgui.ScrollY() + max(caret.Max.Y-page.Max.Y+scrollbar, 0) + min(caret.Min.Y-page.Min.Y, 0))
		s.reveal = false
	}
	first := max(int((box.Min.Y-s.origin.Y)/codeLineHeight), 0)
	for line := first; line < len(s.lines) && s.cell(line, 0, 0).Min.Y < box.Max.Y; line++ {
		here := slices.DeleteFunc(slices.Clone(problems), func(p diag.Problem) bool { return min(p.TextLine, len(s.lines)) != line+1 })
		s.showLine(line, gutter, page, here)
	}
}

func (s *Panel) showLine(line int, gutter, page geom.Rect, problems diag.Problems) {
	p, ink := s.ui.Paint(), theme.TextFaint.Alpha(0.7)
	row := geom.Sized(geom.Pt(gutter.Min.X, s.cell(line, 0, 0).Min.Y), page.Max.X-gutter.Min.X, codeLineHeight)
	caretLine, caretColumn := s.buffer.Locate(s.buffer.Caret())
	if s.Focused && line == caretLine {
		ink = theme.TextSoft
		p.Fill(row, theme.White.Alpha(0.04), 0)
	}
	if len(problems) > 0 {
		ink = model.SeverityColor(problems)
		if s.unapplied() {
			ink = ink.Alpha(0.45) // it may be mended already
		}
		edge, _ := row.CutLeft(3)
		p.Fill(row, ink.Alpha(0.16), 0)
		p.Fill(edge, ink, 0)
		if widget.Hovering(row) {
			s.ui.WithRegular(theme.BodyText, func() { s.ui.Tooltip(format.Sentence(problems[0].Cause)) })
		}
	}
	number, _ := row.CutLeft(gutter.Width() - s.column)
	p.Text(number, widget.AlignRight, ink, strconv.Itoa(line+1))
	p.Clipped(page, func() {
		s.paintSelection(line)
		for _, span := range s.lines[line] {
			p.Text(s.cell(line, span.Column, span.End()+1), widget.AlignLeft, codeColors[span.Class], span.Text)
		}
		if after := s.cell(line, s.width(line)+2, s.width(line)+2); len(problems) > 0 {
			after.Max.X = page.Max.X - theme.Padding
			s.ui.WithRegular(theme.SmallText, func() { p.Text(after, widget.AlignLeft, ink, format.Sentence(problems[0].Cause)) })
		}
		if still := s.ui.Now.Sub(s.touchedAt); s.Focused && line == caretLine {
			s.ui.RedrawBy(s.ui.Now.Add(blinkTime - still%blinkTime))
			if still%(2*blinkTime) < blinkTime {
				p.Fill(geom.Sized(s.cell(line, caretColumn, caretColumn).Min.Round(), 2, codeLineHeight), theme.Accent, 0)
			}
		}
	})
}

func (s *Panel) paintSelection(line int) {
	start, end := s.buffer.Selection()
	firstLine, from := s.buffer.Locate(start)
	lastLine, to := s.buffer.Locate(end)
	if start == end || line < firstLine || line > lastLine {
		return
	}
	if line > firstLine {
		from = 0
	}
	if line < lastLine {
		to = s.width(line) + 1
	}
	s.ui.Paint().Fill(s.cell(line, from, to), theme.Selection, 0)
}
