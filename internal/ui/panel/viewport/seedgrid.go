package viewport

import (
	"strconv"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// seedCells returns where the pictures lie. They are of one size, so the renderer keeps its buffers from each to the next.
func seedCells(viewport geom.Rect) (cells [seedCount]geom.Rect) {
	const gap = 2
	width, height := float32(int(viewport.Width()-gap)/2), float32(int(viewport.Height()-gap)/2)
	for i := range cells {
		corner := viewport.Min.Shift(float32(i%2)*(viewport.Width()-width), float32(i/2)*(viewport.Height()-height))
		cells[i] = geom.Sized(corner, width, height)
	}
	return cells
}

// showSeeds is Show while four seeds are on show. A click then chooses a seed, so there are no handles.
func (v *Panel) showSeeds(area geom.Rect) {
	s, cells := &v.Seeds, seedCells(area)
	if !s.takeFrames() && !v.Drawing() {
		v.ui.RedrawBy(s.takenAt.Add(seekPatience))
	}
	v.camera.size = cells[0].Size()
	v.followCamera()
	v.framing.collect()
	leave := senseButton("leave the seeds", backendSwitchArea(area))
	roll := senseButton("other seeds", playTestButtonArea(area, false))
	const roomForTools = 400 // they would cover much of a narrower picture
	roomy := cells[0].Width() >= roomForTools
	var tools [viewToolCount]viewTool
	if roomy {
		tools = v.toolbar.sense(area)
		v.compass.sense(area)
	}
	t := widget.SenseButtons("viewport", area, widget.AnyButton)
	v.camera.steer(t, cells[0], v.ui.Input.Holding(glfw.ModShift))
	clicked := v.trigger.clicked(t)
	v.trigger.work(t, area, true)

	v.ui.Paint().Fill(area, theme.Line, 0)
	pointed := -1
	for i, cell := range cells {
		if t.Hovered && cell.Contains(widget.Pointer()) && (!t.Held || v.trigger.clicking) {
			pointed = i
		}
		s.paintCell(i, cell, i == pointed)
	}
	v.Picture.mark(cells[0])
	v.framing.mark(area)
	v.paintTextButton(roll, "Other seeds", "Show three other seeds (Shift+4)", theme.Panel)
	v.paintTextButton(leave, "Leave", "Keep the present seed (Escape)", theme.Selection)
	if roomy {
		v.toolbar.paint(tools)
		v.compass.paint()
	}
	v.toolbar.backgroundPopup(area)
	switch {
	case clicked && pointed >= 0:
		s.choose(pointed)
	case roll.touch.Clicked:
		s.roll()
	case leave.touch.Clicked:
		s.Leave()
	}
}

func (s *Seeds) paintCell(i int, cell geom.Rect, pointed bool) {
	p, picture := s.ui.Paint(), s.pictures()[i]
	picture.plan()
	picture.paint(i, cell)
	if pointed {
		p.Outline(cell.Inset(1, 1), theme.Accent, 0, 2)
	}
	seed, note := s.describe(i)
	if pointed && note.ink == theme.TextSoft {
		note = caption{"Click to take it", theme.Accent}
		if i == 0 {
			note.text = "Click to keep it"
		}
	}
	// The labels are at the foot, since the top right has buttons.
	row, _ := cell.Inset(theme.Padding, 8).CutBottom(20)
	var title string
	var titleWidth float32
	s.ui.WithMedium(theme.BodyText, func() { title, titleWidth = s.ui.Fit("Seed "+strconv.FormatInt(seed, 10), row.Width()) })
	s.ui.WithRegular(theme.SmallText, func() {
		_, rest := row.CutLeft(titleWidth + 8)
		text, width := s.ui.Fit(note.text, rest.Width())
		if text != "" {
			width += 8
		}
		captionPlate(s.ui, geom.Sized(row.Min, titleWidth+width, row.Height()))
		p.Text(rest, widget.AlignLeft, note.ink, text)
	})
	s.ui.WithMedium(theme.BodyText, func() { p.Text(row, widget.AlignLeft, theme.Text, title) })
}

// describe returns a picture's seed, and what else there is to say of it.
func (s *Seeds) describe(i int) (seed int64, note caption) {
	if i == 0 {
		seed, note = s.model.Session.Document().Seed, s.own.note()
		if note.text == "" {
			note = caption{"present", theme.TextSoft}
		}
		return seed, note
	}
	t := &s.takes[i-1]
	status, frame := t.player.Status(), t.picture.Frame
	switch {
	case !t.loaded:
		return s.wanted[i-1], caption{"Loading…", theme.Warning}
	case t.failed:
		note = caption{"The effect does not compile with this seed", theme.Error}
	case t.picture.failure != nil:
		note = caption{format.Sentence(t.picture.failure.Error()), theme.Error}
	case status.Problems.Fatal():
		note = caption{format.Sentence(status.Problems[0].Cause), theme.Error}
	case frame == nil || t.rolled || status.Pending && (status.Behind || !s.host.Running() && frame.Number != s.model.Clock.Frame):
		note = caption{"Simulating…", theme.Warning}
	case t.picture.wanted.stride > 1:
		note = caption{"1 in " + strconv.Itoa(t.picture.wanted.stride) + " drawn", theme.TextSoft}
	default:
		note.ink = theme.TextSoft
	}
	return t.seed, note
}

func senseButton(id string, area geom.Rect) (button viewTool) {
	if area != (geom.Rect{}) {
		button = viewTool{area, widget.Sense(id, area)}
	}
	return button
}

func (s *stage) paintTextButton(button viewTool, label, help string, fill theme.Color) {
	if button.area == (geom.Rect{}) {
		return
	}
	s.ui.Paint().Fill(button.area, button.touch.Shade(fill), theme.Rounding+1)
	s.ui.WithMedium(theme.SmallText, func() { s.ui.Paint().Text(button.area, widget.AlignCenter, theme.Text, label) })
	if button.touch.Hovered {
		s.ui.Tooltip(help)
	}
}

// seedsButtonArea lies beside the button of the play-test. Like that, it is empty where it would cover the count of particles.
func seedsButtonArea(viewport geom.Rect) geom.Rect {
	beside := playTestButtonArea(viewport, false)
	area := geom.Sized(beside.Min.Shift(-viewToolSide-6, 0), viewToolSide, beside.Height())
	if area.Min.X < viewport.Min.X+captionRoom {
		return geom.Rect{}
	}
	return area
}

// useButton draws the button that shows four seeds, and acts on a click.
func (s *Seeds) useButton(button viewTool) {
	if button.area == (geom.Rect{}) {
		return
	}
	s.ui.Paint().Fill(button.area, theme.Panel, theme.Rounding+1)
	s.paintViewTool(button, "Compare four seeds (4)", iconDie, false)
	if button.touch.Clicked {
		s.toggle()
	}
}

func iconDie(p widget.Painter, at geom.Point, c theme.Color) {
	p.Outline(geom.Sized(at.Shift(-7, -7), 14, 14), c, 3, 1.2)
	for _, pip := range []geom.Point{{X: 1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: 1}, {X: -1, Y: -1}} {
		p.Disc(at.Add(pip.Scale(2.8)), 1.4, c)
	}
}
