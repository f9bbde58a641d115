package ui

import (
	"slices"

	"mote/internal/ui/geom"
)

const (
	tabsHeight = 30
	graphTab   = "Graph"
)

// tab is a page that shares the graph's panel.
type tab struct {
	name string
	show func(area geom.Rect)
}

// buildTabs lists the pages from left to right.
func (e *editor) buildTabs() []tab {
	return []tab{
		{graphTab, func(area geom.Rect) { e.graphPanel(e.scriptPanel(area)) }},
		{particlesTab, e.particlePanel},
		{statisticsTab, e.statisticsPanel},
	}
}

// showTab brings a page to the front.
func (e *editor) showTab(name string) {
	if name != graphTab {
		e.applyScript()
		e.script.focused = false
	}
	e.layout.tab = name
}

func (e *editor) frontTab() tab {
	return e.tabs[max(0, slices.IndexFunc(e.tabs, func(t tab) bool { return t.name == e.layout.tab }))]
}

func (e *editor) tabbedPanel(strip, page geom.Rect) {
	const margin = 12
	if e.picker.opening {
		e.showTab(graphTab) // which is where it is shown
	}
	p := paint()
	p.fill(strip, colorPanel, 0)
	withFont(e.fonts.medium[smallText], func() {
		for _, t := range e.tabs {
			width := textWidth(t.name) + 2*margin
			var area geom.Rect
			area, strip = strip.CutLeft(float32(int(width + 1)))
			touch, ink := sense("tab "+t.name, area), colorTextFaint
			if touch.pressed {
				e.showTab(t.name)
			}
			if t.name == e.frontTab().name {
				_, face := area.CutTop(3)
				p.fillTop(face, colorCanvas, rounding+1)
				ink = colorText
			} else if touch.hovered {
				ink = colorTextSoft
			}
			_, label := area.Inset(margin, 0).CutTop(3)
			p.text(label, alignLeft, ink, t.name)
		}
	})
	e.frontTab().show(page)
}
