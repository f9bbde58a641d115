package graph

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"mote/assets"
	"mote/internal/effect"
	"mote/internal/effect/edit/rework"
	"mote/internal/ui/geom"
)

// Template is a small working effect, which starts a new one or joins another as a layer.
type Template struct {
	Name, Help string
	doc        *effect.Document
}

// Templates returns those that are built in.
var Templates = sync.OnceValue(func() (all []Template) {
	for _, name := range assets.Templates() {
		data, _ := assets.Template(name)
		if doc, err := effect.Parse(name, data); err == nil {
			all = append(all, Template{name, strings.TrimSpace(doc.Comments[""]), doc})
		}
	}
	return all
})

// AddTemplate adds a template's nodes in a comment frame, to the right of the graph or below it.
// An empty effect also takes its picture, and its camera and duration unless it has its own.
func (c *Canvas) AddTemplate(t Template) {
	doc := c.history.Document()
	layer := *t.doc
	layer.Nodes = maps.Clone(layer.Nodes)
	maps.DeleteFunc(layer.Nodes, func(_ string, n *effect.Node) bool { return strings.HasPrefix(n.Type, "scene.") })
	var edits []effect.Edit
	if len(doc.Nodes) == 0 && doc.Inside == "" {
		layer.Nodes = t.doc.Nodes
		if doc.Camera == nil {
			edits = append(edits, effect.SetCamera(t.doc.Camera))
		}
		if doc.Duration == effect.New().Duration {
			edits = append(edits, effect.SetTiming(doc.FPS, t.doc.Duration))
		}
	}

	paste, ids := rework.Graph{Document: c.Pinned(), File: c.file}.Paste(rework.Graph{Document: &layer}, [2]float64{})
	pasted := paste.Apply(doc)
	arriving := slices.DeleteFunc(c.newModel(pasted, func(string) bool { return true }).Boxes, func(b *Box) bool {
		return !slices.Contains(ids, b.ID)
	})
	separate(arriving)
	bounds, _ := Bounds(arriving)
	around := frameAround(bounds)
	by := c.Model().nextPlace().Sub(around.Min).Round()
	corners := map[string]geom.Point{}
	for _, box := range arriving {
		corners[box.ID] = box.Rect.Min.Add(by)
	}
	frame := t.doc.Frames[0]
	placeFrame(&frame, shifted(around, by))
	edits = append(edits, moveTo(corners), effect.SetFrames("", append(c.Model().writtenFrames(doc), frame)))
	c.history.Do(effect.Together("Add "+t.Name, append([]effect.Edit{paste}, edits...)...))

	// The emitter has what is changed first.
	c.Select(slices.DeleteFunc(ids, func(id string) bool { return !strings.HasPrefix(pasted.Nodes[id].Type, "emitter.") })...)
	c.View.Reveal(&Box{Rect: shifted(around, by)})
}

// nextPlace is the corner for a further block of nodes, on the side that keeps the graph wider than it is high.
func (m *Model) nextPlace() geom.Point {
	const gap, widest = 30, 2.5
	extent := m.Extent()
	if extent.Width() > widest*extent.Height() {
		return geom.Pt(extent.Min.X, extent.Max.Y+gap)
	}
	return geom.Pt(extent.Max.X+gap, extent.Min.Y)
}
