package graphpanel

import "mote/internal/ui/geom"

// What the tests in package graphpanel_test need of the private state.

var (
	FieldRects  = fieldRects
	FieldKindOf = fieldKindOf
)

func (gp *Panel) PopupCorner() geom.Point { return gp.overlay.open.corner }
func (gp *Panel) FrameAll()               { gp.nav.frameAll() }
func (gp *Panel) SaveToLibrary()          { gp.Groups.saveToLibrary() }
func (gp *Panel) PreviewsPainted() int    { return len(gp.previews.shown) }
