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
	name  string
	order int // from left to right; the graph is 0
	show  func(e *editor, area geom.Rect)
	badge func(e *editor) (text string, ink color) // may be nil; a short note after the name, such as a count
}

var tabs []tab

// addTab puts a page beside the graph. Call it from init.
func addTab(t tab) {
	tabs = append(tabs, t)
	slices.SortStableFunc(tabs, func(a, b tab) int { return a.order - b.order })
}

func init() {
	addTab(tab{name: graphTab, show: func(e *editor, area geom.Rect) { e.graphPanel(e.scriptPanel(area)) }})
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
	return tabs[max(0, slices.IndexFunc(tabs, func(t tab) bool { return t.name == e.layout.tab }))]
}

func (e *editor) tabbedPanel(strip, page geom.Rect) {
	const margin, gap = 12, 6
	if e.picker.opening {
		e.showTab(graphTab) // which is where it is shown
	}
	p := paint()
	p.fill(strip, colorPanel, 0)
	withFont(e.fonts.medium[smallText], func() {
		for _, t := range tabs {
			badge, badgeInk, width := "", colorTextFaint, textWidth(t.name)+2*margin
			if t.badge != nil {
				if badge, badgeInk = t.badge(e); badge != "" {
					width += gap + textWidth(badge)
				}
			}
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
			p.text(label, alignRight, badgeInk, badge)
		}
	})
	e.frontTab().show(e, page)
}
