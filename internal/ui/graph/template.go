package graph

import (
	"fmt"
	"strings"

	"mote/internal/compile/schema"
	"mote/internal/effect"
)

// The example is a comment, so that adding a script changes nothing yet.
const scriptTemplate = `# Runs before each step. parameters is a dict by name.
def update(time, observer, parameters):
    x, y, z = observer
    distance = math.sqrt(x*x + y*y + z*z)
    near = max(0, 1 - distance / 5)
    return {
        # %q: 100 + 900 * near,
    }
`

// newNode starts a script from a template that names one of the document's emitters.
func newNode(doc *effect.Document, t *schema.Type) effect.Node {
	node, emitter := effect.Node{Type: t.Name}, "emitter"
	for _, input := range t.Inputs {
		if input.Kind != schema.ScriptText {
			continue
		}
		for _, id := range doc.IDs() {
			if strings.HasPrefix(doc.Nodes[id].Type, "emitter.") {
				emitter = id
				break
			}
		}
		node.Inputs = map[string]effect.Value{input.Name: effect.TextOf(fmt.Sprintf(scriptTemplate, emitter+".rate"))}
	}
	return node
}
