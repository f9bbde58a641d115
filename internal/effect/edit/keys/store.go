package keys

import (
	"cmp"
	"maps"
	"slices"

	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/nodes"
)

const keysInput, interpolationInput = "keys", "interpolation"

// Find returns a track. It has no keys if its holder is missing, has none, or has faulty ones.
func Find(doc *effect.Document, id ID) Track {
	var literal effect.Value
	var interpolation string
	if node := doc.Nodes[id.Node]; id.Parameter != "" {
		literal, interpolation = doc.Parameters[id.Parameter].Keys, doc.Parameters[id.Parameter].Interpolation
	} else if id.Camera != "" {
		keyed := doc.Camera.OrDefault().Keyed[id.Camera]
		literal, interpolation = keyed.Keys, keyed.Interpolation
	} else if node != nil && node.Type == schema.KeyframesType {
		var given bool
		literal, given = node.Inputs[keysInput]
		if !given {
			literal = resolve.Describe(nodes.All, doc, id.Node, resolve.Settings{}).Input(keysInput).Default
		}
		interpolation = node.Inputs[interpolationInput].Text
	}
	read, _ := effect.ReadKeys(literal)
	t := Track{ID: id, Interpolation: cmp.Or(interpolation, effect.Interpolations[0]), Switch: len(read) > 0, FPS: doc.FPS}
	for _, key := range read {
		numbers, _ := numbersOf(key.Value)
		t.Keys, t.Switch = append(t.Keys, Key{key.Time, numbers, key.Shape}), t.Switch && key.Value.Kind == effect.Bool
	}
	t.Keys = tidy(t.Keys)
	return t
}

// Linked returns the track that an input's value links to. It has no keys if the value is anything else.
func Linked(doc *effect.Document, value effect.Value) Track {
	if value.Kind != effect.Link {
		return Track{}
	}
	id, _ := effect.SplitLink(doc.Nodes, value.Text)
	return Find(doc, ID{Node: id})
}

// All returns the tracks that have keys: the parameters' by name, the nodes' by id, and then the camera's.
func All(doc *effect.Document) (tracks []Track) {
	for _, name := range slices.Sorted(maps.Keys(doc.Parameters)) {
		tracks = append(tracks, Find(doc, ID{Parameter: name}))
	}
	for _, id := range doc.IDs() {
		tracks = append(tracks, Find(doc, ID{Node: id}))
	}
	return slices.DeleteFunc(append(tracks, OfCamera(doc)...), func(t Track) bool { return len(t.Keys) == 0 })
}

// Start returns an empty track for a new node, whose id is a name or close to it.
func Start(doc *effect.Document, name string) Track { return Find(doc, ID{Node: doc.FreeID(name)}) }

// Value returns the keys as a file holds them.
func (t Track) Value() effect.Value {
	keys := make([]effect.Key, len(t.Keys))
	for i, key := range t.Keys {
		keys[i] = effect.Key{Time: key.Time, Value: t.Literal(key.Value), Shape: key.Shape}
	}
	return effect.KeysOf(keys...)
}

// Curve returns the track's value as a function of seconds, just as the effect sees it. The track must have keys.
func (t Track) Curve() func(seconds float64) []float64 {
	at := schema.ParameterOverTime(effect.Parameter{Keys: t.Value(), Interpolation: t.Interpolation})
	return func(seconds float64) []float64 {
		numbers, _ := numbersOf(at(seconds))
		return numbers
	}
}

// Node returns a new node that holds the keys.
func (t Track) Node() effect.Node {
	return effect.Node{Type: schema.KeyframesType, Inputs: map[string]effect.Value{keysInput: t.Value()}}
}

// Store returns the edit that writes the track to its holder. If no key is left, whatever followed the
// track keeps the value that it had on a frame.
func (t Track) Store(doc *effect.Document, frame int) effect.Edit {
	stored := Find(doc, t.ID)
	switch {
	case len(t.Keys) == 0 && len(stored.Keys) == 0:
		return effect.Together("")
	case t.ID.Camera != "":
		return t.storeInCamera(stored, frame)
	case len(t.Keys) == 0:
		return freeze(doc, t.ID, stored.ValueOn(frame))
	case t.ID.Parameter != "" && t.Interpolation == stored.Interpolation:
		return effect.SetParameterKeys(t.ID.Parameter, t.Value(), doc.Parameters[t.ID.Parameter].Interpolation)
	case t.ID.Parameter != "":
		return effect.SetParameterKeys(t.ID.Parameter, t.Value(), t.Interpolation)
	}
	edit := effect.SetInput(t.ID.Node, keysInput, t.Value())
	if t.Interpolation != stored.Interpolation {
		return effect.Together(edit.Label, edit, effect.SetInput(t.ID.Node, interpolationInput, effect.TextOf(t.Interpolation)))
	}
	return edit
}

// freeze puts a literal in the place of a track.
func freeze(doc *effect.Document, id ID, literal effect.Value) effect.Edit {
	const label = "Remove keys"
	if id.Parameter != "" {
		return effect.Together(
			label,
			effect.SetParameterKeys(id.Parameter, effect.Value{}, ""),
			effect.SetParameter(id.Parameter, literal),
		)
	}
	var edits []effect.Edit
	for consumer, node := range doc.Nodes {
		for _, input := range linksTo(doc, node.Inputs, id.Node) {
			edits = append(edits, effect.SetInput(consumer, input, literal))
		}
		for _, attribute := range linksTo(doc, node.Attributes, id.Node) {
			edits = append(edits, effect.SetAttribute(consumer, attribute, literal))
		}
	}
	return effect.Together(label, append(edits, effect.DeleteNodes(id.Node))...)
}

// Unlink gives a keyed input a literal. Its keyframes node goes too, unless it feeds something else.
func Unlink(doc *effect.Document, consumer, input string, literal effect.Value) effect.Edit {
	const label = "Remove keys"
	source, edit := Linked(doc, doc.Nodes[consumer].Inputs[input]).ID.Node, effect.SetInput(consumer, input, literal)
	for _, node := range edit.Apply(doc).Nodes {
		if len(linksTo(doc, node.Inputs, source))+len(linksTo(doc, node.Attributes, source)) > 0 {
			return effect.Together(label, edit)
		}
	}
	return effect.Together(label, edit, effect.DeleteNodes(source))
}

// linksTo returns the names of the values that link to a node.
func linksTo(doc *effect.Document, values map[string]effect.Value, source string) (names []string) {
	for name, value := range values {
		if id, _ := effect.SplitLink(doc.Nodes, value.Text); value.Kind == effect.Link && id == source {
			names = append(names, name)
		}
	}
	return names
}
