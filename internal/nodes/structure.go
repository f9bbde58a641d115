package nodes

import (
	"mote/assets"
	"mote/internal/compile/lower"
	"mote/internal/compile/schema"
	"mote/internal/effect"
)

var _ = declare(schema.SystemType, "System", "One kind of particle: "+
	"where it comes from, what acts on it and how it is drawn.", func(n *definition) {
	n.SearchWords = "particles simulation output layer"
	n.Gizmo = &lower.Gizmo{Place: "position", Turn: "rotation", Size: "scale"}
	n.Inputs, n.Sections = lower.SystemInputs.Base.Inputs, lower.SystemInputs.Base.Sections
})

var _ = declare(schema.InstanceType, "Instance", "Places an emitter, behaviour, action, shape or renderer again. It has that "+
	"node's inputs and attributes: those that it sets override, and the rest follow the original. "+
	"It has random numbers of its own.", func(n *definition) {
	n.SearchWords = "clone copy variant"
	n.Part(schema.OfInput, schema.AnyPart, "The original.")
	n.Provides(schema.AnyPart)
})

var _ = declare(schema.GroupType, "Group", "Places a group of nodes, with the inputs and outputs that the group declares. "+
	"It is compiled inline, so it costs nothing.", func(n *definition) {
	n.SearchWords = "subgraph macro prefab"
	n.AddInput(schema.OfInput, schema.GroupName, effect.TextOf(""),
		"One of the effect's `groups`, a ready-made one, or `file.mote#name` for one in another file.",
		[]schema.Option{suggesting(assets.Presets()...)})
})

var _ = declare(schema.ScriptType, "Script", "Sets the inputs of other nodes before each step, from the time, "+
	"the observer and the parameters. It runs without being linked to anything.", func(n *definition) {
	n.SearchWords = "python starlark code"
	n.AddInput(schema.SourceInput, schema.ScriptText, effect.TextOf(schema.BlankScript),
		"Starlark that defines `update(time, observer, parameters)`, which returns `{\"node.input\": value}`.", nil)
})
