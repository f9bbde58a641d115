package ui

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect"
	"mote/internal/nodes"
	"mote/internal/ui/code"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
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

// scriptPanel is the text box under the graph, open while a node with a source is selected.
type scriptPanel struct {
	node, input string // "" while it is closed
	buffer      *code.Buffer
	applied     string      // the document's text, as last seen
	rehearsing  chan string // gives the text that is being compiled, once it is; nil if none is
	focused     bool
	touchedAt   time.Time // when the text or the caret last changed
	reveal      bool      // the caret is to be scrolled to

	text   string // what lines was made from
	lines  [][]code.Span
	origin geom.Point // of the first character
	column float32    // its width
}

// followScript opens the panel on the selected node, and takes in changes that were made elsewhere.
func (e *editor) followScript() {
	s := &e.script
	var id string
	var input *nodes.Input
	if selection := e.model.Canvas.Selection(); len(selection) == 1 {
		inputs := selection[0].Type.Inputs
		if at := slices.IndexFunc(inputs, func(in *nodes.Input) bool { return in.Kind == nodes.Source }); at >= 0 {
			id, input = selection[0].ID, inputs[at]
		}
	}
	// The graph must not change size under a drag.
	if id != s.node && !imgui.IsAnyMouseDown() {
		e.applyScript()
		*s = scriptPanel{node: id}
	}
	node := e.model.Session.Graph().Nodes[id]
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

func (s *scriptPanel) unapplied() bool { return s.buffer != nil && s.buffer.String() != s.applied }

// applyScript puts what has been typed in the document.
func (e *editor) applyScript() {
	if s := &e.script; s.unapplied() {
		s.applied = s.buffer.String()
		e.model.Session.History.Do(effect.SetInput(s.node, s.input, effect.TextOf(s.applied)))
	}
}

// applyScriptSoon waits for a pause in the typing, and then for a rehearsal, so that a slow script holds nothing up.
func (e *editor) applyScriptSoon() {
	s := &e.script
	if s.rehearsing != nil {
		select {
		case text := <-s.rehearsing:
			if s.rehearsing = nil; text == s.buffer.String() {
				e.applyScript()
			}
		default:
			return
		}
	}
	switch due := s.touchedAt.Add(applyDelay); {
	case !s.unapplied():
	case !s.focused:
		e.applyScript()
	case e.ui.Now.Before(due):
		e.ui.RedrawBy(due)
	default:
		text, done := s.buffer.String(), make(chan string, 1)
		rehearse := e.model.Session.Rehearsal(effect.SetInput(s.node, s.input, effect.TextOf(text)))
		s.rehearsing = done
		e.model.Background.Go(func() {
			rehearse()
			done <- text
			e.model.Wake()
		})
	}
}

// scriptPanel draws the panel at the foot of an area, if it is open, and returns the rest.
func (e *editor) scriptPanel(area geom.Rect) geom.Rect {
	s := &e.script
	if e.followScript(); s.buffer == nil {
		return area
	}
	area, rest := area.CutBottom(float32(int(area.Height() * 0.56)))
	if box := e.model.Canvas.Model().Box(s.node); s.lines == nil && box != nil { // it has just opened, perhaps over its node
		e.model.Canvas.View.Area = rest
		e.model.Canvas.View.Reveal(box)
	}
	if imgui.IsMouseClicked(widget.LeftButton) || imgui.IsMouseClicked(widget.RightButton) {
		s.focused = s.focused && area.Contains(widget.Pointer())
	}
	if s.focused = s.focused && e.ui.Dialog == nil; s.focused {
		e.typeScript()
	}
	e.applyScriptSoon()
	if text := s.buffer.String(); s.lines == nil || text != s.text {
		s.text, s.lines = text, code.Lines(text)
	}
	problems := slices.DeleteFunc(e.model.Problems(), func(p effect.Problem) bool { return p.Node != s.node })
	heading, box := area.CutTop(30)
	e.scriptHeading(heading, problems)
	e.ui.Paint().Fill(box, theme.Well, 0)
	imgui.SetCursorScreenPos(imgui.Vec2(box.Min))
	if imgui.BeginChildV("script "+s.node, imgui.Vec2{X: max(box.Width(), 1), Y: max(box.Height(), 1)}, false, imgui.WindowFlagsHorizontalScrollbar) {
		widget.WithFont(e.ui.Fonts.Mono, func() { e.scriptText(box, problems) })
	}
	imgui.EndChild()
	return rest
}

func (e *editor) scriptHeading(area geom.Rect, problems effect.Problems) {
	s, p, row := &e.script, e.ui.Paint(), area.Inset(theme.Padding, 0)
	p.Fill(area, theme.Panel, 0)
	edge, _ := area.CutTop(1)
	if p.Fill(edge, theme.Line, 0); s.focused {
		p.Fill(edge, theme.Accent, 0)
	}
	e.ui.WithMedium(theme.BodyText, func() { row.Min.X += p.Text(row, widget.AlignLeft, theme.Text, s.node) + theme.Padding })
	state := caption{"Applied as you type", theme.TextFaint}
	if s.unapplied() {
		state.text = "Editing…"
	} else if len(problems) > 0 {
		state = caption{format.Counted(len(problems), "problem"), model.SeverityColor(problems)}
	}
	e.ui.WithRegular(theme.SmallText, func() { p.Text(row, widget.AlignRight, state.ink, state.text) })
}

// cell is the room of some columns of a line.
func (s *scriptPanel) cell(line, from, to int) geom.Rect {
	return geom.Sized(s.origin.Shift(float32(from)*s.column, float32(line*codeLineHeight)), float32(to-from)*s.column, codeLineHeight)
}

func (s *scriptPanel) width(line int) int {
	if spans := s.lines[line]; len(spans) > 0 {
		return spans[len(spans)-1].End()
	}
	return 0
}

func (e *editor) scriptText(box geom.Rect, problems effect.Problems) {
	const margin, scrollbar = 6, 10
	s, corner := &e.script, geom.Point(imgui.CursorScreenPos())
	s.column = e.ui.TextWidth(strings.Repeat("0", 100)) / 100
	gutter, page := box.CutLeft(float32(max(len(strconv.Itoa(len(s.lines))), 2)+2) * s.column)
	s.origin = corner.Shift(gutter.Width()+margin, margin)
	room := geom.Rect{Min: corner, Max: corner.Add(geom.Point(imgui.ContentRegionAvail()))}
	for line := range s.lines {
		room = room.Union(s.cell(line, 0, s.width(line)+3).Inset(0, -margin))
	}
	e.pointAtScript(widget.Sense("text", room))
	if line, column := s.buffer.Locate(s.buffer.Caret()); s.reveal {
		caret := s.cell(line, column, column+1).Inset(-margin, -margin)
		imgui.SetScrollX(imgui.ScrollX() + max(caret.Max.X-page.Max.X+scrollbar, 0) + min(caret.Min.X-page.Min.X, 0))
		imgui.SetScrollY(imgui.ScrollY() + max(caret.Max.Y-page.Max.Y+scrollbar, 0) + min(caret.Min.Y-page.Min.Y, 0))
		s.reveal = false
	}
	first := max(int((box.Min.Y-s.origin.Y)/codeLineHeight), 0)
	for line := first; line < len(s.lines) && s.cell(line, 0, 0).Min.Y < box.Max.Y; line++ {
		here := slices.DeleteFunc(slices.Clone(problems), func(p effect.Problem) bool { return min(p.TextLine, len(s.lines)) != line+1 })
		e.scriptLine(line, gutter, page, here)
	}
}

func (e *editor) scriptLine(line int, gutter, page geom.Rect, problems effect.Problems) {
	s, p, ink := &e.script, e.ui.Paint(), theme.TextFaint.Alpha(0.7)
	row := geom.Sized(geom.Pt(gutter.Min.X, s.cell(line, 0, 0).Min.Y), page.Max.X-gutter.Min.X, codeLineHeight)
	caretLine, caretColumn := s.buffer.Locate(s.buffer.Caret())
	if s.focused && line == caretLine {
		ink = theme.TextSoft
		p.Fill(row, theme.White.Alpha(0.04), 0)
	}
	if len(problems) > 0 {
		if ink = model.SeverityColor(problems); s.unapplied() {
			ink = ink.Alpha(0.45) // it may be mended already
		}
		edge, _ := row.CutLeft(3)
		p.Fill(row, ink.Alpha(0.16), 0)
		if p.Fill(edge, ink, 0); widget.Hovering(row) {
			e.ui.WithRegular(theme.BodyText, func() { e.ui.Tooltip(format.Sentence(problems[0].Cause)) })
		}
	}
	number, _ := row.CutLeft(gutter.Width() - s.column)
	p.Text(number, widget.AlignRight, ink, strconv.Itoa(line+1))
	p.Clipped(page, func() {
		s.paintSelection(e.ui, line)
		for _, span := range s.lines[line] {
			p.Text(s.cell(line, span.Column, span.End()+1), widget.AlignLeft, codeColors[span.Class], span.Text)
		}
		if after := s.cell(line, s.width(line)+2, s.width(line)+2); len(problems) > 0 {
			after.Max.X = page.Max.X - theme.Padding
			e.ui.WithRegular(theme.SmallText, func() { p.Text(after, widget.AlignLeft, ink, format.Sentence(problems[0].Cause)) })
		}
		if still := e.ui.Now.Sub(s.touchedAt); s.focused && line == caretLine {
			if e.ui.RedrawBy(e.ui.Now.Add(blinkTime - still%blinkTime)); still%(2*blinkTime) < blinkTime {
				p.Fill(geom.Sized(s.cell(line, caretColumn, caretColumn).Min.Round(), 2, codeLineHeight), theme.Accent, 0)
			}
		}
	})
}

func (s *scriptPanel) paintSelection(ui *widget.Context, line int) {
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
	ui.Paint().Fill(s.cell(line, from, to), theme.Selection, 0)
}

// sourceControl stands for the text in the inspector, which is too narrow for code.
func (e *editor) sourceControl(area geom.Rect, s slot) {
	lines := strings.Count(strings.TrimRight(s.value.Text, "\n"), "\n") + 1
	if e.ui.Button("Edit "+format.Counted(lines, "line"), area, theme.Field) {
		e.script.focused, e.script.touchedAt = true, e.ui.Now
	}
}
