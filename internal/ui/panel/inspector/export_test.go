package inspector

import "mote/internal/effect"

// What the tests in package inspector_test need of the private state.

var AttributeKey = attributeKey

func (p *Panel) Fold(section string)      { p.folded[section] = true }
func (p *Panel) GoToPathSoon(path string) { p.host.GoToPathSoon(path) }

func (p *Panel) ScriptAt(node, input string) (string, effect.Value) { return p.scriptAt(node, input) }
