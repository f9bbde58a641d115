package timelinepanel

import (
	"mote/internal/effect/edit/keys"
	"mote/internal/effect/edit/layers"
	"mote/internal/ui/geom"
	"mote/internal/ui/timeaxis"
)

// What the tests in package timelinepanel_test need of the private state.

const (
	CacheLaneHeight = cacheLaneHeight
	BarLaneHeight   = barLaneHeight
	KeyLaneHeight   = keyLaneHeight
	TrackRowHeight  = trackRowHeight
)

type CurvePlot = curvePlot

var (
	Pixel         = pixel
	DivideSidebar = divideSidebar
)

func (tl *Panel) Axis(track geom.Rect) timeaxis.Axis { return tl.axis(track) }
func (tl *Panel) Sheet() *layers.Sheet               { return tl.layers.sheet }
func (tl *Panel) View() *timeaxis.View               { return &tl.view }
func (tl *Panel) Profile() *timeaxis.Profile         { return &tl.cache.profile }

func (tl *Panel) Curve() (keys.ID, keys.Span) {
	shown := tl.Tracks.shown()
	return shown[len(shown)-1].ID, shown[len(shown)-1].span
}

// Spans returns the range of values of each track that the curve editor shows.
func (tl *Panel) Spans() map[string]keys.Span {
	spans := map[string]keys.Span{}
	for _, t := range tl.Tracks.shown() {
		spans[t.ID.Node] = t.span
	}
	return spans
}
