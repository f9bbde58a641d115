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

// AddTemplate adds a template's nodes in a comment frame, in the free space nearest to a point of the canvas.
// An empty effect also takes its picture, and its camera and duration unless it has its own.
func (c *Canvas) AddTemplate(t Template, at geom.Point) {
	doc := c.history.Document()
	layer := *t.doc
	layer.Nodes = maps.Clone(layer.Nodes)
	maps.DeleteFunc(layer.Nodes, func(_ string, n *effect.Node) bool { return ofScene(n.Type) })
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
	bounds, _ := Bounds(slices.DeleteFunc(slices.Clone(arriving), func(b *Box) bool { return ofScene(b.Type.Name) }))
	around := frameAround(bounds)
	by := at.Round().Sub(around.Min)
	by = by.Add(moveClear(shifted(around, by), c.Model().occupied()))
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

// ofScene reports whether a type of node applies to the whole effect, and so belongs to no layer.
func ofScene(nodeType string) bool { return strings.HasPrefix(nodeType, "scene.") }

// occupied returns the places of all boxes and frames, with a margin.
func (m *Model) occupied() (rects []geom.Rect) {
	for _, box := range m.Boxes {
		rects = append(rects, box.Rect.Inset(-columnGap/2, -rowGap))
	}
	for _, f := range m.Frames {
		rects = append(rects, f.Rect.Inset(-columnGap/2, -rowGap))
	}
	return rects
}
