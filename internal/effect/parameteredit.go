package effect

import "maps"

// ReplaceParameter puts a whole parameter in the place of another, under the same name or a new one.
func ReplaceParameter(old, name string, parameter Parameter) Edit {
	return Edit{"Change " + name, func(d *Document) {
		d.Parameters = cloneMap(d.Parameters)
		delete(d.Parameters, old)
		d.Parameters[name] = parameter
	}}
}

// RewriteTexts passes every input that is text through a function, in the document's groups too.
func RewriteTexts(rewrite func(node *Node, input, text string) string) Edit {
	rewritten := func(nodes map[string]*Node) map[string]*Node {
		nodes = maps.Clone(nodes)
		for id, node := range nodes {
			for input, value := range node.Inputs {
				if value.Kind != Text {
					continue
				}
				if text := rewrite(node, input, value.Text); text != value.Text {
					changed := *nodes[id]
					changed.Inputs, value.Text = cloneMap(changed.Inputs), text
					changed.Inputs[input], nodes[id] = value, &changed
				}
			}
		}
		return nodes
	}
	return Edit{"Rewrite", func(d *Document) {
		d.Nodes, d.Groups = rewritten(d.Nodes), maps.Clone(d.Groups)
		for name, group := range d.Groups {
			changed := *group
			changed.Nodes = rewritten(group.Nodes)
			d.Groups[name] = &changed
		}
	}}
}
