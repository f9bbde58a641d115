package graph

import (
	"sync"

	"mote/assets"
	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/ui/geom"
)

// Preset is a ready-made group.
type Preset struct{ Name, Help string }

// presets reads only the help, since describing a group would paint its textures and hold up the menu.
var presets = sync.OnceValue(func() (all []Preset) {
	for _, name := range assets.Presets() {
		data, _ := assets.Preset(name)
		if doc, err := effect.Parse(name, data); err == nil && doc.Groups[name] != nil {
			all = append(all, Preset{name, doc.Groups[name].Doc})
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

// AddPreset places a ready-made group at a point of the canvas, and selects it.
func (c *Canvas) AddPreset(p Preset, at geom.Point) {
	node := effect.Node{Type: schema.GroupType, Inputs: map[string]effect.Value{schema.OfInput: effect.TextOf(p.Name)}}
	c.add(&schema.Type{Title: Label(p.Name)}, p.Name, node, at, nil)
}
