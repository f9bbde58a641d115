package ui

import (
	"slices"

	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

const (
	tabsHeight = 30

	graphTab      = "Graph"
	particlesTab  = "Particles"
	statisticsTab = "Statistics"
)

// tab is a page that shares the graph's panel.
type tab struct {
	name string
	show func(area geom.Rect)
}

// buildTabs lists the pages from left to right.
func (e *editor) buildTabs() []tab {
	return []tab{
		{graphTab, func(area geom.Rect) { e.graph.Show(e.script.Show(area)) }},
		{particlesTab, func(area geom.Rect) { e.particles.Show(area, e.viewport.Frame, e.running()) }},
		{statisticsTab, func(area geom.Rect) { e.statistics.Show(area, e.viewport.Frame) }},
	}
}

// showTab brings a page to the front.
func (e *editor) showTab(name string) {
	if name != graphTab {
		e.script.Apply()
		e.script.Focused = false
	}
	e.layout.tab = name
}

func (e *editor) frontTab() tab {
	return e.tabs[max(0, slices.IndexFunc(e.tabs, func(t tab) bool { return t.name == e.layout.tab }))]
}

func (e *editor) tabbedPanel(strip, page geom.Rect) {
	const margin = 12
	if e.graph.Picker.Opening {
		e.showTab(graphTab) // which is where it is shown
	}
	p := e.ui.Paint()
	p.Fill(strip, theme.Panel, 0)
	e.ui.WithMedium(theme.SmallText, func() {
		for _, t := range e.tabs {
			width := e.ui.TextWidth(t.name) + 2*margin
			var area geom.Rect
			area, strip = strip.CutLeft(float32(int(width + 1)))
			touch, ink := widget.Sense("tab "+t.name, area), theme.TextFaint
			if touch.Pressed {
				e.showTab(t.name)
			}
			if t.name == e.frontTab().name {
				_, face := area.CutTop(3)
				p.FillTop(face, theme.Canvas, theme.Rounding+1)
				ink = theme.Text
			} else if touch.Hovered {
				ink = theme.TextSoft
			}
			_, label := area.Inset(margin, 0).CutTop(3)
			p.Text(label, widget.AlignLeft, ink, t.name)
		}
	})
	e.frontTab().show(page)
}

func (e *editor) listParticles(system string) {
	e.particles.System = system
	e.showTab(particlesTab)
}
