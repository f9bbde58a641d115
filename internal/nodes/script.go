package nodes

import "mote/internal/effect"

const (
	scriptType  = "script"
	sourceInput = "source"
	blankScript = "def update(time, observer, parameters):\n    # Return {\"node.input\": value} for each input to set.\n    return {}\n"
)

var _ = declare(scriptType, "Script", "Sets the inputs of other nodes before each step, from the time, the observer and the parameters. "+
	"It runs without being linked to anything.", func(n *definition) {
	n.input(sourceInput, Source, effect.TextOf(blankScript),
		"Starlark that defines `update(time, observer, parameters)`, which returns `{\"node.input\": value}`.", nil)
})
