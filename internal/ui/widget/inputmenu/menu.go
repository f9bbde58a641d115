// Package inputmenu is the menu that a right click on an input opens, in the inspector or on a node.
package inputmenu

import (
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect"
	"mote/internal/effect/edit/keys"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/model"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
)

const popupID = "input menu"

// Menu offers the ways to feed one input. Its entries are worked out once, when it opens.
type Menu struct {
	ui    *widget.Context
	model *model.Model
	host  Host

	Entries []Entry
	title   string           // names the input, whose row the menu may cover
	of      *effect.Document // the graph that the entries would edit
}

// Host is what the menu asks of the window around it.
type Host struct {
	GoTo      func(node, input string)
	ShowTrack func(keys.ID)
}

// Entry is one row of the menu.
type Entry struct {
	Label  string
	Reason string    // why it cannot be chosen, or ""
	Area   geom.Rect // where it was last drawn

	checked, ruled bool // a ruled entry has a line above it
	choose         func()
}

// New returns the menu of one window.
func New(ui *widget.Context, m *model.Model, host Host) *Menu {
	return &Menu{ui: ui, model: m, host: host}
}

// Open opens the menu at the pointer, for an input or an attribute. Show must follow, under the same imgui id.
func (m *Menu) Open(s control.Slot) {
	m.Entries, m.of = m.entriesFor(s), m.model.Session.Graph()
	m.title = graph.Label(s.Input.Name)
	imgui.OpenPopup(popupID)
}

// Show draws the menu, if it was opened under the current imgui id.
func (m *Menu) Show() {
	m.ui.Popup(popupID, func() {
		if m.of != m.model.Session.Graph() {
			imgui.CloseCurrentPopup()
			return
		}
		m.ui.MenuItem(m.title, "", false, false)
		for i := range m.Entries {
			entry := &m.Entries[i]
			if entry.ruled || i == 0 {
				imgui.Separator()
			}
			if entry.Reason != "" {
				m.ui.RefusedItem(entry.Label, entry.Reason)
				continue
			}
			chosen := m.ui.MenuItem(entry.Label, "", entry.checked, true)
			entry.Area = geom.Between(geom.Point(imgui.ItemRectMin()), geom.Point(imgui.ItemRectMax()))
			if chosen {
				entry.choose()
			}
		}
	})
}
