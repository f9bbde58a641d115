package viewport

import (
	"mote/internal/ui/geom"
	"mote/internal/ui/model"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// stage is what every part of the viewport works with: the window, the document, and how the effect is looked at.
type stage struct {
	ui    *widget.Context
	model *model.Model
	host  Host

	camera  camera
	shot    shot
	options options

	rendering rendering

	comparing bool // four seeds are on show
}

// pixels returns the size of a picture in the framebuffer.
func (s *stage) pixels(scale float32) (width, height int) {
	return max(int(s.camera.size.X*scale), 1), max(int(s.camera.size.Y*scale), 1)
}

func (s *stage) canFire() bool {
	if test := s.model.PlayTest; test != nil {
		return len(test.Info.Triggers) > 0
	}
	return !s.comparing && s.model.Session.Effect != nil && s.model.Session.Effect.TakesPushes()
}

// badge is a line of text in the middle of the viewport, at some height above its foot.
func (s *stage) badge(area geom.Rect, height float32, ink theme.Color, text string) {
	p := s.ui.Paint()
	s.ui.WithMedium(theme.SmallText, func() {
		width := min(s.ui.TextWidth(text)+38, area.Width())
		badge := geom.Sized(geom.Pt(area.Center().X-width/2, area.Max.Y-height).Round(), width, 24)
		p.Fill(badge, theme.Shadow.Alpha(0.9), 12)
		p.Outline(badge, ink.Alpha(0.5), 12, 1)
		dot, label := badge.CutLeft(24)
		p.Disc(dot.Center().Shift(2, 0), 3, ink)
		p.Text(label, widget.AlignLeft, ink, text)
	})
}

func (s *stage) paintViewTool(tool viewTool, help string, symbol widget.Icon, on bool) {
	p, ink := s.ui.Paint(), theme.TextSoft
	if on {
		ink = theme.Text
		p.Fill(tool.area.Inset(2, 2), theme.Selection, theme.Rounding)
	} else if tool.touch.Hovered {
		p.Fill(tool.area.Inset(2, 2), theme.FieldHot, theme.Rounding)
	}
	symbol(p, tool.area.Center().Round(), ink)
	if tool.touch.Hovered {
		s.ui.Tooltip(help)
	}
}
