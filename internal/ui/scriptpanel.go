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
	"mote/internal/ui/geom"
)

const (
	codeText       = 14
	codeLineHeight = 19
	// applyDelay is the pause in typing after which a script is compiled. Half-typed lines are then rarely faulted.
	applyDelay = 600 * time.Millisecond
	blinkTime  = 530 * time.Millisecond
)

var codeColors = [...]color{
	code.Plain: colorTextSoft, code.Comment: colorTextFaint, code.Text: 0x9fcb7aff,
	code.Number: 0xf0b06aff, code.Name: colorText, code.Keyword: 0xc39cf5ff,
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
	if selection := e.canvas.Selection(); len(selection) == 1 {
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
	node := e.session.Graph().Nodes[id]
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
		e.session.History.Do(effect.SetInput(s.node, s.input, effect.TextOf(s.applied)))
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
	case e.now.Before(due):
		e.redrawBy(due)
	default:
		text, done := s.buffer.String(), make(chan string, 1)
		rehearse := e.session.Rehearsal(effect.SetInput(s.node, s.input, effect.TextOf(text)))
		s.rehearsing = done
		e.background.Go(func() {
			rehearse()
			done <- text
			e.wake()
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
	if box := e.canvas.Model().Box(s.node); s.lines == nil && box != nil { // it has just opened, perhaps over its node
		e.canvas.View.Area = rest
		e.canvas.View.Reveal(box)
	}
	if imgui.IsMouseClicked(leftButton) || imgui.IsMouseClicked(rightButton) {
		s.focused = s.focused && area.Contains(pointer())
	}
	if s.focused = s.focused && e.dialog == nil; s.focused {
		e.typeScript()
	}
	e.applyScriptSoon()
	if text := s.buffer.String(); s.lines == nil || text != s.text {
		s.text, s.lines = text, code.Lines(text)
	}
	problems := slices.DeleteFunc(e.problems(), func(p effect.Problem) bool { return p.Node != s.node })
	heading, box := area.CutTop(30)
	e.scriptHeading(heading, problems)
	paint().fill(box, colorWell, 0)
	imgui.SetCursorScreenPos(imgui.Vec2(box.Min))
	if imgui.BeginChildV("script "+s.node, imgui.Vec2{X: max(box.Width(), 1), Y: max(box.Height(), 1)}, false, imgui.WindowFlagsHorizontalScrollbar) {
		withFont(e.fonts.mono, func() { e.scriptText(box, problems) })
	}
	imgui.EndChild()
	return rest
}

func (e *editor) scriptHeading(area geom.Rect, problems effect.Problems) {
	s, p, row := &e.script, paint(), area.Inset(padding, 0)
	p.fill(area, colorPanel, 0)
	edge, _ := area.CutTop(1)
	if p.fill(edge, colorLine, 0); s.focused {
		p.fill(edge, colorAccent, 0)
	}
	withFont(e.fonts.medium[bodyText], func() { row.Min.X += p.text(row, alignLeft, colorText, s.node) + padding })
	state := caption{"Applied as you type", colorTextFaint}
	if s.unapplied() {
		state.text = "Editing…"
	} else if len(problems) > 0 {
		state = caption{counted(len(problems), "problem"), severityColor(problems)}
	}
	withFont(e.fonts.regular[smallText], func() { p.text(row, alignRight, state.ink, state.text) })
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
	s.column = textWidth(strings.Repeat("0", 100)) / 100
	gutter, page := box.CutLeft(float32(max(len(strconv.Itoa(len(s.lines))), 2)+2) * s.column)
	s.origin = corner.Shift(gutter.Width()+margin, margin)
	room := geom.Rect{Min: corner, Max: corner.Add(geom.Point(imgui.ContentRegionAvail()))}
	for line := range s.lines {
		room = room.Union(s.cell(line, 0, s.width(line)+3).Inset(0, -margin))
	}
	e.pointAtScript(sense("text", room))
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
	s, p, ink := &e.script, paint(), colorTextFaint.alpha(0.7)
	row := geom.Sized(geom.Pt(gutter.Min.X, s.cell(line, 0, 0).Min.Y), page.Max.X-gutter.Min.X, codeLineHeight)
	caretLine, caretColumn := s.buffer.Locate(s.buffer.Caret())
	if s.focused && line == caretLine {
		ink = colorTextSoft
		p.fill(row, colorWhite.alpha(0.04), 0)
	}
	if len(problems) > 0 {
		if ink = severityColor(problems); s.unapplied() {
			ink = ink.alpha(0.45) // it may be mended already
		}
		edge, _ := row.CutLeft(3)
		p.fill(row, ink.alpha(0.16), 0)
		if p.fill(edge, ink, 0); hovering(row) {
			withFont(e.fonts.regular[bodyText], func() { e.tooltip(sentence(problems[0].Cause)) })
		}
	}
	number, _ := row.CutLeft(gutter.Width() - s.column)
	p.text(number, alignRight, ink, strconv.Itoa(line+1))
	p.clipped(page, func() {
		s.paintSelection(line)
		for _, span := range s.lines[line] {
			p.text(s.cell(line, span.Column, span.End()+1), alignLeft, codeColors[span.Class], span.Text)
		}
		if after := s.cell(line, s.width(line)+2, s.width(line)+2); len(problems) > 0 {
			after.Max.X = page.Max.X - padding
			withFont(e.fonts.regular[smallText], func() { p.text(after, alignLeft, ink, sentence(problems[0].Cause)) })
		}
		if still := e.now.Sub(s.touchedAt); s.focused && line == caretLine {
			if e.redrawBy(e.now.Add(blinkTime - still%blinkTime)); still%(2*blinkTime) < blinkTime {
				p.fill(geom.Sized(s.cell(line, caretColumn, caretColumn).Min.Round(), 2, codeLineHeight), colorAccent, 0)
			}
		}
	})
}

func (s *scriptPanel) paintSelection(line int) {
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
	paint().fill(s.cell(line, from, to), colorSelection, 0)
}

// sourceControl stands for the text in the inspector, which is too narrow for code.
func (e *editor) sourceControl(area geom.Rect, s slot) {
	lines := strings.Count(strings.TrimRight(s.value.Text, "\n"), "\n") + 1
	if button("Edit "+counted(lines, "line"), area, colorField) {
		e.script.focused, e.script.touchedAt = true, e.now
	}
}
