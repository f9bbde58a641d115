package ui

import (
	"slices"

	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

const (
	tabsHeight = 30

	graphTab     = "Graph"
	particlesTab = "Particles"
	playTestTab  = "Play-test"
)

// tab is a page that shares the graph's area.
type tab struct {
	name string
	show func(area geom.Rect)
}

// ShowTab brings the page of some name to the front.
func (w *Workspace) ShowTab(name string) {
	if name != graphTab {
		w.Script.Apply()
		w.Script.Focused = false
	}
	w.layout.tab = name
}

// shownTabs leaves only the graph beside a play-test's page, since the other pages are about the timeline's frames.
func (w *Workspace) shownTabs() []tab {
	if w.model.PlayTest != nil {
		return []tab{w.tabs[0], {playTestTab, w.PlayTestPage.Show}}
	}
	return w.tabs
}

func (w *Workspace) frontTab() tab {
	tabs := w.shownTabs()
	return tabs[max(0, slices.IndexFunc(tabs, func(t tab) bool { return t.name == w.layout.tab }))]
}

func (w *Workspace) tabbedPanel(strip, page geom.Rect) {
	const margin = 12
	if w.Graph.Picker.Opening {
		w.ShowTab(graphTab) // which is where it is shown
	}
	p := w.ui.Paint()
	p.Fill(strip, theme.Panel, 0)
	w.ui.WithMedium(theme.SmallText, func() {
		for _, t := range w.shownTabs() {
			width := w.ui.TextWidth(t.name) + 2*margin
			var area geom.Rect
			area, strip = strip.CutLeft(float32(int(width + 1)))
			touch, ink := widget.Sense("tab "+t.name, area), theme.TextFaint
			if touch.Pressed {
				w.ShowTab(t.name)
			}
			if t.name == w.frontTab().name {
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
	w.frontTab().show(page)
}

func (w *Workspace) listParticles(system string) {
	w.Particles.System = system
	w.ShowTab(particlesTab)
}
