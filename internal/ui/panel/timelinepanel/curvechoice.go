package timelinepanel

import (
	"slices"

	"mote/internal/effect/edit/keys"
	"mote/internal/ui/theme"
)

// mostUnasked is how many tracks the curve editor shows when the user has not picked them one by one.
const mostUnasked = 6

// chosenCurves is the tracks that the curve editor shows, and how.
type chosenCurves struct {
	track   keys.ID // the one in front, whose values the grid shows
	views   map[keys.ID]*trackView
	shared  bool // all have one range of values, where otherwise each fills the height
	steered bool // the user has zoomed or panned the values, so the spans no longer follow the keys
	stale   bool // the spans are to be fitted again
}

// trackView is how one track is shown.
type trackView struct {
	hidden    [4]bool // by component
	span      keys.Span
	component int // the one last pressed, which is drawn in front
}

// shownTrack is a track in the plot.
type shownTrack struct {
	ListedTrack
	*trackView
	color theme.Color
}

// choose brings a track to the front, and shows it if it was not shown.
func (c *chosenCurves) choose(id keys.ID) {
	c.track = id
	if c.views != nil && c.views[id] == nil {
		c.views[id] = &trackView{}
		c.refit()
	}
}

// showOnly shows some tracks, of which there must be one, in the place of all others.
func (c *chosenCurves) showOnly(tracks ...ListedTrack) {
	before := c.views
	c.views = map[keys.ID]*trackView{}
	if i := slices.IndexFunc(tracks, func(t ListedTrack) bool { return t.ID == c.track }); i < 0 {
		c.track = tracks[0].ID
	}
	for i, t := range tracks {
		if i >= mostUnasked && t.ID != c.track {
			continue
		}
		c.views[t.ID] = &trackView{}
		if view := before[t.ID]; view != nil {
			c.views[t.ID] = view
		}
	}
	c.refit()
}

// toggle shows a track beside the others, or hides it unless it is the last.
func (c *chosenCurves) toggle(id keys.ID, shown []shownTrack) {
	if c.views[id] == nil {
		c.choose(id)
	} else if len(shown) > 1 {
		delete(c.views, id)
		c.refit()
	}
}

func (c *chosenCurves) refit() { c.stale, c.steered = true, false }

// fit gives the tracks their spans, if they are stale or a curve has left its own.
func (c *chosenCurves) fit(shown []shownTrack) {
	outside := func(t shownTrack) bool { return !t.span.Holds(t.Track, t.components()) }
	if !c.stale && (c.steered || !slices.ContainsFunc(shown, outside)) {
		return
	}
	for _, t := range shown {
		if c.stale || c.shared || outside(t) {
			t.span = t.Fit(t.components())
		}
	}
	c.stale = false
	if !c.shared {
		return
	}
	all := shown[0].span
	for _, t := range shown {
		all = keys.Span{Low: min(all.Low, t.span.Low), High: max(all.High, t.span.High)}
	}
	for _, t := range shown {
		t.span = all
	}
}

// shown returns the tracks in the plot from back to front. There is one at least, if the graph has any.
func (tr *Tracks) shown() (shown []shownTrack) {
	c := &tr.chosen
	isShown := func(t ListedTrack) bool { return c.views[t.ID] != nil }
	if len(tr.all()) == 0 {
		return nil
	} else if !slices.ContainsFunc(tr.all(), isShown) {
		tracks := tr.focused()
		if front, exists := tr.Find(c.track); exists {
			tracks = append([]ListedTrack{front}, tracks...)
		}
		c.showOnly(tracks...)
	}
	for i, t := range tr.all() {
		if isShown(t) {
			shown = append(shown, shownTrack{t, c.views[t.ID], trackColor(i)})
		}
	}
	i := max(slices.IndexFunc(shown, func(t shownTrack) bool { return t.ID == c.track }), 0)
	front := shown[i]
	c.track = front.ID
	return append(slices.Delete(shown, i, i+1), front)
}

// components returns those that are shown, from back to front.
func (t shownTrack) components() (shown []int) {
	none := !slices.Contains(t.hidden[:t.Width()], false) // an undo has taken away the component that was left
	for i := range t.Width() {
		if component := (t.component + 1 + i) % t.Width(); !t.hidden[component] || none {
			shown = append(shown, component)
		}
	}
	return shown
}

// ink returns the colour of a component's curve.
func (t shownTrack) ink(component int) theme.Color {
	if t.Width() == 1 {
		return t.color
	}
	return theme.AxisColors[component]
}

// trackColor tells the tracks of numbers apart, by their places in the list. None is like the colour of an axis.
func trackColor(place int) theme.Color {
	colors := [...]theme.Color{theme.Key, 0x5fd3dcff, 0xf08fd0ff, 0xb49cf5ff, 0xf5975aff, 0xd3e58aff}
	return colors[place%len(colors)]
}
