package graph

import (
	"sync"

	"mote/assets"
	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/ui/geom"
)

// Preset is a ready-made group.
type Preset struct {
	Name, Help string
	Inputs     []effect.GroupInput
}

// presets reads only what is written, since describing a group would paint its textures and hold up the menu.
var presets = sync.OnceValue(func() (all []Preset) {
	for _, name := range assets.Presets() {
		data, _ := assets.Preset(name)
		if doc, err := effect.Parse(name, data); err == nil && doc.Groups[name] != nil {
			all = append(all, Preset{name, doc.Groups[name].Doc, doc.Groups[name].Inputs})
		}
	}
	return all
})

// Presets returns the ready-made groups, but for any that one of the document's own hides by having its name.
func (c *Canvas) Presets() (offered []Preset) {
	for _, preset := range presets() {
		if c.history.Document().Groups[preset.Name] == nil {
			offered = append(offered, preset)
		}
	}
	return offered
}

// AddPreset places a ready-made group at a point of the canvas, selects it and returns its id.
// The node shows the input that it was found by, if any.
func (c *Canvas) AddPreset(p Preset, input string, at geom.Point) string {
	node := effect.Node{Type: schema.GroupType, Inputs: map[string]effect.Value{schema.OfInput: effect.TextOf(p.Name)}}
	id := c.history.Document().FreeID(p.Name)
	c.sought[id] = input
	c.add(&schema.Type{Title: Label(p.Name)}, id, node, at, nil)
	return id
}
